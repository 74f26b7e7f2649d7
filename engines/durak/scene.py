"""Durak's table, for drawing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engines.cardgame.moves import CardMove
from engines.cardgame.scene import CardScene
from engines.cards import SUIT_NAMES, Known, spelled
from engines.durak.rules import ATTACK, BEAT, DEFLECT, PASS, TAKE, Position
from engines.durak.text import ending
from engines.scene import CardChoice, Face, Pile, SeatCards, face_down
from engines.words import Voice, counted, listed


class DurakScene(Position, CardScene):
    def _standing(self, viewer: int | None) -> str:
        if not self.trump:
            return "dealing"
        trumps = f"trumps {SUIT_NAMES[self.trump.suit]}s"
        if self.most_attacks != self.rules.most_attacks:
            trumps += f", {self.most_attacks} attacks at most"
        return f"bout {self.bout}, {trumps}" if self.bout else trumps

    def _prompt(self, moves: Sequence[CardMove], known: Known, voice: Voice) -> str:
        if self.call:
            return ""
        if not self.table:
            return f"Attack {voice.who(self.defender)} with one or more cards of one rank."
        verbs = {move.verb for move in moves}
        if TAKE in verbs:
            unbeaten = self.unbeaten
            cards = listed(unbeaten) if len(unbeaten) < 4 else counted(len(unbeaten), "card")
            ways = {BEAT: f"beat {cards}", DEFLECT: "deflect", TAKE: f"take {self._everything}"}
            sentence = listed((words for verb, words in ways.items() if verb in verbs), "or")
            return f"{sentence[0].upper()}{sentence[1:]}."
        if ATTACK not in verbs:
            return "Pass: you have nothing to throw in."
        cap = self.cap(self.defender)
        allowed = "1 card" if cap == 1 else f"up to {cap} cards"
        return f"Throw in {allowed}, or pass." if PASS in verbs else f"You may throw in {allowed}."

    def _seat_cards(self, seat: int, hand: tuple[Face, ...]) -> SeatCards:
        return SeatCards(seat, hand, self._note(seat))

    def _note(self, seat: int) -> str:
        if self.outcome and seat in self.outcome.losers:
            return "THE FOOL"
        if seat in self.out:
            return "out"
        if not self.bout or self.face_up:
            return ""
        if seat in self.passed:
            return "passed"
        if seat == self.defender:
            return "taking" if self.taking else "DEFENDER"
        return "ATTACKER" if seat == self.attacker else ""

    def _centre(self) -> tuple[Pile, ...]:
        # The trump card is drawn last, so a stock of one shows no back.
        faces: tuple[Face, ...] = (None, self.trump) if self.trump else (None,)
        left = len(self.stock)
        stock = replace(face_down("stock", left), faces=faces[-left:] if left else ())
        pairs = [
            Pile(tuple(held.card for held in pair if held), "beaten" if pair.defence else "to beat")
            for pair in self.table
        ]
        return stock, *pairs, face_down("discard", len(self.discard))

    def _choice(self, move: CardMove, voice: Voice) -> CardChoice:
        cards, targets = spelled(move.cards), spelled(move.targets)
        if move.verb == PASS:
            return move.offered("passes", routine="pass")
        if move.verb == ATTACK:
            return move.offered(f"throws in {cards}" if self.table else f"attacks with {cards}")
        if move.verb == BEAT:
            return move.offered(f"beats {targets} with {cards}")
        if move.verb == DEFLECT:
            return move.offered(
                f"deflects to {voice.who(self.next_foe(self.defender))} with {cards}"
            )
        if move.verb == TAKE:
            return move.offered(f"takes {self._everything}")
        return move.offered(f"shows {cards}" if cards else f"answers no to {targets}")

    @property
    def _everything(self) -> str:
        count = len(self.on_table)
        return {1: "the card", 2: "both cards"}.get(count, f"all {count} cards")

    def _tally(self, hands: Sequence[tuple[Face, ...]], voice: Voice) -> Iterator[str]:
        if not self.outcome:
            return
        yield ending(self, voice)
        if winners := self.outcome.winners:
            yield f"{'Winners' if self.rules.teams else 'Out in time'}: {voice.several(winners)}."
        if not self.outcome.losers:
            yield f"Drawn: {voice.several(s for s in range(self.players) if s not in winners)}."
