"""Every game a few moves in, as the page draws it. The README's picture is one of these."""

import argparse
import tempfile
from pathlib import Path
from random import Random

from engines.registry import GAMES
from tests.support.browser import DESKTOP, PHONE, Tab, chromium
from tests.support.programs import Program

_LARGE = {"party": ("--players", "7"), "podkidnoy": ("--players", "6", "--rule", "teams=on")}
_MOVES = {"mancala": 2, "durak": 8}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/screenshots", description=__doc__)
    parser.add_argument("folder", type=Path, help="relative to the project")
    folder = parser.parse_args().folder
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        env = {"NETGAME_HOME": home, "NETGAME_NO_BROWSER": "1"}
        for game, options in [*((game, ()) for game in GAMES), *_LARGE.items()]:
            options = "--name", "Ana", "--seed", "5", "--ui", "web", *options
            with Program("play", game, *options, env=env) as table:
                url, rng = table.expect("web")["url"], Random(1)
                for moves_left in reversed(range(_MOVES.get(game, 3) + 1)):
                    state = table.expect("state", to_move=[0])
                    if moves_left:
                        table.send(rng.choice(state["legal"]))
                for name, screen in [("phone", PHONE), ("desktop", DESKTOP)]:
                    with Tab(browser, url, screen, scale=1) as tab:
                        tab.reach(state)
                        if screen is DESKTOP:
                            tab.press("Hints")
                            tab[".hint"].first.wait_for()
                        tab.page.screenshot(path=folder / f"{game}-{name}.jpg", quality=88)
                        print(folder / f"{game}-{name}.jpg")


if __name__ == "__main__":
    main()
