"""Drawing any card game: the hands and the moves go here, and each game gives the rest."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from textwrap import wrap

from engines.cardgame.moves import CardMove
from engines.cardgame.state import CardState
from engines.cards import Known
from engines.scene import TALLY_WIDTH, CardChoice, CardTable, Face, Pile, Scene, SeatCards
from engines.words import Voice


class CardScene(CardState):
    """Each abstract method gives the part of `engines.scene` that it is named after."""

    def scene(self, seat: int | None, known: Known, voice: Voice) -> Scene:
        moves = [] if seat is None else self.legal(seat, known)
        hands = self.hands_as_seen(seat, known)
        tally = self._tally(hands, voice) if self.face_up else ()
        table = CardTable(
            viewer=seat,
            seats=tuple(self._seat_cards(owner, hand) for owner, hand in enumerate(hands)),
            centre=self._centre(),
            choices=tuple(self._choice(move, voice) for move in moves),
            tally=tuple(
                row for line in tally for row in wrap(line, TALLY_WIDTH, subsequent_indent="  ")
            ),
            sides=self.sides if len(self.sides) < self.players else (),
            is_reversed=self.is_reversed,
        )
        return Scene(
            self._standing(seat), self._prompt(moves, known, voice) if moves else "", table
        )

    @abstractmethod
    def _standing(self, viewer: int | None) -> str: ...

    @abstractmethod
    def _prompt(self, moves: Sequence[CardMove], known: Known, voice: Voice) -> str:
        """For a viewer who has some moves."""

    @abstractmethod
    def _seat_cards(self, seat: int, hand: tuple[Face, ...]) -> SeatCards: ...

    @abstractmethod
    def _centre(self) -> tuple[Pile, ...]: ...

    @abstractmethod
    def _choice(self, move: CardMove, voice: Voice) -> CardChoice: ...

    @abstractmethod
    def _tally(self, hands: Sequence[tuple[Face, ...]], voice: Voice) -> Iterable[str]:
        """Once the game has been played out or cut short. Long lines are wrapped."""
