"""A game in the browser, a position at a time, with its review if one is open."""

import asyncio

from netgame.study import report
from netgame.study.replay import REVIEW_WORDS, WORDS, Replay
from netgame.study.review import Review
from netgame.ui.web import messages, pictures
from netgame.ui.web.own_site import OwnSite
from netgame.ui.web.viewer import Description, Presenter, Viewer
from netgame.view import describing
from netgame.view.display import Display


class ReplayPage(Presenter):
    def __init__(self, replay: Replay, display: Display, *, has_menu: bool) -> None:
        super().__init__()
        self._exit = "Main menu" if has_menu else "Quit", "quit"
        self.left = asyncio.Event()
        self._replay, replay.on_change = replay, self.changed
        self._display = display

    def obey(self, message: messages.Message, viewer: Viewer) -> Description:
        if isinstance(message, messages.Setting):
            self._display.choose(message.name, message.value)
        reply = obey_in_replay(self, self._replay, message)
        if self._replay.has_ended:
            self.left.set()
        return reply

    def describe(self) -> Description:
        return describe_replay(self._replay) | {
            "settings": pictures.settings_of(self._display),
            "menu": pictures.menu(leave=[self._exit]),
        }


async def replay_in_browser(replay: Replay, display: Display, site: OwnSite) -> None:
    page = ReplayPage(replay, display, has_menu=site.has_menu)
    site.show(page, lambda: "The replay has ended.")
    await page.left.wait()


def obey_in_replay(page: Presenter, replay: Replay, message: messages.Message) -> Description:
    if not isinstance(message, messages.Typed | messages.Hints):
        return {}
    word, was_at = message.text if isinstance(message, messages.Typed) else "hint", replay.at
    if word == "rules":
        match = replay.frame.match
        text = match.game.rules_text(match.setup)
        return {"reading": {"title": match.game.title, "text": text}}
    refusal = replay.obey(word)
    if replay.at == was_at + 1:
        page.plays.extend(pictures.plays(describing.plays(replay.frame.entries)))
    page.changed()
    return {"refused": refusal} if refusal and refusal not in (WORDS, REVIEW_WORDS) else {}


def describe_replay(replay: Replay) -> Description:
    frame, game, review = replay.frame, replay.game, replay.review
    match, scene = frame.match, replay.scene()
    replies = [
        (review and not replay.is_aside, "Next mistake", "mistake"),
        (replay.has_better and not replay.is_aside, "Better line", "better"),
        (replay.is_aside, "Back to the game", "game"),
        (not replay.no_branch, "Play on" if review else "Play on from here", "branch"),
        (replay.can_review, "Review", "review"),
        (game > 1, f"Game {game - 1}", "previous game"),
        (game < replay.games, f"Game {game + 1}", "next game"),
    ]
    mood = "told" if replay.comment else "over" if match.result else "wait"
    return {
        "title": match.game.title,
        "variant": match.setup.variant,
        "standing": scene.standing,
        "link": {"mood": "wait", "text": "review" if review else "replay"},
        "status": {"mood": mood, "text": replay.comment or " ".join(frame.told)},
        "near": replay.viewer,
        "seats": pictures.seats(describing.seats(match)),
        "layout": pictures.layout(scene),
        "replay": {"at": replay.at + 1, "count": len(replay.frames)},
        "replies": [(label, line) for applies, label, line in replies if applies],
        "off": {"hint": replay.no_hint} if match.game.adviser else {},
        "hints": _hints(replay) if replay.shows_hints else None,
        "review": review and _review(replay, review),
    }


def _hints(replay: Replay) -> Description:
    excuse = replay.no_hint or "Thinking ..."
    return {"unfolds": False, "told": [], "excuse": excuse} | pictures.scores(replay.hint)


def _review(replay: Replay, review: Review) -> Description:
    game, subject, voice = replay.game - 1, replay.subject, replay.voice
    people = report.accuracies(review, game, voice)
    return {
        "people": [(words, seat + 1, seat == subject) for seat, words in people.items()],
        "progress": report.progress(review),
        "switch": bool(review.left)
        and (("Stop", "stop") if review.is_busy else ("Carry on", "review")),
        "graph": None if subject is None else report.graph(review, game, subject)._asdict(),
        "mistakes": [
            (choice.at + 1, report.heading(review, choice, voice), review.marks[choice.at].verdict)
            for choice in replay.mistakes
        ],
    }
