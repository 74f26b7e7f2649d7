"""A review in words, and as a graph."""

from typing import NamedTuple

from engines.words import Voice, counted
from netgame.study.marks import Mark
from netgame.study.review import Choice, Review

_NAMES = {
    "best": "the best move",
    "good": "a good move",
    "inaccuracy": "an inaccuracy (?!)",
    "mistake": "a mistake (?)",
    "blunder": "a blunder (??)",
}
_LEAST_BEADS = 8


class Point(NamedTuple):
    at: int
    height: float
    """From -1, lost, to 1, won."""
    verdict: str


class Graph(NamedTuple):
    """How one person stood after each of their moves."""

    first: int
    last: int
    """The game's frames."""
    points: list[Point]
    labels: tuple[str, str, str]
    """For the top, the middle and the bottom."""


def graph(review: Review, game: int, seat: int) -> Graph:
    span = [at for at, frame in enumerate(review.frames) if frame.match.rematches == game]
    scores = [
        (c.at, m.score, m.verdict) for c, m in review.marked(game, seat) if m.score is not None
    ]
    if review.has_chances:
        middle, reach, labels = 0.5, 0.5, ("win", "even", "lose")
    else:
        middle, reach = 0, max([_LEAST_BEADS, *(abs(score) for _, score, _ in scores)])
        labels = f"+{reach:g}", "0", f"-{reach:g}"
    points = [Point(at, (score - middle) / reach, verdict) for at, score, verdict in scores]
    return Graph(span[0], span[-1], points, labels)


def accuracies(review: Review, game: int, voice: Voice) -> dict[int, str]:
    """`Ana 81%`, by seat."""
    found = {seat: review.accuracy(game, seat) for seat in review.people(game)}
    return {
        seat: f"{voice.subject(seat)} {'-' if share is None else f'{int(100 * share)}%'}"
        for seat, share in found.items()
    }


def progress(review: Review) -> str:
    """Nothing once every move has its mark."""
    if not review.choices:
        return "No move by a person can be judged in this game."
    done = f"{len(review.marks)} of {counted(len(review.choices), 'move')}"
    return f"Judging: {done}." if review.is_busy else f"Stopped at {done}." if review.left else ""


def heading(review: Review, choice: Choice, voice: Voice) -> str:
    """`Move 14, Ana: cup 3`."""
    return f"Move {choice.number}, {voice.who(choice.seat)}: {_named(review, choice.move)}"


def comment(review: Review, choice: Choice, voice: Voice) -> str:
    start, mark = heading(review, choice, voice), review.marks.get(choice.at)
    if mark is None:
        return f"{start}. It has not been judged yet."
    if mark.is_forced:
        return f"{start} was the only move."
    verdict = f"{start} was {_NAMES[mark.verdict]}"
    # A fault's own reason is what it had going for it, which would read as the cause.
    if mark.reason and (not mark.is_fault or mark.reason.startswith("loses")):
        verdict += f": {mark.reason}"
    return f"{verdict}.{_better(review, mark)}{' Proved.' if mark.exact else ''}"


def _better(review: Review, mark: Mark) -> str:
    best, why = _named(review, mark.best), mark.best_reason and f": {mark.best_reason}"
    best = best[0].upper() + best[1:]
    assert mark.score is not None
    if not mark.is_fault:
        return "" if mark.verdict == "best" else f" {best} may be a little better{why}."
    if not review.has_chances:
        return f" {best} was {counted(int(mark.loss), 'bead')} better{why}."
    odds = f"{mark.score + mark.loss:.0%} to win against {mark.score:.0%}"
    return f" {best} was better, {odds}{why}."


def _named(review: Review, move: str) -> str:
    return move if review.has_chances else f"cup {move}"
