"""Hints in any card game: what can be proved, and otherwise a race on guessed deals."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Generic, NamedTuple

from engines.analysis import Analysis, Flaw, ScoredMove
from engines.bots.endings import Ending, Proof
from engines.bots.race import Race, Result, shown
from engines.bots.rollouts import Strategy, result_for
from engines.bots.sampling import DealSampler
from engines.cardgame.moves import CardMove
from engines.cardgame.parts import P
from engines.cardgame.state import position_of
from engines.cards import Card, Known, Showdown
from engines.game import Move, ShouldStop, Sight
from engines.words import Message

_LONGEST_LINE = 10
_SLICES_FOR_A_LINE = 25
_LONGEST_RUN = 4
"""Of one seat's moves in a row, in looking for a win that nobody can answer."""


class Slip(NamedTuple, Generic[P]):
    """A move that was played, beside a better one."""

    position: P
    seat: int
    known: Known
    played: CardMove
    better: CardMove

    @property
    def hand(self) -> list[Card]:
        return [card for card, _ in self.position.held(self.position.hands[self.seat], self.known)]


@dataclass(frozen=True, slots=True)
class Advice:
    strategy: Strategy
    reason: Callable[[Any, int, Known, CardMove], str]
    margin: Callable[[Any, int], float]
    """At the end of a rollout: a seat's lead in points, or else minus the cards that it holds."""
    for_points: Callable[[Any], bool] = lambda position: False
    moves_again: Callable[[Any, int], bool] = lambda position, seat: position.to_move == {seat}
    """Whether the next move is this seat's, with no chance for another to come between."""
    flaw: Callable[[Slip[Any]], Flaw | None] = lambda slip: None
    """It names a difference between the two moves that the seat could see for itself."""

    def __call__(
        self,
        sight: Sight,
        rng: Random,
        should_stop: ShouldStop,
        limit: int | None,
        played: Move | None = None,
    ) -> Analysis:
        assert isinstance(played, CardMove | None)
        strategy, seat, known = self.strategy, sight.seat, sight.known
        position = position_of(sight.state)
        usual, *others = strategy.moves_to_try(sight, rng)
        moves = list(dict.fromkeys([usual, *filter(None, [played]), *others]))
        sampler = DealSampler(sight, strategy.denials, should_stop, strategy.denied)
        ending = strategy.ending(sight, sampler, moves, rng)
        judge = strategy.judge_of(position)
        race = Race(moves, for_points=self.for_points(position), bias=judge.error if judge else 0)
        is_ending = ending.is_busy

        def is_over() -> bool:
            return race.deals > 0 and (should_stop() or race.deals == limit)

        for trials in strategy.trials(sight, sampler, race.live, rng, is_over):
            results = [
                Result(chance, self.margin(end, seat), turns, end.played_out or end.is_out(seat))
                for end, turns, chance in trials
            ]
            race.add(results, staying=played)
            if is_ending or race.is_decided:  # With every card known, all deals are alike.
                break
        ending.advance()
        while ending.is_busy and not should_stop():
            ending.advance()

        cards, scored = sampler.sample(rng), race.scored()
        if ending.is_solved:
            scored = self._all_proved(ending, scored)
        elif is_ending:
            scored = _some_proved(ending.proofs, {m: _unsolved(s) for m, s in scored.items()})
        elif wins := [move for move in moves if self._wins_outright(sight, move, cards)]:
            scored = _some_proved(dict.fromkeys(wins, Proof(1.0)), scored)
        first = next(iter(scored))
        if not played:
            scored = _led_by(usual, scored)
        elif played != first:
            flaw = self.flaw(Slip(position, seat, known, played, first))
            scored[played] = replace(scored[played], flaw=flaw)
        if played and ending.best:
            scored[first] = replace(scored[first], line=self._line(sight, first, cards))
        told = (replace(s, reason=self.reason(position, seat, known, m)) for m, s in scored.items())
        return Analysis(race.deals, tuple(told), chances=True)

    def _all_proved(
        self, ending: Ending, sampled: Iterable[CardMove]
    ) -> dict[CardMove, ScoredMove]:
        """Equal moves stay in the order that the race gave them."""
        proofs, best = ending.proofs, ending.best
        ranked = sorted(dict.fromkeys([*sampled, *proofs]), key=proofs.__getitem__, reverse=True)
        return {move: _proved(move, proofs[move], tied=move in best) for move in ranked}

    def _wins_outright(
        self, sight: Sight, move: CardMove, cards: Known, run: int = _LONGEST_RUN
    ) -> bool:
        """Unless points are counted, no hidden card bears on who has won a deal that is over."""
        seat, after = sight.seat, sight.state.apply(sight.seat, move)
        if self.for_points(position_of(after)):
            return False
        if isinstance(after.request, Showdown):
            return result_for(after.answered(cards), seat) == 1
        if run == 1 or not self.moves_again(position_of(after), seat):
            return False
        sight = replace(sight, state=after)
        moves = self.strategy.moves_to_try(sight, Random(0))
        return any(self._wins_outright(sight, each, cards, run - 1) for each in moves)

    def _line(self, sight: Sight, move: CardMove, cards: Known) -> tuple[str, ...]:
        """Best play on both sides, for as long as it is quickly found."""
        state, line, solver = sight.state.apply(sight.seat, move), [move], self.strategy.solver
        slices = _SLICES_FOR_A_LINE
        while solver and state.to_move and len(line) < _LONGEST_LINE:
            seat = min(state.to_move)
            moves = self.strategy.moves_to_try(Sight(state, seat, cards), Random(0))
            moves = list(dict.fromkeys([*moves, *state.legal(seat, cards)]))
            ending = Ending(solver(position_of(state), seat, cards, moves), moves)
            while slices and not ending.best:
                ending.advance()
                slices -= 1
            if not ending.best:
                break
            line.append(ending.best[0])
            state = state.apply(seat, line[-1])
        return tuple(move.text for move in line)


def _led_by(usual: CardMove, scored: dict[CardMove, ScoredMove]) -> dict[CardMove, ScoredMove]:
    """Give the tied moves one score, and put the rule of thumb's first if it is among them."""
    top = next(iter(scored.values()))
    if top.exact and not scored[usual].exact:
        return scored
    tied = sorted((move for move in scored if scored[move].tied), key=lambda move: move != usual)
    level = {m: scored[m] if scored[m].exact else replace(scored[m], score=top.score) for m in tied}
    return level | {move: each for move, each in scored.items() if move not in level}


def _proved(move: CardMove, proof: Proof, *, tied: bool) -> ScoredMove:
    score = 1.0 if proof.is_shared else proof.chance if proof.is_final else shown(proof.chance)
    makeup = _what_is_proved(proof)
    return ScoredMove(move.text, score, proof.is_final, (move.text,), makeup=makeup, tied=tied)


def _what_is_proved(proof: Proof) -> str:
    if proof.is_shared:
        return Message("Proved: with best play it shares the win.")
    if not proof.is_final:
        return Message(
            "Proved: with best play it ends the deal with a lead of {lead}.", lead=proof.lead
        )
    if proof.chance == 0.5:
        return Message("Proved: with best play it draws.")
    if not proof.lead:
        return Message(
            "Proved: with best play it wins."
            if proof.chance
            else "Proved: with best play it loses."
        )
    return Message(
        "Proved: with best play it wins by {lead}."
        if proof.chance
        else "Proved: with best play it loses by {lead}.",
        lead=abs(proof.lead),
    )


def _unsolved(scored: ScoredMove) -> ScoredMove:
    """One game by the rule of thumb says little about best play, so the score stays near even."""
    makeup = Message("There was no time to solve this, so it was played out once.")
    return replace(scored, score=round(0.25 + scored.score / 2, 3), makeup=makeup, noise=1)


def _some_proved(
    proofs: Mapping[CardMove, Proof], sampled: Mapping[CardMove, ScoredMove]
) -> dict[CardMove, ScoredMove]:
    """Best first. A move that is not proved may yet be the best of all, or the worst."""
    scored = {**sampled, **{m: _proved(m, proof, tied=False) for m, proof in proofs.items()}}
    ranked = sorted(scored, key=lambda m: (scored[m].score, proofs.get(m, Proof(0))), reverse=True)
    best = ranked[0]
    if best in proofs and proofs[best].chance == 1:
        tied = [move for move in proofs if proofs[move] == proofs[best]]
    else:
        tied = [m for m in ranked if m not in proofs or scored[m].score == scored[best].score]
    return {
        move: replace(
            scored[move],
            tied=move in tied,
            noise=scored[move].noise or scored[best].noise,
            doubt=1 - (scored[best].score if move in proofs else 0),
        )
        for move in ranked
    }
