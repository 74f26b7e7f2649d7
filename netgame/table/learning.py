"""What a table knows of lessons. Commands note wishes here, and the session carries them out."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from engines.game import Game
from engines.scene import CardTable, Scene
from engines.words import Message, sentences
from netgame.store.progress import Progress

if TYPE_CHECKING:
    from engines.lessons import Lesson, Step

LEAVING = 0
"""This is wished for in place of a lesson's number."""
HOLD_S = 1.2
"""For this long after someone is called back, whatever they press was meant for the lesson."""

Sequel = Literal["an easy game", "their own game"]


class Studies(Struct):
    """One party's lessons, as its real tables see them."""

    progress: Progress
    offered: Game | None = None
    """It is new to them, and they have yet to make a move in it."""
    wanted: int | None = None
    """They have asked for this lesson."""


class Teaching(Struct):
    """How far the lesson at a private table has come."""

    game: Game
    number: int
    sequel: Sequel
    say: Callable[[str], object] | None = None
    """This chats in the room where the learner is waiting, if there is one."""
    at: int = 0
    is_replying: bool = True
    """The step has been answered or is yet to be shown, and the other seats may be moving."""
    hinted: str = ""
    wanted: int | None = None
    """The learner is going to this lesson, past the last, or is LEAVING."""

    @property
    def count(self) -> int:
        return len(self.game.lessons())

    @property
    def lesson(self) -> "Lesson":
        return self.game.lessons()[self.number - 1]

    @property
    def step(self) -> "Step":
        return self.lesson.steps[self.at]

    @property
    def is_last_step(self) -> bool:
        return self.at == len(self.lesson.steps) - 1

    @property
    def is_done(self) -> bool:
        """Whether this is the end of the last lesson."""
        return self.is_last_step and self.number == self.count

    @property
    def wants(self) -> Literal["move", "go"] | None:
        if self.is_replying or self.wanted is not None:
            return None
        return "move" if self.step.moves else "go"

    @property
    def heading(self) -> str:
        return Message(
            "{game} · lesson {number} of {count}: {title}",
            game=self.game.title,
            number=self.number,
            count=self.count,
            title=self.lesson.title,
        )

    @property
    def text(self) -> str:
        if self.is_done and self.sequel == "their own game":
            return Message("That is all that you need. Now go on to your game.")
        return self.step.text


def move_by_move(scene: Scene) -> Scene:
    """A lesson offers no `draw all`, since each draw may be a step of its own."""
    if not isinstance(cards := scene.layout, CardTable):
        return scene
    choices = tuple(replace(c, routine=None) if c.routine == "repeat" else c for c in cards.choices)
    return replace(scene, layout=replace(cards, choices=choices))


def require_lesson(game: Game, number: int | None) -> None:
    """Raise ValueError, with the reason, unless the game has that lesson, or with None any."""
    if not (count := len(game.lessons())):
        fact = Message("{game} has no lessons.", game=game.title)
        advice = Message("To read its rules, run: netgame rules {name}", name=game.name)
        raise ValueError(sentences(fact, advice))
    if number is not None and not 1 <= number <= count:
        raise ValueError(
            Message(
                "{game} has no lesson {number}. Give a number from 1 to {count}.",
                game=game.title,
                number=number,
                count=count,
            )
        )
