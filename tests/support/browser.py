"""The page in a real Chromium, used as a player would use it."""

import re
import shutil
import time
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.support.programs import PATIENCE_S, ROOT

_PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser"]  # The lightest first.
CHROMIUM = next(filter(None, map(shutil.which, _PROGRAMS)), None)
AXE = ROOT / ".tools/axe/node_modules/axe-core/axe.min.js"
DESKTOP = {"viewport": {"width": 1280, "height": 760}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
CARD = re.compile(r"\b(?:(?:10|[2-9JQKA])[CDHS]|X[RB])\b")
_KEYS = {
    "Enter": {"key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13},
    "Space": {"key": " ", "text": " ", "windowsVirtualKeyCode": 32},
}

NO_STORAGE = """
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
        const get = () => { throw new DOMException("", "SecurityError"); };
        Object.defineProperty(window, name, {get});
    }
    Object.defineProperty(document, "cookie", {get: () => "", set() {}});
"""
"""A script that does to a page what blocking cookies and site data does."""
_KEEP_FRAMES = """{
    const decode = TextDecoder.prototype.decode;
    window.unsealed = [];
    TextDecoder.prototype.decode = function (bytes) {
        unsealed.push(decode.call(this, bytes));
        return unsealed.at(-1);
    };
}"""
_TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
_ATTRIBUTES = """([selector, name]) =>
    Array.from(document.querySelectorAll(selector), (each) => each.getAttribute(name))"""

expect.set_options(timeout=1000 * PATIENCE_S)


def by_suit(hand):
    """Put a hand from the JSON lines in the order that it has in a game of tricks."""
    return sorted(hand, key=lambda card: "DCHS".index(card[-1]))


def launch(playwright, *more_flags):
    """It can resolve no name, so that nothing it does leaves loopback."""
    flags = [
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        "--disable-gpu",  # Emulating one costs more than all the rest.
    ]
    return playwright.chromium.launch(executable_path=CHROMIUM, args=[*flags, *more_flags])


@contextmanager
def chromium():
    with sync_playwright() as playwright, closing(launch(playwright)) as browser:
        yield browser


class Finger:
    """Raw touches, clicks or keys. Each is stamped with its own time, so no test has to wait."""

    def __init__(self, page, kind):
        """`kind` is `touch`, `mouse`, `Enter` or `Space`."""
        self._session = page.context.new_cdp_session(page)
        self._kind = kind
        self._now = time.time() + 3600  # No press grows stale, however long its test takes.
        self._clicks = 0
        self._spot = {}

    def aim(self, target):
        box = target.bounding_box()
        self._spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        if self._kind in _KEYS:
            target.focus()
        return self

    def down(self, after_s=1.0, repeat=False):
        self._clicks = self._clicks + 1 if after_s < 0.5 else 1
        self._send(after_s, is_down=True, repeat=repeat)

    def up(self):
        self._send(0.05, is_down=False)

    def press(self, after_s=1.0):
        """`after_s` is counted from the end of the press before."""
        self.down(after_s)
        self.up()

    def _send(self, after_s, is_down, repeat=False):
        self._now += after_s
        if self._kind == "touch":
            method = "Touch"
            event = {
                "type": "touchStart" if is_down else "touchEnd",
                "touchPoints": [self._spot] if is_down else [],
            }
        elif self._kind == "mouse":
            method = "Mouse"
            event = {"type": "mousePressed" if is_down else "mouseReleased", **self._spot}
            event |= {"button": "left", "clickCount": self._clicks}
        else:
            method = "Key"
            event = {"type": "keyDown" if is_down else "keyUp", "autoRepeat": repeat}
            event |= _KEYS[self._kind]
        self._session.send(f"Input.dispatch{method}Event", event | {"timestamp": self._now})


class Tab:
    def __init__(self, browser, url, screen, motion=False, scale=0.25, script="", roams=False):
        """Layout is the same at any `scale`, and painting is most of a test's cost.

        `script` runs before each page's own. A tab that `roams` may look for a new host.
        """
        self._context = browser.new_context(
            **screen,
            device_scale_factor=scale,
            reduced_motion="no-preference" if motion else "reduce",
        )
        self._context.set_default_timeout(1000 * PATIENCE_S)
        self._is_touched = screen.get("has_touch")
        self._origin, self._roams = urlsplit(url).netloc, roams
        self._errors, self._requested = [], []
        self.responses = []
        self.page = page = self._context.new_page()
        page.add_init_script(_KEEP_FRAMES + script)
        page.on("pageerror", lambda error: self._errors.append(error))
        page.on("request", lambda request: self._requested.append(urlsplit(request.url).netloc))
        page.on("response", lambda response: self.responses.append(response))
        self.response = page.goto(url)

    @property
    def frames(self):
        """List what the page has unsealed since it was loaded."""
        return self.page.evaluate("unsealed")

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def press(self, target):
        """Click or tap a locator, or the button with that name."""
        if isinstance(target, str):
            target = self.page.get_by_role("button", name=target, exact=True)
        (target.tap if self._is_touched else target.click)()

    def choose(self, label):
        """Press the button that starts with these words."""
        self.press(self.page.get_by_role("button", name=re.compile(f"^{label}\\b")).first)

    def open_menu(self, group):
        """Open the table's menu at the group with this name, such as `people`."""
        self.press(self["#menu"])
        self.press(self[f'dialog [data-group="{group}"]'])

    def shows(self, selector, text):
        expect(self[selector]).to_contain_text(text)

    def reach(self, state):
        """Wait until the page has drawn the state that the JSON lines gave."""
        self[f'#stage[data-seq="{state["seq"]}"]'].wait_for()

    @contextmanager
    def away(self):
        """Leave the page meanwhile, so that it need not draw moves that a test is not about."""
        url = self.page.url
        self.page.goto("about:blank")
        yield
        self.page.goto(url)

    def resize(self, viewport):
        """The page fits itself to a new size when it is next drawn."""
        self.page.set_viewport_size(viewport)
        self.page.evaluate(_TWO_FRAMES)

    def sit(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.press("Sit down")

    def say(self, text):
        self.page.get_by_label("Message").fill(text)
        self.page.keyboard.press("Enter")

    def type(self, line):
        """Send a line from the message box, in any language, even while a phone hides the box."""
        self["#say"].evaluate(
            "(form, line) => { form.elements.text.value = line; form.requestSubmit(); }", line
        )

    def speak(self, code):
        self.type(f"/lang {code}")
        self.is_in(code)
        expect(self["#say input"]).to_have_value("")  # The answer comes after the table.

    def is_in(self, code):
        direction = "rtl" if code == "ar" else "ltr"
        self[f'html[lang="{code}"][dir="{direction}"]'].wait_for()

    def attributes(self, selector, name):
        """`selector` is plain CSS, which spares the page a second copy of Playwright's script."""
        return self.page.evaluate(_ATTRIBUTES, [selector, name])

    @property
    def hand(self):
        return self.attributes(".hand [data-card]", "data-card")

    def make(self, move):
        """Stage the move's cards, or step to its number, until something makes it whole."""
        self["[data-move], [data-hand]"].first.wait_for(state="attached")  # It may yet be loading.
        while (stepped := self.attributes("#stepped", "data-move")) not in ([], [move]):
            is_higher = int(move.split()[-1]) > int(stepped[0].split()[-1])
            self.press(self[f'[data-step="{1 if is_higher else -1}"]'])
        for card in CARD.findall(move):
            if move in self.attributes("[data-move]", "data-move"):
                break
            if (own := self[f'.own [data-key="{card}"]']).count():
                self.press(own)
        self.press(self[f'[data-move="{move}"]'].first)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._context.close()
        assert not self._errors, self._errors
        elsewhere = set(self._requested) - {self._origin}
        assert all(self._roams and place.startswith("127.0.0.") for place in elsewhere), elsewhere
