"""Durak behind the game interface: reading moves, and joining the rules to their words."""

from collections.abc import Sequence
from typing import Any

from engines.cardgame.moves import CardMove, Verb
from engines.cardgame.notation import Pattern, TypedLine, pick, vocabulary
from engines.cardgame.state import clockwise
from engines.cards import Card, Known
from engines.durak import refusals, text
from engines.durak.options import VARIANTS, Options
from engines.durak.rules import ATTACK, BEAT, DEFLECT, LACK, PASS, SHOW, TAKE
from engines.durak.scene import DurakScene
from engines.game import IllegalMove, UnreadableMove
from engines.setup import Setup
from engines.words import listed

_VERBS = {verb.name: verb for verb in (ATTACK, BEAT, DEFLECT, TAKE, PASS, SHOW, LACK)}


class Durak(DurakScene):
    WORDS = vocabulary(
        *_VERBS,
        "attack throw",
        "beat defend cover",
        "deflect transfer",
        "pass done",
        ignored="play in on by all",
    )
    describe = text.report
    describe_answer = text.report_answer

    def _likely_move(self, seat: int, typed: TypedLine, known: Known) -> CardMove:
        verb = _VERBS.get(typed.verb) or self._likely_verb(seat, typed.patterns)
        # Out of turn, which cards were named is beside the point.
        refusals.check_turn(self, seat, verb)
        if verb in (TAKE, PASS):
            raise UnreadableMove(f"Type {verb.name} by itself, with no cards.")
        if typed.choice:
            raise UnreadableMove("Give each card a rank and one suit, like 7D, 10H and QS.")
        if verb == LACK:
            return CardMove(LACK, targets=tuple(pick(typed.patterns, self.rules.pack)[0]))
        if verb == BEAT and len(typed.patterns) in (1, 2):
            return self._likely_beat(seat, typed.patterns, known)
        if verb == BEAT:
            return CardMove(BEAT)
        return CardMove(verb, self._named(typed.patterns, self.hands[seat], known))

    def _likely_verb(self, seat: int, patterns: Sequence[Pattern]) -> Verb:
        if seat != self.defender or not self.table:
            return ATTACK
        same_rank = {pattern.rank for pattern in patterns} == {self.table[0].attack.card.rank}
        names_attack = any(pattern.suit and self._to_beat(pattern) for pattern in patterns)
        return DEFLECT if self.may_deflect and same_rank and not names_attack else BEAT

    def _to_beat(self, pattern: Pattern) -> Card | None:
        return next(filter(pattern.fits, self.unbeaten), None)

    def _likely_beat(self, seat: int, patterns: Sequence[Pattern], known: Known) -> CardMove:
        hand = self.hands[seat]
        if len(patterns) == 2:
            target, own = patterns if self._to_beat(patterns[0]) else patterns[::-1]
            if not (attack := self._to_beat(target)):
                raise refusals.not_to_beat(self, str(patterns[0]))
            return CardMove(BEAT, self._named([own], hand, known), (attack,))
        [only] = patterns
        is_own = any(only.fits(held.card) for held in self.held(hand, known))
        if not is_own and self._to_beat(only):
            return self._only_way_to_beat(seat, only, known)
        [held] = self._named(patterns, hand, known)
        attack = min(self.unbeaten, key=lambda card: card.suit != held.card.suit)
        return CardMove(BEAT, (held,), (attack,))

    def _only_way_to_beat(self, seat: int, target: Pattern, known: Known) -> CardMove:
        ways = [move for move in self.legal(seat, known) if any(map(target.fits, move.targets))]
        if not ways:
            raise IllegalMove(f"No card of yours beats {self._to_beat(target)}. You can take.")
        if len(ways) > 1:
            cards = listed(dict.fromkeys(move.cards[0] for move in ways), "or")
            raise UnreadableMove(f"Name both cards, as in {ways[0].text}. You can use {cards}.")
        return ways[0]

    def check(self, seat: int, move: CardMove, known: Known) -> None:
        refusals.check_turn(self, seat, move.verb)
        self._require_held(move, self.hands[seat], known)
        refusals.check_cards(self, seat, move, known)

    def view(self, seat: int | None, known: Known) -> dict[str, Any]:
        return super().view(seat, known) | {
            "trump": self.trump and str(self.trump),
            "table": [[held and str(held.card) for held in pair] for pair in self.table],
            "attacker": self.attacker,
            "defender": self.defender,
            "taking": self.taking,
            **({"sides": self.sides} if self.rules.teams else {}),
        }

    def canonical(self) -> Sequence[object]:
        return [
            "durak",
            self.variant,
            *self._shared_canonical(),
            self.trump and str(self.trump),
            self.call and [self.call.seat, str(self.call.card)],
            self.bout,
            self.attacker,
            self.defender,
            [[held and held.slot for held in pair] for pair in self.table],
            self.taking,
            sorted(self.passed),
            self.discard,
            sorted(self.out),
            sorted(self.last_out),
            self.idle_bouts,
            self.played_out,
            *([] if self.rules == VARIANTS[self.variant] else [self.rules]),
        ]


def start(setup: Setup, first_seat: int) -> Durak:
    attacker, defender, *_ = clockwise(first_seat, setup.players)
    state = Durak(
        variant=setup.variant,
        rules=Options.of(setup),
        hands=((),) * setup.players,
        attacker=attacker,
        defender=defender,
    )
    return state._shuffling(state.rules.pack)
