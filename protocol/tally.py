"""What a log has counted up beside its match."""

from collections import Counter

from msgspec import Struct, field

from protocol.actions import Ask, Handover, Hint, Leave, Play, Reshuffle, Takeover
from protocol.entries import Logged
from protocol.match.match import Match, Party

Demand = Ask | Hint | Leave | Reshuffle
"""What a guest can add without bringing the game any nearer to its end."""


class Tally(Struct):
    endings: dict[int, Match] = field(default_factory=dict)
    """The last of each game that has a result or a leaver's loss, by its number of rematches."""
    successions: list[Logged] = field(default_factory=list)
    """The entries that changed the host."""
    asked: Counter[tuple[Party, type]] = field(default_factory=Counter)
    latest_by: dict[bytes, int] = field(default_factory=dict)
    unsound: set[int] = field(default_factory=set)
    """The entries that may hold a false proof."""

    def count(self, item: Logged) -> None:
        entry, action, match = item.entry, item.action, item.after
        if not isinstance(action, Takeover):  # An heir's own pending move lands after it.
            self.latest_by[entry.author] = entry.seq
        if not item.is_sound:
            self.unsound.add(entry.seq)
        if match.has_ending or match.left:
            self.endings[match.rematches] = match
        else:
            self.endings.pop(match.rematches, None)
        match action:
            case Play():
                pass
            case Handover() | Takeover():
                self.successions.append(item)
            case Ask() | Hint() | Leave() | Reshuffle():
                self.asked[asker(match, entry.author, action), type(action)] += 1


def asker(match: Match, author: bytes, action: Demand) -> Party:
    if isinstance(action, Ask | Reshuffle):
        return Party(author, getattr(action, "browser", 0))
    player = match.entrants[action.seat] if action.seat < len(match.seats) else None
    return Party(author, player.browser if player else 0)
