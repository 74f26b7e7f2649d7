"""What a modified member cannot do to a room, and honest hosts that must still come together."""

import pytest
from msgspec.structs import replace

from protocol.actions import Ask, Close, Handover, Hint, Player, Remove, Resign, Takeover
from protocol.keys import Identity
from protocol.limits import MAX_COUNT
from protocol.node import effects, messages
from protocol.node.messages import Backer
from protocol.node.role import ToHosting
from protocol.node.succession import backing_text
from protocol.room import seating
from protocol.room.line import Term, Ticket
from protocol.room.room import Person
from tests.protocol.node.modified import modify, rewind
from tests.simulator.world import Computer, World
from tests.support.survival import move, move_until, seated_world, take_over

PUPPET = Identity(b"p" * 32)


def room_of(*names, watcher=None, **options):
    world = seated_world("mancala", None, guests=1, **options)
    for name in [*names, *filter(None, [watcher])]:
        world.join(name, watch=name == watcher)
        world.settle()
    return world, *world.nodes


def go_rogue(node, back_to=None):
    """It drops its links, saves nothing more, and may cut its log back."""
    node.stay.save = lambda effect: None
    for link in list(node.peer.stay.links.values()):
        node.peer.role.drop(link, "closed")
    if back_to:
        node.peer.log.cut_back(back_to)


def forge(node, action, identity=None):
    log = node.peer.log
    log.append_own(log.sign(identity or node.peer.stay.identity, action))


def pose_as_host(node, *terms):
    """It shows an empty roster and a crowd at its keyboard, and never gives way."""
    forge(node, Takeover(bytes(16), node.name))
    node.peer._become(ToHosting((*node.peer.room.line, *terms), frozenset()))
    role = node.peer.role
    honest = role._claim()
    lie = replace(honest, room=replace(honest.room, people=()), company=tuple("abcdefgh"))
    role._claim = role.admission._claim = lambda: lie
    role._on_rival = lambda link, message: link.send(lie)


def test_a_member_cannot_take_a_living_room_with_a_second_key_and_a_false_roster():
    world, ana, ben, *_ = room_of("Cleo", "Dev")
    start, ticket = ana.peer.log.head, Ticket.given(ben.identity, world.room, PUPPET.key)
    assert all(move(world) for _ in range(6))
    go_rogue(ben, start)
    ben.peer.stay.identity, ben.peer.stay.key = PUPPET, PUPPET.key
    pose_as_host(ben, Term(ben.key, b"1" * 16, 1), Term(PUPPET.key, b"2" * 16, 2, ticket))
    world.run(20)
    assert len(ana.seen(effects.RoleChanged)) == 1 and ana.is_hosting


def test_a_watcher_who_came_first_cannot_take_the_room_by_leaving_everyone_out():
    world = World()
    ana, zed = world.host, world.join("Zed", watch=True)
    world.settle()
    go_rogue(zed)
    pose_as_host(zed, Term(zed.key, b"1" * 16, 1))
    world.run(20)
    assert len(ana.seen(effects.RoleChanged)) == 1 and ana.is_hosting


def test_a_host_that_gives_way_and_is_turned_away_carries_on():
    world, ana, ben = room_of()
    world.split(ben)
    take_over(world, ben)
    ben.peer.role._on_hello = lambda link, hello: link.send(messages.Bye("removed"))
    world.split()
    world.run(30)
    assert ana.is_hosting and len(ana.seen(effects.RoleChanged)) == 3


@pytest.mark.parametrize("others", [(), ("Cleo",)])
def test_a_host_cannot_take_back_her_resignation_through_a_second_key(others):
    world, ana, ben, *_ = room_of(*others)
    ana.edit(people=(*ana.peer.room.people, Person("Mum", PUPPET.key)))
    start = ana.peer.log.head
    ana.propose(Resign(0))
    world.settle()
    room, role = ana.peer.room, ana.peer.role
    ticket = Ticket.given(ana.identity, room.id, PUPPET.key)
    backers = (*role._claim().backers, Backer(PUPPET.key, PUPPET.sign(backing_text(room)), ticket))
    role.admission._claim = lambda: replace(role._claim(), backers=backers)
    go_rogue(ana, start)
    forge(ana, Takeover(bytes(16), "Mum"), PUPPET)
    forge(ana, Handover(ana.key), PUPPET)
    world.run(10)
    assert ben.peer.log.match.result and not ben.is_linked


@pytest.mark.parametrize("was_there", [False, True])
def test_a_later_host_cannot_rewrite_a_finished_game(was_there):
    world, ana, ben, *_ = room_of(*["Dev"] * was_there)
    forged = ana.peer.log.up_to(ana.peer.log.head)
    ana.propose(Resign(0))
    world.settle()
    ana.next("mancala", [ana.peer.room.called("Ana"), ana.peer.room.called("Ben")])
    dev = world.nodes[2] if was_there else world.join("Dev")
    world.settle()
    ana.propose(Handover(dev.key, name="Dev"))
    assert world.run(10, until=lambda: dev.is_hosting and world.agrees())
    bots = tuple((seat, Player(dev.key, forged.match.names[seat], "easy")) for seat in (0, 1))
    for action in (Takeover(bytes(16), "Dev"), Ask("standin", stand_ins=bots), Resign(1)):
        forged.append_own(forged.sign(dev.identity, action))
    tables = dev.stay.tables()
    dev.stay.tables = lambda: {**tables, forged.table: forged.head}
    dev.stay.entries = lambda table, first, most: forged.entries[first - 1 :][:most]
    go_rogue(dev)
    world.run(10)
    assert ben.is_linked and ben.stay.load(forged.table).log.match.result.outcome.losers == (0,)


def test_a_rival_whose_log_is_refused_cannot_depose_the_host_through_an_earlier_table(monkeypatch):
    world, ana, ben = room_of()
    ana.propose(Resign(0))
    world.settle()
    ana.next("mancala")
    world.settle()
    present, start = ana.peer.log.table, ben.peer.log.head
    ben.propose(Resign(1))
    world.settle()
    world.split(ben)
    world.run(6)
    rewind(ben, start)
    take_over(world, ben)

    def with_false_digest(sent):
        if not isinstance(sent, messages.Welcome):
            return sent
        return replace(sent, heads=(replace(sent.heads[0], digest=bytes(32)), *sent.heads[1:]))

    modify(monkeypatch, ben, sent=with_false_digest, is_deaf_to=messages.Claim)
    world.split()
    world.run(40)
    assert ana.seen(effects.LinkLost) and ana.is_hosting and ana.peer.log.table == present


def test_a_guest_does_not_play_at_a_new_table_of_an_old_format(monkeypatch):
    world, ana, ben = room_of()
    first = ana.peer.log.table
    monkeypatch.setattr(seating, "LOG_FORMAT", 2)
    ana.next("mancala")
    world.run(5)
    assert ben.peer.log.table == first and "old format" in ben.seen(effects.LinkLost)[0].detail


def test_an_heir_does_not_gather_a_watchers_own_takeover():
    world, ana, ben, zed = room_of(watcher="Zed")
    ana.die(quietly=False)
    world.run(0.05)
    go_rogue(zed)
    forge(zed, Takeover(bytes(16), "Zed"))
    forge(zed, Close())
    take_over(world, ben)
    assert ben.peer.log.match.playing


@pytest.mark.parametrize("watcher", [None, "Zed"])
def test_a_caller_that_never_sends_its_log_does_not_keep_a_move_from_the_heir(watcher):
    world, ana, ben, cleo, zed = room_of("Cleo", *[] if watcher else ["Zed"], watcher=watcher)
    world.split(ben)
    assert move(world, [ana, cleo, zed])
    ana.die(quietly=False)
    world.run(6)
    world.split(cleo)
    room, table = zed.peer.room, zed.peer.log.table
    promise = messages.Welcome(room, (messages.Head(table, 999, table),))
    zed.peer.role._serve = lambda link, message: link.repeat(promise)
    ben.take_over()
    world.run(2)
    world.split()
    assert world.run(15, until=lambda: world.agrees([ben, cleo]))
    assert not cleo.seen(effects.SetAside)


def test_a_member_who_gathers_for_ever_does_not_keep_the_host_from_resuming():
    world, ana, ben, _ = room_of("Cleo")
    ana.crash()
    world.run(1)
    ben.take_over()
    ben.peer.role.wake_at = float("inf")
    ana.boot()
    assert world.run(20, until=lambda: ana.is_hosting)


def test_hosts_agree_who_has_won_after_one_has_given_a_place_to_a_new_key():
    world, ana, dev, ben = room_of("Cleo")
    ana.edit(gate="ask")
    ana.propose(Resign(0))
    dev.die(quietly=False)
    world.run(1)
    world.split(ben)
    take_over(world, ben)
    world.join(dev.name)
    assert world.run(1, until=lambda: ana.peer.knocks)
    ana.answer(ana.peer.knocks[0])
    world.run(1)
    world.split()
    world.settle(20)


def test_a_host_does_not_give_way_to_one_that_it_cannot_dial():
    world, ana, ben = room_of()
    world.split(ben)
    take_over(world, ben)
    ben.is_listening = False
    world.split()
    world.run(30)
    assert len(ana.seen(effects.RoleChanged)) == 1
    ben.is_listening = True
    world.settle(10)


def test_a_newcomer_goes_by_the_name_that_it_knocked_with():
    world, ana, ben = room_of(password="sesame")
    ana.perform(ana.peer.edit(ana.peer.room.removing(ana.peer.room.called("Ben")), world.now))
    ben.die()
    zed = world.join("Zed")
    honest = zed.peer.stay.hello
    zed.peer.stay.hello = lambda *args, **wishes: replace(honest(*args, **wishes), name="Ben")
    world.settle()
    assert ana.peer.room.with_key(zed.key).name == "Zed"


def test_a_guests_figures_for_the_turn_cannot_spoil_the_hosts_store():
    world, ana, ben, cleo = room_of("Cleo")
    ana.edit(clock_ms=30_000)
    move_until(world, lambda match: match.to_move == {1})
    ben.peer.timer.reading = lambda now: messages.Turn(MAX_COUNT, MAX_COUNT)
    world.run(10)
    assert not cleo.seen(effects.LinkLost)
    ana.crash()
    ana.boot()
    world.settle(10)


@pytest.mark.parametrize(
    "spoilt",
    [
        {"changes": MAX_COUNT},
        {"changes": 99, "last_link": MAX_COUNT},
        {"changes": 99, "people": (Person("Short", b"key"),)},
        {"changes": 99, "people": (Person("😀" * 24, address="😀" * 45),) * 180},
        {"changes": 99, "people": (Person("\U0001d160" * 8, bytes(32), address="😀" * 30),) * 200},
    ],
)
def test_a_guest_refuses_a_room_that_it_could_not_go_on_with_as_the_heir(spoilt):
    world, ana, ben, cleo = room_of("Cleo")
    for link in ana.peer.stay.links.values():
        link.send(messages.RoomNews(replace(ana.peer.room, **spoilt)))
    assert world.run(1, until=lambda: ben.seen(effects.LinkLost))
    ana.die(quietly=False)
    take_over(world, ben, [cleo])


def test_a_crash_cannot_undo_a_removal():
    world = World(0, "durak", ("human", "remote", "remote"))
    ana, ben = world.host, world.join("Ben")
    world.settle()
    world.crash_if = lambda node, effect: isinstance(effect, effects.Send)
    ana.propose(Remove(1))
    world.crash_if = lambda node, effect: False
    assert world.run(5, until=lambda: ana.is_hosting) and ana.peer.room.has_removed(ben.key)


def test_friends_who_come_through_one_tunnel_can_all_knock():
    world = World(gate="ask all")
    for number in range(6):
        friend = Computer(world, f"Friend {number}", Identity(bytes([number]) * 32))
        friend.address = "127.0.0.1"
        friend.boot()
    assert world.run(1, until=lambda: len(world.host.peer.knocks) == 6)


def heir_who_gave_way():
    """Ben took over with Cleo. She dropped out, so she does not know that he gave way to Ana."""
    world, ana, ben, cleo, *others = room_of("Cleo", "Dev", "Eli")
    world.split(ben, cleo)
    take_over(world, ben, [cleo])
    ben.propose(Hint(1))
    assert world.run(1, until=lambda: world.agrees([ben, cleo]))
    world.split(cleo)
    assert world.run(15, until=lambda: world.agrees([ana, ben, *others]) and ana.is_hosting)
    return world, ana, ben, cleo, *others


def test_an_heir_who_gave_way_and_took_over_again_is_followed_by_one_who_missed_that():
    world, ana, ben, cleo, dev, eli = heir_who_gave_way()
    take_over(world, cleo)
    ana.die(quietly=False)
    take_over(world, ben, [dev, eli])
    world.split()
    assert world.run(20, until=world.agrees) and world.hosts == [ben]


def test_an_heir_who_was_refused_while_alone_is_followed_once_another_player_backs_him():
    world, ana, ben, cleo, dev, eli = heir_who_gave_way()
    take_over(world, cleo)
    for host, heir in [(ana, ben), (ben, ana)]:  # So that Ben's will be the later term.
        host.propose(Handover(heir.key))
        world.run(5)
    for node in (ana, dev, eli):
        node.die(quietly=False)
    take_over(world, ben)
    world.split()
    world.run(20)
    assert world.hosts == [ben, cleo]
    eli.is_dead = False
    eli.boot()
    assert world.run(30, until=world.agrees)


def test_a_host_is_not_blamed_for_what_an_earlier_heir_did_after_giving_way():
    world, ana, ben, cleo, dev, eli = heir_who_gave_way()
    ben.propose(Resign(1))
    assert world.run(1, until=lambda: world.agrees([ana, ben, dev, eli]))
    take_over(world, cleo)
    for node in (ana, ben):
        node.die(quietly=False)
    world.split()
    assert world.run(20, until=world.agrees) and world.hosts == [cleo]


def test_an_old_host_that_restarts_waits_for_an_heir_that_is_restarting_too():
    world, ana, ben = room_of()
    move_until(world, lambda match: match.to_move == {1})
    ana.propose(Handover(ben.key))
    assert world.run(1, until=lambda: ben.is_hosting)
    ana.crash()
    assert move(world, [ben])
    ben.crash()
    ana.boot()
    world.run(3)
    ben.boot()
    world.settle(10)
    assert world.hosts == [ben] and not ben.seen(effects.SetAside)


def test_a_half_that_closed_a_game_does_not_undo_the_other_halfs_result():
    world, ana, ben = room_of()
    table = ana.peer.log.table
    world.split(ben)
    take_over(world, ben)
    ana.propose(Resign(0))
    ben.propose(Close())
    ben.next("mancala")
    world.split()
    world.settle(20)
    assert world.hosts == [ben] and ana.stay.load(table).log.match.has_ending


def test_an_heir_that_never_hosted_joins_the_address_that_is_typed():
    world, ana, ben = room_of()

    def dies_as_it_listens(node, effect):
        ben.is_dead = ben.is_dead or (node is ben and isinstance(effect, effects.Listen))
        return node is ben and ben.is_dead

    world.crash_if = dies_as_it_listens
    ana.propose(Handover(ben.key))
    world.run(25)
    world.crash_if, ben.is_dead = lambda node, effect: False, False
    ana.address, ben.address = "10.9.9.1", "10.9.9.2"
    ben.boot(joining=ana)
    world.settle(30)
    assert world.hosts == [ana]
