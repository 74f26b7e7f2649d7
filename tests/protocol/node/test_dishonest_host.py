"""A host can order, delay or drop entries. Anything more, its guests catch."""

from contextlib import nullcontext

import pytest
from msgspec.structs import replace

from protocol.actions import AllowHints, Go, Play, Resign
from protocol.log import Log
from protocol.node.effects import Diverged, FoundRestored, LinkLost, LinkRestored, SetAside
from protocol.node.messages import Bring, Call, Claim, Entries, Hello, Landed, Propose
from protocol.room.line import Term
from protocol.wire import ProtocolError
from tests.protocol.node.modified import EVE, FalseHost, modify, number, rewind, tell
from tests.simulator.world import World


@pytest.fixture
def world():
    world = World()
    world.ben = world.join("Ben")
    world.settle()
    world.host.propose(Play(0, "3"))
    world.settle()
    return world


def copy_of(world, head):
    return Log(world.room, [item.entry for item in world.host.peer.log.since(0)[:head]])


def host_signs(world, log, action):
    return log.append(log.sign(world.host.peer.identity, action)).entry


def verdict(world, *entries):
    if entries:
        tell(world.host, Entries(world.room, entries))
    assert world.run(5, until=lambda: world.ben.seen(Diverged))
    world.run(10)
    [diverged] = world.ben.seen(Diverged)
    assert world.ben.saved.load()[1].head == 3, "the guest's own log is kept as it was"
    assert not world.ben.ends, "and it has stopped"
    return diverged.seq, diverged.problem


def restart_host_without_entry_3(world, *, grows):
    world.host.crash()
    world.host.disk.sql.execute("DELETE FROM entries WHERE seq = 3")
    world.split(world.ben)
    world.host.boot()
    assert world.run(2, until=lambda: world.host.is_hosting)
    if grows:
        world.host.propose(Play(0, "1"))
    world.split()
    world.run(10)


def test_an_altered_move(world):
    entry = host_signs(world, copy_of(world, 3), Play(0, "1"))
    seq, problem = verdict(world, replace(entry, body=entry.body.replace(b"1", b"2")))
    assert seq == 4 and "did not sign" in problem


def test_a_move_forged_in_the_guests_name(world):
    entry = host_signs(world, copy_of(world, 3), Play(0, "1"))
    assert verdict(world, replace(entry, author=world.ben.key))[0] == 4


def test_an_illegal_move_with_a_good_signature(world):
    log = copy_of(world, 3)
    cheat = log.sign(world.host.peer.identity, Play(0, "3"))
    entry = replace(
        host_signs(world, log, Play(0, "1")), body=cheat.body, signature=cheat.signature
    )
    assert verdict(world, entry) == (4, "Entry 4 breaks the rules.")


def test_a_wrong_digest_stops_the_guest_and_the_host_is_told(world):
    entry = host_signs(world, copy_of(world, 3), Play(0, "1"))
    assert "digest" in verdict(world, replace(entry, digest=bytes(32)))[1]
    assert world.host.seen(LinkLost) == [
        LinkLost(world.ben.key, "diverged", "The two copies differ at entry 4.")
    ]


@pytest.mark.parametrize("seq", [3, 4])
def test_a_proposal_said_to_have_landed_with_a_wrong_digest(world, seq):
    world.drop_if = lambda node, message: isinstance(message, Propose)
    world.ben.propose(Resign(1))
    tell(world.host, Landed(world.room, seq, bytes(32)))
    at, problem = verdict(world)
    assert at == seq and "digest" in problem


def test_a_second_version_of_an_entry(world):
    assert verdict(world, host_signs(world, copy_of(world, 2), Play(0, "1")))[0] == 3


def test_a_fork_that_shows_only_in_a_heartbeat(world):
    rewind(world.host, 2)
    number(world.host, Play(0, "1"))
    assert verdict(world) == (3, "Entry 3 has a different digest at the host.")


@pytest.mark.parametrize("grows", [False, True])
def test_a_rewound_log_is_not_followed_and_the_guest_can_go_on_with_its_own(
    world, grows, monkeypatch
):
    modify(monkeypatch, world.host, is_deaf_to=Bring)
    restart_host_without_entry_3(world, grows=grows)
    ben = world.ben
    assert world.host.is_hosting and ben.is_cut_off and ben.seen(LinkLost)[-1].why == "lacking"
    assert ben.saved.load()[1][3].action == Play(0, "3") and not ben.seen(SetAside)
    ben.take_over()
    assert world.run(15, until=lambda: ben.is_hosting) and ben.peer.log[3].action == Play(0, "3")


@pytest.mark.parametrize("grows", [False, True])
def test_an_honest_host_that_is_shown_its_own_lost_entry_stops_hosting(world, grows):
    restart_host_without_entry_3(world, grows=grows)
    assert world.host.seen(FoundRestored) and not world.hosts
    world.ben.take_over()
    world.settle(15)
    assert world.hosts == [world.ben] and world.host.peer.log[3].action == Play(0, "3")


@pytest.mark.parametrize("claims", ["the host's term", "a term of its own"])
def test_a_stranger_with_a_copy_of_the_room_is_not_taken_for_the_host(world, claims):
    room = world.host.peer.room
    if claims == "a term of its own":
        room = replace(room, line=(*room.line, Term(EVE.key, bytes(16), 1)))

    def answer(link, message):
        is_call = isinstance(message, Call)
        return [stranger.reply(link, "member"), Claim(room, False, 0)] if is_call else []

    world.host.crash()
    stranger = FalseHost(world, answer)
    world.run(20)
    assert stranger.seen(Call) and not stranger.seen(Hello)
    assert world.ben.seen(LinkLost) and not world.ben.seen(LinkRestored)


@pytest.mark.parametrize("signed", ["before", "after"])
def test_a_fork_between_two_guests_shows_only_in_an_entry_signed_after_it(signed):
    world = World(0, "durak", ("human", "remote", "remote", "remote"))
    ben, cleo = world.join("Ben"), world.join("Cleo")
    world.settle()
    bens, cleos = copy_of(world, 3), copy_of(world, 3)
    for log, level in ((bens, "easy"), (cleos, "hard")):
        host_signs(world, log, AllowHints(level == "easy"))
    seen = copy_of(world, 3) if signed == "before" else bens
    proposal = seen.sign(ben.peer.identity, Go())
    with nullcontext() if signed == "before" else pytest.raises(ProtocolError, match="not sign"):
        cleos.authenticate(proposal)
    assert cleo.peer.log.digest_at(3) == cleos.digest_at(3) != cleos.digest_at(4)
