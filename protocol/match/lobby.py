"""The part of the fold before play begins: the host fills, keeps, empties and drops seats."""

from msgspec.structs import replace

from engines.setup import BadSetup
from engines.words import Message, sentences
from protocol.actions import Admit, Keep, Player, Remove, Seating, Start
from protocol.deck.local import LocalDeck
from protocol.match.match import Match, Party
from protocol.match.timeline import Step, Timeline
from protocol.refusals import NotAllowed


def arranged(before: Match, match: Match, author: bytes, action: Seating) -> Match:
    if author != match.host:
        raise NotAllowed(Message("Only the host can arrange the seats."))
    if match.started or match.closed:
        raise NotAllowed(Message("The seats can be arranged only until the game starts."))
    seats = match.seats
    match action:
        case Admit(seat, player) if seat in match.empty_seats:
            _check_newcomer(match, seat, player)
            return match.seating(seat, player)
        case Keep(seat) if seat in match.free_seats:
            if (gone := before.vacated) and gone.browser:
                first = match.returning.get(gone.browser, gone)
                match = replace(match, returning={**match.returning, match.seq: first})
            return replace(match, kept={**match.kept, seat: match.seq})
        case Remove(seat) if seat < len(seats) and seat not in (
            *match.people_of(Party(author)),
            *match.free_seats,
        ):
            vacated = seats[seat] if action.has_left else None
            return replace(match.seating(seat, None), vacated=vacated)
        case Start():
            taken = tuple(filter(None, seats))
            try:
                setup = match.game.setup(match.setup.variant, len(taken), match.setup.rules)
            except BadSetup as error:
                advice = Message("Wait, or type `bot` to fill a seat.")
                raise NotAllowed(sentences(str(error), advice)) from error
            timeline = Timeline.at(Step(match.game.start(setup, 0), match.deck))
            return replace(match, seats=taken, kept={}, setup=setup, timeline=timeline)
    raise NotAllowed(Message("Only a free seat can be filled, and only a guest or a bot removed."))


def _check_newcomer(match: Match, seat: int, player: Player) -> None:
    is_hosts = player.key == match.host
    if player.bot:
        allowed = is_hosts and not player.browser
    elif seat in match.kept:
        allowed = is_hosts and player.browser == match.kept[seat]
    elif isinstance(match.deck, LocalDeck):
        raise NotAllowed(Message("A table whose host knows every card cannot have guests."))
    else:
        allowed = not (is_hosts or player.browser or match.seats_of(player.key))
    if not allowed:
        raise NotAllowed(
            Message(
                "A seat goes to a new guest, one of the host's bots, or the browser it is kept for."
            )
        )
