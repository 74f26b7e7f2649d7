"""A saved game in the browser, a position at a time."""

import asyncio

from netgame.study.replay import WORDS, Replay
from netgame.ui.web import messages, pictures
from netgame.ui.web.own_site import OwnSite
from netgame.ui.web.viewer import Description, Presenter, Viewer
from netgame.ui.web.wording import for_page
from netgame.view.display import Display


class ReplayPage(Presenter):
    def __init__(self, replay: Replay, display: Display) -> None:
        super().__init__()
        self.left = asyncio.Event()
        self._replay = replay
        self._mirror = display.mirror

    def obey(self, message: messages.Message, viewer: Viewer) -> Description:
        replay, was_at = self._replay, self._replay.at
        if not isinstance(message, messages.Typed):
            return {}
        if message.text == "rules":
            match = replay.frame.match
            text = for_page(match.game.rules_text(match.setup))
            return {"reading": {"title": match.game.title, "text": text}}
        refusal = replay.obey(message.text)
        if replay.has_ended:
            self.left.set()
        if replay.at == was_at + 1:
            self.plays.extend(pictures.plays(replay.frame.entries))
        self.changed()
        return {"refused": refusal} if refusal and refusal != WORDS else {}

    def describe(self) -> Description:
        frame, game = self._replay.frame, self._replay.game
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
            "replay": {"at": self._replay.at + 1, "count": len(self._replay.frames)},
            "replies": [
                *([("Play on from here", "branch")] if frame.can_branch else []),
                *([(f"Game {game - 1}", "previous game")] if game > 1 else []),
                *([(f"Game {game + 1}", "next game")] if game < self._replay.games else []),
            ],
            "menu": [("Quit", "quit")],
        }


async def replay_in_browser(replay: Replay, display: Display, site: OwnSite) -> None:
    site.show(page := ReplayPage(replay, display), lambda: "The replay has ended.")
    await page.left.wait()
