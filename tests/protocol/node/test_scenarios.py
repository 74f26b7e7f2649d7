"""Short scripted evenings in which a change of game meets a change of host, or a stranger."""

import pytest
from msgspec.structs import replace

from netgame.store.peers import saved_peers
from protocol.actions import Close, Handover, Leave, Resign
from protocol.node import effects, messages
from tests.simulator.world import World
from tests.support.survival import agree, ask_for, move, move_until, seated_world, take_over


def score(node):
    return {s.name: (s.wins, s.losses) for s in node.peer.room.score.standings if not s.is_bot}


def resign(world, node, among=None):
    node.propose(Resign(node.peer.log.match.seats_of(node.key)[-1]))
    assert world.run(5, until=lambda: world.agrees(among) and node.peer.log.match.result)


def log_in(node):
    """Give it an account, so that its games are rated."""
    node.disk.sql.execute("INSERT INTO accounts VALUES (1, ?, ?, x'00', 0)", (node.name,) * 2)
    node.saved.save_settings(replace(node.saved.settings, account=1))


def rated(node):
    return [standing for [standing] in node.disk.sql.execute("SELECT standing FROM results")]


def hands(node):
    match = node.peer.log.match
    return [dict(node.peer.dealer.known(match, seat)) for seat in match.seats_of(node.key)]


def test_three_at_the_hosts_keyboard_keep_the_room_and_their_hands_against_one_heir(toy_deck):
    world = World(0, "durak", ("human", "human", "human", "remote"))
    ana, ben = world.host, world.join("Ben")
    world.settle()
    move_until(world, lambda match: match.to_move == {3})
    held, head = hands(ana), ana.peer.log.head
    world.split(ben)
    take_over(world, ben)
    ask_for(ben, 0, 1, 2)
    assert world.run(5, until=lambda: len(ben.peer.log.match.stand_ins) == 3)
    world.split()
    world.settle(15)
    assert world.hosts == [ana] and ana.peer.log.head >= head and not ana.seen(effects.SetAside)
    assert hands(ana) == held and all(held) and ben.seen(effects.SetAside)


def test_halves_that_have_gone_on_to_other_games_become_one_room_with_one_result(toy_deck):
    world = seated_world(guests=4)
    ana, ben, cleo, dev, eli = world.nodes
    log_in(ben)
    first, two, three = ana.peer.log.table, [ana, ben], [cleo, dev, eli]
    world.split(*three)
    take_over(world, cleo, [dev, eli])
    for host, half, gone in ((cleo, three, (0, 1)), (ana, two, (2, 3, 4))):
        ask_for(host, *gone)
        agree(world, half[1:])
        assert world.run(5, until=lambda half=half: world.agrees(half))
        resign(world, half[1], half)
        host.next("mancala")
        assert world.run(5, until=lambda half=half: world.agrees(half))
    resign(world, ben, two)
    apart = ben.peer.log.table
    assert rated(ben) == [-1, -1]

    world.split()
    world.settle(20)
    assert world.hosts == [cleo] and ana.peer.room.tables == 1
    assert score(ben) == {"Cleo": (1, 0), "Eli": (1, 0), "Dev": (0, 1)}
    results = {node.stay.load(first).log.match.result.outcome.losers for node in world.nodes}
    assert results == {(3,)}
    assert ben.stay.load(apart).log.match.result and rated(ben) == [-1]


@pytest.mark.parametrize("silent_s", [3, 8, 30])
def test_a_handover_to_an_heir_whose_link_is_silent_ends_with_one_host(silent_s):
    world = seated_world("mancala", None, guests=1)
    ana, ben = world.nodes
    world.split(ben)
    ana.propose(Handover(ben.key))
    world.run(silent_s)
    world.split()
    world.settle(15)
    assert world.hosts == [ana] and ben.peer.room.host == ana.key and move(world)


def test_a_guest_who_slept_through_next_and_a_handover_finishes_and_rates_his_game(toy_deck):
    world = seated_world()
    ana, ben, cleo = world.nodes
    log_in(ben)
    first = ana.peer.log.table
    ben.crash()
    world.run(1)
    ask_for(ana, 1)
    agree(world, [cleo])
    assert world.run(5, until=lambda: world.agrees([ana, cleo]))
    resign(world, ana, [ana, cleo])  # Her last seat is his stand-in's.
    ana.next("mancala")
    assert world.run(5, until=lambda: world.agrees([ana, cleo]))
    ana.propose(Handover(cleo.key))
    assert world.run(5, until=lambda: cleo.is_hosting and world.agrees([ana, cleo]))
    ana.die()

    ben.boot()
    world.settle(10)
    assert ben.peer.log.table == cleo.peer.log.table != first
    assert ben.stay.load(first).log.match.result.outcome.losers == (1,) and rated(ben) == [-1]
    assert all(peer.finished for peer in saved_peers(ben.disk, first))


@pytest.mark.parametrize("password", [None, "sesame"])
def test_a_guest_who_left_his_seat_to_a_bot_comes_back_to_the_next_game(password):
    world = World(password=password, gate="open")
    ana, ben = world.host, world.join("Ben", waits=False)
    world.settle()
    ana.edit(gate="ask")
    ben.propose(Leave(1, "random"))
    world.settle()
    ben.quit()
    ana.propose(Resign(0))
    ana.next("mancala")
    ben.password = None
    ben.boot()
    world.settle(5)
    assert ben.peer.room.tables == 1 and [p.name for p in ben.peer.room.waiting] == ["Ben"]
    assert not ana.seen(effects.Knocked) and score(ben)["Ben"] == (0, 1)


@pytest.mark.parametrize("step", range(14))
def test_the_host_may_die_at_any_step_of_a_change_of_table(step):
    world = seated_world("mancala", None, guests=1)
    ana, ben = world.nodes
    cleo = world.join("Cleo")
    world.settle()
    resign(world, ben)
    steps = iter(range(step, -100, -1))

    def dies(node, effect):
        ana.is_dead = ana.is_dead or (node is ana and next(steps) == 0)
        return node is ana and ana.is_dead

    world.crash_if = dies
    ana.next("mancala")
    assert world.run(2, until=lambda: not ana.peer)
    world.run(1)
    latest = max(node.peer.room.tables for node in (ben, cleo))
    take_over(world, ben, [cleo])
    assert ben.peer.room.tables == latest

    ana.is_dead, world.crash_if = False, lambda node, effect: False
    ana.boot()
    world.settle(10)
    assert world.hosts == [ben] and score(ana) == {"Ana": (1, 0), "Ben": (0, 1)}


@pytest.mark.parametrize("tables_since", [0, 2])
def test_a_host_restored_from_a_backup_stops_and_joins_whoever_takes_over(tables_since):
    world = seated_world("mancala", None, guests=1)
    ana, ben = world.nodes
    backup = ana.disk.backup()
    for _ in range(tables_since):
        ana.propose(Close())
        ana.next("mancala")
        world.settle()
    assert all(move(world) for _ in range(4))
    entries = list(ben.peer.log.entries)
    ana.crash()
    ana.disk = backup
    ana.boot()
    assert world.run(5, until=lambda: ana.seen(effects.FoundRestored))
    ana.crash()
    ana.boot()
    world.run(20)
    assert not world.hosts and "backup" in ana.peer.objection_to_takeover()
    assert [lost.why for lost in ben.seen(effects.LinkLost)] == ["closed", "lacking"]

    take_over(world, ben, [ana])
    assert ana.peer.log.entries[: len(entries)] == entries and move(world)


def test_a_host_restored_from_a_backup_joins_a_rival_whose_line_lacks_its_term(toy_deck):
    world = seated_world(guests=3)
    ana, ben, cleo, dev = world.nodes
    ana.die()
    world.split(ben)
    take_over(world, ben)
    take_over(world, cleo, [dev])
    backup = cleo.disk.backup()
    cleo.propose(Close())
    world.run(1)
    cleo.crash()
    cleo.disk = backup
    cleo.boot()
    assert world.run(10, until=lambda: cleo.seen(effects.FoundRestored))
    dev.die()
    world.split()
    assert world.run(30, until=world.agrees) and world.hosts == [ben]


def test_someone_who_sat_out_the_last_game_reopens_the_room_without_its_host():
    world = seated_world("mancala", None, guests=1)
    ana, ben = world.nodes
    cleo = world.join("Cleo")
    world.settle()
    resign(world, ben)
    for node in world.nodes:
        node.quit()
    ana.die()
    for node in (cleo, ben):
        node.boot()
    take_over(world, cleo, [ben])
    cleo.next("mancala")
    world.settle()
    assert ben.peer.log.match.names == ["Ben", "Cleo"] and score(cleo)["Ana"] == (1, 0)


@pytest.mark.parametrize("gate", ["open", "ask"])
def test_a_new_key_with_an_absent_players_name_gets_neither_his_seat_nor_his_score(gate):
    world = seated_world("mancala", None, guests=1)
    ana, ben = world.nodes
    ana.edit(gate=gate)
    resign(world, ana)
    ben.crash()
    other = world.join("Ben")
    world.run(1)
    for knock in ana.peer.knocks:
        assert (knock.what, knock.name) == ("reclaim", "Ben")
        ana.answer(knock, yes=False)
    world.run(1)
    person = ana.peer.room.with_key(other.key)
    assert person.name == "Ben (2)" if gate == "open" else other.is_turned_away
    assert ana.peer.room.called("Ben").key == ben.key and score(ana)["Ben"] == (1, 0)


def test_a_stranger_at_a_full_table_is_not_seated_by_next():
    world = seated_world("mancala", None, guests=1)
    ana, ben = world.nodes
    ana.edit(gate="ask")
    resign(world, ben)
    stranger = world.join("Zed")
    assert world.run(1, until=lambda: ana.peer.knocks)
    ana.next("mancala")
    assert world.run(2, until=lambda: world.agrees([ana, ben]))
    assert ana.peer.log.match.names == ["Ana", "Ben"]
    assert stranger.peer.room is None and len(ana.peer.knocks) == 1


def test_members_redial_while_six_addresses_guess_at_the_password():
    world = seated_world("mancala", None, guests=1, password="sesame")
    ana, ben = world.nodes
    guessers = [world.join(f"Zed {n}", password=f"guess {n}") for n in range(6)]
    for _ in range(7):
        world.run(0.05)
        for guesser in guessers:
            guesser.crash()
            guesser.boot()
    assert all(effects.TurnedAway("guesses") in guesser.notices for guesser in guessers)
    ben.crash()
    ben.boot()
    assert world.run(0.05, until=lambda: world.agrees([ana, ben]))


@pytest.mark.parametrize("how", ["handover", "takeover"])
def test_the_rooms_settings_go_with_it_to_a_new_host(how):
    world = seated_world("mancala", None, guests=1, password="sesame")
    ana, ben = world.nodes
    room = ana.peer.room.adding_browser("Cleo", device="hers", came_by_door=True)
    ana.edit(people=room.people, door=0, is_announced=False, is_narrow=True, clock_ms=30_000)
    world.settle()
    if how == "handover":
        ana.propose(Handover(ben.key))
        world.settle()
    else:
        ana.die()
        take_over(world, ben)
    room = ben.peer.room
    assert ben.is_hosting and not (room.door or room.is_announced)
    assert room.is_narrow and room.clock_ms == 30_000
    dev = world.join("Dev", password=None)
    assert world.run(1, until=lambda: effects.TurnedAway("needs password") in dev.notices)


def test_a_sleeper_finds_an_heir_whom_he_never_met_through_the_former_host():
    world = seated_world("mancala", None, guests=1)
    ana, ben = world.nodes
    ben.crash()
    cleo = world.join("Cleo")
    assert world.run(1, until=lambda: world.agrees([ana, cleo]))
    ana.propose(Handover(cleo.key, name="Cleo"))
    world.run(1)
    sent = []
    world.drop_if = lambda node, message: sent.append(type(message))
    ben.boot()
    world.settle(5)
    assert world.hosts == [cleo] and messages.Directions in sent and move(world)


def test_a_resignation_is_rated_even_if_the_host_closes_its_showdown(toy_deck):
    world = seated_world(guests=1)
    ana, ben = world.nodes
    log_in(ana)
    ben.crash()
    ana.propose(Resign(0))
    world.run(1)
    ana.propose(Close())
    assert score(ana)["Ana"] == (0, 1) and rated(ana) == [-1]


def test_a_late_hello_does_not_cost_a_guest_the_end_of_its_last_game():
    world = seated_world("mancala", "kalah", guests=1)
    ana, ben = world.nodes
    hellos = []
    world.drop_if = lambda _, sent: isinstance(sent, messages.Hello) and hellos.append(sent)
    resign(world, ana)
    ana.next("mancala")
    world.settle()
    second, late = ana.peer.log, hellos[0]
    world.drop_if = lambda _, sent: isinstance(sent, messages.Entries | messages.Hello)
    ana.propose(Resign(second.match.seats_of(ana.key)[0]))
    ana.next("mancala")
    world.run(0.2)
    world.drop_if = lambda _, sent: isinstance(sent, messages.Hello) and sent != late
    [link] = ben.peer.stay.links.values()
    link.send(late)
    world.run(2)
    world.drop_if = lambda _, sent: False
    world.settle(5)
    assert ben.peer.stay.archive.tables()[second.table] == second.head
