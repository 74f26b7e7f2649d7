"""The moves that people made in a log's finished games, and their marks so far."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import fmean
from typing import Any, NamedTuple

from engines.cards import Slot
from engines.game import Sight
from engines.words import Message
from netgame.study.frames import Frame
from netgame.study.marks import Job, Mark
from protocol.actions import Play
from protocol.entries import Entry
from protocol.match.timeline import Step
from protocol.text import short_id

THINK_S = 0.5


class Choice(NamedTuple):
    entry: Entry
    seat: int
    move: str
    at: int
    """The frame that it was made in."""
    number: int
    """As the history counts moves."""
    game: int
    sight: Sight


class Review:
    def __init__(self, frames: list[Frame], think_s: float) -> None:
        self.frames, self.think_s = frames, think_s
        self.match = frames[-1].match
        self.choices = list(_choices(frames))
        self.marks = {c.at: Mark(c.move) for c in self.choices if len(c.sight.legal) == 1}
        """By each choice's frame."""
        self.is_stopped = False
        self.watchers: list[Callable[[], object]] = []
        """It is worked on only while there is one. Each is called at every change."""
        self._labels: dict[int, dict[str, str]] = {}

    @property
    def left(self) -> list[Choice]:
        return [choice for choice in self.choices if choice.at not in self.marks]

    @property
    def is_busy(self) -> bool:
        return len(self.marks) < len(self.choices) and not self.is_stopped

    @property
    def has_chances(self) -> bool:
        return self.match.deck is not None

    def changed(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def job(self, choice: Choice) -> Job:
        game = self.match.game
        return Job(
            game.name, game.version, choice.sight, choice.move, choice.entry.seq, self.think_s
        )

    def label(self, choice: Choice, move: str) -> str:
        """Name a card move as its button did."""
        if choice.at not in self._labels:
            sight, voice = choice.sight, self.frames[choice.at].voice
            self._labels[choice.at] = sight.state.scene(sight.seat, sight.known, voice).labels
        return self._labels[choice.at].get(move, move)

    def marked(self, game: int | None = None, seat: int | None = None) -> list[tuple[Choice, Mark]]:
        return [
            (choice, self.marks[choice.at])
            for choice in self.choices
            if choice.at in self.marks and game in (None, choice.game)
            if seat in (None, choice.seat)
        ]

    def people(self, game: int) -> list[int]:
        return sorted({choice.seat for choice in self.choices if choice.game == game})

    def accuracy(self, game: int, seat: int) -> float | None:
        marks = (mark for _, mark in self.marked(game, seat))
        judged = [mark.accuracy for mark in marks if mark.is_sure and not mark.is_forced]
        return fmean(judged) if judged else None

    def costliest_habit(self, game: int, seat: int) -> list[Mark]:
        """List the faults of the one kind that lost a person most in all, the worst first."""
        kinds = defaultdict(list)
        for _, mark in sorted(self.marked(game, seat), key=lambda each: -each[1].loss):
            if mark.habit:
                kinds[mark.habit].append(mark)
        return max(kinds.values(), key=lambda marks: sum(m.loss for m in marks), default=[])

    def as_json(self) -> dict[str, Any]:
        moves = [
            {"seq": choice.entry.seq, "seat": choice.seat, "move": choice.move}
            | {name: getattr(mark, name) for name in ("best", "loss", "exact", "verdict")}
            | {"forced": mark.is_forced, "why": mark.best_reason, "line": mark.line}
            | {"sure": mark.is_sure, "flaw": mark.reason if mark.habit else None}
            for choice, mark in self.marked()
        ]
        people = dict.fromkeys((choice.game, choice.seat) for choice in self.choices)
        habits = [
            {"game": number + 1, "seat": seat, "text": marks[0].habit, "moves": len(marks)}
            | {"loss": round(sum(mark.loss for mark in marks), 3)}
            for number, seat in people
            if (marks := self.costliest_habit(number, seat))
        ]
        table, game, is_complete = short_id(self.match.table), self.match.game.name, not self.left
        return {
            "id": table,
            "game": game,
            "moves": moves,
            "habits": habits,
            "complete": is_complete,
        }


def objection_to(frames: list[Frame]) -> str:
    """Say why there can be no review, if so."""
    game = frames[-1].match.game
    if game.adviser is None:
        return Message(
            "{game} has no hints, so it cannot be reviewed. Replay it instead.", game=game.title
        )
    if not _endings(frames):
        return Message("Only a finished game can be reviewed. Finish it first, or replay it.")
    return ""


def _endings(frames: list[Frame]) -> list[Frame]:
    last = {frame.match.rematches: frame for frame in frames}
    return [frame for frame in last.values() if frame.match.result and frame.match.started]


def _choices(frames: list[Frame]) -> Iterator[Choice]:
    """It leaves out those that were taken back, or made from a hand that was never shown."""
    stood = {
        (id(step.previous), step.seat, step.move.text, _slots(step)): step.moves
        for frame in _endings(frames)
        for step in frame.match.timeline.step.back_to_start()
        if step.by_person and step.move
    }
    found: dict[object, Choice] = {}
    for at, frame in enumerate(frames[1:]):
        step, game = frames[at].match.timeline.step, frame.match.rematches
        for item in frame.entries:
            if not isinstance(play := item.action, Play) or item.after.timeline.step.cut_short:
                continue
            if play.by:  # The clock or a stand-in made it.
                continue
            key = id(step), play.seat, play.move, play.slots
            is_from_here = item.before and item.before.timeline.step is step
            if is_from_here and key in stood and (sight := frames[at].sight(play.seat)):
                move = _in_full(play, sight)
                found[key] = Choice(item.entry, play.seat, move, at, stood[key], game, sight)
    yield from sorted(found.values(), key=lambda choice: choice.at)


def _slots(step: Step) -> tuple[Slot, ...]:
    assert step.previous
    return step.previous.state.logged_form(step.move)[1]


def _in_full(play: Play, sight: Sight) -> str:
    """Write a move as its player made it, with any cards that it played face down."""
    if not play.slots:
        return play.move
    return next(move.text for move in sight.legal if sight.state.logged_form(move)[1] == play.slots)
