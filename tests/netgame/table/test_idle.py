"""A stand-in for someone who is connected, but whose turns keep running out."""

import pytest

from netgame.table import events
from protocol.actions import Overrule, Sit
from protocol.node.messages import Propose
from protocol.refusals import NotAllowed
from tests.simulator.world import World
from tests.support.screens import Screen
from tests.support.survival import ask_for, hand, match_of, seated_world


def move(world, idler=None):
    """The first legal move of whoever is due, which the clock makes for `idler`."""
    seat = min(match_of(world).to_move)
    [node] = [node for node in world.nodes if node.key == match_of(world).seats[seat].key]
    match, dealer = node.peer.log.match, node.peer.dealer
    first = match.state.legal(seat, dealer.known(match, seat))[0]
    node.propose(dealer.play(match, seat, first, by_clock=seat == idler))
    world.settle()


def doze(world, seat, turns=3):
    while match_of(world).timeouts.get(seat, 0) < turns:
        move(world, idler=seat)


def labels(screen):
    lines = (line for line in screen.replies if line.startswith(("sit", "standin")))
    return {screen.in_menu[line]: line for line in lines}


def mancala():
    return seated_world("mancala", "house", guests=1, rules={"beads": 12})


def test_three_turns_must_run_out_in_a_row():
    world = mancala()
    ana = Screen(world.host)
    doze(world, 1, turns=2)
    assert "Ben is not away" in ana.type("standin Ben") and not labels(ana)
    while match_of(world).timeouts[1]:
        move(world)
    doze(world, 1, turns=2)
    assert not match_of(world).idle
    doze(world, 1)
    assert match_of(world).idle == {1} and "Let a bot play for Ben" in labels(ana)


@pytest.mark.parametrize("seat", [0, 1], ids=["the host", "a guest"])
@pytest.mark.parametrize("way_back", ["sit", "3"])
def test_the_seat_comes_back_only_when_it_is_asked_for(seat, way_back):
    world = mancala()
    idler, other = Screen(world.nodes[seat]), Screen(world.nodes[1 - seat])
    doze(world, seat)
    assert "type leave" in idler.type(f"standin seat {seat + 1}") and not labels(idler)
    [line] = labels(other).values()
    assert not other.type(line)
    world.run(20)
    assert world.in_step() and match_of(world).stand_ins[seat].is_idle
    assert idler.seen(events.StoodIn) == [events.StoodIn(seat, "normal", is_idle=True)]
    assert "unmodified" not in idler.remarks and not idler.seen(events.LinkChanged), (
        "it did not object"
    )
    assert "Type sit to have it back" in idler.status
    assert labels(idler) == {"Take my seat back": "sit"}
    with pytest.raises(NotAllowed):
        world.nodes[1 - seat].propose(Sit(seat))
    moves = match_of(world).timeline.step.moves
    assert not idler.type(way_back)
    world.run(1)
    match = match_of(world)
    assert idler.table.people == (seat,) and match.timeline.step.moves == moves
    assert not (match.stand_ins or match.idle or match.left)


def test_one_seat_at_the_hosts_keyboard_goes_alone_and_is_asked_back_by_name():
    world = World(0, "mancala", ("human", "human"))
    screen = Screen(world.host)
    doze(world, 1)
    assert not screen.type("standin seat 2") and screen.table.people == (0,)
    world.run(5)
    [line] = labels(screen).values()
    assert match_of(world).stand_ins.keys() == {1} and line == f"sit {match_of(world).names[1]}"
    screen.type(line)
    world.run(1)
    assert screen.table.people == (0, 1)


@pytest.mark.parametrize("answer", ["a move", "no"])
def test_the_idle_persons_own_move_or_no_calls_the_request_off(toy_deck, answer):
    world = seated_world("crazy-eights", "classic")
    ana, ben, cleo = map(Screen, world.nodes)
    doze(world, 1)
    ana.type("standin Ben")
    world.settle()
    assert cleo.table.snapshot.is_asked and "Type no to keep your seat" in ben.status
    assert "unmodified" not in ben.remarks
    while 1 not in match_of(world).to_move:
        move(world)
    assert match_of(world).request, "it outlasts the moves of others"
    ben.type(ben.table.legal(1)[0] if answer == "a move" else answer)
    world.settle()
    assert not match_of(world).request and not match_of(world).stand_ins
    assert cleo.seen(events.Answered) == [events.Answered("standin", False, 1)]


def test_an_idle_guest_in_a_card_game_watches_and_is_back_for_the_rematch_that_they_ask(toy_deck):
    world = seated_world("crazy-eights", "classic")
    ana, ben, cleo = map(Screen, world.nodes)
    doze(world, 1)
    hands = [hand(world.nodes[seat]) for seat in (0, 2)]
    cleo.type("standin")
    world.settle()
    ana.type("yes")
    world.settle(10)
    assert [hand(world.nodes[seat]) for seat in (0, 2)] == hands and not ben.table.people
    for screen, lines in [(ana, "resign yes"), (ben, "again"), (ana, "yes"), (cleo, "yes")]:
        for line in lines.split():
            assert not screen.type(line)
        world.run(2)
    assert match_of(world).rematches == 1 and ben.table.people == (1,)
    assert all(hand(world.nodes[1]).values())


def test_a_request_that_arrives_after_the_person_has_moved_is_overruled(toy_deck):
    world = seated_world("crazy-eights", "classic")
    cleo = world.nodes[2]
    doze(world, 1)
    while 1 not in match_of(world).to_move:
        move(world)
    world.drop_if = lambda node, message: node is cleo and isinstance(message, Propose)
    ask_for(cleo, 1)
    ben = Screen(world.nodes[1])
    ben.type(ben.table.legal(1)[0])
    world.run(0.1)
    world.drop_if = None
    world.settle(3)
    assert Overrule() in [item.action for item in world.host.peer.log.since(0)]
    assert not match_of(world).request
