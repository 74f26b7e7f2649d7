"""The interface that every game and every bot implements.

A state is immutable and holds only what everyone at the table knows. What one seat knows beyond
that is passed in as `known`, so a view or a bot cannot leak what it was never given.
"""

import hashlib
import json
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from engines.cards import NOTHING, Card, DeckRequest, Held, Known, Slot
from engines.setup import BadSetup, Setup, Variant
from engines.words import (
    COMMA,
    Message,
    Term,
    Voice,
    first_line,
    joined,
    listed,
    sentences,
    suggestion,
)

if TYPE_CHECKING:
    from engines.analysis import Analysis
    from engines.lessons import Lesson
    from engines.scene import Scene

_COMPACT_JSON = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class BadMove(ValueError):
    """A move was refused. The message is for the player, and says what to do instead."""


class UnreadableMove(BadMove):
    """The text is no move of this game."""


class IllegalMove(BadMove):
    """The move is understood, but the rules do not allow it now."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """A seat that is neither a winner nor a loser has drawn."""

    winners: tuple[int, ...]
    losers: tuple[int, ...]
    scores: tuple[int, ...] | None = None

    @classmethod
    def highest_wins(cls, scores: Sequence[int]) -> "Outcome":
        """The best score wins, unless everyone has it."""
        losers = tuple(seat for seat, score in enumerate(scores) if score < max(scores))
        winners = tuple(seat for seat in range(len(scores)) if losers and seat not in losers)
        return cls(winners, losers, tuple(scores))


class Move(Protocol):
    @property
    def text(self) -> str:
        """The one canonical way to write this move."""

    @property
    def held(self) -> tuple[Held, ...]:
        """The mover's cards that it makes public. They and the text are all that travels."""


M = TypeVar("M", bound=Move)


class State(ABC, Generic[M]):
    """A position, as everyone at the table knows it."""

    __slots__ = ()

    @property
    @abstractmethod
    def to_move(self) -> frozenset[int]:
        """The seats that play is waiting for. Others may have legal moves too.

        While there is a `request`, it is empty and no move is legal.
        """

    @property
    @abstractmethod
    def outcome(self) -> Outcome | None:
        """The result, once the game is over."""

    @property
    def stage(self) -> Hashable:
        """Changes with each new bout or deal. A move made in one stage is void in the next."""
        return None

    @abstractmethod
    def legal(self, seat: int, known: Known) -> Sequence[M]:
        """Every move that the seat may make now."""

    @property
    def awaits_automatic(self) -> bool:
        """Whether what is due from `to_move` is an answer that needs no person."""
        return False

    def automatic(self, seat: int, known: Known) -> M:
        """The one true answer, while `awaits_automatic`."""
        [move] = self.legal(seat, known)
        return move

    @property
    def request(self) -> DeckRequest | None:
        """What the game is waiting for the deck to do. A game never shuffles for itself."""
        return None

    def answered(self, cards: Known) -> "State[M]":
        """The state once the deck has done the `request`, opening `cards` to all."""
        raise NotImplementedError("a game that makes requests must take their answers")

    def describe_answer(self, cards: Known, voice: Voice) -> str:
        """What `answered` does to this state, in the past tense; or nothing, if it is not news."""
        return ""

    def is_out(self, seat: int) -> bool:
        """Whether the seat has finished, so that its result is settled while others play on."""
        return False

    def is_open(self, slot: Slot) -> bool:
        """Whether everyone knows the card in a slot."""
        return False

    def exposed(self, cards: Known) -> "State[M]":
        """The same position with `cards` on show, for a game that was cut short at any moment."""
        return self

    def deal_ended(self, cards: Known) -> "State[M]":
        """Internal: for screens, a deal at its `Showdown`, face up and scored, if play goes on."""
        return self.exposed(cards)

    @abstractmethod
    def read(self, seat: int, text: str, known: Known) -> M:
        """The move that a player means by `text`. Raises BadMove; `check` comes next.

        Given canonical text, `known` need hold only the move's own cards.
        """

    def logged_form(self, move: M) -> tuple[M, tuple[Slot, ...]]:
        """Internal: give a move as the others learn it, and the slots that it plays face down."""
        return move, ()

    def read_face_down(self, text: str, slots: tuple[Slot, ...]) -> M:
        """Internal: find the move whose `logged_form` has this text and these slots."""
        raise UnreadableMove(Message("No move of this game plays cards face down."))

    @abstractmethod
    def check(self, seat: int, move: M, known: Known) -> None:
        """Raise IllegalMove if the state or `known` shows that the move is not allowed.

        The author passes its seat's knowledge, other peers pass none, and the audit passes all,
        so a false "I cannot play" is caught with no game-specific audit code.
        """

    @abstractmethod
    def apply(self, seat: int, move: M) -> "State[M]":
        """The state after a move that has been checked."""

    @abstractmethod
    def view(self, seat: int | None, known: Known) -> dict[str, Any]:
        """The `view` of the JSON lines."""

    @abstractmethod
    def scene(self, seat: int | None, known: Known, voice: Voice) -> "Scene":
        """The table, for drawing."""

    @abstractmethod
    def describe(self, seat: int, move: M, voice: Voice) -> str:
        """What the move does to this state, in the past tense."""

    def pieces(self, known: Known) -> Counter[Hashable]:
        """Every piece in the game, wherever it is, given knowledge of all of them.

        Internal: only the built-in games' tests and bots count pieces.
        """
        return Counter()

    @abstractmethod
    def canonical(self) -> Sequence[object]:
        """All that decides play from here, as nested sequences of int, str, bool and None."""

    def digest(self) -> bytes:
        text = _COMPACT_JSON.encode(self.canonical())
        return hashlib.sha256(text.encode("ascii")).digest()


class PastMove(NamedTuple):
    state: State[Any]
    """The state that the move was made in."""
    seat: int
    move: Move
    """This is its `logged_form`, so it names no card that was played face down."""


@dataclass(frozen=True, slots=True)
class Sight:
    """All that one seat has seen."""

    state: State[Any]
    seat: int
    known: Known = field(default_factory=lambda: NOTHING)
    past: Sequence[PastMove] = ()
    """In a card game, this deal's moves so far, automatic ones included."""
    pack: Sequence[Card] = ()

    @property
    def legal(self) -> Sequence[Move]:
        return self.state.legal(self.seat, self.known)


ShouldStop = Callable[[], bool]

Bot = Callable[[Sight, Random, ShouldStop], Move]
"""Chooses a legal move, soon after the last argument first returns true."""


class Adviser(Protocol):
    def __call__(
        self,
        sight: Sight,
        rng: Random,
        should_stop: ShouldStop,
        limit: int | None,
        played: Move | None = None,
    ) -> "Analysis":
        """Rates the legal moves, or the likely ones among many, to a depth of `limit` at most.

        A move that was `played` is rated as closely as the best, and others may be left out.
        """


def _bare(key: str) -> str:
    return key.replace("-", "").replace("_", "")


def _each_alone(setup: Setup) -> list[list[int]]:
    return [[seat] for seat in range(setup.players)]


def lessons_in(package: str) -> Callable[[], Sequence["Lesson"]]:
    """Put off importing a game's `lessons.py` until someone wants to learn."""
    return lambda: import_module(f"{package}.lessons").LESSONS


def say_result(state: State[Any], voice: Voice) -> str:
    """Say how a game ended, for one that has no words of its own for that."""
    outcome = state.outcome
    assert outcome
    match outcome.scores:
        case None:
            return say_winners(outcome, voice)
        case (_, _) as scores if outcome.winners:
            return say_won_by(
                outcome.winners, scores[::-1] if outcome.winners == (1,) else scores, voice
            )
        case (first, second) if not outcome.losers:
            return Message("A draw, {score}.", score=joined([first, second], "-"))
        case scores:
            each = joined((joined([voice.who(s), n]) for s, n in enumerate(scores)), COMMA)
            return sentences(say_winners(outcome, voice), Message("Score: {scores}.", scores=each))


def say_won_by(winners: Sequence[int], scores: Sequence[int], voice: Voice) -> str:
    return voice.about(
        winners,
        "You won {score}.",
        ("{name} won {score}.", "{name} won {score}."),
        score=joined(scores, "-"),
    )


def say_winners(outcome: Outcome, voice: Voice) -> str:
    if outcome.winners:
        return voice.about(outcome.winners, "You won.", ("{name} won.", "{name} won."))
    if outcome.losers:
        return voice.about(outcome.losers, "You lost.", ("{name} lost.", "{name} lost."))
    return Message("A draw.")


@dataclass(frozen=True, slots=True)
class Game:
    name: str
    title: str
    version: int
    """Goes up whenever the same moves could lead to a different state or digest."""
    default_players: int
    variants: Mapping[str, Variant]
    """The first is the default."""
    start: Callable[[Setup, int], State[Any]]
    """The opening state, given the setup and the first seat."""
    rules_text: Callable[[Setup], str]
    """The rules for players: one line for each paragraph or `- ` item, left unwrapped."""
    bots: Mapping[str, Bot] = field(default_factory=dict)
    """Its own computer players, by level. Every game also has `random`."""
    # The rest are internal, so they take no position that a public field may need later.
    _: KW_ONLY
    adviser: Adviser | None = None
    """What gives hints."""
    has_routine_pass: bool = False
    """Whether its scenes ever offer a `pass` that can be left to the program."""
    has_routine_draw: bool = False
    """Likewise, a draw that can be repeated."""
    sides: Callable[[Setup], Sequence[Sequence[int]]] = _each_alone
    """The seats that win or lose together."""
    result_text: Callable[[Any, Voice], str] = say_result
    """How a state that has an outcome ended, as the game's players would say it."""
    check_setup: Callable[[Setup], None] | None = None
    """Raises BadSetup for choices that do not go together, naming the nearest that do."""
    pack_for: Callable[[Setup], tuple[Card, ...]] | None = None
    """Where a rule changes the variant's pack."""
    other_names: tuple[str, ...] = ()
    """People know the game, or its family, by these too. Each is one word, and may be typed."""
    most_played: str = ""
    """This variant is the one that most people mean by the game's name."""
    lessons: Callable[[], Sequence["Lesson"]] = tuple
    """Loads the lessons that teach its first variant, in order."""

    @property
    def also_known_as(self) -> str:
        """Give its other names, for a list of games."""
        names = listed(self.other_names, "or")
        return names and Message("known as {names}", names=names)

    @property
    def note(self) -> str:
        """A form says this beside the game's title."""
        usual = Message("most people play the {variant} variant", variant=Term(self.most_played))
        return joined([self.also_known_as, usual if self.most_played else ""], COMMA)

    def title_of(self, variant: str) -> str:
        return Message("{game} ({variant})", game=self.title, variant=Term(variant))

    def variant_of(self, setup: Setup) -> Variant:
        return self.variants[setup.variant]

    def pack(self, setup: Setup) -> tuple[Card, ...]:
        return self.pack_for(setup) if self.pack_for else self.variant_of(setup).pack

    def player_counts(self, variant: str, rules: Mapping[str, int]) -> list[int]:
        """Those that the rules work with; or the variant's, if they work with none."""
        offered, counts = self.variants[variant].players, []
        for count in offered:
            with suppress(BadSetup):
                counts.append(self.setup(variant, count, rules).players)
        return counts or list(offered)

    def setup(
        self,
        variant: str | None = None,
        players: int | None = None,
        rules: Mapping[str, int] | None = None,
    ) -> Setup:
        """Fill in the defaults, and raise BadSetup for anything that this game does not have."""
        variant = next(iter(self.variants)) if variant is None else variant
        if variant not in self.variants:
            fault = Message("{game} has no variant called {name!r}.", game=self.title, name=variant)
            raise BadSetup(sentences(fault, suggestion(variant, map(Term, self.variants))))
        offer = self.variants[variant]
        if players is None:
            players = self.default_players
        if players not in offer.players:
            raise BadSetup(self._no_such_table(variant, players))
        values = {key: rule.default for key, rule in offer.rules.items()}
        spellings = {_bare(key): key for key in offer.rules}
        for typed, value in (rules or {}).items():
            key = typed if typed in offer.rules else spellings.get(_bare(typed), typed)
            if key not in offer.rules:
                raise BadSetup(self._no_such_rule(variant, key))
            if value not in offer.rules[key].allowed:
                raise BadSetup(
                    Message(
                        "{rule} cannot be {value}. Choose {allowed}.",
                        rule=Term(key),
                        value=value,
                        allowed=offer.rules[key].span,
                    )
                )
            values[key] = value
        setup = Setup(variant, players, values)
        if self.check_setup:
            self.check_setup(setup)
        return setup

    def _no_such_table(self, variant: str, players: int) -> str:
        fault = Message(
            (
                "{game} ({variant}) cannot be played by {n} player.",
                "{game} ({variant}) cannot be played by {n} players.",
            ),
            game=self.title,
            variant=Term(variant),
            n=players,
        )
        others = listed((Term(n) for n, v in self.variants.items() if players in v.players), "or")
        advice = Message(
            "Seat {counts}, or play {variants}." if others else "Seat {counts}.",
            counts=listed(self.variants[variant].players, "or"),
            variants=others,
        )
        return sentences(fault, advice)

    def _no_such_rule(self, variant: str, key: str) -> str:
        if others := listed((Term(n) for n, v in self.variants.items() if key in v.rules), "or"):
            return Message(
                "{game} ({variant}) has no rule called {name!r}. Play {variants} for that.",
                game=self.title,
                variant=Term(variant),
                name=key,
                variants=others,
            )
        keys = self.variants[variant].rules
        return sentences(
            Message("{game} has no rule called {name!r}.", game=self.title, name=key),
            suggestion(key, map(Term, keys)) if keys else Message("Leave out --rule."),
        )


def aim_of(game: Game, setup: Setup) -> str:
    """Say what the players are trying to do, which is the first line of any game's rules."""
    return first_line(game.rules_text(setup))
