import pytest

from tests.support.browser import AXE, CHROMIUM, DESKTOP, Tab, chromium


@pytest.fixture(scope="session")
def need(request):
    give_up = pytest.fail if request.config.getoption("--require-browser") else pytest.skip
    return lambda found, what: found or give_up(f"this test needs {what}")


# Not for the session: while Playwright runs, no asyncio test can start a loop in its thread.
@pytest.fixture(scope="package")
def browser(need):
    need(CHROMIUM, "Chromium on the PATH (on Debian: apt install chromium)")
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, cleanup):
    """Opens a page in Chromium. Any script error, or request to elsewhere, fails the test."""
    return lambda url, screen=DESKTOP, **more: cleanup.enter_context(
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
            tab.page.evaluate(AXE.read_text("utf-8"))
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
