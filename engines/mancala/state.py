"""A Mancala position behind the game interface."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, ClassVar

from engines.cards import Held, Known
from engines.game import IllegalMove, Outcome, State, UnreadableMove
from engines.mancala import text
from engines.mancala.rules import Side, Sowing, sow
from engines.scene import STORE, Board, CupRow, Guide, Scene, Spot
from engines.setup import Setup
from engines.words import COMMA, Message, Voice, joined, listed, sentences

_CUP = re.compile(
    r"(?:(?:sow|play|the|cup|pit)\s*){0,4}[#(\[]?(\d{1,6})[)\]]?[\s.,]*", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Sow:
    cup: int
    held: ClassVar[tuple[Held, ...]] = ()

    @property
    def text(self) -> str:
        return str(self.cup)


_sow_from = lru_cache(Sow)


@dataclass(frozen=True, slots=True)
class Mancala(State[Sow]):
    sides: tuple[Side, Side]
    turn: int | None
    """It is None once the game is over."""
    lone_capture: bool
    last_sown: Spot | None = field(default=None, compare=False)

    @property
    def to_move(self) -> frozenset[int]:
        return frozenset() if self.turn is None else frozenset([self.turn])

    @property
    def outcome(self) -> Outcome | None:
        return Outcome.highest_wins(self._stores) if self.turn is None else None

    def legal(self, seat: int, known: Known) -> list[Sow]:
        return list(map(_sow_from, self._full_cups(seat))) if seat == self.turn else []

    def read(self, seat: int, text: str, known: Known) -> Sow:
        if found := _CUP.fullmatch(text.strip()):
            return _sow_from(int(found[1]))
        raise UnreadableMove(sentences(Message("That is not a cup's number."), self._prompt(seat)))

    def check(self, seat: int, move: Sow, known: Known) -> None:
        if seat != self.turn:
            raise IllegalMove(self._prompt(seat))
        if not 1 <= move.cup < len(self.sides[seat]):
            raise IllegalMove(
                sentences(Message("There is no cup {cup}.", cup=move.cup), self._prompt(seat))
            )
        if not self.sides[seat][move.cup]:
            raise IllegalMove(
                sentences(Message("Cup {cup} is empty.", cup=move.cup), self._prompt(seat))
            )

    def apply(self, seat: int, move: Sow) -> "Mancala":
        sowing = self.sowing(move.cup)
        turn = None if sowing.swept else seat if sowing.goes_again else 1 - seat
        return Mancala(sowing.sides, turn, self.lone_capture, Spot(seat, move.cup))

    def view(self, seat: int | None, known: Known) -> dict[str, Any]:
        (first, *cups), (second, *other_cups) = self.sides
        return {"cups": [cups, other_cups], "stores": [first, second]}

    def scene(self, seat: int | None, known: Known, voice: Voice) -> Scene:
        near = seat or 0
        moves = self.legal(near, known) if seat is not None else []
        rows = [CupRow(s, self.sides[s][1:], self.sides[s][STORE]) for s in (near, 1 - near)]
        choices = tuple(text.choice(Spot(near, m.cup), self.sowing(m.cup), voice) for m in moves)
        return Scene(
            standing=joined((joined([voice.subject(row.seat), row.store]) for row in rows), COMMA),
            prompt=self._prompt(near) if moves else "",
            layout=Board(rows[0], rows[1], choices, self.last_sown),
            guide=Guide(partial(text.terms, lone_capture=self.lone_capture)),
        )

    def describe(self, seat: int, move: Sow, voice: Voice) -> str:
        return text.report(Spot(seat, move.cup), self.sowing(move.cup), voice)

    def pieces(self, known: Known) -> Counter[Hashable]:
        return Counter({"bead": sum(map(sum, self.sides))})

    def canonical(self) -> Sequence[object]:
        return ["mancala", self.lone_capture, self.turn, *self.sides]

    @property
    def _stores(self) -> list[int]:
        return [side[STORE] for side in self.sides]

    def _full_cups(self, seat: int) -> list[int]:
        return [cup for cup, beads in enumerate(self.sides[seat]) if beads and cup != STORE]

    def sowing(self, cup: int) -> Sowing:
        """Work out what sowing a cup would do, for the seat to move."""
        assert self.turn is not None
        return sow(self.sides, self.turn, cup, lone_capture=self.lone_capture)

    def _prompt(self, seat: int) -> str:
        if self.turn is None:
            return Message("The game is over.")
        if seat != self.turn:
            return Message("It is not your turn: wait for the other side to move.")
        return Message("Sow cup {cups}.", cups=listed(self._full_cups(seat), "or"))


def start(setup: Setup, first_seat: int) -> Mancala:
    side = (0, *[setup.rules["beads"]] * setup.rules["cups"])
    return Mancala((side, side), first_seat, lone_capture=setup.variant == "house")
