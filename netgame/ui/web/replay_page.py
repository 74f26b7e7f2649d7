"""A saved game in the browser, a position at a time."""

import asyncio
from collections.abc import Callable

from netgame.replay import CANNOT_BRANCH, Frame
from netgame.ui.display import Display
from netgame.ui.web import pictures, requests
from netgame.ui.web.launch import open_in_browser
from netgame.ui.web.site import Site
from netgame.ui.web.tokens import fresh_token
from netgame.ui.web.viewer import Description, Presenter


class ReplayPage(Presenter):
    def __init__(self, frames: list[Frame], display: Display) -> None:
        super().__init__()
        self.branch: int | None = None
        self.left = asyncio.Event()
        self._frames = frames
        self._mirror = display.mirror
        self._at = 0

    def obey(self, request: requests.Request) -> Description:
        word = request.text if isinstance(request, requests.Line) else ""
        if word == "rules":
            match = self._frames[self._at].match
            return {
                "reading": {"title": match.game.title, "text": match.game.rules_text(match.setup)}
            }
        if word == "branch" and not self._frames[self._at].can_branch:
            return {"refused": CANNOT_BRANCH}
        if word in ("branch", "quit"):
            self.branch = self._at if word == "branch" else None
            self.left.set()
        elif word.isascii() and word.isdigit() and len(word) < 9:
            at = max(0, min(int(word), len(self._frames)) - 1)
            if at == self._at + 1:
                self.plays.extend(pictures.plays(self._frames[at].entries))
            self._at = at
            self.changed()
        return {}

    def describe(self) -> Description:
        frame = self._frames[self._at]
        match, scene = frame.match, frame.scene()
        return {
            "title": match.game.title,
            "variant": match.setup.variant,
            "standing": scene.standing,
            "link": {"mood": "wait", "text": "replay"},
            "status": {"mood": "over" if match.result else "wait", "text": " ".join(frame.told)},
            "seats": pictures.seats(match),
            "mirror": self._mirror,
            "layout": pictures.layout(scene),
            "replay": {"at": self._at + 1, "count": len(self._frames)},
            "replies": [("Play on from here", "branch")] * frame.can_branch,
            "menu": [("Quit", "quit")],
        }


async def replay_in_browser(
    frames: list[Frame], display: Display, announce: Callable[[str], None]
) -> int | None:
    """Returns the frame to branch from, if any."""
    site, page, token = Site.on_loopback(), ReplayPage(frames, display), fresh_token()
    site.pages[token] = page
    announce(site.url(token))
    open_in_browser(site.url(token))
    async with asyncio.TaskGroup() as tasks:
        serving = tasks.create_task(site.serve())
        await page.left.wait()
        site.farewell = (
            "The game goes on in a new tab." if page.branch is not None else "The replay has ended."
        )
        serving.cancel()
    return page.branch
