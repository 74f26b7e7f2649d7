"""A saved game in the browser, a position at a time."""

import asyncio
from collections.abc import Callable

from netgame.study.replay import CANNOT_BRANCH, Frame, stepped
from netgame.ui.web import messages, pictures
from netgame.ui.web.launch import open_in_browser
from netgame.ui.web.site import Site
from netgame.ui.web.tokens import fresh_token
from netgame.ui.web.viewer import Description, Presenter
from netgame.ui.web.wording import for_page
from netgame.view.display import Display


class ReplayPage(Presenter):
    def __init__(self, frames: list[Frame], display: Display) -> None:
        super().__init__()
        self.branch: int | None = None
        self.left = asyncio.Event()
        self._frames = frames
        self._mirror = display.mirror
        self._at = 0

    def obey(self, message: messages.Message) -> Description:
        if not isinstance(message, messages.Line):
            return {}
        word = message.text
        if word == "rules":
            match = self._frames[self._at].match
            text = for_page(match.game.rules_text(match.setup))
            return {"reading": {"title": match.game.title, "text": text}}
        if word == "branch" and not self._frames[self._at].can_branch:
            return {"refused": CANNOT_BRANCH}
        if word in ("branch", "quit"):
            self.branch = self._at if word == "branch" else None
            self.left.set()
        elif (at := stepped(self._frames, self._at, word)) is not None:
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
            "replies": [("Play on from here", "branch")] if frame.can_branch else [],
            "menu": [("Quit", "quit")],
        }


async def replay_in_browser(
    frames: list[Frame], display: Display, announce: Callable[[str], None]
) -> int | None:
    """Returns the frame to branch from, if any."""
    page, token = ReplayPage(frames, display), fresh_token()
    site = Site.on_loopback(
        lambda: (
            "The replay has ended." + ("" if page.branch is None else " Play on in the new tab.")
        )
    )
    site.pages[token] = page
    announce(site.url(token))
    open_in_browser(site.url(token))
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(site.serve())
        await page.left.wait()
        site.stop()
    return page.branch
