"""Modified peers that try to use a change of host to rewind, to fork others, or to see cards."""

import pytest

from engines.cards import Show
from protocol.actions import Ask, Handover, Hint, Leave, Mix, Play, Reshuffle, Resign, Takeover
from protocol.node import effects, messages
from protocol.node.exposure import Exposure
from tests.simulator.world import World
from tests.support.survival import ask_for, match_of, move, seated_world, stand_in, take_over

pytestmark = pytest.mark.usefixtures("toy_deck")


def rewound(node, seq):
    """It forgets later entries, stops saving, and never gives way."""
    node.peer.log.cut_back(seq)
    node.peer.pending, node.saved.save = None, lambda items: None
    node._watch = lambda peer: None
    return node.peer


def number(node, action):
    log = node.peer.log
    return log.append_own(log.sign(node.peer.identity, action)).entry


def pose_as_host(node):
    world = node.world
    node._close_links()
    node.role = "host"
    node.peer = node.make_peer(node.peer.kept, None, world.rng.randbytes, world.now)
    node.peer._chore = lambda: None


def cut_off(world, *nodes):
    world.split(*nodes)
    world.run(6)


@pytest.mark.parametrize("last_word", [Resign(1), Play(1, "1")])
def test_an_heir_cannot_leave_out_its_own_last_entry(last_word):
    world = seated_world("mancala", "house", guests=1)
    ana, ben = world.nodes
    move(world)
    before = ben.peer.log.head
    ben.propose(last_word)
    world.settle()
    cut_off(world, ben)
    rewound(ben, before)
    take_over(world, ben)
    world.split()
    world.run(20)
    assert ana.is_hosting and ana.peer.log[before + 1].action == last_word
    assert len(ana.seen(effects.BecameGuest)) == 1


def test_a_shuffle_that_is_taken_over_starts_again_with_new_keys():
    world = World(0, "durak", ("human", "remote"), "podkidnoy")
    ana, ben = world.host, world.join("Ben")
    world.drop_if = lambda node, frame: node is ben and b"shares" in frame
    assert world.run(5, until=lambda: ana.peer.log.match.deck.shares)
    mixes = [i for i in ana.peer.log.since(0) if isinstance(i.action, Mix)]
    cut_off(world, ben)
    rewound(ben, mixes[1].entry.seq - 1)
    take_over(world, ben)
    world.split()
    world.drop_if = lambda node, frame: False
    assert world.run(20, until=lambda: world.agrees() and match_of(world).to_move)
    deck = match_of(world).deck
    assert deck.keys[ana.key] != mixes[0].after.deck.keys[ana.key] and not match_of(world).stand_ins


def test_a_pile_that_is_mixed_again_under_the_same_keys_gets_no_share():
    world = seated_world(guests=1)
    log = world.host.peer.log
    second = [i for i in log.since(0) if isinstance(i.action, Mix)][1].entry.seq
    exposure = Exposure().adding(log, log.since(second - 1), world.nodes[1].key)
    other = log.up_to(second - 1)
    ben = world.nodes[1].peer
    other.append_own(other.sign(ben.identity, ben.dealer.work(other.match)))
    assert (
        isinstance(other.match.deck_request, Show)
        and other.match.deck.slots != log.match.deck.slots
    )
    assert exposure.remedy(other, ben.identity.key) == Leave(1, "normal", True)


def test_a_host_cannot_plant_a_takeover_to_go_back_on_later():
    world = seated_world()
    ana, ben, cleo = world.nodes
    rewound(ana, ana.peer.log.head)
    planted = number(ana, Handover(ben.key)), number(ana, Takeover(bytes(16)))
    ana.perform([link.send(messages.Entries(planted)) for link in ana.peer._guests()])
    world.run(5)
    assert "a takeover, though it is the host" in cleo.seen(effects.LinkLost)[0].detail
    ana.propose(Resign(0))
    world.run(2)
    for link in ana.peer._guests():
        ana.peer._drop(link.number, "closed", world.now)
    rewound(ana, planted[0].seq)
    number(ana, Takeover(b"again".ljust(16)))
    world.run(20)
    assert cleo.peer.log.match.timeline.step.cut_short and not cleo.seen(effects.SetAside)


def test_a_former_host_cannot_go_back_to_before_a_takeover_that_it_played_under():
    world = seated_world()
    ana, ben, cleo = world.nodes
    before = ana.peer.log.head
    cut_off(world, ana)
    take_over(world, ben, [cleo])
    world.split()
    assert world.run(10, until=world.agrees)
    ana.propose(Resign(0))
    world.settle()
    cut_off(world, cleo)
    rewound(ana, before)
    pose_as_host(ana)
    for side in (0, 1):  # First it tries Ben, who is alone, and then Cleo, who is cut off.
        ana.side = side
        cleo.usual = "Ana"
        world.run(15)
    assert ben.is_hosting and all(node.peer.log.match.result for node in (ben, cleo))


@pytest.mark.parametrize("answers", [True, False])
def test_a_guest_that_poses_as_the_host_is_believed_in_nothing(answers):
    world = seated_world()
    ana, ben, cleo = world.nodes
    world.split(ben, cleo)
    head = rewound(ben, ben.peer.log.head).log.head
    pose_as_host(ben)
    number(ben, Reshuffle())
    real, listening = ben.peer._on_frame, cleo._listening_at
    cleo._listening_at = lambda address: (
        ben if address == "Ben" and cleo.side else listening(address)
    )
    if not answers:
        ben.peer._on_frame = lambda link, m, now: (
            isinstance(m, messages.Fetch) or real(link, m, now)
        )
    world.run(12)
    ben.perform([link.send(messages.Bye("removed")) for link in ben.peer._guests()])
    world.run(1)
    assert cleo.is_cut_off and cleo.peer.log.head == head and cleo.usual == "Ana"
    assert ben.seen(effects.LinkRestored), "she did call on him"
    world.split(ben)
    assert world.run(15, until=lambda: world.agrees([ana, cleo]))


def test_an_entry_that_no_host_numbered_cannot_shut_out_a_guest_who_has_the_real_one():
    world = seated_world(guests=3)
    ana, ben, cleo, dev = world.nodes
    world.split(ben)
    before = ben.peer.log.head
    assert move(world, [ana, cleo, dev])
    world.run(6)
    ana.die(quietly=False)
    world.split(cleo)
    rewound(dev, before)
    number(dev, Hint(3))
    ben.take_over()
    world.run(3)
    world.split()
    assert world.run(15, until=lambda: world.agrees([ben, cleo]))
    assert isinstance(cleo.seen(effects.SetAside)[0].lost[0].action, Play)


def test_people_who_play_on_at_a_hosts_keyboard_outnumber_one_guest():
    world = World(0, "durak", ("human", "remote", "human", "human"), "podkidnoy")
    ana, ben = world.host, world.join("Ben")
    world.settle()
    cut_off(world, ben)
    take_over(world, ben)
    ask_for(ana, 1)
    world.run(1)
    assert move(world, [ana])
    world.split()
    assert world.run(10, until=world.agrees) and world.hosts == [ana]


def test_coming_back_to_a_rematch_that_a_bot_has_begun_counts_for_nothing():
    world = seated_world("mancala", "house", guests=1)
    ana, ben = world.nodes
    ana.propose(Resign(0))
    stand_in(world, ben)
    ana.propose(Ask("again"))
    move(world)
    ben.is_dead = False
    ben.boot()
    world.settle()
    ana.propose(Resign(0))
    assert not match_of(world).stand_ins and match_of(world).uncounted == (1,)
