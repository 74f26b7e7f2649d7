"""What the fold makes of the moves that the clock makes."""

import pytest
from msgspec.structs import replace

from protocol.actions import Leave, Play, Resign
from protocol.refusals import NotAllowed
from tests.support.survival import match_of, seated_world, stand_in


def legal(world, seat):
    peer = world.nodes[seat].peer
    return peer.log.match.state.legal(seat, peer.dealer.known(peer.log.match, seat))


def play_on(world, is_for_the_clock, until):
    """Make first legal moves, until the clock has made `until` of them. Returns their seats."""
    seats = []
    while len(seats) < until:
        seat = min(match_of(world).to_move)
        node, moves = world.nodes[seat], legal(world, seat)
        seats += [seat] * (by_clock := is_for_the_clock(moves))
        node.propose(node.peer.dealer.play(node.peer.log.match, seat, moves[0], by_clock=by_clock))
        world.settle()
    return seats


@pytest.mark.parametrize("had_a_choice", [False, True])
def test_in_mancala_a_choice_is_known_at_once(had_a_choice):
    world = seated_world("mancala", "house", guests=1, rules={"cups": 3, "beads": 2})
    [seat] = play_on(world, lambda moves: (len(moves) > 1) == had_a_choice, until=1)
    assert match_of(world).clock_chose == ({seat} if had_a_choice else set())


@pytest.mark.parametrize("had_a_choice", [False, True])
def test_with_cards_nobody_can_tell_a_choice_until_the_showdown(toy_deck, had_a_choice):
    world = seated_world("crazy-eights", "classic", guests=1)
    [seat] = play_on(world, lambda moves: (len(moves) > 1) == had_a_choice, until=1)
    assert {node.peer.log.match.clock_chose for node in world.nodes} == {frozenset([seat])}
    world.host.propose(Resign(0))
    world.settle()
    for node in world.nodes:
        assert node.peer.log.match.clock_chose == ({seat} if had_a_choice else set())


def test_a_move_from_a_hand_that_is_never_opened_is_taken_to_have_had_a_choice(toy_deck):
    world = seated_world("crazy-eights", "classic", guests=1)
    play_on(world, lambda moves: len(moves) == 1 and 1 in match_of(world).to_move, until=1)
    stand_in(world, world.nodes[1])
    world.host.propose(Resign(0))
    world.settle()
    assert match_of(world).result and match_of(world).clock_chose == {1}


def test_a_move_must_say_truly_whether_a_stand_in_made_it():
    world = seated_world("mancala", "house", guests=1)
    ana, ben = world.nodes
    with pytest.raises(NotAllowed, match="who made it"):
        ana.propose(Play(0, "1", by="standin"))
    ana.propose(Play(0, "1"))
    world.settle()
    ben.propose(Leave(1, "random"))
    world.settle()
    match = match_of(world)
    play = ana.peer.dealer.play(match, 1, match.state.legal(1, {})[0])
    for lie in (None, "clock"):
        with pytest.raises(NotAllowed, match="who made it"):
            ana.propose(replace(play, by=lie))
    ana.propose(play)
    assert ana.peer.log[ana.peer.log.head].action.by == "standin"
