"""A phone's first load: from opening the door's link with an empty cache to the name field.

Every load has a host that has just started, so it pays for all that a host does only once.
"""

import tempfile
from contextlib import closing
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser

from scripts.benchmarks.wire import Wire
from tests.support.browser import CHROMIUM, PHONE, chromium
from tests.support.programs import Program

ROUNDS = 7
SLOWDOWN = 4
WIFI_ROUND_TRIP_S = 0.03
PIXEL_RATIO = 2
_STOPWATCH = """
    /** It gives the time at which the first frame with the focus in the name field is made. */
    window.ready = new Promise((settle) => addEventListener("focusin", ({target}) => {
        const after = new MessageChannel();
        after.port1.onmessage = () => settle(performance.now());
        if (target.id === "name") requestAnimationFrame(() => after.port2.postMessage(0));
    }));
"""


class Load(NamedTuple):
    seconds: float
    size: int
    requests: int


def load(browser: Browser, door: str, code: str, slowdown: int, round_trip_s: float) -> Load:
    """The bytes include those of any picture that is still on its way when the field is ready."""
    phone = PHONE | {"locale": code, "device_scale_factor": PIXEL_RATIO}
    with Wire(door, round_trip_s) as wire, closing(browser.new_context(**phone)) as context:
        page = context.new_page()
        page.add_init_script(_STOPWATCH)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.goto(wire.url, wait_until="commit")
        ready_ms = page.evaluate("ready")
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.lang") == code
        return Load(ready_ms / 1000, wire.size, wire.requests)


def _load_from_new_host(browser: Browser, code: str, round_trip_s: float) -> Load:
    places = "--bind", "127.0.0.1", "--port", 0, "--name", "Ana"
    with (
        tempfile.TemporaryDirectory() as home,
        Program("host", "durak", "--door", *places, env={"NETGAME_HOME": home}) as host,
    ):
        return load(browser, host.expect("door")["url"], code, SLOWDOWN, round_trip_s)


def main() -> None:
    if not CHROMIUM:
        print("This needs Chromium on the PATH. On Debian, run: apt install chromium")
        return
    cases = [(code, delay_s) for code in ("en", "ar") for delay_s in (0, WIFI_ROUND_TRIP_S)]
    with chromium() as browser:
        _load_from_new_host(browser, "en", 0)  # A phone's browser has been running for a while.
        rounds = [[_load_from_new_host(browser, *case) for case in cases] for _ in range(ROUNDS)]
    print(f"With the browser's processor slowed {SLOWDOWN} times, the median of {ROUNDS} loads:")
    for (code, delay_s), loads in zip(cases, zip(*rounds, strict=True), strict=True):
        seconds, sizes, requests = zip(*loads, strict=True)
        print(
            f"{code}, with {1000 * delay_s:.0f} ms added to a round trip: "
            f"{median(seconds):.2f} s (most {max(seconds):.2f}), "
            f"{median(sizes) / 1000:.1f} kB in {median(requests)} requests"
        )
