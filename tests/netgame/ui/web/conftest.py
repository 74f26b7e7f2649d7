import pytest

from tests.support.browser import CHROMIUM, DESKTOP, Tab, chromium


# Not for the session: while Playwright runs, no asyncio test can start a loop in its thread.
@pytest.fixture(scope="package")
def browser(request):
    if not CHROMIUM:
        give_up = pytest.fail if request.config.getoption("--require-browser") else pytest.skip
        give_up("the browser tests need Chromium on the PATH (on Debian: apt install chromium)")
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
