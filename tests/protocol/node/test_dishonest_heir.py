"""Modified peers that try to use a change of host to rewind, to fork others, or to see cards."""

import pytest

from engines.cards import Show
from protocol.actions import (
    Ask,
    Handover,
    Hint,
    Leave,
    Mix,
    Play,
    Reshuffle,
    Resign,
    Shares,
    Takeover,
)
from protocol.match.stand_ins import bots_for
from protocol.node import effects, messages
from protocol.node.exposure import Exposure
from protocol.node.hosting import Hosting
from protocol.node.link import Phase
from protocol.node.role import ToHosting
from protocol.room.line import Term
from tests.protocol.node.modified import modify, number, rewind, tell
from tests.simulator.world import World
from tests.support.card_worlds import actions_in
from tests.support.survival import (
    ask_for,
    match_of,
    move,
    move_until,
    seated_world,
    stand_in,
    take_over,
)

pytestmark = pytest.mark.usefixtures("toy_deck")


def pose_as_host(node, line):
    """It goes straight to hosting, with no takeover."""
    node.peer.role.change = ToHosting(line)
    node.perform(node.peer.tick(node.world.now))


def cut_off(world, *nodes):
    world.split(*nodes)
    world.run(6)


@pytest.mark.parametrize("last_word", [Resign(1), Play(1, "1")])
def test_an_heir_cannot_leave_out_its_own_last_entry(last_word, monkeypatch):
    world = seated_world("mancala", "house", guests=1)
    ana, ben = world.nodes
    move(world)
    before = ben.peer.log.head
    ben.propose(last_word)
    world.settle()
    cut_off(world, ben)
    rewind(ben, before)
    take_over(world, ben)
    modify(monkeypatch, ben, is_deaf_to=messages.Claim)
    world.split()
    ana.notices.clear()
    world.run(40)
    assert ana.is_hosting and ana.peer.log[before + 1].action == last_word
    assert len(ana.seen(effects.RoleChanged)) == 2, "she gave way once, and came back for good"


def test_a_shuffle_that_is_taken_over_starts_again_with_new_keys():
    world = World(0, "durak", ("human", "remote"), "podkidnoy")
    ana, ben = world.host, world.join("Ben")
    world.drop_if = lambda node, message: node is ben and Shares in map(type, actions_in(message))
    assert world.run(5, until=lambda: ana.peer.log.match.deck.shares)
    mixes = [i for i in ana.peer.log.since(0) if isinstance(i.action, Mix)]
    cut_off(world, ben)
    rewind(ben, mixes[1].entry.seq - 1)
    take_over(world, ben)
    world.split()
    world.drop_if = None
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
    rewind(ana, ana.peer.log.head)
    planted = number(ana, Handover(ben.key)), number(ana, Takeover(bytes(16)))
    tell(ana, messages.Entries(world.room, planted))
    world.run(5)
    assert "a takeover, though it is the host" in cleo.seen(effects.LinkLost)[0].detail
    ana.propose(Resign(0))
    world.run(10)
    assert cleo.is_cut_off and not cleo.peer.log.match.takeovers
    rewind(ana, planted[0].seq)
    number(ana, Takeover(b"again".ljust(16)))
    world.run(20)
    assert not cleo.peer.log.match.takeovers and not cleo.seen(effects.SetAside)


def resigned_under_an_heir(loser):
    """Ben has taken over from Ana, and then one of the others has resigned."""
    world = seated_world(guests=3)
    ana, ben, cleo, dev = world.nodes
    before = ana.peer.log.head
    cut_off(world, ana)
    take_over(world, ben, [cleo, dev])
    world.split()
    assert world.run(10, until=world.agrees)
    world.nodes[loser].propose(Resign(loser))
    world.settle()
    return world, before


@pytest.mark.parametrize("term", ["her old one", "a new one"])
def test_a_former_host_cannot_go_back_to_before_a_takeover_that_it_played_under(term, monkeypatch):
    world, before = resigned_under_an_heir(0)
    ana, ben, cleo, dev = world.nodes
    dev.die()
    cut_off(world, cleo)
    line = ana.peer.room.line
    rewind(ana, before)
    modify(monkeypatch, ana, is_deaf_to=(messages.Claim, messages.Bring))
    pose_as_host(ana, line[:1] if term == "her old one" else (*line, Term(ana.key, bytes(16), 2)))
    for apart in ([cleo], [cleo, ana]):  # First she tries Ben, and then Cleo, who is cut off.
        world.split(*apart)
        world.run(15)
    assert ben.is_hosting and all(node.peer.log.match.result for node in (ben, cleo))


@pytest.mark.parametrize("goes_on", [False, True], ids=["at that table", "from the next"])
@pytest.mark.parametrize("victim", [1, 2], ids=["a lone host", "a guest that is cut off"])
def test_a_guest_cannot_take_over_from_before_a_takeover_that_it_played_under(
    victim, goes_on, monkeypatch
):
    world, before = resigned_under_an_heir(3)
    dev, victim = world.nodes[3], world.nodes[victim]
    cut_off(world, dev)
    table = dev.peer.log.table
    dev.peer.log.cut_back(before)
    dev.disk.sql.execute("DELETE FROM entries WHERE seq > ?", (before,))
    take_over(world, dev)
    if goes_on:
        bots = bots_for(dev.peer.log.match, [0, 1, 2], "random")
        dev.propose(Ask("standin", stand_ins=tuple(bots.items())))
        dev.propose(Resign(0))
        assert world.run(5, until=lambda: dev.peer.log.match.has_ending)
        dev.next("mancala")
    modify(monkeypatch, dev, is_deaf_to=(messages.Claim, messages.Bring))
    world.split(dev, victim)
    world.run(30)
    kept = victim.peer.log if victim.peer.log.table == table else victim.stay.load(table).log
    assert kept.match.result and not victim.seen(effects.SetAside)


@pytest.mark.parametrize("answers", [True, False])
def test_a_guest_that_poses_as_the_host_is_believed_in_nothing(answers, monkeypatch):
    world = seated_world()
    ana, ben, cleo = world.nodes
    world.split(ben, cleo)
    head, room, called = ben.peer.log.head, cleo.peer.room, []
    rewind(ben, head)
    number(ben, Reshuffle())
    monkeypatch.setattr(Hosting, "is_handing_over", False)
    monkeypatch.setattr(Hosting, "has_work", False)
    modify(monkeypatch, ben, is_deaf_to=(messages.Claim, *[messages.Fetch] * (not answers)))
    pose_as_host(ben, (*room.line, Term(ben.key, bytes(16), 1)))
    world.drop_if = lambda node, message: isinstance(message, messages.Hello) and called.append(1)
    world.run(12)
    for link in ben.peer.stay.links.values():
        if link.phase is Phase.LIVE:
            link.send(messages.Bye("removed"))
    world.run(1)
    assert cleo.is_cut_off and cleo.peer.log.head == head and cleo.peer.room == room
    assert called and not cleo.seen(effects.TurnedAway)
    world.split(ben)
    assert world.run(15, until=lambda: world.agrees([ana, cleo]))


@pytest.mark.parametrize("victim", [0, 1], ids=["a lone host", "a guest that is cut off"])
def test_nobody_follows_a_watcher_that_takes_over(victim, monkeypatch):
    world = seated_world("mancala", "house", guests=1)
    wen, victim = world.join("Wen", watch=True), world.nodes[victim]
    world.settle()
    cut_off(world, wen)
    wen.peer.objection_to_takeover = str
    take_over(world, wen)
    modify(monkeypatch, wen, is_deaf_to=messages.Claim)
    world.split(wen, victim)
    world.run(30)
    assert victim.peer.log.host == world.host.key


def test_an_entry_that_no_host_numbered_cannot_shut_out_a_guest_who_has_the_real_one():
    world = seated_world(guests=3)
    ana, ben, cleo, dev = world.nodes
    move_until(world, lambda match: match.to_move - {1})
    world.split(ben)
    before = ben.peer.log.head
    assert move(world, [ana, cleo, dev])
    world.run(6)
    ana.die(quietly=False)
    world.split(cleo)
    rewind(dev, before)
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
