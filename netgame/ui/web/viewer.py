"""What a presenter and one open page have between them: descriptions, sent as their changes."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable
from itertools import count
from typing import Any

from engines.words import Message
from netgame.language import ENGLISH, Language
from netgame.ui.web import messages
from netgame.ui.web.files import html_in
from protocol.node.admission import PageCall

Description = dict[str, Any]

_FEED_LINES = 300
_BACKLOG = 8
_MANY_CHOICES = 100


class Feed:
    """The newest lines of something that only grows. A page is sent each line once."""

    def __init__(self) -> None:
        self._numbers = count(1)
        self._lines: deque[tuple[int, object]] = deque(maxlen=_FEED_LINES)

    def extend(self, lines: Iterable[object]) -> None:
        self._lines.extend((next(self._numbers), line) for line in lines)

    def clear(self) -> None:
        self._lines.clear()

    @property
    def last(self) -> int:
        return self._lines[-1][0] if self._lines else 0

    def after(self, number: int) -> list[object]:
        return [line for n, line in self._lines if n > number] if number < self.last else []


class Presenter(ABC):
    """Everything that one token opens. Several tabs may be looking at it."""

    most_tabs = 4
    file = "index.html"
    """What draws its descriptions."""

    def __init__(self) -> None:
        self.viewers: list[Viewer] = []
        self.history, self.chat, self.plays, self.rings = Feed(), Feed(), Feed(), Feed()

    @abstractmethod
    def describe(self) -> Description: ...

    @abstractmethod
    def obey(self, message: messages.Message, viewer: "Viewer") -> Description:
        """Return any of `refused`, `reading`, `moved`, `room`, `invite`, `go` and `download`.

        A `language` is the one that this viewer is to have from now on.
        """

    def describe_to(self, caller: PageCall) -> Description:
        return self.describe()

    def receive(self, caller: PageCall) -> "Presenter | Description":
        """Who is to deal with a caller, or else all that it is told."""
        return self

    def get_ready(self) -> None:
        """Another page is about to be shown this."""
        return

    def attach(self, caller: PageCall) -> "Viewer":
        self.get_ready()
        if len(staying := [v for v in self.viewers if not v.last_words.done()]) >= self.most_tabs:
            staying[0].dismiss(Message("This link is open in newer tabs. Play there, or reload."))
        self.viewers.append(viewer := Viewer(self, caller))
        return viewer

    def dismiss(self, reason: str, *, has_host_gone: bool = False) -> None:
        for viewer in self.viewers:
            viewer.dismiss(reason, has_host_gone=has_host_gone)

    def detach(self, viewer: "Viewer") -> None:
        self.viewers.remove(viewer)

    def changed(self) -> None:
        for viewer in self.viewers:
            viewer.wake.set()

    def snap(self) -> None:
        """Show this very moment, even if another follows before it can be sent."""
        for viewer in self.viewers:
            viewer.snap()


class Viewer:
    def __init__(self, presenter: Presenter, caller: PageCall) -> None:
        self.caller = caller
        self.language = ENGLISH
        self.secret = ""
        """That of the link by which it came."""
        self.silent_s = 0.0
        """Once it has gone: for how long nothing had been heard from it."""
        self.last_words: asyncio.Future[Description] = asyncio.get_running_loop().create_future()
        self.wake = asyncio.Event()
        self.wake.set()
        self._presenter = presenter
        self._shown: Description = {}
        self._told = {
            "history": 0,
            "chat": 0,
            "plays": presenter.plays.last,
            "rings": presenter.rings.last,
        }
        self._unsent: list[Description] = []

    def dismiss(self, reason: str, *, has_host_gone: bool = False) -> None:
        """It is shown nothing from now on. With no reason, its page reconnects."""
        if not self.last_words.done():
            words = {"changes": self.take(), "farewell": reason, "has_host_gone": has_host_gone}
            self.last_words.set_result(words)

    def speak(self, language: Language) -> None:
        """The page is sent its own words in that language, and then everything else again."""
        self.language, self._shown, self._told["history"] = language, {}, 0
        self._unsent.append({"html": html_in(self._presenter.file, language)})

    def reload(self) -> None:
        self.go("reload")

    def go(self, token: str) -> None:
        self.send_on({"go": token})

    def send_on(self, words: Description) -> None:
        if not self.last_words.done():
            self.last_words.set_result({"changes": [], **words})

    def snap(self) -> None:
        """Queue what has changed. A page that reads slowly skips positions, but not the last."""
        self.wake.set()
        if len(self._unsent) >= _BACKLOG or self.last_words.done():
            return
        now = self._presenter.describe_to(self.caller) | {"file": self._presenter.file}
        message: Description = {
            name: part for name, part in now.items() if (name, part) not in self._shown.items()
        }
        if message.get("layout") and self._shown.get("layout"):
            message["layout"] = _without_known_choices(message["layout"], self._shown["layout"])
        self._shown = now
        for name, told in self._told.items():
            feed: Feed = getattr(self._presenter, name)
            if lines := feed.after(told):
                message[name], self._told[name] = lines, feed.last
        if message:
            self._unsent.append(message)

    def take_queued(self) -> list[Description]:
        queued, self._unsent = self._unsent, []
        return queued

    def take(self) -> list[Description]:
        """The messages that bring the page up to date."""
        earlier = self.take_queued()
        self.snap()
        latest = self.take_queued()
        self.wake.clear()
        return earlier + latest


def _without_known_choices(layout: Description, shown: Description) -> Description:
    """There are hundreds of ways to pass, and the page keeps them while the others pass."""
    if len(layout["choices"]) < _MANY_CHOICES or layout["choices"] != shown["choices"]:
        return layout
    return {name: part for name, part in layout.items() if name != "choices"}
