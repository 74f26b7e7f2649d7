"""A review in words, and as a graph."""

from functools import partial
from typing import NamedTuple

from engines.words import Message, Voice, joined, sentences
from netgame.study.marks import Mark
from netgame.study.review import Choice, Review

_VERDICTS = {
    "best": partial(Message, "Move {number}, {name}: {move} was the best move."),
    "good": partial(Message, "Move {number}, {name}: {move} was a good move."),
    "inaccuracy": partial(Message, "Move {number}, {name}: {move} was an inaccuracy (?!)."),
    "mistake": partial(Message, "Move {number}, {name}: {move} was a mistake (?)."),
    "blunder": partial(Message, "Move {number}, {name}: {move} was a blunder (??)."),
}
_CHANCES: tuple[str, str, str] = Message("win"), Message("even"), Message("lose")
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
        middle, reach, labels = 0.5, 0.5, _CHANCES
    else:
        middle, reach = 0, max([_LEAST_BEADS, *(abs(score) for _, score, _ in scores)])
        labels = f"+{reach:g}", "0", f"-{reach:g}"
    points = [Point(at, (score - middle) / reach, verdict) for at, score, verdict in scores]
    return Graph(span[0], span[-1], points, labels)


def accuracies(review: Review, game: int, voice: Voice) -> dict[int, str]:
    """Give each seat a label such as `Ana 81%`."""
    found = {seat: review.accuracy(game, seat) for seat in review.people(game)}
    return {
        seat: joined([voice.subject(seat), "-" if share is None else f"{int(100 * share)}%"])
        for seat, share in found.items()
    }


def progress(review: Review) -> str:
    """It says nothing once every move has its mark."""
    if not review.choices:
        return Message("No move by a person can be judged in this game.")
    if not review.left:
        return ""
    return Message(
        ("Judging: {done} of {n} move.", "Judging: {done} of {n} moves.")
        if review.is_busy
        else ("Stopped at {done} of {n} move.", "Stopped at {done} of {n} moves."),
        done=len(review.marks),
        n=len(review.choices),
    )


def no_mistake(review: Review, seat: int | None, voice: Voice) -> str:
    if seat is None:
        return Message("No mistake has been found.")
    if review.left:
        return voice.about(
            seat,
            "No mistake by you has been found yet.",
            "No mistake by {name} has been found yet.",
        )
    return voice.about(
        seat, "No mistake by you has been found.", "No mistake by {name} has been found."
    )


def heading(review: Review, choice: Choice, voice: Voice) -> str:
    return Message("Move {number}, {name}: {move}", **_facts(review, choice, voice))


def comment(review: Review, choice: Choice, voice: Voice) -> str:
    facts, mark = _facts(review, choice, voice), review.marks.get(choice.at)
    if mark is None:
        return Message("Move {number}, {name}: {move} has not been judged yet.", **facts)
    if mark.is_forced:
        return Message("Move {number}, {name}: {move} was the only move.", **facts)
    # A fault's own reason is what it had going for it, which would read as the cause.
    if not mark.is_fault or mark.is_drawback:
        facts["move"] = _named(review, choice.move, mark.reason)
    proved = Message("Proved.") if mark.exact else ""
    return sentences(_VERDICTS[mark.verdict](**facts), _better(review, mark), proved)


def _facts(review: Review, choice: Choice, voice: Voice) -> dict[str, object]:
    return {
        "number": choice.number,
        "name": voice.who(choice.seat),
        "move": _named(review, choice.move),
    }


def _better(review: Review, mark: Mark) -> str:
    move = _named(review, mark.best, mark.best_reason)
    assert mark.score is not None
    if mark.verdict == "best":
        return ""
    if not mark.is_fault:
        return Message("A slightly better move may be {move}.", move=move)
    if not review.has_chances:
        return Message(
            (
                "The better move, by {n} bead, was {move}.",
                "The better move, by {n} beads, was {move}.",
            ),
            move=move,
            n=int(mark.loss),
        )
    return Message(
        "The better move was {move}, with {better:.0%} to win against {played:.0%}.",
        move=move,
        better=mark.score + mark.loss,
        played=mark.score,
    )


def _named(review: Review, move: str, reason: str = "") -> str:
    named = Message("`{move}`" if review.has_chances else "cup {move}", move=move)
    return Message("{move} ({reason})", move=named, reason=reason) if reason else named
