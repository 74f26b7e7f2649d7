"""A short game of Mancala and a card in Durak, in the two engines that are not Chromium's."""

import pytest
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support import other_browsers as others
from tests.support.programs import PATIENCE_S


@pytest.fixture(params=["firefox", "webkit"])
def driver(request, need, tmp_path):
    if request.param == "firefox":
        need(others.FIREFOX and others.GECKODRIVER, "Firefox and geckodriver on the PATH")
    else:
        found = others.WEBKIT and others.WEBKIT_DRIVER and others.XVFB
        need(found, "WebKitGTK's driver (on Debian: apt install webkit2gtk-driver xvfb)")
    with getattr(others, request.param)(tmp_path) as driver:
        yield driver


def test_a_game_is_played_to_its_end_and_the_next_begun(driver, play):
    passing = [StaleElementReferenceException, ElementClickInterceptedException]
    until = WebDriverWait(driver, PATIENCE_S, 0.2, passing).until

    def find(selector):
        return driver.find_element(By.CSS_SELECTOR, selector)

    def make(state, move):
        until(lambda _: find(f'#stage[data-seq="{state["seq"]}"]'))
        until(lambda _: find(f'[data-move="{move}"]').click() is None)
        program.expect("move", move=move)

    # Only a card game's seed goes on to later tables, and in some deals one click is no move.
    program = play("durak", "--seats", "human:Ana,human:Ben")
    program.send("close", "next mancala cups=2 beads=1 with Ana, Ben")
    program.expect("joined", game="mancala")
    driver.get(program.url)
    while legal := (state := program.expect("state"))["legal"]:
        make(state, legal[0])
    assert len(program.seen("move")) > 1
    until(lambda _: find("#bar").get_attribute("data-mood") == "over")

    program.send("next durak with Ana, bot")
    state = program.expect("state", to_move=[0])
    make(state, state["legal"][0])
    height = 'return document.querySelector(".hand [data-card]")?.offsetHeight ?? 0'
    assert until(lambda _: driver.execute_script(height) > 60)
    if driver.name == "firefox":
        assert find("#history").value_of_css_property("scrollbar-color") != "auto"
