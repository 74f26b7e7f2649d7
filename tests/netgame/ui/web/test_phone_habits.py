"""What real phones do to a page: they darken it, dim the screen, and stop its sound."""

from base64 import b64encode
from contextlib import closing

import pytest

from tests.support.browser import DESKTOP, PHONE, launch

INK_AND_PAPER = """async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt());
    const picture = await createImageBitmap(new Blob([bytes]));
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    const {data} = pen.getImageData(0, 0, picture.width, picture.height);
    const greens = data.filter((_, n) => n % 4 === 1).sort();
    return [0.08, 0.6].map(share => greens[Math.floor(share * greens.length)]);
}"""
# A headless browser has no screen to keep on, and never hides a page.
PHONES_WAYS = """
    window.locks = [];
    window.isRefusing = false;
    navigator.wakeLock.request = async () => {
        if (isRefusing || document.hidden) throw new DOMException("", "NotAllowedError");
        const lock = {released: false, release: async () => { lock.released = true; }};
        locks.push(lock);
        return lock;
    };
    window.AudioContext = class extends AudioContext {
        constructor() { super(); window.speaker = this; }
    };
    window.setHidden = async (value) => {
        Object.defineProperty(document, "hidden", {value, configurable: true});
        if (value) await Promise.all([...locks.map(l => l.release()), window.speaker?.suspend()]);
        document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
    };
"""


@pytest.fixture(scope="module")
def painter(playwright):
    with closing(launch(playwright)) as browser:
        yield browser


@pytest.fixture
def phone(play, visit):
    def phone(script):
        program = play("mancala", "--seats", "human:Ana,human:Ben")
        tab = visit(program.url, PHONE, script=script)
        tab.reach(program.expect("state"))
        return program, tab

    return phone


def wait_until(tab, condition):
    tab.page.wait_for_function(f"() => {condition}")


def wait_for_locks(tab, held):
    wait_until(tab, f"locks.filter(lock => !lock.released).length === {held}")


def darken(tab):
    """The tab prefers light pages, and Chromium then heeds no `color-scheme`: the worst case."""
    session = tab.page.context.new_cdp_session(tab.page)
    session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})


def is_dark_on_light(tab, selector):
    ink, paper = tab.page.evaluate(INK_AND_PAPER, b64encode(tab[selector].screenshot()).decode())
    return ink < 100 and paper > 200


def test_forced_darkening_leaves_clubs_and_spades_dark_on_light_at_any_size(play, visit, painter):
    program = play("basra", "--deck", "9C 3C 4C 5C 9S")
    tab = visit(program.url, PHONE, painter, scale=1)
    tab.reach(program.expect("state", to_move=[0]))
    darken(tab)
    for size in [{"width": 360, "height": 480}, {"width": 740, "height": 740}]:
        tab.page.set_viewport_size(size)
        tab.page.evaluate("new Promise(requestAnimationFrame)")
        assert all(is_dark_on_light(tab, f'[data-card="{card}"]') for card in ("9C", "9S")), size


def test_forced_darkening_leaves_a_qr_code_fit_to_scan(start_host, visit, painter):
    url = start_host("--door", "--ui", "web").expect("web", seat=None)["url"]
    tab = visit(url, DESKTOP, painter, scale=0.5)
    darken(tab)
    assert is_dark_on_light(tab, ".qr")


def test_the_screen_stays_on_while_a_game_is_on_and_in_view(phone):
    program, tab = phone(PHONES_WAYS)
    wait_for_locks(tab, 1)
    tab.page.evaluate("setHidden(true)")
    wait_for_locks(tab, 0)
    tab.page.evaluate("setHidden(false)")
    wait_for_locks(tab, 1)
    tab.page.evaluate("setHidden(true).then(() => { isRefusing = true; return setHidden(false); })")
    tab.page.evaluate("isRefusing = false")
    tab.make("1")
    wait_for_locks(tab, 1)
    program.send("resign")
    wait_for_locks(tab, 0)
    assert tab.page.evaluate("locks.length") == 3


def test_a_page_that_may_not_keep_the_screen_on_plays_all_the_same(phone):
    program, tab = phone("delete Navigator.prototype.wakeLock")
    tab.make("1")
    assert program.expect("move")["move"] == "1"


def test_sound_starts_again_after_a_screen_lock_or_at_the_next_touch(phone):
    _, tab = phone(PHONES_WAYS)
    tab.press(tab["#status"])
    wait_until(tab, "speaker.state === 'running'")
    assert tab.page.evaluate("setHidden(true).then(() => speaker.state)") == "suspended"
    tab.page.evaluate("setHidden(false)")
    wait_until(tab, "speaker.state === 'running'")
    tab.page.evaluate("speaker.suspend()")
    tab.press(tab["#title"])
    wait_until(tab, "speaker.state === 'running'")
