"""A room's password, which both ends have to prove, and which members do not need."""

from types import SimpleNamespace

import pytest

from protocol.limits import GUESS_RATE, ROOM_GUESS_RATE, AddressLimit
from protocol.node import messages
from protocol.node.effects import Knocked, Knocking, TurnedAway
from protocol.node.password import PasswordCheck
from protocol.room.line import Term
from tests.protocol.node.modified import EVE, Caller, FalseHost
from tests.simulator.world import World, secret_of
from tests.support.survival import take_over


@pytest.fixture
def world():
    return World(password="sesame", gate="ask")


def attempt(world, password, address=None):
    node = world.join("Eve", watch=True, password=password)
    node.address = address or node.address
    world.run(0.1)
    return [notice.why for notice in node.seen(TurnedAway)]


@pytest.mark.parametrize("address", [None, "127.0.0.1"])
@pytest.mark.parametrize(
    ("gate", "room", "guest", "why"),
    [
        ("ask", "sesame", "barley", "wrong password"),
        ("ask", "sesame", None, "needs password"),
        ("open", "sesame", None, "needs password"),
        ("open", None, "x", "has no password"),
    ],
)
def test_a_password_that_does_not_fit_is_named(address, gate, room, guest, why):
    world = World(password=room, gate=gate)
    assert attempt(world, guest, address) == [why]
    assert len(world.host.peer.room.people) == 1 and not world.host.seen(Knocked)


def test_a_password_is_the_same_in_any_unicode_form():
    world = World(password="caf\u00e9")
    world.join("Ben", password="cafe\u0301")
    world.settle()
    assert world.host.peer.log.match.started


_ANY_DIALLED_LINK = SimpleNamespace(place=("host", 1), channel=SimpleNamespace(transcript=b""))


def guess(caller):
    """Knock with a well-formed exchange for the wrong password."""
    check = PasswordCheck(b"barley", _ANY_DIALLED_LINK, caller.world.rng.randbytes)
    return caller.knock(pake=check.message)


MISDEEDS = {
    "a hello": lambda c: c.call().hello(),
    "a member's hello": lambda c: c.call(is_new=False).hello(),
    "a plain knock": Caller.knock,
    "no point": lambda c: c.knock(pake=b"A" + b"\xff" * 32),
    "the identity": lambda c: c.knock(pake=b"A\x01" + bytes(31)),
    "the wrong side": lambda c: c.knock(pake=b"B" + bytes(32)),
    "an early confirmation": lambda c: c.call().send(messages.Confirm(bytes(32))).hello(),
    "no confirmation": lambda c: guess(c).disclose().hello(),
    "the host's own confirmation": lambda c: guess(c).send(
        messages.Confirm(c.heard[-1].confirmation)
    ),
}


@pytest.mark.parametrize("address", [None, "127.0.0.1"])
@pytest.mark.parametrize("misdeed", MISDEEDS)
def test_a_caller_cannot_skip_the_password(world, misdeed, address):
    caller = Caller(world, address)
    MISDEEDS[misdeed](caller)
    assert not caller.is_open and not caller.seen(messages.Claim | messages.Challenge)
    assert attempt(world, "sesame") == []


@pytest.mark.parametrize("gate", ["member", "knock", "password"])
@pytest.mark.parametrize("then", ["claims", "challenges", "guesses"])
def test_nor_can_a_false_host(world, gate, then):
    room = world.host.peer.room
    room = room.passed_to((Term(EVE.key, bytes(16)),))
    bluffs = [messages.Challenge(bytes(16), "Ana")] * (then == "challenges")
    bluffs.append(messages.Claim(room, False, 0))

    def answer(link, message):
        if isinstance(message, messages.Call):
            return [false.reply(link, gate), *bluffs]
        if then == "guesses" and isinstance(message, messages.Knock):
            check = PasswordCheck(secret_of(world.room, "barley"), link, world.rng.randbytes)
            return [messages.Unlock(check.message, check.finish(message.pake)[0]), *bluffs]
        return bluffs

    false, ben = FalseHost(world, answer), world.join("Ben")
    ben.crash()
    ben.boot(false.computer)
    world.run(15)
    assert false.seen(messages.Call) and not ben.peer.room and not ben.seen(Knocking)
    assert not false.seen(messages.Confirm | messages.Disclose | messages.Hello)


def test_guesses_are_limited_and_right_passwords_are_not(world):
    assert [attempt(world, "sesame", "eve") for _ in range(8)] == [[]] * 8
    guesses = [attempt(world, "barley", "eve") for _ in range(GUESS_RATE.burst + 1)]
    assert guesses == [["wrong password"]] * GUESS_RATE.burst + [["guesses"]]
    assert attempt(world, "sesame", "eve") == ["guesses"]
    assert attempt(world, "sesame") == [], "another address is not held up"
    world.run(1 / GUESS_RATE.per_s)
    assert attempt(world, "sesame", "eve") == []


def test_guesses_from_many_addresses_are_limited_too():
    limit = AddressLimit(GUESS_RATE, ROOM_GUESS_RATE, 0)
    assert sum(limit.spend(f"address {n}", 0) for n in range(1000)) == ROOM_GUESS_RATE.burst


@pytest.mark.parametrize("typed", [None, "barley"])
def test_a_member_comes_back_by_key_and_still_asks_for_the_password_as_the_host(world, typed):
    ben = world.join("Ben")
    world.settle()
    ben.crash()
    ben.password = typed
    ben.boot(world.host)
    world.settle()
    world.host.die()
    take_over(world, ben)
    assert attempt(world, None) == ["needs password"] and attempt(world, "sesame") == []
