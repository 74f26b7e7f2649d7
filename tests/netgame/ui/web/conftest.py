from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import AXE, CHROMIUM, DESKTOP, Tab, launch
from tests.support.warm_browser import FLAGS, NO_PIXELS, WarmBrowser


@pytest.fixture(scope="session")
def need(request):
    give_up = pytest.fail if request.config.getoption("--require-browser") else pytest.skip
    return lambda found, what: found or give_up(f"this test needs {what}")


# Not for the session: while Playwright runs, no asyncio test can start a loop in its thread.
@pytest.fixture(scope="package")
def playwright(need):
    need(CHROMIUM, "Chromium on the PATH (on Debian: apt install chromium)")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    """Its screenshots are blank. A test that looks at pixels must launch another."""
    with closing(launch(playwright, *FLAGS, NO_PIXELS)) as browser:
        yield browser


@pytest.fixture(scope="package")
def warm_browser(browser):
    return WarmBrowser(browser)


@pytest.fixture
def visit(warm_browser, cleanup):
    """Opens a page in Chromium. Any script error, or request to elsewhere, fails the test."""
    return lambda url, screen=DESKTOP, browser=warm_browser, **more: cleanup.enter_context(
        Tab(browser, url, screen, **more)
    )


@pytest.fixture
def play(start):
    """A local game with a page beside its JSON lines."""

    def play(game, *args, **options):
        program = start("play", game, "--name", "Ana", "--seed", 1, *args, "--ui", "web", **options)
        program.url = program.expect("web", seat=None)["url"]
        return program

    return play


@pytest.fixture
def axe(need):
    """Asserts that axe finds nothing on a tab, by any of its rules."""
    need(AXE.exists(), "axe (run scripts/install-browser-tools)")
    run = """async () => {
        const rules = {"label-content-name-mismatch": {enabled: true}};
        const {violations} = await axe.run({rules, resultTypes: ["violations"], preload: false});
        return violations.flatMap(v => v.nodes.map(n => `${v.id}: ${n.html} ${n.failureSummary}`));
    }"""

    def check(tab):
        if not tab.page.evaluate("'axe' in window"):
            # Unlike Playwright's own way, this lets the process keep what it has compiled.
            session = tab.page.context.new_cdp_session(tab.page)
            session.send("Runtime.evaluate", {"expression": f"{AXE.read_text('utf-8')};0"})
        assert not (found := tab.page.evaluate(run)), "\n".join(found)

    return check


@pytest.fixture
def menu(start, visit):
    """`netgame --ui web`, with its tab at the main menu."""

    def menu(screen=DESKTOP, **more):
        program = start("--ui", "web")
        tab = visit(program.expect("web")["url"], screen, **more)
        tab.choose("Play as a guest")
        tab.shows("#heading", "Main menu")
        return program, tab

    return menu
