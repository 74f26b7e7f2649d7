"""Pictures of the guide's evening: Ana hosts, Ben knocks, Cleo has a phone, and Ana goes.

No seed decides a shuffle that several programs make together, so the cards differ each time.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser

from scripts.pictures.drawing import of_page, of_terminal, save, side_by_side
from scripts.pictures.home_network import browser_at, shell_at, two_computers
from tests.support.browser import PHONE, Tab


@contextmanager
def evening(browser: Browser, folder: Path) -> Iterator[None]:
    """The body runs while Ben waits to be offered the takeover, which takes a while."""
    with two_computers() as (anas, bens):
        ana, ben = shell_at(anas), shell_at(bens, rows=27)
        ana.press("scripts/play host durak --players 3 --door --name Ana\r")
        ana.wait_for("Any phone")
        [door] = re.findall(r"http://\S+", ana.text)
        ben.press(f"scripts/play join {anas.address} --name Ben\r")
        ana.wait_for("wants to join")
        save(of_terminal(ana, "Ana"), folder / "knock.png")
        ana.press("yes\r")
        ben.wait_for("You joined")

        cleo = Tab(browser_at(bens, browser), door, PHONE, scale=1)
        cleo.shows("#stage", "You are invited")
        cleo.page.get_by_label("Your name").fill("Cleo")
        at_the_door = of_page(cleo)
        cleo.press("Sit down")
        cleo[".hand [data-card]"].nth(5).wait_for()
        ben.wait_for("DEFENDER")
        save(side_by_side([at_the_door, of_page(cleo)]), folder / "phone.png")

        ana.press("\x03")
        ben.wait_for("Ana away")
        yield
        ben.wait_for("takeover")
        save(of_terminal(ben, "Ben"), folder / "takeover.png")
        ben.press("takeover\r")
        cleo["[data-follow]"].wait_for()
        save(of_page(cleo), folder / "follow.png")
