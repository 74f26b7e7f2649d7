"""Firefox and WebKit, by Selenium. Neither is let look for anything beyond loopback."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver

from tests.support.programs import ROOT

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
GECKODRIVER = shutil.which("geckodriver") or shutil.which(
    ROOT / ".tools/geckodriver/bin/geckodriver"
)
WEBKIT = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
WEBKIT_DRIVER, XVFB = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")


def _environment(folder, **more):
    """The browser gets a home of its own."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return kept | {"HOME": str(folder), "no_proxy": "127.0.0.1,localhost"} | more


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    for argument in ("-headless", "--width=640", "--height=420"):
        options.add_argument(argument)
    for name, value in {
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "network.connectivity-service.enabled": False,
        # The rest spare it processes, pixels and frames.
        "fission.autostart": False,
        "dom.ipc.processPrelaunch.enabled": False,
        "browser.newtab.preload": False,
        "browser.tabs.remote.separatePrivilegedContentProcess": False,
        "extensions.webextensions.remote": False,
        "network.process.enabled": False,
        "browser.preonboarding.enabled": False,
        "layout.css.devPixelsPerPx": "0.5",
        "layout.frame_rate": 5,
    }.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(GECKODRIVER, env=_environment(folder))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(folder):
    """It has no headless mode, so it gets a screen of its own."""
    with ExitStack() as stack:
        command = [XVFB, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1100x800x24"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        env = _environment(
            folder,
            DISPLAY=f":{screen.stdout.readline().strip()}",
            WEBKIT_DISABLE_COMPOSITING_MODE="1",
            NO_AT_BRIDGE="1",
        )
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(WEBKIT)
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(WEBKIT_DRIVER, env=env)
        yield stack.enter_context(webdriver.WebKitGTK(options, service))
