"""A Bismarck position. The reserve is the `stock`."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations
from typing import Any, ClassVar, Self

from engines.bismarck import scene, text
from engines.bismarck.field import Effect, effect, is_sufficient, to_reach
from engines.bismarck.moves import CHANCE, FINAL, LIFT, PLAY, SET, WORDS, plays
from engines.cardgame.moves import CardMove
from engines.cardgame.notation import Typed, pick
from engines.cardgame.state import CardState, clockwise, with_item
from engines.cards import (
    JOKERS,
    PACK,
    Card,
    Held,
    Known,
    Showdown,
    Shuffle,
    Slot,
    Turn,
    spelled,
)
from engines.game import IllegalMove, Outcome, Setup, UnreadableMove
from engines.scene import Scene
from engines.words import Voice, listed

FULL_PACK = PACK + JOKERS
SEATS = (0, 1)
FINAL_CARDS = ENDGAME_CARDS = HAND_CARDS = 3
QUIET_MOVES_TO_DRAW = 100


@dataclass(frozen=True, kw_only=True)
class Bismarck(CardState):
    WORDS: ClassVar = WORDS

    turn: int
    setting: frozenset[int] = frozenset(SEATS)
    """The seats that have yet to set their end-game cards."""
    endgame: tuple[tuple[Slot, ...], ...] = ((), ())
    final: tuple[tuple[Slot | None, ...], ...] = ((), ())
    """Per seat, what lies in each place."""
    field: tuple[Slot, ...] = ()
    """Bottom first."""
    felled: tuple[Slot, ...] = ()
    moves_to_draw: int = QUIET_MOVES_TO_DRAW
    result: Outcome | None = None

    @property
    def to_move(self) -> frozenset[int]:
        if not self.playing:
            return frozenset()
        return self.setting or frozenset([self.turn])

    @property
    def outcome(self) -> Outcome | None:
        return self.result

    @property
    def field_cards(self) -> list[Card]:
        return [self.opened[slot] for slot in self.field]

    def places(self, seat: int) -> list[int]:
        """The numbers of the places that still hold a final card."""
        return [place for place, slot in enumerate(self.final[seat], 1) if slot is not None]

    def final_slots(self, seat: int) -> list[Slot]:
        return [slot for slot in self.final[seat] if slot is not None]

    def face_down_slots(self) -> Iterable[Slot]:
        return chain(super().face_down_slots(), *map(self.final_slots, SEATS))

    def playable(self, seat: int) -> tuple[Slot, ...]:
        """Where a play comes from. Refilling means that a hand is empty only if the reserve is."""
        return self.hands[seat] or self.endgame[seat]

    def cards_left(self, seat: int) -> int:
        return len(self.hands[seat]) + len(self.endgame[seat]) + len(self.places(seat))

    def legal(self, seat: int, known: Known) -> list[CardMove]:
        if seat not in self.to_move:
            return []
        held = self.held(self.playable(seat), known)
        if self.setting:
            return [CardMove(SET, three) for three in combinations(held, ENDGAME_CARDS)]
        needed = to_reach(self.field_cards)
        moves = [CardMove(PLAY, play) for play in plays(held)]
        moves.sort(key=lambda move: not is_sufficient(move.cards, needed))
        if not self.playable(seat):
            moves += [CardMove(FINAL, choice=str(place)) for place in self.places(seat)]
        if self.stock:
            moves.append(CardMove(CHANCE))
        if self.field:
            moves.append(CardMove(LIFT))
        return moves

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

    def apply(self, seat: int, move: CardMove) -> Self:
        if move.verb == CHANCE:
            return replace(self, asking=Turn(self.stock[:1]))
        if move.verb == FINAL:
            slot = self.final[seat][int(move.choice) - 1]
            assert slot is not None
            return replace(self, asking=Turn((slot,)))
        if move.verb == LIFT:
            return self._lifted(())._ending_move(progress=False)
        slots = tuple(each.slot for each in move.held)
        hands, opened = self._hands_without(seat, move.held), self._opened_with(move.held)
        if move.verb == SET:
            endgame, setting = with_item(self.endgame, seat, slots), self.setting - {seat}
            return replace(self, hands=hands, opened=opened, endgame=endgame, setting=setting)
        if self.hands[seat]:
            return replace(self, hands=hands, opened=opened)._playing(slots, progress=False)
        left = tuple(slot for slot in self.endgame[seat] if slot not in slots)
        state = replace(self, endgame=with_item(self.endgame, seat, left))
        return state._playing(slots, progress=True)

    def answered(self, cards: Known) -> Self:
        match self.asking:
            case Shuffle():
                return self._dealt()
            case Turn((slot,)):
                left = tuple(None if each == slot else each for each in self.final[self.turn])
                return replace(
                    self,
                    stock=tuple(each for each in self.stock if each != slot),
                    final=with_item(self.final, self.turn, left),
                    opened=self._opened_with([Held(cards[slot], slot)]),
                )._playing((slot,), progress=True)
            case Showdown():
                winners = tuple(seat for seat in SEATS if not self.cards_left(seat))
                losers = tuple(1 - seat for seat in winners)
                this_deal = {slot: cards[slot] for slot in range(self.next_slot)}
                return replace(self.exposed(this_deal), result=Outcome(winners, losers))
        return replace(self, asking=None)

    def _dealt(self) -> Self:
        final, rest = self.final, self.stock
        for_hands: tuple[Slot, ...] = ()
        seats, to_hand = clockwise(self.turn, len(SEATS)), ENDGAME_CARDS + HAND_CARDS
        for seat in seats:
            final, rest = with_item(final, seat, rest[:FINAL_CARDS]), rest[FINAL_CARDS:]
            for_hands, rest = for_hands + rest[:to_hand], rest[to_hand:]
        state = replace(self, final=final, stock=for_hands + rest)
        return state._dealing((seat, to_hand) for seat in seats)

    def _playing(self, slots: tuple[Slot, ...], *, progress: bool) -> Self:
        """Put open cards, which have left their place, on the field."""
        match effect([self.opened[slot] for slot in slots], self.field_cards):
            case Effect.INSUFFICIENT:
                return self._lifted(slots)._ending_move(progress=progress)
            case Effect.FELLS:
                state = replace(self, field=(), felled=self.felled + self.field + slots)
                return state._ending_move(progress=True, again=True)
            case Effect.STAYS:
                return replace(self, field=self.field + slots)._ending_move(progress=progress)

    def _lifted(self, played: tuple[Slot, ...]) -> Self:
        hand = self.hands[self.turn] + self.field + played
        return replace(self, hands=with_item(self.hands, self.turn, hand), field=())

    def _ending_move(self, *, progress: bool, again: bool = False) -> Self:
        seat, hand = self.turn, self.hands[self.turn]
        state = self._dealing([(seat, 0 if again and hand else HAND_CARDS - len(hand))])
        progress = progress or len(state.stock) < len(self.stock)
        moves_to_draw = QUIET_MOVES_TO_DRAW if progress else self.moves_to_draw - 1
        over = not state.cards_left(seat) or not moves_to_draw
        return replace(
            state,
            turn=seat if again else 1 - seat,
            moves_to_draw=moves_to_draw,
            asking=Showdown() if over else state.asking,
        )

    def view(self, seat: int | None, known: Known) -> dict[str, Any]:
        return {
            **self._shared_view(seat, known),
            "field": [str(card) for card in self.field_cards],
            "endgame": [[str(self.opened[slot]) for slot in slots] for slots in self.endgame],
            "final": [self.places(owner) for owner in SEATS],
        }

    def scene(self, seat: int | None, known: Known, voice: Voice) -> Scene:
        hands = [self._hand_as_seen(owner, seat, known) for owner in SEATS]
        moves = [] if seat is None else self.legal(seat, known)
        return scene.scene(self, seat, hands, moves, voice)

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
