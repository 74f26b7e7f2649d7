"""Stepping through a game in the console, with its review if one is open."""

from collections.abc import Callable
from functools import partial

from engines.scene import Board, CardTable, Sheet
from netgame.study import report
from netgame.study.replay import Replay
from netgame.study.review import Review
from netgame.ui import review_graph
from netgame.ui.console import panes
from netgame.ui.console.board import BoardView
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.canvas_control import CanvasControl
from netgame.ui.console.card_art import put_sentence
from netgame.ui.console.card_seats import Seats
from netgame.ui.console.card_table import CardView
from netgame.ui.console.full_screen import FullScreen
from netgame.ui.console.hint_panel import draw_scores
from netgame.ui.console.sheet import SheetView
from netgame.ui.console.view import View
from netgame.ui.text import shorten, width, wrap
from netgame.view import describing
from netgame.view.display import Display
from netgame.view.staging import Cursor, Staging

_STEPS = {"left": -1, "up": -1, "right": 1, "down": 1, " ": 1, "enter": 1}
_STEPS |= {"pageup": -10, "pagedown": 10}
_WORDS = {"home": "start", "end": "end", "b": "branch", "[": "[", "]": "]"}
_WORDS |= {"h": "hint", "c-t": "hint", "r": "review"}
_WORDS |= dict.fromkeys(["q", "escape", "c-c", "c-d"], "quit")
_IN_REVIEW = {"n": "mistake", " ": "better", "tab": "player", "s": "stop"}
_COMMENT_ROWS = 2
_ROWS_FOR_A_TALL_GRAPH = 32


async def replay_in_console(replay: Replay, display: Display) -> None:
    def leave() -> None:
        if not app.is_done:
            app.exit()

    replayer = Replayer(replay, display, leave)
    app = FullScreen(CanvasControl(replayer.draw, replayer.scroll, display), replayer)
    replay.on_change = app.invalidate
    await app.show()


class Replayer:
    def __init__(self, replay: Replay, display: Display, leave: Callable[[], None]) -> None:
        self.replay = replay
        self._display = display
        self._leave = leave
        self._refusal = ""

    def press(self, key: str) -> None:
        key, replay = key.lower(), self.replay
        words = _WORDS | (_IN_REVIEW if replay.review else {})
        words |= {"escape": "game"} if replay.is_aside else {}
        if key in words:
            self._obey(words[key])
        else:
            self.scroll(-_STEPS.get(key, 0))

    def scroll(self, up: int) -> None:
        self._refusal = ""
        self.replay.step(-up)

    def paste(self, text: str) -> None:
        """There is nowhere to type."""

    def offer(self, line: str | None) -> None:
        """A replay has no move to make, so clicks on its table do nothing."""

    def choose(self, line: str) -> None:
        """Likewise."""

    def _obey(self, word: str) -> None:
        self._refusal = self.replay.obey(word) or ""
        if self.replay.has_ended:
            self._leave()

    def _view(self) -> View:
        match, voice = self.replay.frame.match, self.replay.voice
        match self.replay.scene().layout:
            case Board() as board:
                return BoardView(board, voice, self._display.mirror, None)
            case Sheet() as sheet:
                return SheetView(sheet, None)
            case CardTable() as cards:
                staging = Staging(cards, False, Cursor(), "", None)
                return CardView(
                    staging,
                    Seats(voice, [seat.bot for seat in describing.seats(match)]),
                    match.game.title,
                    over=True,
                )

    def draw(self, canvas: Canvas) -> None:
        replay, view, review = self.replay, self._view(), self.replay.review
        self._draw_title(canvas)
        panes.draw_rule(canvas.part(0, 1), view.heading)
        keys = self._key_rows(canvas.width)
        graph_rows = 7 if canvas.height >= _ROWS_FOR_A_TALL_GRAPH else 3
        below = graph_rows + _COMMENT_ROWS + 1 if review else 4
        body = canvas.part(0, 2, height=canvas.height - 2 - len(keys))
        rows = view.wanted_rows(body.height - max(below, 9), body.width)
        rows = min(rows, body.height - (below if review or replay.shows_hints else 1))
        view.draw(body.part(0, 0, height=rows), self)
        rest = body.part(0, rows)
        if replay.shows_hints:
            self._draw_hints(rest)
        elif review:
            self._draw_review(review, rest.part(0, 0, height=below), graph_rows)
            if rest.height - below > 3:
                self._draw_history(rest.part(0, below))
        else:
            self._draw_history(rest)
        if self._refusal:
            words = shorten(f"! {self._refusal}", canvas.width - 2)
            body.put(1, body.height - 1, words.ljust(canvas.width - 1), "refusal")
        for y, row in enumerate(keys, start=canvas.height - len(keys)):
            x = 1
            for key, label in row.items():
                x = canvas.put(x, y, f"[{label}]", "key", partial(self.press, key)) + 1

    def _draw_title(self, canvas: Canvas) -> None:
        replay, match = self.replay, self.replay.frame.match
        place = f"position {replay.at + 1} of {len(replay.frames)}"
        if replay.games > 1:
            place = f"game {replay.game} of {replay.games} · {place}"
        title = f"{'Review' if replay.review else 'Replay'}: {match.game.title}"
        title = f"{title} ({match.setup.variant}) · {place} · {replay.scene().standing}"
        canvas.put(1, 0, title, "title")

    def _draw_history(self, canvas: Canvas) -> None:
        frames, at = self.replay.frames, self.replay.at
        told = (line for earlier in frames[at::-1] for line in earlier.told[::-1])
        panes.draw_feed(canvas, "What happened", told, 0, frames[at].match.names)

    def _draw_hints(self, canvas: Canvas) -> None:
        replay, seat = self.replay, self.replay.mover
        panes.draw_rule(canvas, "Hints" if seat is None else f"Hints for {replay.voice.who(seat)}")
        if replay.hint:
            draw_scores(canvas.part(0, 1), replay.hint, lambda _: None)
        else:
            canvas.put(1, 1, replay.no_hint or "Thinking ...", "faint")

    def _draw_review(self, review: Review, canvas: Canvas, graph_rows: int) -> None:
        replay, game = self.replay, self.replay.game - 1
        panes.draw_rule(canvas)
        x = canvas.put(1, 0, " Accuracy: ", "label")
        for seat, words in report.accuracies(review, game, replay.voice).items():
            style = "chosen" if seat == replay.subject else "label"
            x = canvas.put(x, 0, words, style, partial(self._obey, f"player {seat + 1}"))
            x = canvas.put(x, 0, " ")
        if progress := report.progress(review):
            canvas.put(canvas.width - width(progress) - 3, 0, f" {progress} ", "note")
        if replay.subject is not None:
            graph = report.graph(review, game, replay.subject)
            self._draw_graph(graph, canvas.part(0, 1, canvas.width - 1, graph_rows))
        comment = replay.comment or " ".join(replay.frame.told)
        for y, line in enumerate(wrap(comment, canvas.width - 1), start=graph_rows + 1):
            style = "newest" if replay.comment else "faint"
            put_sentence(canvas, 1, y, line, style, replay.frame.match.names)

    def _draw_graph(self, graph: report.Graph, canvas: Canvas) -> None:
        columns, half = canvas.width, canvas.height // 2
        if columns <= review_graph.MARGIN or canvas.height < 3 or not canvas.height % 2:
            return
        now = min(
            review_graph.column_of(graph, self.replay.at, columns),
            columns - review_graph.MARGIN - 1,
        )
        for y, line in enumerate(review_graph.graph_lines(graph, columns, canvas.height)):
            canvas.put(0, y, line[: review_graph.MARGIN], "faint")
            for x, sign in enumerate(line.ljust(columns)[review_graph.MARGIN :]):
                style = "bead.near" if y < half else "bead.far" if y > half else "rule"
                style = "refusal" if sign in review_graph.SIGNS.values() else style
                if x == now:
                    sign, style = (sign, "chosen") if y == half else ("│", "key")
                click = partial(self._obey, str(review_graph.frame_at(graph, x, columns) + 1))
                canvas.put(review_graph.MARGIN + x, y, sign, style, click)

    def _key_rows(self, columns: int) -> list[dict[str, str]]:
        replay, review = self.replay, self.replay.review
        moving = {"left": "← back", "right": "→ next", "home": "Home", "end": "End"}
        moving |= {"[": "[ game", "]": "] game"} if replay.games > 1 else {}
        moving |= {"escape": "Esc game" if replay.is_aside else "Esc leave"}
        offers = [
            (review, "n", "N next mistake"),
            (replay.has_better, " ", "Space better line"),
            (not replay.no_branch, "b", "B play on" if review else "B play on from here"),
            (replay.shows_hints or not replay.no_hint, "h", "H hints"),
            (review and len(review.people(replay.game - 1)) > 1, "tab", "Tab player"),
            (review and review.is_busy, "s", "S stop"),
            (replay.can_review or (review and review.left and review.is_stopped), "r", "R review"),
        ]
        more = {key: label for applies, key, label in offers if applies}
        while more and sum(width(label) + 3 for label in more.values()) > columns:
            moving |= dict([more.popitem()])
        return [more, moving]
