"""The console explains what the cursor is on, what is clicked, and all that is on the table."""

from functools import partial

import pytest

from netgame.ui.console.canvas import Canvas
from netgame.ui.console.keys import TableKeys
from netgame.ui.console.layout import Layout
from netgame.ui.console.window import Window
from netgame.view.controller import Controller
from netgame.view.display import Display
from tests.simulator.world import World
from tests.support.screens import Screen

pytestmark = pytest.mark.usefixtures("toy_deck")


class Console:
    def __init__(self, game, *seats):
        world = World(0, game, seats)
        opener = partial(Controller, Screen(world.host).table)
        self.window = Window(opener, Display(open_hands=True), lambda event: None)
        world.settle()

    def cells(self):
        Layout(self.window).draw(canvas := Canvas.blank(80, 24))
        return [cell for row in canvas.grid for cell in row]

    def press(self, *keys):
        for key in keys:
            TableKeys(self.window, lambda: None).press(key)
        return " ".join("".join(cell.text for cell in self.cells()).split())


@pytest.mark.parametrize("game", ["mancala", "basra", "durak", "bismarck", "hearts", "spades"])
async def test_what_is_drawn_can_be_asked_about_and_each_answer_fits_whole(game):
    console = Console(game, *["human"] * (4 if game in ("hearts", "spades") else 2))
    topics = {cell.topic for cell in console.cells()} - {""}
    listed = {topic.key for topic in console.window.controller.explainer.topics}
    assert len(topics & listed) > 6
    assert ("seat 2 store" if game == "mancala" else "seat 2") in topics
    for topic in topics & listed:
        console.window.explain(topic)
        assert f"? {console.window.explanation}" in console.press()


async def test_a_key_explains_the_cursor_and_then_reaches_the_piles():
    console = Console("durak", "human", "human")
    assert "Its move now: Attack with" in console.press("right", "c-x")
    assert "What is on the table" in console.press("c-x")
    assert "hands are refilled to six from the stock" in console.press(*["down"] * 6)
    assert "YOUR MOVE" in console.press("escape")
