"""What someone who reads a room's links, or sits in the middle of one, can learn and do."""

import pytest

from protocol.actions import Handover, Play, Resign
from protocol.node import messages
from protocol.node.channel import Channel, ephemeral_keys
from protocol.node.effects import Knocked, Knocking, LinkRestored, TurnedAway
from protocol.version import PROTOCOL, RELEASE
from protocol.wire import ProtocolError, unpack
from tests.protocol.node.modified import Relay
from tests.simulator.world import World
from tests.support.survival import move, take_over


def let_in(world, name):
    node = world.join(name)
    world.run(0.1)
    for knock in world.hosts[0].peer.knocks:
        world.hosts[0].answer(knock)
    world.settle()
    return node


@pytest.mark.parametrize("password", [None, "open sesame"])
def test_a_capture_of_a_whole_evening_holds_no_name_chat_move_or_game(password, toy_deck):
    world, kinds = World(gate="ask", password=password), set()
    world.capture, world.drop_if = [], lambda node, message: kinds.add(type(message))
    ana, ben, cleo = world.host, let_in(world, "Benedict"), let_in(world, "Cleopatra")
    for node in world.nodes:
        node.say(f"good evening from {node.name}")
        move(world)
    ben.propose(Resign(1))
    world.settle()
    bodies = [entry.body for entry in ana.peer.log.entries]
    ana.next("durak")
    assert world.run(5, until=lambda: world.agrees() and ana.peer.log.match.to_move)
    assert move(world)
    ana.propose(Handover(ben.key))
    assert world.run(10, until=lambda: ben.is_hosting and world.agrees())
    ben.crash()
    take_over(world, cleo, [ana])
    ben.boot()
    world.settle(10)
    assert move(world)

    assert {messages.Knock, messages.Claim, messages.Chat, messages.Propose} <= kinds
    tags = {unpack(frame[4:])[0] for frame in world.capture}
    assert tags == {"netgame", "exchange", "sealed"}
    words = ["Benedict", "Cleopatra", "good evening", "mancala", "durak", "attack", "sesame"]
    secrets = [*map(str.encode, words), *bodies, *(node.key for node in world.nodes)]
    secrets += [entry.body for entry in cleo.peer.log.entries]
    everything = b"".join(world.capture)
    assert [secret for secret in secrets if secret in everything] == []


def test_a_greeting_gives_only_the_versions_the_room_and_a_key_for_that_link():
    world = World()
    world.capture = []
    let_in(world, "Ben")
    let_in(world, "Cleo")
    first, second = (m for frame in world.capture if (m := unpack(frame[4:]))[0] == "netgame")
    assert first[:-1] == second[:-1] == ["netgame", PROTOCOL, RELEASE, world.room]
    assert first[-1] != second[-1]


def knock_through(world, relay):
    ben = world.join("Ben")
    ben.crash()
    ben.boot(relay.computer)
    world.run(1)
    return ben


@pytest.mark.parametrize("seed", range(5))
def test_both_screens_show_the_same_three_cards_unless_a_relay_swaps_keys(seed):
    world = World(seed, gate="ask")
    cleo = world.join("Cleo")
    world.run(0.1)
    ben = knock_through(world, Relay(world, signs=True))
    direct, relayed = world.host.seen(Knocked)
    assert cleo.seen(Knocking) == [Knocking("Ana", direct.code)] and len(set(direct.code)) == 3
    [shown] = ben.seen(Knocking)
    assert (relayed.name, shown.host_name) == ("Ben", "Ana") and shown.code != relayed.code


def test_a_relay_that_passes_on_a_newcomers_own_proof_is_hung_up_on():
    world = World(gate="ask")
    relay = Relay(world, signs=False)
    ben = knock_through(world, relay)
    assert relay.seen(messages.Call) and not relay.seen(messages.Reply)
    assert not world.host.seen(Knocked) and not ben.seen(Knocking)


def test_a_relay_cannot_have_both_sides_draw_from_the_same_nonces():
    world = World(gate="ask")
    relay = Relay(world, signs=True, commits=False)
    knock_through(world, relay)
    assert relay.seen(messages.Disclose) and not world.host.seen(Knocked)


def test_a_relay_cannot_pass_on_the_password():
    world = World(password="sesame")
    relay = Relay(world, signs=True)
    ben = knock_through(world, relay)
    assert ben.seen(TurnedAway) == [TurnedAway("wrong password")]
    assert not relay.seen(messages.Confirm | messages.Claim)


@pytest.mark.parametrize("signs", [False, True])
@pytest.mark.parametrize("gate", ["ask", "open"])
@pytest.mark.parametrize("has_restarted", [False, True])
def test_a_relay_cannot_get_between_a_member_and_the_host(signs, gate, has_restarted):
    world = World(seats=("remote", "human"), gate=gate)
    ben = let_in(world, "Ben")
    relay = Relay(world, signs=signs)
    if has_restarted:
        ben.crash()
        ben.boot()
    else:
        next(iter(ben.ends.values())).cut()
    world.run(1)
    ben.propose(Play(0, "1"))
    ben.say("a secret")
    world.run(20)
    assert relay.seen(messages.Call) and not ben.is_linked and world.host.peer.log.head == 2
    assert not relay.seen(messages.OfLogs | messages.Chat)
    assert not ben.seen(TurnedAway), "and it cannot send the member away"
    relay.change_places()
    assert world.run(15, until=lambda: ben.seen(LinkRestored) and world.host.peer.log.head == 3)


@pytest.fixture
def channels():
    rng = World().rng
    (called, hosts), (caller, guests) = (ephemeral_keys(rng.randbytes) for _ in range(2))
    said = messages.Greeting(PROTOCOL, RELEASE, bytes(32), called), messages.Exchange(caller)
    return Channel(*said, hosts, is_caller=False), Channel(*said, guests, is_caller=True)


def sealed(channel, payload):
    return unpack(channel.seal(payload))[1:]


def test_a_seal_takes_frames_in_any_order_but_only_once_and_only_one_way(channels):
    host, guest = channels
    first, second = sealed(host, b"first"), sealed(host, b"second")
    opened = [guest.open(*each) for each in (second, first, second, first)]
    assert opened == [b"second", b"first", None, None]
    box = sealed(guest, b"x")[1]
    for forged in (first, (1, b""), (3, box), (-1, box), (2**100, box)):
        with pytest.raises(ProtocolError):
            host.open(*forged)


def test_a_frame_that_is_far_behind_is_taken_for_a_repeat(channels):
    host, guest = channels
    too_old, oldest, *_, newest = (sealed(host, b"x") for _ in range(1025))
    assert [guest.open(*each) for each in (newest, oldest, too_old)] == [b"x", b"x", None]
