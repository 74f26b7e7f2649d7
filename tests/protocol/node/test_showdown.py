"""A showdown waits for whoever is away, and names only a peer that is there and withholds it."""

import pytest

from engines.cards import Showdown
from protocol.actions import Close, Resign, Reveal
from protocol.limits import SHOWDOWN_TIMEOUT_S
from protocol.node.effects import ShowdownWithheld
from protocol.node.joint_dealer import JointDealer
from protocol.node.messages import Entries
from protocol.refusals import NotAllowed
from tests.support.card_worlds import actions_in, agreed_result, card_world, legal, make, play_until
from tests.support.screens import Screen

LONG_S = 6 * SHOWDOWN_TIMEOUT_S


class Sulking(JointDealer):
    def owes(self, match):
        return super().owes(match) and match.deck_request != Showdown()


def reveals(message):
    return any(isinstance(action, Reveal) for action in actions_in(message))


def host_match(world):
    return world.host.peer.log.match


def at_the_last_card(**options):
    """Basra, with Ben to play its last card."""
    world = card_world("basra", "house", guests=1, **options)
    play_until(
        world,
        lambda match: (
            sum(map(len, match.state.position.hands)) == 1 and not match.state.position.stock
        ),
    )
    return world


@pytest.fixture(scope="module")
def played_out():
    world = at_the_last_card()
    make(world, 1, legal(world, 1)[0])
    return agreed_result(world)


def test_a_player_who_went_out_and_dropped_off_is_waited_for_and_keeps_the_win():
    world = card_world(seed=1)
    play_until(
        world, lambda match: not match.state.position.stock and not all(match.state.position.hands)
    )
    [out] = [seat for seat, hand in enumerate(host_match(world).state.position.hands) if not hand]
    assert out, "with this seed a guest goes out first"
    gone, screen = world.nodes[out], Screen(world.host)
    assert "cannot finish this deal without you" in Screen(world.nodes[3 - out]).farewell
    gone.crash()
    while host_match(world).to_move:
        seat = min(host_match(world).to_move)
        make(world, seat, legal(world, seat)[0])
        world.run(0.1)
    world.run(LONG_S)
    assert not host_match(world).result
    assert f"{gone.name} has been away" in screen.status and "result waits" in screen.status
    gone.boot()
    result = agreed_result(world)
    assert (result.reason, result.audited, result.blamed) == ("played", True, ())
    assert out in result.outcome.winners


@pytest.mark.parametrize("sleeper", [0, 1], ids=["host", "guest"])
def test_a_laptop_that_sleeps_at_the_last_card_changes_no_result(sleeper, played_out):
    world = at_the_last_card()
    world.drop_if = lambda node, message: reveals(message)
    make(world, 1, legal(world, 1)[0])
    world.run(1.5)
    node, peer = world.nodes[sleeper], world.nodes[sleeper].peer
    world.split(node)
    node.peer = None
    world.run(30)
    node.peer, world.drop_if = peer, None
    world.split()
    assert agreed_result(world) == played_out and played_out.reason == "played"
    assert not world.nodes[1].seen(ShowdownWithheld)


def test_the_clock_waits_for_a_guest_that_is_catching_up():
    world = card_world(guests=1)
    world.settle()
    world.drop_if = lambda node, message: isinstance(message, Entries)
    world.host.propose(Resign(0))
    world.run(LONG_S)
    assert not host_match(world).result
    world.drop_if = None
    assert agreed_result(world).audited


def test_one_who_withholds_does_not_get_an_absent_one_named():
    world = card_world(dealers={1: Sulking})
    world.settle()
    world.nodes[2].crash()
    world.host.propose(Resign(0))
    world.run(LONG_S)
    assert not host_match(world).result
    world.nodes[2].boot()
    world.run(SHOWDOWN_TIMEOUT_S + 3)
    assert agreed_result(world).blamed == (1,)


def test_a_close_while_a_guest_is_away_blames_nobody():
    world = at_the_last_card()
    ben, ana = world.nodes[1], Screen(world.host)
    world.drop_if = lambda node, message: node is ben and reveals(message)
    make(world, 1, legal(world, 1)[0])
    world.run(1)
    ben.crash()
    world.run(1)
    assert not ana.type("close") and not ana.type("yes")
    ben.boot()
    world.run(1)
    assert {node.peer.log.match.result.blamed for node in world.nodes} == {()}
    assert "not opened" not in ana.history and "hints" not in ana.history


def test_a_host_cannot_close_a_showdown_that_waits_only_for_itself_or_excuse_itself():
    world = at_the_last_card(dealers={0: Sulking})
    make(world, 1, legal(world, 1)[0])
    world.run(1)
    with pytest.raises(NotAllowed):
        world.host.propose(Close())
    log = world.host.peer.log
    log.append(log.sign(world.host.peer.identity, Close(excuses_guests=True)))
    assert log.match.result.blamed == (0,)


def test_a_guest_says_that_its_host_is_withholding_the_showdown():
    world = at_the_last_card(dealers={0: Sulking})
    ben = Screen(world.nodes[1])
    make(world, 1, legal(world, 1)[0])
    world.run(SHOWDOWN_TIMEOUT_S - 1)
    assert not ben.remarks
    world.run(LONG_S)
    assert ben.remarks.count("Ana, the host, is there but is withholding the showdown") == 1


def test_a_resignation_in_the_last_showdown_leaves_the_result_as_it_was_decided(played_out):
    world = at_the_last_card()
    [winner] = played_out.outcome.winners
    ana = Screen(world.host)
    world.drop_if = lambda node, message: reveals(message) and node is not world.host
    make(world, 1, legal(world, 1)[0])
    world.run(0.5)
    assert "has been played out" in ana.type("resign")
    log, node = world.host.peer.log, world.nodes[winner]
    log.append(log.sign(node.peer.identity, Resign(winner)))
    world.drop_if = None
    result = agreed_result(world)
    assert (result.reason, result.outcome) == ("played", played_out.outcome)
