"""A review in plain text."""

from engines.words import listed
from netgame.study import report
from netgame.study.replay import Replay
from netgame.study.review import Choice
from netgame.terminal.output import write_line
from netgame.ui.review_graph import graph_lines

_GRAPH_COLUMNS, _GRAPH_ROWS = 72, 5


class PlainReview:
    """Writes each move in order, as soon as it has been judged."""

    def __init__(self, replay: Replay, *, is_ascii: bool) -> None:
        assert replay.review
        self._review, self._voice, self._is_ascii = replay.review, replay.voice, is_ascii
        self._games = replay.games
        self._unwritten = sorted(self._review.choices, key=lambda choice: -choice.game)
        self._game: int | None = None
        write_line(f"Review of {self._review.match.game.title}. {report.progress(self._review)}")

    def __call__(self) -> None:
        review, unwritten = self._review, self._unwritten
        while unwritten and (unwritten[0].at in review.marks or not review.is_busy):
            choice = unwritten.pop(0)
            self._write_move(choice)
            if not unwritten or unwritten[0].game != choice.game:
                self._write_summary(choice.game)
        if review.is_stopped and review.left:
            write_line(f"{report.progress(review)} Review it again to carry on.")

    def _write_move(self, choice: Choice) -> None:
        if choice.game != self._game and self._games > 1:
            write_line(f"\nGame {choice.game + 1} of {self._games}")
        self._game, mark = choice.game, self._review.marks.get(choice.at)
        if mark and not mark.is_forced:
            write_line(report.comment(self._review, choice, self._voice))

    def _write_summary(self, game: int) -> None:
        for seat in self._review.people(game):
            graph = report.graph(self._review, game, seat)
            lines = graph_lines(graph, _GRAPH_COLUMNS, _GRAPH_ROWS, is_ascii=self._is_ascii)
            if graph.points:
                write_line("\n".join(["", f"How it stood for {self._voice.who(seat)}:", *lines]))
        write_line(
            f"Accuracy: {listed(report.accuracies(self._review, game, self._voice).values())}."
        )
