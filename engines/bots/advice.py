"""Hints in any card game: moves race on the same guessed deals, and the clearly worse drop out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from engines.analysis import Analysis, ScoredMove
from engines.bots.endings import Ending, Proof
from engines.bots.rollouts import Strategy, Trial, result_for
from engines.bots.sampling import DealSampler
from engines.cardgame.moves import CardMove
from engines.cards import Known, Showdown
from engines.game import Move, ShouldStop, Sight

_TIED, _BEATEN = 2.4, 3.2
"""In standard errors: the gap that tells two moves apart, and that which ends a move's race."""
_NEARLY = 0.05
_LEAST_SHOWN = 0.01
_RANK_EVERY = 8
_ENOUGH_DEALS = 200
"""For the chance of a move that has no rival left."""
_LONGEST_LINE = 10
_SLICES_FOR_A_STEP = 10


@dataclass(frozen=True, slots=True)
class Advice:
    strategy: Strategy
    reason: Callable[[Any, int, Known, CardMove], str]
    margin: Callable[[Any, int], float]
    """At the end of a rollout: a seat's lead in points, or else minus the cards that it holds."""
    for_points: Callable[[Any], bool] = lambda state: False

    def __call__(
        self,
        sight: Sight,
        rng: Random,
        should_stop: ShouldStop,
        limit: int | None,
        played: Move | None = None,
    ) -> Analysis:
        assert isinstance(played, CardMove | None)
        strategy = self.strategy
        moves = list(dict.fromkeys([*strategy.moves_to_try(sight, rng), *filter(None, [played])]))
        sampler = DealSampler(sight, strategy.denials, should_stop)
        ending, race = strategy.ending(sight, sampler, moves, rng), _Race(self, sight, moves)

        def is_over() -> bool:
            return race.deals > 0 and (should_stop() or race.deals == limit)

        for trials in strategy.trials(sight, sampler, race.live, rng, is_over):
            race.add(trials, staying=played)
            ending.advance()
            if ending.is_solved or race.is_decided:
                break
        while ending.is_busy and not should_stop():
            ending.advance()

        cards, scored = sampler.sample(rng), race.scored()
        if ending.is_solved:
            scored = self._all_proved(ending, scored)
        elif wins := ending.best or [m for m in moves if self._wins_outright(sight, m, cards)]:
            scored = _some_proved(wins, scored)
        if played and ending.best:
            first = next(iter(scored))
            scored[first] = replace(scored[first], line=self._line(sight, first, cards))
        state, seat, known = sight.state, sight.seat, sight.known
        told = (replace(s, reason=self.reason(state, seat, known, m)) for m, s in scored.items())
        return Analysis(race.deals, tuple(told), chances=True)

    def _all_proved(
        self, ending: Ending, sampled: Iterable[CardMove]
    ) -> dict[CardMove, ScoredMove]:
        """Equal moves stay in the order that the race gave them."""
        proofs, best = ending.proofs, ending.best
        ranked = sorted(dict.fromkeys([*sampled, *proofs]), key=proofs.__getitem__, reverse=True)
        return {move: _proved(move, proofs[move], tied=move in best) for move in ranked}

    def _wins_outright(self, sight: Sight, move: CardMove, cards: Known) -> bool:
        """Unless points are counted, no hidden card bears on who has won a deal that is over."""
        after = sight.state.apply(sight.seat, move)
        if not isinstance(after.request, Showdown) or self.for_points(after):
            return False
        return result_for(after.answered(cards), sight.seat) == 1

    def _line(self, sight: Sight, move: CardMove, cards: Known) -> tuple[str, ...]:
        """Best play on both sides, for as long as it is quickly found."""
        state, line, solver = sight.state.apply(sight.seat, move), [move], self.strategy.solver
        while solver and state.to_move and len(line) < _LONGEST_LINE:
            seat = min(state.to_move)
            moves = self.strategy.moves_to_try(Sight(state, seat, cards), Random(0))
            moves = list(dict.fromkeys([*moves, *state.legal(seat, cards)]))
            ending = Ending(solver(state, seat, cards, moves), moves)
            for _ in range(_SLICES_FOR_A_STEP):
                if not ending.best:
                    ending.advance()
            if not ending.best:
                break
            line.append(ending.best[0])
            state = state.apply(seat, line[-1])
        return tuple(move.text for move in line)


def _proved(move: CardMove, proof: Proof, *, tied: bool) -> ScoredMove:
    if proof.is_final:
        score, makeup = proof.chance, ("loses", "draws", "wins")[int(2 * proof.chance)]
        makeup += f" by {abs(proof.lead)}" if proof.lead else ""
    else:
        score, makeup = _shown(proof.chance), f"ends the deal with a lead of {proof.lead}"
    makeup = f"Proved: with best play it {makeup}."
    return ScoredMove(move.text, score, proof.is_final, (move.text,), makeup=makeup, tied=tied)


def _some_proved(
    wins: Sequence[CardMove], sampled: dict[CardMove, ScoredMove]
) -> dict[CardMove, ScoredMove]:
    """Any of the others may win too."""
    rest = {m: replace(s, tied=False, noise=1) for m, s in sampled.items() if m not in wins}
    return {move: _proved(move, Proof(1.0), tied=True) for move in wins} | rest


def _shown(chance: float) -> float:
    """No number of guesses makes a thing certain."""
    return round(max(_LEAST_SHOWN, min(chance, 1 - _LEAST_SHOWN)), 3)


class _Gap(NamedTuple):
    size: float
    error: float

    @classmethod
    def between(cls, one: Sequence[float], other: Sequence[float]) -> "_Gap":
        """On the deals that both had. Its error is taken about zero, so a few can never be sure."""
        gaps = [a - b for a, b in zip(one, other, strict=False)]
        return cls(fmean(gaps), sqrt(sum([gap * gap for gap in gaps])) / len(gaps))

    def is_within(self, errors: float) -> bool:
        return self.size <= errors * self.error


class _Race:
    def __init__(self, advice: Advice, sight: Sight, moves: Sequence[CardMove]) -> None:
        self.live = list(moves)
        self.deals = 0
        self._advice, self._seat = advice, sight.seat
        self._for_points = advice.for_points(sight.state)
        self._chances, self._margins, self._speeds = (
            {move: list[float]() for move in moves} for _ in range(3)
        )

    def add(self, trials: Sequence[Trial], staying: CardMove | None) -> None:
        advice, seat = self._advice, self._seat
        for move, (end, turns) in zip(self.live, trials, strict=True):
            self._chances[move].append(advice.strategy.chance(end, seat))
            self._margins[move].append(advice.margin(end, seat))
            self._speeds[move].append(-1 - turns)
        self.deals += 1
        if self.deals % _RANK_EVERY == 0:
            contenders = self._as_good_as_best(_BEATEN)
            self.live[:] = [move for move in self.live if move in contenders or move == staying]

    @property
    def is_decided(self) -> bool:
        return self.deals >= _ENOUGH_DEALS and len(self.live) == 1

    def scored(self) -> dict[CardMove, ScoredMove]:
        """Best first. Where what matters next decides, moves with the same chance show it."""
        leader, following = self._leader, self._following
        level, tied = fmean(self._chances[leader]), self._as_good_as_best(_TIED)
        gaps = {m: _Gap.between(self._chances[leader], c) for m, c in self._chances.items()}
        near = self._near(leader, _TIED) if following else [leader]
        scores = {m: _shown(level - (0 if m in near else max(0, gaps[m].size))) for m in gaps}

        def rank(move: CardMove) -> tuple[float, bool, bool, float]:
            after = fmean(following[move]) if following else -gaps[move].size
            return scores[move], move == tied[0], move in tied, after

        return {
            move: ScoredMove(
                move.text,
                scores[move],
                line=(move.text,),
                makeup=self._makeup(move),
                tied=move in tied,
                noise=round(_TIED * gaps[move].error, 3),
            )
            for move in sorted(gaps, key=rank, reverse=True)
        }

    @property
    def _leader(self) -> CardMove:
        return max(self.live, key=lambda move: fmean(self._chances[move]))

    @property
    def _following(self) -> dict[CardMove, list[float]] | None:
        """What matters next, if the result is nearly settled."""
        level = fmean(self._chances[self._leader])
        if _NEARLY < level < 1 - _NEARLY:
            return None
        return self._margins if self._for_points or level <= _NEARLY else self._speeds

    def _near(self, leader: CardMove, errors: float) -> list[CardMove]:
        gaps = ((m, _Gap.between(self._chances[leader], c)) for m, c in self._chances.items())
        least = _LEAST_SHOWN if self._following else 0
        return [move for move, gap in gaps if gap.is_within(errors) or gap.size < least]

    def _as_good_as_best(self, errors: float) -> list[CardMove]:
        """The best first."""
        best, following = self._leader, self._following
        near = self._near(best, errors)
        if following:
            sure = [move for move in self._near(best, _TIED) if move in self.live]
            best = max(sure, key=lambda move: fmean(following[move]))
            near = [
                m for m in near if _Gap.between(following[best], following[m]).is_within(errors)
            ]
        return [best, *(move for move in near if move != best)]

    def _makeup(self, move: CardMove) -> str:
        following, guesses = self._following, len(self._chances[move])
        if following is None:
            return f"Its chance over {guesses} guesses at the hidden cards."
        outlook = "sure" if fmean(self._chances[self._leader]) > _NEARLY else "hopeless"
        mean = fmean(following[move])
        if self._for_points:
            return f"Nearly {outlook}, so ranked by points: a lead of about {mean:.1f}."
        if following is self._speeds:
            return f"Nearly sure, so ranked by going out sooner: about {-mean:.1f} moves."
        return f"Nearly hopeless, so ranked by cards left: about {-mean:.1f}."
