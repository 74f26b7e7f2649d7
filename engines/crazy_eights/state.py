"""A Crazy Eights position behind the game interface: reading moves, refusing them, and views."""

from collections.abc import Sequence
from typing import Any

from engines.cardgame.moves import CardMove
from engines.cardgame.notation import TypedLine, vocabulary
from engines.cardgame.state import texts
from engines.cards import PACK, SUIT_NAMES, SUITS, Known
from engines.crazy_eights import text
from engines.crazy_eights.options import USUAL, Options
from engines.crazy_eights.rules import DRAW, EIGHT, PASS, PLAY, PLAY_NAMING
from engines.crazy_eights.scene import EightsScene
from engines.game import IllegalMove, UnreadableMove
from engines.setup import Setup
from engines.words import listed


class CrazyEights(EightsScene):
    WORDS = vocabulary(
        "play put discard", "draw take pick", "pass", ignored="card up name naming call suit"
    )
    describe = text.report
    describe_answer = text.report_answer

    def _likely_move(self, seat: int, typed: TypedLine, known: Known) -> CardMove:
        self._require_turn(seat)
        for move in (DRAW, PASS):
            if typed.verb == move.verb.name:
                typed.require_verb_alone()
                return move
        if not typed.patterns or typed.choice.isdigit():
            raise UnreadableMove(f"That is not one card. {text.prompt(self, known)}")
        held = self._named(typed.patterns, self.hands[seat], known)
        # A suit named out of habit with the winning eight changes nothing, so it is let go.
        if not typed.choice or (self.classic and self.on_last_card and held[0].card.rank == EIGHT):
            return CardMove(PLAY, held)
        return CardMove(PLAY_NAMING, held, choice=typed.choice)

    def check(self, seat: int, move: CardMove, known: Known) -> None:
        self._require_turn(seat)
        if move == DRAW:
            if not self.can_draw:
                raise IllegalMove(f"{text.why_no_draw(self)} {text.prompt(self, known)}")
            if not self.classic:
                self._require_stuck("draw", known)
        elif move == PASS:
            if self.can_draw:
                raise IllegalMove(f"You cannot pass with cards to draw. {text.prompt(self, known)}")
            if not self.has_had_draw:
                self._require_stuck("pass", known)
        else:
            self._check_card(move, known)
            self._check_naming(move)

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
            raise IllegalMove(f"A turn plays just one card. {text.prompt(self, known)}")
        self._require_held(move, self.hands[self.turn], known)
        [(card, slot)] = move.held
        if self.owed and not self.follows(card):
            raise IllegalMove(f"{card} is no answer to {self.top}. {text.prompt(self, known)}")
        if not self.follows(card):
            naming = f", which named {SUIT_NAMES[self.named]}s" if self.named else ""
            prompt = text.prompt(self, known)
            raise IllegalMove(f"{card} does not follow {self.top}{naming}. {prompt}")
        if slot not in self.playable_slots:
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
        in_force = {"owed": self.owed, "direction": self.direction} if self._has_options else {}
        return super().view(seat, known) | {
            **in_force,
            "top": str(self.top) if self.pile else None,
            "suit": self.suit if self.pile else None,
            "pile": [str(self.opened[slot]) for slot in self.pile],
            "stock_cards": texts(map(self.opened.get, self.stock)) if self.face_up else None,
        }

    def canonical(self) -> Sequence[object]:
        return [
            "crazy-eights",
            "classic" if self.classic else "house",
            *self._shared_canonical(),
            [self.deal, self.first_seat, self.totals, self.played_out],
            [self.pile, self.named, self.rebuilds],
            [self.turn, self.drawn, self.passes],
            *([[*self.options, self.owed, self.direction]] if self._has_options else []),
        ]

    @property
    def _has_options(self) -> bool:
        return self.options != USUAL


def start(setup: Setup, first_seat: int) -> CrazyEights:
    return CrazyEights(
        classic=setup.variant != "house",
        options=Options.of(setup),
        first_seat=first_seat,
        turn=first_seat,
        totals=(0,) * setup.players,
        hands=((),) * setup.players,
    )._shuffling(PACK)
