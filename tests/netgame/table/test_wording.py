"""Results and questions, as the players would say them."""

from functools import partial
from random import Random

import pytest

from engines.registry import GAMES
from engines.words import Voice
from netgame.table.events import Answered, Asked, LinkChanged, Moved, Settled
from protocol.node.effects import LinkRestored
from tests.simulator.world import World
from tests.support.card_worlds import card_world, play_until
from tests.support.games import NAMES, playout
from tests.support.screens import Screen
from tests.support.survival import seated_world, take_over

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
    assert told(0).startswith(f"You lost, with {len(state.position.hands[0])} card")


def test_eights_among_five_gives_no_string_of_numbers():
    state, told = ending("crazy-eights", "house", 5, lambda outcome: 0 in outcome.scores)
    assert told(state.outcome.winners[0]) == "You went out, and won."


def test_partners_have_one_score():
    state, told = ending("basra", "egyptian", 4, lambda outcome: outcome.winners == (0, 2))
    assert told(2) == "You and Ana won {}-{}.".format(*state.position.totals)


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
    assert "Ben asks to undo 2 moves. The first is move 1: You sowed" in ana.status
    assert ana.seen(Asked)[0].detail.startswith(
        "Ben asks to undo 2 moves. The first is move 1: Ana sowed"
    )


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


def test_congratulations_go_to_the_winner_by_name_and_never_to_the_fool():
    world = card_world(guests=1)
    screens = [Screen(node) for node in world.nodes]
    play_until(world, lambda match: match.result)
    [loser] = world.host.peer.log.match.result.outcome.losers
    fool, winner = screens[loser], screens[1 - loser]
    assert f"is the fool. Congratulations, {NAMES.names[1 - loser]}!" in winner.status
    assert "You are the fool" in fool.status and "Congratulations" not in fool.status


def test_a_new_host_is_called_that_once_by_guests_and_by_the_host_that_gave_way():
    world = seated_world()
    ana, ben, cleo = world.nodes
    screens = Screen(ana), Screen(cleo)
    world.split(ben, cleo)
    take_over(world, ben, [cleo])
    world.split()
    assert world.run(20, until=world.agrees)
    if not ana.seen(LinkRestored):  # It comes only if the first call to the new host fails.
        screens[0].table.take(LinkRestored(ben.key))
    world.split(cleo)
    world.run(8)
    world.split()
    assert world.run(20, until=world.agrees)
    told = [[e.detail for e in s.seen(LinkChanged) if e.status == "restored"] for s in screens]
    new = "Connected to Ben, the new host."
    assert told == [[new], [new, "Ben is back."]]


def test_a_move_that_cancels_a_request_is_told_before_the_answer():
    world = World()
    ana, ben = Screen(world.host), Screen(world.join("Ben"))
    for screen, line in ((ana, "1"), (ana, "undo"), (ben, "2")):
        world.settle()
        assert not screen.type(line)
    world.settle()
    told = [type(event) for event in ana.seen(Moved | Answered | Settled)]
    assert told[-3:] == [Moved, Answered, Settled]
