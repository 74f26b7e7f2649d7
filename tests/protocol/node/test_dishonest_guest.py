"""Whatever a connection sends, it can cost only that connection."""

import pytest

from protocol.actions import Admit, Answer, Ask, Close, Play, Player
from protocol.keys import Identity
from protocol.limits import (
    ASK_RATE,
    CHAT_RATE,
    CLASH_RATE,
    FRAME_RATE,
    GUESS_RATE,
    MAX_HANDSHAKES,
    MAX_WATCHERS,
    TABLE_GUESS_RATE,
    TOLERATED_CHAT_RATE,
)
from protocol.node.effects import ChatHeard, HangUp, LinkLost, Send, TurnedAway, VersionClash
from protocol.node.messages import (
    Chat,
    Fetch,
    Hello,
    Knock,
    Propose,
    Sealed,
    Version,
    Welcome,
    decode,
    hello_text,
)
from protocol.node.password import GuessLimit, Seal
from protocol.refusals import NotAllowed
from protocol.wire import ProtocolError, frame, pack
from tests.simulator.world import Faults, World

EVE = Identity(bytes(32))


def seated(**options):
    world = World(**options)
    world.ben = world.join("Ben")
    world.settle()
    return world


class Caller:
    """A bare connection to the host."""

    def __init__(self, world, address="somewhere"):
        self.world, self.link, self.open, self.heard = world, next(world.numbers), True, []
        self.hung_up = []
        self._take(world.host.peer.connected(self.link, address, world.now))

    def send(self, *messages):
        data = b"".join(m if isinstance(m, bytes) else frame(pack(m)) for m in messages)
        self._take(self.world.host.peer.receive(self.link, data, self.world.now))
        return self

    def hello(self, identity=EVE, key=None, name="Eve"):
        signature = identity.sign(hello_text(self.heard[0], bytes(16)))
        return self.send(Hello(key or identity.key, name, True, bytes(16), signature))

    def propose(self, identity, action):
        proposal = self.world.host.peer.log.sign(identity, action)
        return self.send(Propose(proposal.body, proposal.signature))

    def _take(self, effects):
        self.hung_up += [effect.link for effect in effects if isinstance(effect, HangUp)]
        self.open = self.link not in self.hung_up
        self.heard += [
            decode(e.data[4:]) for e in effects if isinstance(e, Send) and e.link == self.link
        ]
        self.world.host.perform(effects)


def assert_plays_on(world):
    world.host.propose(Play(0, "1"))
    world.settle(within_s=0.1)
    assert world.ben.peer.log.head == 3 and not world.ben.seen(LinkLost)


MISDEEDS = {
    "junk": lambda c: c.send(b"GET / HTTP/1.1\r\n\r\n"),
    "junk in a frame": lambda c: c.hello().send(frame(b"\xc1")),
    "oversized": lambda c: c.hello().send(b"\0\1\0\1"),
    "fetch before hello": lambda c: c.send(Fetch(1)),
    "another's key": lambda c: c.hello(key=c.world.ben.key),
    "the host's key": lambda c: c.hello(c.world.host.peer.identity),
    "a hello from another link": lambda c: (
        c.heard.insert(0, Caller(c.world).heard[0]) or c.hello(c.world.ben.peer.identity)
    ),
    "a password where there is none": lambda c: c.send(Knock(bytes(33))),
    "unsigned": lambda c: c.hello().send(Propose(pack([2, Play(0, "1")]), bytes(64))),
    "from the future": lambda c: c.hello().send(Propose(pack([99, Play(0, "1")]), bytes(64))),
    "signed by another": lambda c: c.hello().propose(c.world.host.peer.identity, Play(0, "1")),
    "a watcher's move": lambda c: c.hello().propose(EVE, Play(0, "1")),
    "seating itself": lambda c: c.hello().propose(EVE, Admit(1, Player(EVE.key, "Eve"))),
    "closing the game": lambda c: c.hello().propose(EVE, Close()),
    "a host's message": lambda c: c.hello().send(Welcome(1, bytes(32), bytes(64))),
    "a flood": lambda c: c.hello().send(*[Fetch(99)] * FRAME_RATE.burst),
    "a flood of chat": lambda c: c.hello().send(
        *[Chat(n.to_bytes(16), "E", "hi") for n in range(600)]
    ),
}


@pytest.mark.parametrize("misdeed", MISDEEDS)
def test_misconduct_costs_only_that_connection(misdeed):
    world = seated()
    caller = Caller(world)
    MISDEEDS[misdeed](caller)
    assert caller.hung_up == [caller.link]
    assert_plays_on(world)


def test_an_honest_caller_is_not_hung_up_on():
    caller = Caller(seated()).hello().send(*[Fetch(1)] * 100)
    assert caller.open and len(caller.heard[-1].entries) == 2


def test_a_seated_guest_that_moves_out_of_turn_loses_its_link_but_not_its_seat():
    world = seated()
    identity = world.ben.peer.identity
    world.ben.crash()
    world.run(0.1)
    assert not Caller(world).hello(identity).propose(identity, Play(1, "1")).open
    assert world.host.seen(LinkLost)[-1].why == "misconduct"
    world.ben.boot()
    assert_plays_on(world)


def test_chat_cannot_borrow_a_name_or_drive_a_terminal():
    world = seated()
    Caller(world).hello(name="ben\x1b").send(Chat(bytes(16), "Ana", "\x1b[2J\u202ehi"))
    world.run(0.1)
    assert (
        world.ben.seen(ChatHeard) == world.host.seen(ChatHeard) == [ChatHeard("ben (2)", "[2Jhi")]
    )


def test_an_honest_peer_holds_back_its_own_chat_before_the_host_would():
    world = seated()
    for number in range(CHAT_RATE.burst):
        world.ben.perform(world.ben.peer.say(f"line {number}", world.now))
    with pytest.raises(NotAllowed, match="too fast"):
        world.ben.peer.say("one more", world.now)
    world.run(0.1)
    assert_plays_on(world)
    assert len(world.host.seen(ChatHeard)) == CHAT_RATE.burst


def test_watchers_share_one_chat_allowance_which_redialling_does_not_renew():
    world = seated()
    for visit in range(5):
        lines = [Chat(bytes([visit, n]) * 8, "Eve", "spam") for n in range(55)]
        Caller(world).hello().send(*lines)
    world.ben.perform(world.ben.peer.say("important", world.now))
    world.run(0.5)
    heard = [chat.text for chat in world.host.seen(ChatHeard)]
    assert heard == ["spam"] * TOLERATED_CHAT_RATE.burst + ["important"]


def test_a_guest_is_not_charged_for_confirming_chat_that_was_sent_again():
    world = seated()
    world.drop_if = lambda node, frame: b"heard" in frame
    Caller(world).hello().send(*[Chat(bytes([n]) * 16, "Eve", "hi") for n in range(60)])
    world.run(3)
    world.drop_if, world.faults = lambda node, frame: False, Faults(double=0.9)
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
    hung_up = [link for caller in crowd for link in caller.hung_up]
    assert hung_up == [caller.link for caller in crowd[: MAX_HANDSHAKES + 1]]
    assert any(isinstance(message, Welcome) for message in friend.hello().heard)


def test_a_handshake_that_never_ends_is_cut():
    world, hung_up = World(), []
    world.observer.performed = lambda _, effect: (
        isinstance(effect, HangUp) and hung_up.append(effect)
    )
    caller = Caller(world).send(b"\0\0\1\0")
    for _ in range(6):
        world.run(1)
        caller.send(b"x")
    assert hung_up == [HangUp(caller.link)]


def test_watchers_are_limited_but_cannot_keep_a_player_out():
    world = World()
    watchers = [Caller(world).hello(Identity(bytes([n]) * 32)) for n in range(MAX_WATCHERS + 1)]
    assert [watcher.open for watcher in watchers] == [True] * MAX_WATCHERS + [False]
    assert watchers[-1].heard[-1].reason == "crowded"
    world.ben = world.join("Ben")
    world.settle()
    assert_plays_on(world)


@pytest.mark.parametrize(
    ("table", "guest", "why"),
    [
        ("sesame", "barley", "wrong password"),
        ("sesame", None, "needs password"),
        (None, "x", "has no password"),
    ],
)
def test_a_password_that_does_not_fit_is_named(table, guest, why):
    world = World(password=table)
    ben = world.join("Ben", password=guest)
    world.run(10)
    assert ben.seen(TurnedAway) == [TurnedAway(why)] and world.host.peer.log.head == 1


def test_a_password_is_the_same_in_any_unicode_form():
    world = World(password="caf\u00e9")
    world.join("Ben", password="cafe\u0301")
    world.settle()
    assert world.host.peer.log.match.started


@pytest.mark.parametrize(
    "misdeed",
    [
        Caller.hello,
        lambda c: c.send(Knock(b"A" + b"\xff" * 32)),
        lambda c: c.send(Knock(b"A\x01" + bytes(31))),
        lambda c: c.send(Knock(b"B" + bytes(32))),
        lambda c: c.send(Sealed(1, b"")),
    ],
)
def test_the_password_cannot_be_skipped(misdeed):
    world = seated(password="sesame")
    assert not misdeed(Caller(world)).open
    assert_plays_on(world)


def test_guesses_are_limited_and_right_passwords_are_not():
    world = World(password="sesame")

    def attempt(password):
        node = world.join("Eve", watch=True, password=password)
        world.run(0.1)
        return [notice.why for notice in node.seen(TurnedAway)]

    assert [attempt("sesame") for _ in range(8)] == [[]] * 8
    assert [attempt("barley") for _ in range(6)] == [["wrong password"]] * 5 + [["guesses"]]
    assert attempt("sesame") == ["guesses"]
    world.join("Ben")
    world.run(1 / GUESS_RATE.per_s)
    assert attempt("sesame") == []
    assert world.host.peer.log.match.started, "another address was not held up"


def test_guesses_from_many_addresses_are_limited_too():
    limit = GuessLimit(0)
    assert sum(limit.spend(f"address {n}", 0) for n in range(1000)) == TABLE_GUESS_RATE.burst


def test_a_seal_takes_frames_in_any_order_but_only_once_and_only_one_way():
    host, guest = Seal(b"key", "host"), Seal(b"key", "guest")
    first, second = host.close(b"first"), host.close(b"second")
    assert [guest.open(s) for s in (second, first, second, first)] == [
        b"second",
        b"first",
        None,
        None,
    ]
    for forged in (first, Sealed(1, b""), Sealed(3, guest.close(b"x").box)):
        with pytest.raises(ProtocolError):
            host.open(forged)
