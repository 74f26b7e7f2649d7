"""A Crazy Eights position behind the game interface: reading moves, refusing them, and views."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from engines.cardgame.moves import CardMove
from engines.cardgame.notation import Typed
from engines.cards import SUIT_NAMES, SUITS, Known
from engines.crazy_eights import text
from engines.crazy_eights.rules import DRAW, EIGHT, PASS, PLAY, PLAY_NAMING, Position
from engines.crazy_eights.scene import scene
from engines.game import IllegalMove, Setup, UnreadableMove
from engines.scene import Scene
from engines.words import Voice, listed


@dataclass(frozen=True, kw_only=True)
class CrazyEights(Position):
    WORDS: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(["play", "put", "discard"], PLAY.name),
        **dict.fromkeys(["draw", "take", "pick"], DRAW.verb.name),
        "pass": PASS.verb.name,
        **dict.fromkeys(["card", "up", "name", "naming", "call", "suit"], ""),
    }

    def _attempt(self, seat: int, typed: Typed, known: Known) -> CardMove:
        self._require_turn(seat)
        for move in (DRAW, PASS):
            if typed.verb == move.verb.name:
                if typed.patterns or typed.choice:
                    raise UnreadableMove(f"Type {move.text} by itself, with no card or number.")
                return move
        if not typed.patterns or typed.choice.isdigit():
            raise UnreadableMove(f"That is not one card. {text.advice(self, known)}")
        held = self._named(typed.patterns, self.hands[seat], known)
        # A suit named out of habit with the winning eight changes nothing, so it is let go.
        if not typed.choice or (self.classic and self.on_last_card and held[0].card.rank == EIGHT):
            return CardMove(PLAY, held)
        return CardMove(PLAY_NAMING, held, choice=typed.choice)

    def check(self, seat: int, move: CardMove, known: Known) -> None:
        self._require_turn(seat)
        if move == DRAW:
            if not self.can_draw:
                raise IllegalMove(f"{text.why_no_draw(self)} {text.advice(self, known)}")
            if not self.classic:
                self._require_stuck("draw", known)
        elif move == PASS:
            if self.can_draw:
                raise IllegalMove(f"You cannot pass with cards to draw. {text.advice(self, known)}")
            self._require_stuck("pass", known)
        else:
            self._check_card(move, known)
            self._check_naming(move)

    def _require_turn(self, seat: int) -> None:
        if self.face_up:
            raise IllegalMove("The game is over.")
        if self.asking:
            raise IllegalMove("The cards are being dealt or shown: wait a moment.")
        if seat != self.turn:
            raise IllegalMove("It is not your turn: wait for play to come round to you.")

    def _require_stuck(self, verb: str, known: Known) -> None:
        if playable := self.playable(known):
            cards = listed((each.card for each in playable), "or")
            raise IllegalMove(f"You cannot {verb} while you can play. Play {cards}.")

    def _check_card(self, move: CardMove, known: Known) -> None:
        if (
            len(move.held) != 1
            or move.targets
            or move.verb != (PLAY_NAMING if move.choice else PLAY)
        ):
            raise IllegalMove(f"A turn plays just one card. {text.advice(self, known)}")
        self._require_held(move, self.hands[self.turn], known)
        [(card, slot)] = move.held
        if not self.follows(card):
            naming = f", which named {SUIT_NAMES[self.named]}s" if self.named else ""
            advice = text.advice(self, known)
            raise IllegalMove(f"{card} does not follow {self.top}{naming}. {advice}")
        if slot not in self.candidates:
            raise IllegalMove(f"You held {card} before you drew. Play the card that you drew last.")

    def _check_naming(self, move: CardMove) -> None:
        [card] = move.cards
        if self.names_suit(card):
            if move.choice not in SUITS:
                raise IllegalMove(f"An eight names a suit. Add C, D, H or S, as in {card} H.")
        elif move.choice:
            if not self.classic:
                rule = "No card names a suit in the house rules"
            elif card.rank == EIGHT:
                rule = "Your last card names no suit"
            else:
                rule = "Only an eight names a suit"
            raise IllegalMove(f"{rule}. Play {card} by itself.")

    def view(self, seat: int | None, known: Known) -> dict[str, Any]:
        stock = (self.opened.get(slot) for slot in self.stock)
        return {
            **self._shared_view(seat, known),
            "top": str(self.top) if self.pile else None,
            "suit": self.suit if self.pile else None,
            "pile": [str(self.opened[slot]) for slot in self.pile],
            "stock_cards": [card and str(card) for card in stock] if self.face_up else None,
        }

    def scene(self, seat: int | None, known: Known, voice: Voice) -> Scene:
        return scene(self, seat, known, voice)

    def describe(self, seat: int, move: CardMove, voice: Voice) -> str:
        return f"{voice.subject(seat)} {text.deed(self, move)}."

    def describe_answer(self, cards: Known, voice: Voice) -> str:
        return text.report_answer(self, cards, voice)

    def pieces(self, known: Known) -> Counter[Hashable]:
        return self._pieces_with(known, self.pile)

    def canonical(self) -> Sequence[object]:
        return [
            "crazy-eights",
            "classic" if self.classic else "house",
            *self._shared_canonical(),
            [self.deal, self.first_seat, self.totals, self.played_out],
            [self.pile, self.named, self.rebuilds],
            [self.turn, self.drawn, self.passes],
        ]


def start(setup: Setup, first_seat: int) -> CrazyEights:
    return CrazyEights.before_deal(setup.variant == "classic", (0,) * setup.players, first_seat)
