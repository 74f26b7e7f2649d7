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
    """Say all that is known of a move, which gives away any better one."""
    return sentences(verdict(review, choice, voice), better(review, choice))


def verdict(review: Review, choice: Choice, voice: Voice) -> str:
    facts, mark = _facts(review, choice, voice), review.marks.get(choice.at)
    if mark is None:
        return Message("Move {number}, {name}: {move} has not been judged yet.", **facts)
    if mark.is_forced:
        return Message("Move {number}, {name}: {move} was the only move.", **facts)
    if not mark.is_sure:
        return Message("Move {number}, {name}: it is not clear if {move} was good.", **facts)
    if not (mark.is_fault or mark.loss):  # Beside a better move, its reason would read as praise.
        facts["move"] = named(review, choice, choice.move, mark.reason)
    return sentences(_VERDICTS[mark.verdict](**facts), flaw(mark))


def flaw(mark: Mark) -> str:
    return mark.habit and Message("It {does}.", does=mark.reason)


def habit(review: Review, game: int, seat: int, voice: Voice) -> str:
    """Sum up a person's game by the kind of fault that cost most, once all is judged."""
    is_judged = all(choice.game != game for choice in review.left)
    if not is_judged or not (marks := review.costliest_habit(game, seat)):
        return ""
    cost = voice.about(
        seat,
        (
            "The habit that cost you most showed in {n} move.",
            "The habit that cost you most showed in {n} moves.",
        ),
        (
            "The habit that cost {name} most showed in {n} move.",
            "The habit that cost {name} most showed in {n} moves.",
        ),
        n=len(marks),
    )
    return sentences(cost, marks[0].habit)


def _facts(review: Review, choice: Choice, voice: Voice) -> dict[str, object]:
    return {
        "number": choice.number,
        "name": voice.who(choice.seat),
        "move": named(review, choice, choice.move),
    }


def better(review: Review, choice: Choice) -> str:
    mark = review.marks.get(choice.at)
    if mark is None or mark.is_forced:
        return ""
    return sentences(_better(review, choice, mark), Message("Proved.") if mark.exact else "")


def _better(review: Review, choice: Choice, mark: Mark) -> str:
    move = named(review, choice, mark.best, mark.best_reason)
    assert mark.score is not None
    if not mark.loss:
        return ""
    if not mark.is_sure:
        return Message("A better move may be {move}.", move=move)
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


def named(review: Review, choice: Choice, move: str, reason: str = "") -> str:
    if review.has_chances:
        named = Message('"{move}"', move=review.label(choice, move))
    else:
        named = Message("cup {move}", move=move)
    return Message("{move} ({reason})", move=named, reason=reason) if reason else named
