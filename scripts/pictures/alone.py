"""Pictures of seeded games against bots, on one computer."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any

from playwright.sync_api import Browser

from engines.registry import GAMES
from scripts.pictures.drawing import of_page, of_terminal, save
from tests.support.browser import DESKTOP, PHONE, Tab
from tests.support.programs import Program
from tests.support.terminal import RIGHT, Terminal

_TABLES: dict[str, Sequence[str]] = {
    **dict.fromkeys(GAMES, ()),
    "egyptian": ("--players", "4"),
    "party": ("--players", "7"),
    "podkidnoy": ("--players", "6", "--rule", "teams=on"),
}
_MOVES = {"mancala": 2, "durak": 8, "egyptian": 5, "hearts": 4, "spades": 4}
_SEEDED = "--name", "Ana", "--seed", "5"


def every_game(browser: Browser, folder: Path) -> None:
    with _data_folder() as env:
        for game in _TABLES:
            with _played(game, env, _MOVES.get(game, 3)) as (url, state):
                for name, screen in [("phone", PHONE), ("desktop", DESKTOP)]:
                    _page(browser, url, state, screen, folder / f"{game}-{name}.jpg")
            for columns, rows in [(80, 24), (120, 36)]:
                with Terminal("resume", columns=columns, rows=rows, env=env) as console:
                    console.wait_for("YOUR MOVE")
                    save(of_terminal(console), folder / f"{game}-{columns}.png")


def for_the_manual(browser: Browser, folder: Path) -> None:
    with _data_folder() as env:
        with Terminal("play", "mancala", *_SEEDED, env=env) as console:
            console.wait_for("YOUR MOVE")
            console.press(RIGHT * 4)
            console.wait_for("Enter: Sow cup 3")
            save(of_terminal(console), folder / "first-move.png")
        with Terminal("learn", "durak", env=env) as console:
            for step in ("Get rid of your cards", "The suits are"):
                console.wait_for(step)
                console.press("go\r")
            console.wait_for("so attack with")
            save(of_terminal(console), folder / "lesson.png")
        with (
            _played("hearts", env, moves=4) as (url, state),
            Tab(browser, url, DESKTOP, scale=1) as tab,
        ):
            tab.reach(state)
            save(of_page(tab), folder / "page.png")
        _review(browser, env, folder / "review.png")


@contextmanager
def _data_folder() -> Iterator[dict[str, str]]:
    with tempfile.TemporaryDirectory() as home:
        yield {"NETGAME_HOME": home, "NETGAME_NO_BROWSER": "1", "NETGAME_LANG": "en"}


@contextmanager
def _played(game: str, env: dict[str, str], moves: int) -> Iterator[tuple[str, dict[str, Any]]]:
    with Program("play", game, *_SEEDED, "--ui", "web", *_TABLES[game], env=env) as table:
        url, rng = table.expect("web")["url"], Random(1)
        for moves_left in reversed(range(moves + 1)):
            state = table.expect("state", to_move=[0])
            if moves_left:
                table.send(rng.choice(state["legal"]))
        yield url, state


def _page(browser: Browser, url: str, state: object, screen: object, path: Path) -> None:
    with Tab(browser, url, screen, scale=1) as tab:
        tab.reach(state)
        if screen is DESKTOP:
            tab.press("Hints")
            tab[".hint"].first.wait_for()
        save(of_page(tab), path)


def _review(browser: Browser, env: dict[str, str], path: Path) -> None:
    """Lose a game of Mancala by random moves, and show a mistake in its review."""
    with Program("play", "mancala", *_SEEDED, "--ui", "web", "--think", 0.1, env=env) as table:
        url, rng = table.expect("web")["url"], Random(1)
        while (state := table.expect("state"))["to_move"]:
            if state["to_move"] == [0]:
                table.send(rng.choice(state["legal"]))
        table.send("review")
        table.expect("review")
        with Tab(browser, url, DESKTOP, scale=1) as tab:
            tab.reach(state)
            tab.press("Review")
            tab.shows("#habit", "The habit that cost you most")
            tab.press(tab["#graph g:not([data-verdict=best])"].nth(1))
            tab.shows("#status", "was a")
            save(of_page(tab), path)
