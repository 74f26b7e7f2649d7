"""A Bismarck position behind the game interface: reading moves, refusing them, and views."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from engines.bismarck import text
from engines.bismarck.rules import (
    CHANCE,
    ENDGAME_CARDS,
    FINAL,
    FULL_PACK,
    LIFT,
    PLAY,
    QUIET_MOVES_TO_DRAW,
    SEATS,
    SET,
    Position,
)
from engines.bismarck.scene import scene
from engines.cardgame.moves import CardMove
from engines.cardgame.notation import Typed, pick
from engines.cards import Known, Showdown, Turn, spelled
from engines.game import IllegalMove, Setup, UnreadableMove
from engines.scene import Scene
from engines.words import Voice, listed


@dataclass(frozen=True, kw_only=True)
class Bismarck(Position):
    WORDS: ClassVar[Mapping[str, str]] = {
        **{verb.name: verb.name for verb in (SET, PLAY, CHANCE, FINAL, LIFT)},
        **dict.fromkeys(["card", "cards", "place", "field"], ""),
    }

    def _attempt(self, seat: int, typed: Typed, known: Known) -> CardMove:
        self._require_turn(seat)
        slots = self.playable(seat)
        if typed.verb in (CHANCE.name, LIFT.name):
            if typed.patterns or typed.choice:
                raise UnreadableMove(f"Type {typed.verb} by itself, with no card or number.")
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
        self._require_turn(seat)
        if self.setting:
            if move.verb != SET or len(move.held) != ENDGAME_CARDS:
                raise IllegalMove("First set your end-game cards: name three cards of your hand.")
            self._require_held(move, self.hands[seat], known)
        elif move.verb == SET:
            raise IllegalMove("Your end-game cards are set, and cannot be changed. Play on.")
        elif move.verb == PLAY:
            self._check_play(seat, move, known)
        elif move.verb == FINAL:
            if self.playable(seat):
                raise IllegalMove("Final cards come last: play your hand and end-game cards first.")
            if move.choice not in map(str, self.places(seat)):
                gone = f"You have no final card {move.choice}. " if move.choice else ""
                raise IllegalMove(gone + self._final_advice(seat))
        elif move.verb == CHANCE and not self.stock:
            raise IllegalMove("The reserve is empty, so there is no chance to take. Play a card.")
        elif move.verb == LIFT and not self.field:
            raise IllegalMove("The field is empty, so there is nothing to lift. Play a card.")

    def _require_turn(self, seat: int) -> None:
        if seat in self.to_move:
            return
        if self.face_up:
            raise IllegalMove("The game is over.")
        if self.asking:
            raise IllegalMove("It is not your turn yet: wait for the cards.")
        awaited = "set their end-game cards" if self.setting else "move"
        raise IllegalMove(f"It is not your turn: wait for the other player to {awaited}.")

    def _check_play(self, seat: int, move: CardMove, known: Known) -> None:
        if not self.playable(seat):
            raise IllegalMove(f"You have only final cards left. {self._final_advice(seat)}")
        if not move.held:
            raise IllegalMove("Name the cards to play: one or more of one rank.")
        for card, slot in move.held:
            if self.hands[seat] and slot in self.endgame[seat]:
                raise IllegalMove(
                    f"{card} is an end-game card, which waits until your hand and the reserve "
                    "are empty. Play from your hand."
                )
        self._require_held(move, self.playable(seat), known)
        ranked = [card for card in move.cards if not card.is_joker]
        if len({card.rank for card in ranked}) > 1:
            raise IllegalMove(
                f"{spelled(ranked)} differ in rank: play cards of one rank, with or without jokers."
            )

    def _final_advice(self, seat: int) -> str:
        return f"Turn one by its place: final {listed(self.places(seat), 'or')}."

    def view(self, seat: int | None, known: Known) -> dict[str, Any]:
        return {
            **self._shared_view(seat, known),
            "field": [str(card) for card in self.field_cards],
            "endgame": [[str(self.opened[slot]) for slot in slots] for slots in self.endgame],
            "final": [self.places(owner) for owner in SEATS],
        }

    def scene(self, seat: int | None, known: Known, voice: Voice) -> Scene:
        return scene(self, seat, known, voice)

    def describe(self, seat: int, move: CardMove, voice: Voice) -> str:
        return text.report(voice.subject(seat), move, self.field_cards, self.cards_left(seat))

    def describe_answer(self, cards: Known, voice: Voice) -> str:
        match self.asking:
            case Turn((slot,)):
                name, left = voice.subject(self.turn), self.cards_left(self.turn)
                last = left == 1 and slot not in self.stock
                return text.played(f"{name} turned", [cards[slot]], self.field_cards, last=last)
            case Showdown():
                for seat in SEATS:
                    if not self.cards_left(seat):
                        return f"{voice.subject(seat)} had no cards left, and won."
                return f"{QUIET_MOVES_TO_DRAW} moves passed with no progress: a draw."
        return ""

    def pieces(self, known: Known) -> Counter[Hashable]:
        finals = map(self.final_slots, SEATS)
        return self._pieces_with(known, *self.endgame, *finals, self.field, self.felled)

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
            self.result is not None,
        ]


def start(setup: Setup, first_seat: int) -> Bismarck:
    return Bismarck(hands=((), ()), turn=first_seat)._shuffling(FULL_PACK)
