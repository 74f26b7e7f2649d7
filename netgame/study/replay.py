"""A saved game as a row of positions to step through."""

import re
from dataclasses import dataclass, replace
from typing import Any

from engines.cards import NOTHING, Card, Known, Slot
from engines.scene import CardTable, Scene
from engines.words import Voice, counted
from netgame.table import history
from netgame.table.notices import settles
from protocol.actions import Play
from protocol.deck.base import cards_of
from protocol.deck.fresh import FreshDeck
from protocol.log import Log, Logged
from protocol.match.match import Match, Party

WORDS = (
    "Press Enter for the next position, or type back, start, end, a number, game 2, branch or quit."
)
_NOBODY = Party(b"")


@dataclass(frozen=True, slots=True)
class Frame:
    """A position at which play came to rest."""

    entries: tuple[Logged, ...]
    """Those that led here from the frame before."""
    cards: Known
    """Every card of the game, if it is over; otherwise none."""

    @property
    def match(self) -> Match:
        return self.entries[-1].after

    @property
    def voice(self) -> Voice:
        return Voice(self.match.names)

    @property
    def told(self) -> list[str]:
        return [line for item in self.entries for line in history.recount(item, _NOBODY)]

    @property
    def can_branch(self) -> bool:
        return self.match.deck is None and self.match.playing

    def scene(self) -> Scene:
        state = self.match.state
        scene = state.scene(None, NOTHING, self.voice)
        if not isinstance(scene.layout, CardTable):
            return scene
        views = [state.scene(seat, self.cards, self.voice).layout for seat in self._seats]
        seats = tuple(v.seats[seat] for seat, v in enumerate(views) if isinstance(v, CardTable))
        return replace(scene, layout=replace(scene.layout, seats=seats))

    def view(self) -> dict[str, Any]:
        state = self.match.state
        view = state.view(None, NOTHING)
        if self.match.deck:
            view["hands"] = [state.view(seat, self.cards)["hands"][seat] for seat in self._seats]
        return view

    @property
    def _seats(self) -> range:
        return range(len(self.match.seats))


def frames_of(log: Log) -> list[Frame]:
    """Read backwards, so that each position knows the cards that came to light after it."""
    items = log.since(0)
    ends = [n for n, item in enumerate(items) if settles(item)] or [len(items) - 1]
    frames: list[Frame] = []
    cards: dict[Slot, Card] = {}
    game, is_over = -1, False
    for start, end in reversed(list(zip([-1, *ends], ends, strict=False))):
        entries = tuple(items[start + 1 : end + 1])
        match = entries[-1].after
        if match.rematches != game:
            cards, game, is_over = {}, match.rematches, bool(match.result)
        frames.append(Frame(entries, cards if is_over else NOTHING))
        for item in reversed(entries):
            # A closed game has no showdown, so only the cards that were played are ever known.
            played = cards_of(item.action.cards) if isinstance(item.action, Play) else NOTHING
            if opened := {**played, **(item.after.deck_answer or NOTHING)}:
                cards = cards | opened
            if isinstance(deck := item.after.deck, FreshDeck):  # What was there is lost for good.
                cards = {slot: card for slot, card in cards.items() if slot not in deck.redealt}
    return frames[::-1]


class Replay:
    """The position that a screen is at, and the words that move it."""

    def __init__(self, frames: list[Frame]) -> None:
        self.frames = frames
        self.at = 0
        self.has_ended = False
        self.branch: int | None = None
        """The frame to play on from."""

    @property
    def frame(self) -> Frame:
        return self.frames[self.at]

    @property
    def game(self) -> int:
        """Counted from 1, over a log's rematches."""
        return self.frame.match.rematches + 1

    @property
    def games(self) -> int:
        return self.frames[-1].match.rematches + 1

    def step(self, count: int) -> None:
        self.at = max(0, min(self.at + count, len(self.frames) - 1))

    def obey(self, word: str) -> str | None:
        """Returns the reason, if it is refused."""
        steps = dict.fromkeys(["", "n", "next", "redo"], 1) | dict.fromkeys(
            ["b", "back", "undo"], -1
        )
        steps |= {"start": -self.at, "end": len(self.frames)}
        if word.isdecimal() and len(word) < 9:
            steps[word] = int(word) - 1 - self.at
        asked = re.fullmatch(r"game ?(\d{1,9})", word)
        beside = {"next game": 1, "]": 1, "previous game": -1, "[": -1}
        if asked or word in beside:
            game = int(asked[1]) if asked else self.game + beside[word]
            if not 1 <= game <= self.games:
                return f"There is no game {game}. This log has {counted(self.games, 'game')}."
            self.at = next(n for n, f in enumerate(self.frames) if f.match.rematches == game - 1)
        elif word in steps:
            self.step(steps[word])
        elif word == "branch" and not self.frame.can_branch:
            return "Only a Mancala position with moves left can be played on from."
        elif word in ("branch", "q", "quit", "exit"):
            self.has_ended, self.branch = True, self.at if word == "branch" else None
        else:
            return WORDS
        return None


def line_to(frames: list[Frame], index: int) -> list[tuple[int, str]]:
    """The (seat, move) pairs that lead to a frame, with the game's first seat counted as 0."""
    match = frames[index].match
    made = {
        id(frame.match.timeline.step): item.action
        for frame in frames[: index + 1]
        for item in frame.entries
        if isinstance(item.action, Play)
    }
    plays = [made[id(step)] for step in match.timeline.step.back_to_start() if step.previous]
    return [((play.seat - match.rematches) % len(match.seats), play.move) for play in plays[::-1]]
