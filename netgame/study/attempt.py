"""Trying again: a person's search for a better move than one that the review faulted."""

from collections.abc import Callable
from functools import partial

from engines.analysis import Analysis
from engines.game import BadMove
from engines.scene import Scene
from engines.words import Message, Voice, sentences
from netgame.study import report
from netgame.study.coach import Coach
from netgame.study.marks import Mark, mark_of
from netgame.study.review import Choice, Review


class Attempt:
    def __init__(
        self, review: Review, choice: Choice, coach: Coach, changed: Callable[[], object]
    ) -> None:
        self.choice = choice
        self._review, self._coach, self._changed = review, coach, changed
        self._tried = ""
        self._marks: dict[str, Mark] = {}

    @property
    def is_busy(self) -> bool:
        return bool(self._tried) and self._tried not in self._marks

    @property
    def is_solved(self) -> bool:
        mark = self._marks.get(self._tried)
        return bool(mark and mark.is_sure and not mark.is_fault)

    def scene(self, voice: Voice) -> Scene:
        """Show only what the seat knew then, with its moves on offer until one is good enough."""
        sight = self.choice.sight
        scene = sight.state.scene(sight.seat, sight.known, voice)
        return scene.without_choices() if self.is_solved else scene

    def offer(self, text: str) -> str | None:
        """Have a move judged. Return the reason, if it is no legal move."""
        sight, fault = self.choice.sight, self._review.marks[self.choice.at]
        try:
            move = sight.state.read(sight.seat, text, sight.known)
            sight.state.check(sight.seat, move, sight.known)
        except BadMove as error:
            return str(error)
        self._tried = move.text
        self._marks[self.choice.move] = fault
        self._marks[fault.best] = Mark(fault.best, score=fault.score, reason=fault.best_reason)
        if self.is_busy and (adviser := self._review.match.game.adviser):
            told = partial(self._take, move.text)
            self._coach.hint(self, partial(adviser, played=move), sight, told)
        return None

    def comment(self, voice: Voice) -> str:
        review, mark = self._review, self._marks.get(self._tried)
        if not self._tried:
            return sentences(
                report.verdict(review, self.choice, voice), Message("Find a better move.")
            )
        move, again = report.named(review, self.choice, self._tried), Message("Try another.")
        if mark is None:
            return Message("Judging {move} ...", move=move)
        if self._tried == self.choice.move:
            return sentences(Message("The move in the game was {move}.", move=move), again)
        if mark.is_fault:
            words = Message("There is still a better move than {move}.", move=move)
            return sentences(words, report.flaw(mark), again)
        if not mark.is_sure:
            return sentences(Message("It is not clear that {move} is better.", move=move), again)
        move = report.named(review, self.choice, self._tried, mark.reason)
        return Message("Yes, {move} is a good move here.", move=move)

    def _take(self, move: str, analysis: Analysis) -> None:
        self._marks[move] = mark_of(analysis, move)
        self._changed()
