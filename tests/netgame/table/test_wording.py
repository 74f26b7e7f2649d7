"""Results and questions, as the players would say them."""

from functools import partial
from random import Random

import pytest

from engines.registry import GAMES
from engines.words import Voice
from netgame.table.events import Asked
from tests.simulator.world import World
from tests.support.games import NAMES, playout
from tests.support.screens import Screen

pytestmark = pytest.mark.usefixtures("toy_deck")


def said(game, state, you):
    return game.result_text(state, Voice(NAMES.names, you))


def ending(name, variant, players, wanted=lambda outcome: True):
    game = GAMES[name]
    for seed in range(200):
        *_, last = playout(game, game.setup(variant, players), Random(seed))
        if wanted(last.state.outcome):
            return last.state, partial(said, game, last.state)
    raise AssertionError("no game ended so")


def test_a_blocked_game_of_eights_alone_is_a_loss():
    state, told = ending("crazy-eights", "house", 1, lambda outcome: not outcome.winners)
    assert told(0).startswith(f"You lost, with {len(state.hands[0])} card")


def test_eights_among_five_gives_no_string_of_numbers():
    state, told = ending("crazy-eights", "house", 5, lambda outcome: 0 in outcome.scores)
    assert told(state.outcome.winners[0]) == "You went out, and won."


def test_partners_have_one_score():
    state, told = ending("basra", "egyptian", 4, lambda outcome: outcome.winners == (0, 2))
    assert told(2) == "You and Ana won {}-{}.".format(*state.totals)


def test_durak_leads_with_the_fool():
    _, told = ending("durak", "podkidnoy", 3, lambda outcome: outcome.losers == (1,))
    assert (told(1), told(0)) == ("You are the fool.", "Ben is the fool.")


def test_a_request_to_undo_says_whose_move_and_which():
    world = World()
    ana, ben = Screen(world.host), Screen(world.join("Ben"))
    world.settle()
    for screen, line in ((ana, "1"), (ben, "2"), (ben, "undo 2")):
        assert not screen.type(line)
        world.settle()
    assert "Ben asks to undo your move 1 (You sowed" in ana.status
    assert "the move after it" in ana.status
    assert ana.seen(Asked)[0].detail.startswith("Ben asks to undo Ana's move 1 (Ana sowed")


def test_at_a_shared_keyboard_nobody_is_offered_a_throw_in_that_they_cannot_make():
    world = World(0, "durak", ("human", "human", "human"), "podkidnoy")
    screen = Screen(world.host)
    world.settle()
    match = world.host.peer.log.match
    [seat] = match.to_move
    screen.controller.lift_curtain()
    assert not screen.type(screen.table.legal(seat)[0])
    assert "throw in" not in screen.status


@pytest.mark.parametrize("line", ["/undo", "/ undo", "／undo"])
def test_a_command_may_begin_with_a_slash(line):
    world = World(seats=("human", "human"))
    screen = Screen(world.host)
    screen.type("/1")
    assert not screen.type(line) and world.host.peer.log.match.timeline.step.moves == 0
