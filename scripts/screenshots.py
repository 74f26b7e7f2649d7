"""Make pictures of the real program.

With a folder, it saves every game a few moves in, on the page and in the console. With none, it
makes the manual's pictures in docs/pictures, which needs Linux, iproute2 and root. Both need
Chromium and the DejaVu fonts.
"""

import argparse
from pathlib import Path

from scripts.pictures import alone
from scripts.pictures.evening import evening
from scripts.pictures.recording import record
from tests.support import lan
from tests.support.browser import chromium

_MANUAL = Path("docs/pictures")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/screenshots", description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="relative to the project")
    folder = parser.parse_args().folder
    if not folder and not lan.is_possible():
        parser.error("the manual's pictures need network namespaces: Linux, iproute2 and root")
    (folder or _MANUAL).mkdir(parents=True, exist_ok=True)
    with chromium() as browser:
        if folder:
            alone.every_game(browser, folder)
            return
        with evening(browser, _MANUAL):
            alone.for_the_manual(browser, _MANUAL)
    record(_MANUAL / "two-terminals.gif")


if __name__ == "__main__":
    main()
