"""Who may take a seat or a table, with honest peers and modified ones."""

import pytest
from msgspec.structs import replace

from protocol.actions import Answer, Ask, Handover, Leave, Play, Player, Resign, Return, Takeover
from protocol.limits import GATHERING_S, SEARCH_S
from protocol.match.match import Party
from protocol.node import effects, messages
from protocol.node.succession import backing_text
from protocol.refusals import NotAllowed
from tests.protocol.node.modified import modify, rewind
from tests.simulator.world import World
from tests.support.survival import (
    NAMES,
    agree,
    ask_for,
    hand,
    match_of,
    move,
    move_until,
    seated_world,
    take_over,
)

pytestmark = pytest.mark.usefixtures("toy_deck")


def moves_of(node):
    return node.peer.log.match.timeline.step.moves


def cut_ben_off_and_move(world):
    """Return how many moves he has."""
    ana, ben, cleo = world.nodes
    move_until(world, lambda match: match.to_move - {1})
    world.split(ben)
    assert move(world, [ana, cleo])
    return moves_of(ben)


def test_a_host_cannot_take_a_seat_without_the_yes_of_everyone_who_keeps_one():
    world = seated_world()
    ana, ben, cleo = world.nodes
    ask_for(ana, 1)
    request = ana.peer.log.head
    with pytest.raises(NotAllowed, match="must come from the others"):
        ana.propose(Answer(request, yes=True))
    for theft in (
        Leave(1, "random"),
        Return(1),
        Ask("standin", stand_ins=((1, Player(ana.key, "Ben")),)),
    ):
        with pytest.raises(NotAllowed):
            ana.propose(theft)
    world.settle()
    cleo.propose(Answer(request, yes=False))
    world.settle()
    assert not match_of(world).stand_ins and hand(ben)


def test_players_who_are_there_will_not_follow_a_host_that_says_they_have_all_gone():
    world = seated_world()
    ana, ben, cleo = world.nodes
    hands = hand(ben), hand(cleo)
    ask_for(ana, 1, 2)
    world.run(3)
    assert "while you are here" in ben.seen(effects.LinkLost)[0].detail
    take_over(world, ben, [cleo])
    assert world.run(10, until=world.agrees) and world.hosts == [ben]
    assert (hand(ben), hand(cleo)) == hands and not match_of(world).stand_ins


def test_a_guest_cannot_have_a_bot_seated_for_someone_whom_the_host_can_see():
    world = seated_world()
    ben = world.nodes[1]
    ask_for(ben, 2)
    world.settle()
    assert ben.seen(effects.RuledOut) and not match_of(world).request
    with pytest.raises(NotAllowed, match="Ana is not away"):
        ask_for(ben, 0)


def test_a_request_for_a_stand_in_displaces_an_undo_and_outlasts_moves():
    world = seated_world(guests=3)
    ana, ben, cleo, dev = world.nodes
    move_until(world, lambda match: match.state.position.table and 3 not in match.to_move)
    ana.propose(Ask("undo", 1))
    dev.die(quietly=False)
    world.run(0.1)
    ask_for(ben, 3)
    world.run(0.1)
    assert move(world) and match_of(world).request.awaited == {Party(ana.key), Party(cleo.key)}
    cleo.propose(Leave(2, "random"))
    world.run(0.1)
    agree(world, [ana])
    world.settle()
    assert match_of(world).stand_ins.keys() == {2, 3}


def test_someone_who_is_out_can_quit_and_keeps_their_win():
    for seed in range(9):
        world = seated_world(seed=seed)
        move_until(world, lambda match: match.state.position.out)
        if (seat := min(match_of(world).state.position.out)) and match_of(world).playing:
            break
    gone = world.nodes[seat]
    gone.perform(gone.peer.leave(world.now))
    world.run(0.5)
    gone.die()
    move_until(world, lambda match: match.result)
    match = match_of(world)
    assert seat in match.result.outcome.winners and match.counted == {0, 1, 2}
    assert world.host.peer.room.score.of(gone.name).wins == 1


def test_a_guest_cannot_steal_a_table_whose_host_is_alive_for_the_others(monkeypatch):
    world = seated_world(guests=3)
    ana, ben, cleo, dev = world.nodes
    ben.propose(Takeover(bytes(16)))
    world.run(0.1)
    assert "a takeover of a host that is here" in ana.seen(effects.LinkLost)[0].detail
    world.split(ben)
    ben.peer.stay.pending = None
    take_over(world, ben)
    # It claims followers, with what they signed for another term or another host.
    earlier = replace(ben.peer.room.term, nonce=bytes(16))
    texts = backing_text(replace(ben.peer.room, line=(earlier,))), backing_text(ana.peer.room)
    backers = (cleo.key, cleo.identity.sign(texts[0])), (dev.key, dev.identity.sign(texts[1]))

    def boast(message):
        if not isinstance(message, messages.Claim):
            return message
        room = replace(message.room, people=(message.room.called("Ben"),))
        return replace(message, room=room, backers=backers, company=(*NAMES, "Ben", "ben"))

    modify(monkeypatch, ben, sent=boast, is_deaf_to=messages.Claim)
    world.split()
    dev.die()
    world.run(30)
    assert ana.is_hosting and world.agrees([ana, cleo]) and not cleo.peer.log.tally.successions


@pytest.mark.parametrize(
    ("guests", "apart", "winner"),
    [(1, [1], 1), (2, [2], 0), (2, [1, 2], 1), (3, [2, 3], 2), (4, [2, 3, 4], 2)],
)
def test_when_a_split_heals_the_larger_half_keeps_its_moves(guests, apart, winner):
    """Of two halves of one size, the one that has changed its host does."""
    world = seated_world(guests=guests)
    heir, *followers = halves = [world.nodes[seat] for seat in apart]
    rest = [node for node in world.nodes if node not in halves]
    world.split(*halves)
    take_over(world, heir, followers)
    for nodes, others in [(halves, rest), (rest, halves)]:
        ask_for(nodes[0], *map(world.nodes.index, others))
        agree(world, nodes[1:])
        world.run(1)
        assert move(world, nodes)
    kept = world.nodes[winner].peer.log[world.nodes[winner].peer.log.head].entry
    world.split()
    assert world.run(20, until=world.agrees) and world.hosts == [world.nodes[winner]]
    for node in world.nodes:
        assert node.peer.log[kept.seq].entry == kept
        assert bool(node.seen(effects.SetAside)) == ((node in halves) != (winner in apart))


def test_of_two_who_take_over_at_once_the_higher_key_does_and_nothing_is_set_aside():
    world = seated_world()
    ana, ben, cleo = world.nodes
    ana.die(quietly=False)
    world.run(1)
    cleo.take_over()
    ben.take_over()
    assert world.run(2, until=world.agrees)
    assert world.hosts == [max(ben, cleo, key=lambda node: node.key)]
    assert match_of(world).takeovers == 1
    assert not ben.seen(effects.SetAside) and not cleo.seen(effects.SetAside)


@pytest.mark.parametrize("password", [None, "sesame"])
def test_the_heir_fetches_a_move_that_only_another_guest_saw(password):
    world = seated_world(password=password)
    ana, ben, cleo = world.nodes
    before = cut_ben_off_and_move(world)
    ana.die()
    world.split()
    world.run(6)
    began = world.now
    take_over(world, ben, [cleo])
    assert moves_of(ben) == moves_of(cleo) == before + 1 and world.now - began < 3 * SEARCH_S


def test_the_heir_waits_only_so_long_and_a_late_guest_sets_aside_what_it_alone_saw():
    world = seated_world()
    ana, ben, cleo = world.nodes
    before = cut_ben_off_and_move(world)
    ana.die()
    world.run(6)
    began = world.now
    take_over(world, ben)
    assert world.now - began == pytest.approx(GATHERING_S, abs=0.1)
    world.split()
    assert world.run(5, until=world.agrees)
    assert any(isinstance(item.action, Play) for item in cleo.seen(effects.SetAside)[0].lost)
    cleo.crash()
    cleo.boot()
    assert world.run(5, until=world.agrees) and moves_of(cleo) == before


def test_an_heir_cannot_take_back_its_own_moves_by_taking_over_from_before_them(monkeypatch):
    world = seated_world("mancala", "house", guests=1)
    ana, ben = world.nodes
    before = ben.peer.log.head
    move_until(world, lambda match: match.timeline.step.seat == 1)
    world.split(ben)
    world.run(6)
    rewind(ben, before)
    take_over(world, ben)
    modify(monkeypatch, ben, is_deaf_to=messages.Claim)
    world.split()
    world.run(20)
    assert ana.is_hosting and moves_of(ana) > 0 and not ana.seen(effects.SetAside)


def test_only_a_takeover_excuses_a_host_whose_log_is_shorter():
    world = seated_world()
    ana, ben, cleo = world.nodes
    ana.die(quietly=False)
    take_over(world, ben, [cleo])
    ben.propose(Resign(1))
    world.run(0.1)
    cleo.crash()
    rewind(ben, ben.peer.log.tally.successions[0].entry.seq)
    cleo.boot()
    world.run(2)
    assert cleo.seen(effects.LinkLost)[-1].why == "lacking" and not cleo.seen(effects.SetAside)


def test_a_watcher_can_neither_take_over_nor_be_handed_the_table():
    world = seated_world()
    wen = world.join("Wen", watch=True)
    world.settle()
    with pytest.raises(NotAllowed):
        world.host.propose(Handover(wen.key, None, "Wen"))
    world.host.die(quietly=False)
    world.run(1)
    with pytest.raises(NotAllowed, match="only watches"):
        wen.take_over()


def test_a_guest_that_slept_through_a_takeover_and_a_new_table_finds_its_way():
    world = seated_world()
    ana, ben, cleo = world.nodes
    world.split(ana)
    world.run(6)
    ana.propose(Resign(0))
    ana.crash()
    take_over(world, ben, [cleo])
    ask_for(ben, 0)
    agree(world, [cleo])
    world.run(1)
    cleo.propose(Resign(2))
    assert world.run(2, until=lambda: world.agrees([ben, cleo]) and ben.peer.log.match.result)
    ben.next("mancala")
    world.split()
    ana.boot()
    assert world.run(10, until=lambda: world.agrees() and ana.peer.room == ben.peer.room)
    assert ana.seen(effects.SetAside) and ana.peer.room.score.of("Cleo").losses == 1


def test_what_is_said_during_a_handover_reaches_everyone_once():
    world = seated_world()
    ana, ben, cleo = world.nodes
    ana.propose(Handover(ben.key))
    for node in (ana, cleo):
        node.say(f"from {node.name}")
    world.run(5)
    assert world.hosts == [ben]
    for node in world.nodes:
        assert sorted(line.text for line in node.peer.chat) == ["from Ana", "from Cleo"]


def test_a_handover_that_never_reached_its_heir_is_brought_when_it_takes_over():
    world = seated_world("mancala", "house", guests=1)
    ana, ben = world.nodes
    world.split(ben)
    ana.propose(Play(0, "1"))
    ana.propose(Handover(ben.key))
    world.run(6)
    world.split()
    take_over(world, ben, [ana])
    assert moves_of(ben) == 1 and not match_of(world).takeovers


@pytest.mark.parametrize("sitters", [[0], [1], [1, 0]])
def test_those_at_an_old_hosts_keyboard_stay_themselves(sitters, toy_deck):
    world = World(0, "durak", ("human", "human", "remote"))
    ana, ben = world.host, world.join("Ben")
    world.settle()
    people = ana.peer.room.people
    ana.next("durak", [*(people[number] for number in sitters), people[2]])
    assert world.run(10, until=lambda: ben.peer.room.tables and world.agrees())
    before = [(person.name, person.seat) for person in ana.peer.room.people]
    ana.propose(Handover(ben.key, None))
    assert world.run(30, until=lambda: ben.is_hosting and world.agrees())
    assert [(person.name, person.seat) for person in ben.peer.room.people] == before


def test_a_stand_in_has_its_seats_name_however_the_asker_spelt_it():
    """Two versions of Unicode may clean one name differently, and must fold the log alike."""
    world = seated_world("mancala", None, guests=1)
    ana, ben = world.nodes
    ben.die(quietly=False)
    world.run(0.1)
    ana.propose(Ask("standin", stand_ins=((1, Player(ana.key, "Player", "easy")),)))
    assert ana.peer.log.match.seats[1] == Player(ana.key, "Ben", "easy")
