"""Pictures of every game a few moves in, on the page and in the console.

With no folder, it makes only the README's, in docs/.
"""

import argparse
import html
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any

from playwright.sync_api import Browser

from engines.registry import GAMES
from tests.support.browser import DESKTOP, PHONE, Tab, chromium
from tests.support.programs import Program
from tests.support.terminal import Terminal

_TABLES: dict[str, Sequence[str]] = {
    **dict.fromkeys(GAMES, ()),
    "egyptian": ("--players", "4"),
    "party": ("--players", "7"),
    "podkidnoy": ("--players", "6", "--rule", "teams=on"),
}
_MOVES = {"mancala": 2, "durak": 8, "egyptian": 5, "hearts": 4, "spades": 4}
_INKS = {"brown": "#d7af5f", "red": "#ff6b6b", "green": "#6fd59a", "blue": "#7aa7ff"}
_INKS |= {"black": "#7b8491", "cyan": "#6cc7d9", "magenta": "#d78fe0"}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/screenshots", description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="relative to the project")
    folder = parser.parse_args().folder
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        env = {"NETGAME_HOME": home, "NETGAME_NO_BROWSER": "1"}
        if not folder:
            with _played("mancala", env) as (url, state):
                _page(browser, url, state, DESKTOP, Path("docs/page.jpg"))
            with _played("egyptian", env):
                pass
            _console(browser, env, (110, 32), Path("docs/console.png"))
        for game in _TABLES if folder else ():
            with _played(game, env) as (url, state):
                for name, screen in [("phone", PHONE), ("desktop", DESKTOP)]:
                    _page(browser, url, state, screen, folder / f"{game}-{name}.jpg")
            for size in [(80, 24), (120, 36)]:
                _console(browser, env, size, folder / f"{game}-{size[0]}.png")


@contextmanager
def _played(game: str, env: dict[str, str]) -> Iterator[tuple[str, dict[str, Any]]]:
    options = "--name", "Ana", "--seed", "5", "--ui", "web", *_TABLES[game]
    with Program("play", game, *options, env=env) as table:
        url, rng = table.expect("web")["url"], Random(1)
        for moves_left in reversed(range(_MOVES.get(game, 3) + 1)):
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
        tab.page.screenshot(path=path, quality=88)
    print(path)


def _console(browser: Browser, env: dict[str, str], size: tuple[int, int], path: Path) -> None:
    """The latest game, resumed."""
    with Terminal("resume", columns=size[0], rows=size[1], env=env) as console:
        console.wait_for("YOUR MOVE")
        draw_terminal(browser, console.screen, path)
    print(path)


def draw_terminal(browser: Browser, screen: Any, path: Path) -> None:
    def ink(colour: str, default: str) -> str:
        name = colour.removeprefix("bright")
        is_hex = len(name) == 6 and set(name) <= set("0123456789abcdef")
        return default if name == "default" else f"#{name}" if is_hex else _INKS.get(name, name)

    def cell(char: Any) -> str:
        front, back = ink(char.fg, "#dfe3e8"), ink(char.bg, "#14171c")
        front, back = (back, front) if char.reverse else (front, back)
        style = f"color:{front};background:{back};font-weight:{700 if char.bold else 400}"
        return f'<span style="{style}">{html.escape(char.data)}</span>'

    cells = (screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns))
    style = (
        f"display:inline-grid;grid-template-columns:repeat({screen.columns},9px);padding:12px;"
        "background:#14171c;font:15px/17px 'DejaVu Sans Mono',monospace;white-space:pre"
    )
    with browser.new_page(viewport={"width": 1800, "height": 1000}) as page:
        page.set_content(f'<main style="{style}">{"".join(map(cell, cells))}</main>')
        page.locator("main").screenshot(path=path)


if __name__ == "__main__":
    main()
