"""A Chromium that is cheap to open a page in.

Starting a context and its process costs as much as loading the page does, so a context outlives
its tab. The next tab gets a new page in it, with no cookie and nothing stored.
"""

from collections import defaultdict
from urllib.parse import urlsplit

FLAGS = [
    "--renderer-process-limit=1",  # A new page joins the process that its context has.
    "--disable-site-isolation-trials",
    "--in-process-gpu",
    "--disable-audio-output",
    "--audio-buffer-size=8192",
]
NO_PIXELS = "--force-gpu-mem-available-mb=0"
"""With no memory for pixels, Chromium lays a page out and takes presses, but colours nothing."""


class WarmBrowser:
    """A `Tab` takes it in the place of a browser. Tabs that are open together share nothing."""

    def __init__(self, browser):
        self._browser, self._idle = browser, defaultdict(list)

    def new_context(self, **options):
        idle = self._idle[repr(sorted(options.items()))]
        return idle.pop() if idle else _Context(self._browser.new_context(**options), idle)


class _Context:
    def __init__(self, context, idle):
        self._context, self._idle, self._origins = context, idle, set()
        self.new_page, self.set_default_timeout = context.new_page, context.set_default_timeout
        self._keeper = context.new_page()  # A process ends with its last page.
        self._session = context.new_cdp_session(self._keeper)
        context.on("request", lambda request: self._origins.add(urlsplit(request.url)[:2]))

    def close(self):
        for page in self._context.pages:
            if page != self._keeper:
                page.close()
        self._context.clear_cookies()
        while self._origins:
            stores = {"origin": "://".join(self._origins.pop()), "storageTypes": "local_storage"}
            self._session.send("Storage.clearDataForOrigin", stores)
        self._idle.append(self)
