"""A Basra position behind the game interface: reading moves, refusing them, and views."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import chain
from typing import Any

from engines.basra import text
from engines.basra.options import GOAL, HAND_SIZE, sides
from engines.basra.rules import CHOOSE
from engines.basra.scene import BasraScene
from engines.cardgame.moves import CardMove
from engines.cardgame.notation import TypedLine, pick, vocabulary
from engines.cardgame.state import texts
from engines.cards import PACK, Known, spelled
from engines.game import IllegalMove, UnreadableMove
from engines.setup import Setup


class Basra(BasraScene):
    WORDS = vocabulary(ignored="play plays take takes capture captures")
    describe = text.report
    describe_answer = text.report_answer

    def _likely_move(self, seat: int, typed: TypedLine, known: Known) -> CardMove:
        self._require_turn(seat)
        if typed.choice:
            raise UnreadableMove("Name a card by its rank and suit, such as 7D, 10H or AS.")
        hand = [card for card, _ in self.held(self.hands[seat], known)]
        # Cards may come in any order, so those that can only be on the floor are looked at last.
        played, *others = sorted(
            typed.patterns,
            key=lambda named: any(map(named.fits, self.floor)) and not any(map(named.fits, hand)),
        )
        held = self._named([played], self.hands[seat], known)
        targets, missing = pick(others, self.floor)
        if missing and any(missing[0].fits(card) for card in hand if card != held[0].card):
            raise IllegalMove(text.ONE_CARD)
        if missing:
            raise IllegalMove(text.not_on_floor(missing[0], self.floor))
        return CardMove(CHOOSE, held, tuple(targets))

    def check(self, seat: int, move: CardMove, known: Known) -> None:
        self._require_turn(seat)
        if len(move.held) != 1:
            raise IllegalMove(text.ONE_CARD)
        self._require_held(move, self.hands[seat], known)
        [held] = move.held
        seen_elsewhere = held.slot not in self.opened and held.card in self.opened.values()
        if seen_elsewhere or held.card not in PACK:
            raise IllegalMove(f"You have no {held.card} to play.")
        if move not in (plays := self.plays(held)):
            raise IllegalMove(text.wrong_capture(move, plays, self.egyptian))

    def view(self, seat: int | None, known: Known) -> dict[str, Any]:
        return super().view(seat, known) | {
            "floor": texts(self.floor),
            "captured": [len(pile) for pile in self.captured],
            "basras": list(self.basras),
        }

    def pieces(self, known: Known) -> Counter[Hashable]:
        return super().pieces(known) + Counter(chain(self.floor, *self.captured))

    def canonical(self) -> Sequence[object]:
        options = self.target, self.hand_size
        return [
            "basra",
            "egyptian" if self.egyptian else "house",
            self.basra_bonus,
            self.majority_bonus,
            *self._shared_canonical(),
            self.first_seat,
            self.turn,
            spelled(self.floor),
            [spelled(sorted(pile)) for pile in self.captured],
            self.basras,
            self.last_capturer,
            self.deal,
            self.carried,
            self.totals,
            self.played_out,
            *([] if options == (GOAL, HAND_SIZE) else options),
        ]


def start(setup: Setup, first_seat: int) -> Basra:
    return Basra(
        egyptian=setup.variant == "egyptian",
        basra_bonus=setup.rules["basra"],
        majority_bonus=setup.rules["majority"],
        first_seat=first_seat,
        turn=first_seat,
        target=setup.rules.get("target", GOAL),
        hand_size=setup.rules.get("hand", HAND_SIZE),
        totals=(0,) * len(sides(setup.players)),
        hands=((),) * setup.players,
        captured=((),) * setup.players,
        basras=(0,) * setup.players,
    )._shuffling(PACK)
