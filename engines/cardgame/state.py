"""The one `State` of every card game. It holds a position, and the parts of its game."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic

from engines.cardgame.moves import CardMove
from engines.cardgame.notation import take_apart
from engines.cardgame.parts import Notation, P, Presentation, Rules, texts
from engines.cardgame.position import CardPosition
from engines.cards import DeckRequest, Known, Slot
from engines.game import Outcome, State, UnreadableMove
from engines.scene import CardTable, Guide, Scene
from engines.setup import Setup
from engines.words import COMMA, Message, Voice, joined, listed, sentences

_MOST_READINGS_LISTED = 4


@dataclass(frozen=True, slots=True)
class CardGame(Generic[P]):
    rules: Rules[P]
    notation: Notation[P]
    presentation: Presentation[P]

    def start(self, setup: Setup, first_seat: int) -> "CardState[P]":
        return CardState(self.rules.opening(setup, first_seat), self)


@dataclass(frozen=True, slots=True)
class CardState(State[CardMove], Generic[P]):
    position: P
    game: CardGame[P] = field(repr=False)
    skipped: frozenset[int] = field(default=frozenset(), compare=False)
    """These seats missed their last turn. It is only for drawing, so no rule or digest has it."""

    # The rules

    @property
    def to_move(self) -> frozenset[int]:
        return self.position.to_move

    @property
    def outcome(self) -> Outcome | None:
        return self.position.outcome

    @property
    def stage(self) -> Hashable:
        return self.position.stage

    @property
    def awaits_automatic(self) -> bool:
        return self.position.awaits_automatic

    @property
    def request(self) -> DeckRequest | None:
        return self.position.request

    def legal(self, seat: int, known: Known) -> list[CardMove]:
        return self.position.legal(seat, known)

    def check(self, seat: int, move: CardMove, known: Known) -> None:
        self.game.rules.check(self.position, seat, move, known)

    def apply(self, seat: int, move: CardMove) -> "CardState[P]":
        after, find_skipped = self.position.apply(seat, move), self.game.presentation.skipped
        if not find_skipped:
            return CardState(after, self.game)
        return self._going_on(after, self.skipped.union(find_skipped(self.position, after)))

    def answered(self, cards: Known) -> "CardState[P]":
        return self._going_on(self.position.answered(cards), self.skipped)

    def _going_on(self, after: P, skipped: frozenset[int]) -> "CardState[P]":
        """A seat counts as skipped until its turn comes, or the deal ends."""
        if not skipped or after.face_up or after.stage != self.stage:
            return CardState(after, self.game)
        return CardState(after, self.game, skipped - after.to_move)

    def exposed(self, cards: Known) -> "CardState[P]":
        return CardState(self.position.exposed(cards), self.game)

    def deal_ended(self, cards: Known) -> "CardState[P]":
        return CardState(self.position.deal_ended(cards), self.game)

    def is_out(self, seat: int) -> bool:
        return self.position.is_out(seat)

    def is_open(self, slot: Slot) -> bool:
        return slot in self.position.opened

    def pieces(self, known: Known) -> Counter[Hashable]:
        return self.position.pieces(known)

    # The notation

    def read(self, seat: int, text: str, known: Known) -> CardMove:
        position, notation = self.position, self.game.notation
        legal = position.legal(seat, known)
        if len(exact := [move for move in legal if move.text == text]) == 1:
            return exact[0]  # As every logged move is, so it need not be taken apart.
        try:
            typed = take_apart(text, notation.words)
        except UnreadableMove as error:
            if legal and notation.instead_of_cards and (how := notation.instead_of_cards(position)):
                raise UnreadableMove(how) from error
            raise
        fitting = next(filter(None, (list(filter(r.fits, legal)) for r in typed.readings)), [])
        if len(fitting) > 1:
            some = [move.as_typed for move in fitting[:_MOST_READINGS_LISTED]]
            some += [Message("more")] if len(fitting) > len(some) else []
            raise UnreadableMove(
                Message("That could be {moves}. Say which.", moves=listed(some, "or"))
            )
        return fitting[0] if fitting else notation.likely_move(position, seat, typed, known)

    def logged_form(self, move: CardMove) -> tuple[CardMove, tuple[Slot, ...]]:
        return move._replace(secret=()) if move.secret else move, move.face_down

    def read_face_down(self, text: str, slots: tuple[Slot, ...]) -> CardMove:
        for verb in self.game.notation.face_down_verbs:
            if verb.name == text:
                return CardMove(verb, face_down=tuple(sorted(slots)))
        return State.read_face_down(self, text, slots)

    def view(self, seat: int | None, known: Known) -> dict[str, Any]:
        position = self.position
        hands = [texts(hand) for hand in position.hands_as_seen(seat, known)]
        return {"hands": hands, "stock": len(position.stock), **self.game.notation.view(position)}

    def canonical(self) -> Sequence[object]:
        return self.game.notation.canonical(self.position)

    # The presentation

    def scene(self, seat: int | None, known: Known, voice: Voice) -> Scene:
        position, show = self.position, self.game.presentation
        moves = [] if seat is None else position.legal(seat, known)
        hands = position.hands_as_seen(seat, known)
        seats = [show.seat_cards(position, owner, hand) for owner, hand in enumerate(hands)]
        for owner in self.skipped:
            seats[owner] = replace(seats[owner], part=Message("skipped"))
        table = CardTable(
            viewer=seat,
            seats=tuple(seats),
            centre=show.centre(position),
            choices=tuple(show.choice(position, move, voice) for move in moves),
            tally=tuple(show.tally(position, hands, voice)) if position.face_up else (),
            sides=position.sides if len(position.sides) < position.players else (),
            is_reversed=position.is_reversed,
            facts=tuple(show.facts(position, seat, voice)),
        )
        table = show.completed(position, table, known, voice) if show.completed else table
        prompt = show.prompt(position, moves, known, voice) if moves else ""
        totals = [score.text for score in table.sheet.sides] if table.sheet else []
        standing = joined([*(fact.text for fact in table.facts), *totals], COMMA)
        guide = Guide(
            partial(show.guide.terms, position),
            partial(show.guide.card, position),
            partial(self._about_seat, voice),
            show.guide.verbs,
        )
        return Scene(standing, prompt, table, guide=guide)

    def _about_seat(self, voice: Voice, seat: int) -> str:
        missed = voice.about(seat, "You missed a turn.", "{name} missed a turn.")
        words = self.game.presentation.guide.seat(self.position, voice, seat)
        return sentences(words, missed if seat in self.skipped else "")

    def describe(self, seat: int, move: CardMove, voice: Voice) -> str:
        return self.game.presentation.describe(self.position, seat, move, voice)

    def describe_answer(self, cards: Known, voice: Voice) -> str:
        return self.game.presentation.describe_answer(self.position, cards, voice)


def position_of(state: State[Any]) -> CardPosition:
    assert isinstance(state, CardState)
    position: CardPosition = state.position
    return position
