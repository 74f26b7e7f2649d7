"""What a table's log adds up to at one entry: who sits where, the game, and any open request."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from engines.cards import Card, DeckRequest, Known, Showdown
from engines.game import Game, State
from engines.setup import Setup
from protocol.actions import Ask, Player
from protocol.deck.base import Deck
from protocol.limits import IDLE_TURNS
from protocol.match.timeline import Result, Step, Timeline
from protocol.text import unique_name

T = TypeVar("T")


class _Once(Generic[T]):
    """`cached_property` without the lock that it has in Python 3.11, which triples its cost."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self._name = work_out, work_out.__name__

    def __get__(self, match: object, owner: type) -> T:
        value = match.__dict__[self._name] = self._work_out(match)
        return value


class Party(NamedTuple):
    """Those who share a screen and speak as one: a peer's own people, or one person's browser."""

    key: bytes
    browser: int = 0


Credit = Literal["all", "a loss", "nothing"]
"""Which of a seat's results count for its person."""


class StandIn(NamedTuple):
    """A bot has this person's seat until they return."""

    person: Player
    credit: Credit
    is_idle: bool = False
    """Their turns kept running out, so they get the seat back only by asking."""


class Request(Struct, frozen=True):
    seq: int
    asker: Party
    ask: Ask
    awaited: frozenset[Party]
    """The parties that have yet to say yes."""


class Match(Struct, frozen=True, eq=False, dict=True):
    """What every part of the program asks of it at each move is worked out once."""

    seq: int
    table: bytes
    host: bytes
    host_name: str
    game: Game
    setup: Setup
    seats: tuple[Player | None, ...]
    timeline: Timeline
    log_format: int
    kept: Mapping[int, int] = field(default_factory=dict)
    """The empty seats that wait for a browser, each with that browser's number."""
    rematches: int = 0
    request: Request | None = None
    granted_at: int = 0
    """The entry at which the last undo, redo or rematch took effect."""
    paused: bool = False
    """Bots wait after an undo, or their next move would wipe out what redo could bring back."""
    series: Mapping[int, int] = field(default_factory=dict)
    """How many of the earlier games each seat won."""
    aided: frozenset[Party] = frozenset()
    """The parties that have had a hint, or an undo at their own request, in this game."""
    hints_allowed: bool = True
    closed: Result | None = None
    overruled_at: int = 0
    timeouts: Mapping[int, int] = field(default_factory=dict)
    """How many of each person's latest turns have run out, in a row."""
    left: frozenset[int] = frozenset()
    """The seats whose person chose to leave this game while in play, and so has lost it."""
    vacated: Player | None = None
    """Whose seat this entry freed because they had gone, and not to send them away."""
    returning: Mapping[int, Player] = field(default_factory=dict)
    """For a seat that was kept again when its browser had gone: who first sat there."""
    deck_answer: Known | None = None
    """What the deck opened, if this entry completed one of the game's requests."""
    stand_ins: Mapping[int, StandIn] = field(default_factory=dict)
    credit: Mapping[int, Credit] = field(default_factory=dict)
    """That of each stand-in, or of each that there was when the game ended."""
    late: frozenset[int] = frozenset()
    """The seats whose person came back to a game that a stand-in had begun."""
    unchecked: frozenset[int] = frozenset()
    """The seats whose program went without opening its cards, in this game."""
    rekeyed_at: int = 0
    """The last entry that made the deck begin again with new keys."""
    former_hosts: Mapping[bytes, str] = field(default_factory=dict)
    takeovers: int = 0
    renames: tuple[tuple[str, str], ...] = ()
    """Each old name with its new one, in order."""

    @_Once
    def state(self) -> State[Any]:
        return self.timeline.step.state

    @property
    def pack(self) -> tuple[Card, ...]:
        return self.game.pack(self.setup)

    @_Once
    def started(self) -> bool:
        return all(self.seats)

    @_Once
    def deck(self) -> Deck | None:
        return self.timeline.step.deck

    @_Once
    def playing(self) -> bool:
        over = self.closed or self.timeline.step.cut_short or self.state.outcome
        return self.started and not over

    @_Once
    def deck_request(self) -> DeckRequest | None:
        first = self.deck and self.deck.own_request
        if self.playing:
            return first or self.state.request
        ending = self.timeline.step.cut_short
        unaudited = ending and ending.reason == "resigned" and not ending.audited
        return (first or Showdown()) if unaudited and not self.closed else None

    @_Once
    def deck_objection(self) -> str:
        """Why no peer may do what the game is asking of the deck, if that is so."""
        if not (self.deck_request and self.playing):
            return ""
        return self.timeline.step.ledger.objection(self.game, self.setup, self.state)

    @_Once
    def working(self) -> frozenset[bytes]:
        """The peers that owe deck work or an automatic answer. With none, play is settled."""
        if self.deck_objection:
            return frozenset(self.seat_keys)
        if self.deck and (request := self.deck_request):
            return self.deck.awaited(request, self.seat_keys)
        automatic = self.state.awaits_automatic and self.playing
        return self.owners(self.state.to_move) if automatic else frozenset()

    @_Once
    def result(self) -> Result | None:
        """How the game ended, once any audit is done."""
        if self.closed or self.deck_request:
            return self.closed
        outcome = self.state.outcome
        played = Result(outcome, "played", True) if outcome else None
        result = self.timeline.step.cut_short or played
        return replace(result, audited=False) if result and self.unchecked else result

    @property
    def has_ending(self) -> bool:
        """Whether it is over with a result that counts, and was not just closed."""
        return not self.playing and self.result is not None and self.result.reason != "closed"

    @property
    def wins(self) -> list[int]:
        """The series score, with this game if it is over."""
        won = self.counted.intersection(self.result.outcome.winners) if self.result else ()
        return [self.series.get(seat, 0) + (seat in won) for seat in range(len(self.seats))]

    @property
    def uncounted(self) -> tuple[int, ...]:
        """The seats whose result is nobody's. Leaving never pays, so a stand-in's win is one."""
        credits = {**self.credit, **dict.fromkeys(self.left, "a loss")}
        losers = self.result.outcome.losers if self.result else ()
        return tuple(
            seat
            for seat, credit in sorted(credits.items())
            if credit == "nothing" or (credit == "a loss" and seat not in losers)
        )

    @property
    def counted(self) -> set[int]:
        return set(range(len(self.seats))).difference(self.uncounted)

    @property
    def own_results(self) -> dict[int, int]:
        """What goes on each seat's record so far: 1 for a win, 0 for a draw and -1 for a loss."""
        won, lost = (end.outcome.winners, end.outcome.losers) if (end := self.result) else ((), ())
        ended = {s: (s in won) - (s in lost) for s in self.counted} if self.has_ending else {}
        return ended | dict.fromkeys(self.left, -1)

    @property
    def clock_chose(self) -> frozenset[int]:
        """The seats for which the clock made a choice, or may have if their hands are hidden."""
        step = self.timeline.step
        return step.clock_chose | {made.seat for made in step.clock_moves}

    @property
    def idle(self) -> frozenset[int]:
        """The seats whose person has let their last few turns run out, in a game that goes on."""
        return frozenset(s for s, n in self.timeouts.items() if n >= IDLE_TURNS and self.playing)

    @_Once
    def to_move(self) -> frozenset[int]:
        """The seats whose person or bot is awaited."""
        settled = self.playing and not self.state.awaits_automatic and not self.deck_request
        return self.state.to_move if settled else frozenset()

    @_Once
    def seat_keys(self) -> list[bytes]:
        return [player.key for player in self.seats if player]

    @_Once
    def bots(self) -> frozenset[int]:
        return frozenset(seat for seat, player in enumerate(self.seats) if player and player.bot)

    def at(self, step: Step) -> "Match":
        """Go on to a step of the game, which cancels any request."""
        moved = replace(self, timeline=Timeline.at(step), request=None, paused=False)
        moved.__dict__.update(
            state=step.state,
            deck=step.deck,
            # These depend on the seats alone.
            started=self.started,
            seat_keys=self.seat_keys,
            names=self.names,
            bots=self.bots,
        )
        return moved

    def seating(self, seat: int, player: Player | None) -> "Match":
        others = [other.name for s, other in enumerate(self.seats) if other and s != seat]
        player = player and replace(player, name=unique_name(player.name, others))
        seats = (*self.seats[:seat], player, *self.seats[seat + 1 :])
        return replace(self, seats=seats, kept={s: n for s, n in self.kept.items() if s != seat})

    @_Once
    def names(self) -> list[str]:
        return [player.name if player else "(free)" for player in self.seats]

    @property
    def empty_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.seats) if player is None]

    @property
    def free_seats(self) -> list[int]:
        """Those that a guest may take."""
        return [seat for seat in self.empty_seats if seat not in self.kept]

    @property
    def browsers(self) -> dict[int, int]:
        """The seat of each browser, by its number, whether it has sat down or is awaited."""
        seated = {p.browser: seat for seat, p in enumerate(self.entrants) if p and p.browser}
        return seated | {browser: seat for seat, browser in self.kept.items()}

    @property
    def stranded(self) -> list[int]:
        """The seats of phones whose cards are still with a former host."""
        phones = self.browsers.values() if self.former_hosts else ()
        return [seat for seat in phones if self.owners([seat]) - {self.host}]

    def names_before(self, name: str) -> list[str]:
        """List all that someone has been called at this table, ending with the first."""
        names = [name]
        for old, new in reversed(self.renames):
            names += [old] * (new == names[-1])
        return names

    @property
    def people(self) -> list[int]:
        return [seat for seat in range(len(self.seats)) if not self.is_bot(seat)]

    @property
    def entrants(self) -> list[Player | None]:
        """Whose each seat is, even while a bot stands in for them."""
        away = self.stand_ins
        return [away[seat].person if seat in away else p for seat, p in enumerate(self.seats)]

    @property
    def members(self) -> dict[bytes, int]:
        """The peers with a person of their own in a seat or due back in one, and their first."""
        members: dict[bytes, int] = {}
        for seat, player in enumerate(self.entrants):
            if player and not (player.bot or player.browser):
                members.setdefault(player.key, seat)
        return members

    def places_of(self, party: Party) -> list[int]:
        """Like `people_of`, with the seats that bots are keeping warm."""
        return _own_seats(self.entrants, party)

    def keyboard_places(self, key: bytes) -> list[int]:
        """The `places_of` a program's own people."""
        return self.places_of(Party(key))

    def seats_behind(self, party: Party) -> list[int]:
        """Those that cannot be played without it. A former host may still be running bots."""
        is_guest = party.key != self.host and not party.browser
        return self.seats_of(party.key) if is_guest else self.people_of(party)

    def seats_of(self, *keys: bytes) -> list[int]:
        return [seat for seat, player in enumerate(self.seats) if player and player.key in keys]

    def people_of(self, party: Party) -> list[int]:
        return _own_seats(self.seats, party)

    def parties(self, seats: Iterable[int]) -> frozenset[Party]:
        return frozenset(Party(p.key, p.browser) for seat in seats if (p := self.seats[seat]))

    def is_bot(self, seat: int) -> bool:
        player = self.seats[seat]
        return player is not None and player.bot is not None

    def owners(self, seats: Iterable[int]) -> frozenset[bytes]:
        return frozenset(player.key for seat in seats if (player := self.seats[seat]))

    def name_of(self, key: bytes, browser: int = 0) -> str:
        """What to call a party that has a seat, or is or was the host."""
        people = self.places_of(Party(key, browser))
        return self.names[people[0]] if people else self.former_hosts.get(key, self.host_name)

    def holding_up(self, party: Party) -> tuple[int, ...]:
        """The other people whose move, answer or deck work a party is waiting for."""
        awaited = self.request.awaited if self.request else map(Party, self.working)
        seats = {seat for other in awaited for seat in self.people_of(other)}
        seats |= set() if self.request else self.to_move.intersection(self.people)
        return tuple(sorted(seats - set(self.people_of(party))))

    def waits_only_for(self, away: Iterable[Party]) -> bool:
        """Whether everyone who is here has asked for a rematch, or agreed to one."""
        request = self.request
        return bool(request and request.ask.what == "again" and request.awaited <= set(away))


def _own_seats(players: Iterable[Player | None], party: Party) -> list[int]:
    return [s for s, p in enumerate(players) if p and not p.bot and (p.key, p.browser) == party]
