"""Who comes in with no question, who has to knock, and how often anyone can."""

import pytest
from msgspec.structs import replace

from protocol.actions import Remove, Resign
from protocol.limits import KNOCK_RATE, KNOCK_TIMEOUT_S, MAX_KNOCKS, ROOM_KNOCK_RATE
from protocol.node import messages
from protocol.node.effects import Knocked, KnockEnded, Knocking, TurnedAway
from protocol.node.messages import Bye, Call, Challenge, Claim, Disclose, Knock
from protocol.refusals import NotAllowed
from protocol.room.line import Ticket
from tests.protocol.node.modified import EVE, Caller, FalseHost
from tests.simulator.world import World
from tests.support.survival import take_over

pytestmark = pytest.mark.usefixtures("toy_deck")
LOOPBACK = "127.0.0.1"


def arrive(world, name, address=None, **options):
    node = world.join(name, **options)
    node.address = address or node.address
    world.run(0.1)
    return node


def let_in(world, name, **options):
    node = arrive(world, name, **options)
    for knock in world.hosts[0].peer.knocks:
        world.hosts[0].answer(knock)
    assert world.run(2, until=lambda: node.is_linked)
    world.run(0.1)
    return node


def refusals(node):
    return [notice.why for notice in node.seen(TurnedAway)]


@pytest.fixture
def world():
    return World(gate="ask")


@pytest.mark.parametrize("yes", [True, False])
def test_a_knocker_is_sent_nothing_of_the_room_its_chat_or_its_log_before_the_yes(world, yes):
    ben, caller = let_in(world, "Ben"), Caller(world).knock().disclose()
    ben.say("private")
    world.host.propose(Resign(0))
    world.settle()
    world.host.next("durak")
    world.run(3)
    assert set(map(type, caller.heard)) == {messages.Greeting, messages.Reply, Challenge}
    assert not world.host.peer.room.with_key(EVE.key)
    caller.heard.clear()
    world.host.answer(*world.host.peer.knocks, yes=yes)
    world.run(0.1)
    if yes:
        assert caller.seen(Claim) and caller.hello().seen(messages.Chat)[0].text == "private"
    else:
        assert caller.heard == [Bye("refused")] and not caller.is_open


@pytest.mark.parametrize("stage", ["called", "challenged", "waiting"])
@pytest.mark.parametrize("kind", ["hello", "fetch", "chat", "want", "claim"])
def test_a_knocker_cannot_go_on_as_if_it_had_been_let_in(world, stage, kind):
    caller = Caller(world).call() if stage == "called" else Caller(world).knock()
    if stage == "waiting":
        caller.disclose()
    room = world.host.peer.room
    term = replace(room.term, host=EVE.key, number=1)
    said = {
        "hello": messages.Hello((), "Eve", bytes(64)),
        "fetch": messages.Fetch(world.room, 1),
        "chat": messages.Chat(bytes(16), "Eve", "hi"),
        "want": messages.Want("sit"),
        "claim": Claim(replace(room, line=(*room.line, term)), False, 1),
    }
    caller.heard.clear()
    assert not caller.send(said[kind]).is_open and not caller.heard
    assert world.host.is_hosting and world.host.peer.room == room and not world.host.peer.chat
    assert not world.host.peer.knocks


@pytest.mark.parametrize(
    ("gate", "address", "password", "is_asked"),
    [
        ("ask", None, None, True),
        ("ask", LOOPBACK, None, False),
        ("ask", "::1", None, False),
        ("ask all", LOOPBACK, None, True),
        ("open", None, None, False),
        ("ask", None, "sesame", False),
        ("ask all", LOOPBACK, "sesame", False),
    ],
)
def test_who_has_to_knock(gate, address, password, is_asked):
    world = World(gate=gate, password=password)
    ben = arrive(world, "Ben", address)
    assert bool(world.host.peer.knocks) == bool(ben.seen(Knocking)) == is_asked
    assert ben.is_linked != is_asked


def test_one_yes_lasts_through_restarts_tables_and_hosts():
    world = World(0, "durak", ("human", "remote", "remote"), gate="ask")
    ana, ben, cleo = world.host, let_in(world, "Ben"), let_in(world, "Cleo")
    ana.propose(Resign(0))
    world.settle()
    ana.next("mancala")
    for node in world.nodes:
        node.crash()
        node.boot()
        world.settle(5)
    ana.crash()
    take_over(world, ben, [cleo])
    ana.boot()
    world.settle(10)
    assert [len(node.seen(Knocked)) for node in world.nodes] == [2, 0, 0]
    assert arrive(world, "Dev").seen(Knocking), "and the new host asks as the old one did"


def test_a_nonce_other_than_the_one_committed_to_never_reaches_the_screen(world):
    assert not Caller(world).knock().send(Disclose(b"chosen too late!")).is_open
    assert not world.host.seen(Knocked)


def test_a_knock_that_is_repeated_gets_the_same_nonce_and_asks_once(world):
    caller = Caller(world).knock().send(Knock("Ben", bytes(32)))
    world.run(2)
    caller.disclose().disclose()
    assert len(set(caller.seen(Challenge))) == 1 < len(caller.seen(Challenge))
    assert [knock.name for knock in world.host.seen(Knocked)] == ["Eve"]


def test_a_knockers_name_cannot_drive_a_terminal(world):
    Caller(world).knock("\x1b[2J\u202eEve").disclose()
    assert world.host.peer.knocks[0].name == "[2JEve"


def abandon(world, address):
    """Return whether the host sent a nonce."""
    caller = Caller(world, address).knock()
    if caller.is_open:
        caller.hang_up()
    assert caller.seen(Challenge) or caller.heard[-1] == Bye("knocks")
    return bool(caller.seen(Challenge))


def test_each_nonce_counts_against_its_address_even_if_it_is_abandoned(world):
    assert sum(abandon(world, "eve") for _ in range(10)) == KNOCK_RATE.burst
    assert not world.host.seen(Knocked)
    assert let_in(world, "Ben").is_linked, "another address is not held up"
    world.run(1 / KNOCK_RATE.per_s)
    assert [abandon(world, "eve") for _ in range(2)] == [True, False]


def test_many_addresses_share_one_allowance_which_members_do_not_need(world):
    ben = let_in(world, "Ben")
    assert sum(abandon(world, f"address {n}") for n in range(20)) == ROOM_KNOCK_RATE.burst
    assert refusals(arrive(world, "Cleo")) == ["knocks"]
    ben.crash()
    ben.boot()
    assert world.run(1, until=lambda: ben.is_linked)
    assert arrive(world, "Dev", LOOPBACK).is_linked


def test_a_no_counts_against_an_address_and_a_yes_does_not(world):
    for number in range(2 * KNOCK_RATE.burst):
        let_in(world, f"Friend {number}", address="one router")
    for _ in range(KNOCK_RATE.burst):
        arrive(world, "Eve", "one router")
        world.host.answer(*world.host.peer.knocks, yes=False)
    assert refusals(arrive(world, "Eve", "one router")) == ["knocks"]


def test_only_so_many_wait_at_once(world):
    nodes = [arrive(world, f"Eve {number}") for number in range(MAX_KNOCKS + 1)]
    assert [refusals(node) for node in nodes] == [[]] * MAX_KNOCKS + [["knocks"]]
    assert len(world.host.peer.knocks) == MAX_KNOCKS
    world.host.answer(world.host.peer.knocks[0], yes=False)
    assert arrive(world, "Ben").seen(Knocking)


def test_a_question_closes_when_its_caller_goes(world):
    ben = arrive(world, "Ben")
    [knock] = world.host.peer.knocks
    ben.crash()
    world.run(0.1)
    assert world.host.seen(KnockEnded) == [KnockEnded(knock, accepted=False)]
    with pytest.raises(NotAllowed, match="closed"):
        world.host.answer(knock)


def test_the_host_can_take_its_time(world):
    ben = arrive(world, "Ben")
    world.run(KNOCK_TIMEOUT_S - 2)
    world.host.answer(*world.host.peer.knocks)
    world.settle()
    assert len(ben.seen(Knocking)) == 1


def restart_host(world, ben):
    world.host.crash()
    world.host.boot()


ENDINGS = {
    "a no": (lambda world, ben: world.host.answer(*world.host.peer.knocks, yes=False), "refused"),
    "no answer": (lambda world, ben: None, "unanswered"),
    "a cut link": (lambda world, ben: next(iter(ben.ends.values())).cut(), "unanswered"),
    "a restart": (restart_host, "unanswered"),
}


@pytest.mark.parametrize(("end", "why"), ENDINGS.values(), ids=ENDINGS)
def test_a_guest_never_repeats_a_knock_by_itself(world, end, why):
    ben = arrive(world, "Ben")
    end(world, ben)
    world.run(2 * KNOCK_TIMEOUT_S)
    assert refusals(ben) == [why] and not world.host.peer.knocks
    assert len(world.host.seen(Knocked)) == len(ben.seen(Knocking)) == 1


@pytest.mark.parametrize("then", ["hangs up", "says that it is crowded", "challenges again"])
def test_a_false_host_gets_one_try_at_the_cards(world, then):
    def answer(link, message):
        if isinstance(message, Call):
            return [false.reply(link, "knock")]
        if isinstance(message, Disclose) and then == "hangs up":
            link.close()
            return []
        if isinstance(message, Disclose) and then == "says that it is crowded":
            return [Bye("crowded")]
        return [Challenge(world.rng.randbytes(16), "Ana")]

    false, ben = FalseHost(world, answer), world.join("Ben")
    ben.crash()
    ben.boot(false.computer)
    world.run(10)
    assert len(ben.seen(Knocking)) == len(set(false.seen(Knock))) == 1


@pytest.mark.parametrize("yes", [True, False])
@pytest.mark.parametrize("has_new_key", [False, True])
@pytest.mark.parametrize(
    ("gate", "address", "password"),
    [("ask", LOOPBACK, None), ("ask", None, "sesame"), ("open", None, None)],
)
def test_someone_who_was_removed_has_to_knock(gate, address, password, has_new_key, yes):
    world = World(0, "durak", ("human", "remote", "remote"), gate=gate, password=password)
    ana, ben = world.host, arrive(world, "Ben", address)
    ana.propose(Remove(1))
    world.run(10)
    assert refusals(ben) == ["removed"] and not ana.seen(Knocked)
    name, identity = ("ben", None) if has_new_key else ("Someone else", ben.identity)
    back = arrive(world, name, address, identity=identity)
    [knock] = ana.peer.knocks
    assert knock.what == "admit" and not back.peer.room
    ana.answer(knock, yes=yes)
    world.run(1)
    assert refusals(back) == ([] if yes else ["refused"])
    assert back.is_linked == (back.key in ana.peer.log.match.seat_keys) == yes


def test_only_a_ticket_from_one_of_the_rooms_hosts_for_this_key_and_room_stands_for_a_yes(world):
    ana, ben = world.host.identity, let_in(world, "Ben").identity

    def is_let_in(ticket):
        return bool(Caller(world).call(is_new=False, ticket=ticket).seen(Claim))

    assert is_let_in(Ticket.given(ana, world.room, EVE.key))
    for ticket in (
        None,
        Ticket.given(ben, world.room, EVE.key),
        Ticket.given(EVE, world.room, EVE.key),
        Ticket.given(ana, world.room, ben.key),
        Ticket.given(ana, bytes(32), EVE.key),
        replace(Ticket.given(EVE, world.room, EVE.key), host=ana.key),
    ):
        assert not is_let_in(ticket)


def test_a_ticket_does_not_undo_a_removal():
    world = World(0, "durak", ("human", "remote", "remote"), gate="ask")
    ben = let_in(world, "Ben")
    ticket = ben.peer.stay.membership.ticket
    world.host.propose(Remove(1))
    caller = Caller(world, identity=ben.identity).call(is_new=False, ticket=ticket)
    assert ticket and caller.heard[-1].is_removed and not caller.seen(Claim)


def test_a_ticket_lets_a_member_in_to_an_heir_who_never_heard_of_them(world):
    ana, ben = world.host, let_in(world, "Ben")
    world.split(ben)
    cleo = let_in(world, "Cleo")
    ana.die()
    take_over(world, ben)
    assert not ben.peer.room.with_key(cleo.key)
    world.split()
    world.settle(10)
    assert ben.peer.room.with_key(cleo.key).name == "Cleo" and not ben.seen(Knocked)


def between_games(**options):
    """Ben has won a game, and then his link has dropped."""
    world = World(gate="ask", **options)
    ben = let_in(world, "Ben")
    world.host.propose(Resign(0))
    world.settle()
    ben.crash()
    world.run(0.1)
    return world, ben


NEW_BENS = pytest.mark.parametrize(
    ("address", "password"), [(None, None), (LOOPBACK, None), (None, "sesame")]
)


@NEW_BENS
def test_a_yes_gives_a_new_key_an_absent_persons_name_score_and_seat(address, password):
    world, old = between_games(password=password)
    ana, new = world.host, arrive(world, "BEN", address)
    [knock] = ana.peer.knocks
    assert (knock.what, knock.name, knock.code) == ("reclaim", "Ben", new.seen(Knocking)[0].code)
    ana.answer(knock)
    world.run(1)
    assert ana.peer.room.called("Ben").key == new.key and ana.peer.room.score.of("Ben").wins == 1
    ana.next("mancala")
    world.run(1)
    assert new.key in new.peer.log.match.seat_keys and new.peer.log.match.names == ["Ana", "Ben"]
    old.boot()
    world.run(1)
    assert not old.is_linked and [knock.what for knock in ana.peer.knocks] == ["admit"]


@NEW_BENS
def test_a_no_keeps_the_place_and_lets_in_only_someone_who_needed_no_yes(address, password):
    world, old = between_games(password=password)
    ana, new = world.host, arrive(world, "Ben", address)
    ana.answer(*ana.peer.knocks, yes=False)
    world.run(1)
    assert ana.peer.room.called("Ben").key == old.key
    if address or password:
        assert new.is_linked and ana.peer.room.with_key(new.key).name == "Ben (2)"
    else:
        assert refusals(new) == ["refused"] and not ana.peer.room.with_key(new.key)
    old.boot()
    assert world.run(1, until=lambda: old.is_linked)


def test_a_yes_takes_nothing_from_someone_who_has_come_back_meanwhile():
    world, old = between_games()
    new = arrive(world, "Ben")
    old.boot()
    world.run(1)
    world.host.answer(*world.host.peer.knocks)
    world.settle()
    assert [world.host.peer.room.with_key(n.key).name for n in (old, new)] == ["Ben", "Ben (2)"]


def test_a_seat_in_a_running_game_cannot_be_reclaimed(world):
    old = let_in(world, "Ben")
    old.crash()
    new = let_in(world, "Ben")
    assert [knock.what for knock in world.host.seen(Knocked)] == ["admit", "admit"]
    assert world.host.peer.log.match.seat_keys[1] == old.key
    assert new.peer.room.with_key(new.key).name == "Ben (2)"
