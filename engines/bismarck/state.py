"""A Bismarck position behind the game interface: reading moves, refusing them, and views."""

from collections.abc import Sequence
from typing import Any

from engines.bismarck import text
from engines.bismarck.rules import CHANCE, ENDGAME_CARDS, FINAL, FULL_PACK, LIFT, PLAY, SEATS, SET
from engines.bismarck.scene import BismarckScene
from engines.cardgame.moves import CardMove
from engines.cardgame.notation import TypedLine, pick, vocabulary
from engines.cardgame.state import texts
from engines.cards import Known, spelled
from engines.game import IllegalMove, UnreadableMove
from engines.setup import Setup
from engines.words import listed


class Bismarck(BismarckScene):
    WORDS = vocabulary("set", "play", "chance", "final", "lift", ignored="card cards place field")
    describe = text.report
    describe_answer = text.report_answer

    def _likely_move(self, seat: int, typed: TypedLine, known: Known) -> CardMove:
        self._require_turn(seat, self._awaited)
        slots = self.playable_slots(seat)
        if typed.verb in (CHANCE.name, LIFT.name):
            typed.require_verb_alone()
            return CardMove(CHANCE if typed.verb == CHANCE.name else LIFT)
        if typed.verb == FINAL.name or not (slots or typed.verb):
            return CardMove(FINAL, choice=typed.number)
        verb = SET if typed.verb == SET.name or (self.setting and not typed.verb) else PLAY
        if not slots or (verb == SET) != bool(self.setting):
            # No cards would make it legal, so the rule matters more than which were named.
            return CardMove(verb)
        if typed.choice:
            raise UnreadableMove(f"{typed.choice} is not a card. Cards look like 7D, 10H and QS.")
        _, missing = pick(typed.patterns, (each.card for each in self.held(slots, known)))
        waiting = [self.opened[slot] for slot in self.endgame[seat] if slot not in slots]
        if pick(missing, waiting)[0]:
            slots += self.endgame[seat]
        return CardMove(verb, self._named(typed.patterns, slots, known))

    def check(self, seat: int, move: CardMove, known: Known) -> None:
        self._require_turn(seat, self._awaited)
        if self.setting:
            if move.verb != SET or len(move.held) != ENDGAME_CARDS:
                raise IllegalMove("First set your end-game cards: name three cards of your hand.")
            self._require_held(move, self.hands[seat], known)
        elif move.verb == SET:
            raise IllegalMove("Your end-game cards are set, and cannot be changed. Play on.")
        elif move.verb == PLAY:
            self._check_play(seat, move, known)
        elif move.verb == FINAL:
            if self.playable_slots(seat):
                raise IllegalMove("Final cards come last: play your hand and end-game cards first.")
            if move.choice not in map(str, self.places(seat)):
                gone = f"You have no final card {move.choice}. " if move.choice else ""
                raise IllegalMove(gone + self._how_to_turn_final(seat))
        elif move.verb == CHANCE and not self.stock:
            raise IllegalMove("The reserve is empty, so there is no chance to take. Play a card.")
        elif move.verb == LIFT and not self.field:
            raise IllegalMove("The field is empty, so there is nothing to lift. Play a card.")

    @property
    def _awaited(self) -> str:
        return f"the other player to {'set their end-game cards' if self.setting else 'move'}"

    def _check_play(self, seat: int, move: CardMove, known: Known) -> None:
        if not self.playable_slots(seat):
            raise IllegalMove(f"You have only final cards left. {self._how_to_turn_final(seat)}")
        if not move.held:
            raise IllegalMove("Name the cards to play: one or more of one rank.")
        for card, slot in move.held:
            if self.hands[seat] and slot in self.endgame[seat]:
                raise IllegalMove(
                    f"{card} is an end-game card, which waits until your hand and the reserve "
                    "are empty. Play from your hand."
                )
        self._require_held(move, self.playable_slots(seat), known)
        ranked = [card for card in move.cards if not card.is_joker]
        if len({card.rank for card in ranked}) > 1:
            raise IllegalMove(
                f"{spelled(ranked)} differ in rank: play cards of one rank, with or without jokers."
            )

    def _how_to_turn_final(self, seat: int) -> str:
        return f"Turn one by its place: final {listed(self.places(seat), 'or')}."

    def view(self, seat: int | None, known: Known) -> dict[str, Any]:
        return super().view(seat, known) | {
            "field": texts(self.field_cards),
            "endgame": [[str(self.opened[slot]) for slot in slots] for slots in self.endgame],
            "final": [self.places(owner) for owner in SEATS],
        }

    def canonical(self) -> Sequence[object]:
        return [
            "bismarck",
            "house",
            *self._shared_canonical(),
            self.turn,
            sorted(self.setting),
            self.endgame,
            self.final,
            self.field,
            self.felled,
            self.moves_to_draw,
            self.played_out,
        ]


def start(setup: Setup, first_seat: int) -> Bismarck:
    return Bismarck(hands=((), ()), turn=first_seat)._shuffling(FULL_PACK)
