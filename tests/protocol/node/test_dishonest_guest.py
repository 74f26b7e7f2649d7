"""Whatever a connection sends, it can cost only that connection."""

import pytest
from msgspec.structs import replace

from protocol.actions import Admit, Answer, Ask, Close, Play, Player
from protocol.keys import Identity
from protocol.limits import (
    ASK_RATE,
    CHAT_RATE,
    CLASH_RATE,
    FRAME_RATE,
    HANDSHAKE_TIMEOUT_S,
    MAX_HANDSHAKES,
    MAX_WATCHERS,
    TOLERATED_CHAT_RATE,
)
from protocol.node.effects import ChatHeard, LinkLost, VersionClash
from protocol.node.messages import (
    Bye,
    Chat,
    Disclose,
    Entries,
    Exchange,
    Fetch,
    Head,
    Heard,
    Propose,
    Version,
    Welcome,
)
from protocol.refusals import NotAllowed
from protocol.wire import frame, pack
from tests.protocol.node.modified import EVE, Caller
from tests.simulator.world import Faults, World


def seated(**options):
    world = World(**options)
    world.ben = world.join("Ben")
    world.settle()
    return world


def assert_plays_on(world):
    world.host.propose(Play(0, "1"))
    world.settle(within_s=0.1)
    assert world.ben.peer.log.head == 3 and not world.ben.seen(LinkLost)


def unsigned(caller, seen):
    return caller.watch().send(Propose(caller.world.room, pack([seen, Play(0, "1")]), bytes(64)))


def in_bens_name(caller):
    call = caller.call_on(caller.seal().link, EVE, is_new=False)
    caller.send(replace(call, key=caller.world.ben.key))


def from_another_link(caller):
    other = Caller(caller.world).seal()
    caller.seal().send(other.call_on(other.link, caller.world.ben.identity, is_new=False))


def welcome(world):
    return Welcome(world.host.peer.room, (Head(world.room, 1, bytes(32)),))


MISDEEDS = {
    "junk": lambda c: c.send(b"GET / HTTP/1.1\r\n\r\n"),
    "junk in a frame": lambda c: c.watch().send(frame(b"\xc1")),
    "junk in a seal": lambda c: c.watch().send(frame(c.link.channel.seal(b"\xc1"))),
    "a broken seal": lambda c: c.watch().send_plain(["sealed", 99, bytes(40)]),
    "no seal": lambda c: c.watch().send_plain(Fetch(c.world.room, 1)),
    "a key that is none": lambda c: c.send(Exchange(bytes(32))),
    "oversized": lambda c: c.watch().send(b"\0\1\0\1"),
    "fetch before the exchange": lambda c: c.send_plain(Fetch(c.world.room, 1)),
    "fetch before the call": lambda c: c.seal().send(Fetch(c.world.room, 1)),
    "fetch before hello": lambda c: c.knock().send(Fetch(c.world.room, 1)),
    "hello before a knock": lambda c: c.call().hello(),
    "another's key": in_bens_name,
    "the host's key": lambda c: c.seal().send(c.call_on(c.link, c.world.host.identity)),
    "a call from another link": from_another_link,
    "unsigned": lambda c: unsigned(c, 2),
    "from the future": lambda c: unsigned(c, 99),
    "signed by another": lambda c: c.watch().propose(c.world.host.identity, Play(0, "1")),
    "a watcher's move": lambda c: c.watch().propose(EVE, Play(0, "1")),
    "seating itself": lambda c: c.watch().propose(EVE, Admit(1, Player(EVE.key, "Eve"))),
    "closing the game": lambda c: c.watch().propose(EVE, Close()),
    "a host's message": lambda c: c.watch().send(welcome(c.world)),
    "a flood": lambda c: c.watch().send(*[Fetch(c.world.room, 99)] * FRAME_RATE.burst),
    "a flood at the door": lambda c: c.call().send(*[Disclose(bytes(16))] * FRAME_RATE.burst),
    "a flood of chat": lambda c: c.watch().send(
        *[Chat(n.to_bytes(16), "E", "hi") for n in range(600)]
    ),
}


@pytest.mark.parametrize("misdeed", MISDEEDS)
def test_misconduct_costs_only_that_connection(misdeed):
    world = seated()
    caller = Caller(world)
    MISDEEDS[misdeed](caller)
    assert not caller.is_open
    assert_plays_on(world)


def test_an_honest_caller_is_not_hung_up_on():
    world = seated()
    caller = Caller(world).watch().send(*[Fetch(world.room, 1)] * 100)
    assert caller.is_open and [len(each.entries) for each in caller.seen(Entries)] == [2] * 100


def test_a_seated_guest_that_moves_out_of_turn_loses_its_link_but_not_its_seat():
    world = seated()
    identity = world.ben.identity
    world.ben.crash()
    world.run(0.1)
    caller = Caller(world, identity=identity).call(is_new=False).hello()
    assert not caller.propose(identity, Play(1, "1")).is_open
    assert world.host.seen(LinkLost)[-1].why == "misconduct"
    world.ben.boot()
    world.settle()
    assert_plays_on(world)


def test_chat_cannot_borrow_a_name_or_drive_a_terminal():
    world = seated()
    Caller(world).watch(name="ben\x1b").send(Chat(bytes(16), "Ana", "\x1b[2J\u202ehi"))
    world.run(0.1)
    assert (
        world.ben.seen(ChatHeard) == world.host.seen(ChatHeard) == [ChatHeard("ben (2)", "[2Jhi")]
    )


def test_an_honest_peer_holds_back_its_own_chat_before_the_host_would():
    world = seated()
    for number in range(CHAT_RATE.burst):
        world.ben.say(f"line {number}")
    with pytest.raises(NotAllowed, match="too fast"):
        world.ben.peer.say("one more", world.now)
    world.run(0.1)
    assert_plays_on(world)
    assert len(world.host.seen(ChatHeard)) == CHAT_RATE.burst


def test_watchers_share_one_chat_allowance_which_redialling_does_not_renew():
    world = seated()
    for visit in range(5):
        lines = [Chat(bytes([visit, n]) * 8, "Eve", "spam") for n in range(55)]
        Caller(world).watch().send(*lines)
    world.ben.say("important")
    world.run(0.5)
    heard = [chat.text for chat in world.host.seen(ChatHeard)]
    earned = heard.count("spam") - TOLERATED_CHAT_RATE.burst
    assert 0 <= earned <= world.now * TOLERATED_CHAT_RATE.per_s and heard[-1] == "important"


def test_a_guest_is_not_charged_for_confirming_chat_that_was_sent_again():
    world = seated()
    world.drop_if = lambda node, message: isinstance(message, Heard)
    Caller(world).watch().send(*[Chat(bytes([n]) * 16, "Eve", "hi") for n in range(60)])
    world.run(3)
    world.drop_if, world.faults = None, Faults(double=0.9)
    world.run(3)
    assert_plays_on(world)


def test_a_guest_that_pesters_the_table_with_requests_is_slowed():
    world = seated()
    world.host.propose(Play(0, "1"))
    while world.now < 5:
        world.settle()
        request = world.ben.peer.log.match.request
        world.ben.propose(Answer(request.seq, yes=False) if request else Ask("undo", 1))
    asks = sum(isinstance(item.action, Ask) for item in world.host.peer.log.since(0))
    assert ASK_RATE.burst < asks <= ASK_RATE.burst + 7


def test_callers_with_another_version_cannot_fill_the_hosts_screen():
    world = seated(password="sesame")
    for _ in range(100):
        Caller(world).send(Version(9, "9.9"))
    assert len(world.host.seen(VersionClash)) == CLASH_RATE.burst


def test_idle_connections_make_room_for_a_friend_at_their_own_cost():
    world = World()
    friend = Caller(world, "friend")
    crowd = [Caller(world, "crowd") for _ in range(2 * MAX_HANDSHAKES)]
    assert [caller for caller in crowd if not caller.is_open] == crowd[: MAX_HANDSHAKES + 1]
    assert friend.watch().seen(Welcome)


def test_a_handshake_that_never_ends_is_cut():
    world = World()
    caller = Caller(world).send(b"\0\0\1\0")
    for _ in range(4):
        world.run(1)
        caller.send(b"x")
    world.run(1)
    assert not caller.is_open


def test_so_is_one_that_goes_on_sending_whole_frames():
    world = World()
    caller = Caller(world).call()
    while caller.is_open and world.now < 60:
        caller.send(Disclose(bytes(16)))
        world.run(1)
    assert world.now == pytest.approx(HANDSHAKE_TIMEOUT_S, abs=1.1)


def test_watchers_are_limited_but_cannot_keep_a_player_out():
    world = World()
    # Reading every copy of so large a room would only make this slow.
    world.tamper = lambda node, due: [e for e in due if len(getattr(e, "payload", "")) < 1000]
    keys = [Identity(bytes([n]) * 32) for n in range(MAX_WATCHERS + 1)]
    watchers = [Caller(world, identity=key).watch(f"Eve {n}") for n, key in enumerate(keys)]
    assert [watcher.is_open for watcher in watchers] == [True] * MAX_WATCHERS + [False]
    assert watchers[-1].heard[-1] == Bye("crowded")
    world.tamper = lambda node, due: due
    world.ben = world.join("Ben")
    world.settle()
    assert_plays_on(world)
