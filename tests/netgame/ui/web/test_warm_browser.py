"""The tests' tabs take turns in the same contexts, so none may find what another has left."""

from tests.support.browser import DESKTOP, Tab

KEPT = "[localStorage.left ?? '', sessionStorage.left ?? '', document.cookie]"


def test_a_tab_finds_nothing_of_one_that_is_open_or_was_closed(play, warm_browser):
    url = play("mancala").url
    with Tab(warm_browser, url, DESKTOP) as first:
        first.page.evaluate("localStorage.left = sessionStorage.left = document.cookie = 'a=b'")
        assert first.page.evaluate(KEPT) == ["a=b"] * 3
        with Tab(warm_browser, url, DESKTOP) as beside:
            assert beside.page.evaluate(KEPT) == [""] * 3
    with Tab(warm_browser, url, DESKTOP) as later:
        assert later.page.context == first.page.context
        assert later.page.evaluate(KEPT) == [""] * 3
