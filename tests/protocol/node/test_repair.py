"""Each way of losing something, and its repair, under the simulator's clock."""

import pytest

from protocol.actions import Ask, Play, Resign
from protocol.entries import Logged
from protocol.limits import MAX_FRAME_BYTES
from protocol.node.effects import (
    ChatHeard,
    GapDetected,
    Knocked,
    Left,
    LinkLost,
    LinkRestored,
    RuledOut,
    Send,
    TurnedAway,
)
from protocol.node.messages import Chat, Entries, Fetch, Landed, Propose
from protocol.refusals import NotAllowed
from tests.protocol.node.modified import tell
from tests.simulator.world import Faults, World


@pytest.fixture
def world():
    world = World()
    world.ben = world.join("Ben")
    world.settle()
    return world


def lose(world, kind, count=1):
    """Return the list that the lost messages go to."""
    lost = []

    def drop_if(node, message):
        if isinstance(message, kind) and len(lost) < count:
            lost.append(message)
            return True
        return False

    world.drop_if = drop_if
    return lost


def test_a_missing_entry_is_fetched_as_soon_as_a_later_one_arrives(world):
    lose(world, Entries)
    world.host.propose(Play(0, "3"))
    world.host.propose(Play(0, "1"))
    world.settle(within_s=0.05)
    assert world.ben.seen(GapDetected) == [GapDetected(expected=3, received=4)]


def test_a_missing_last_entry_is_noticed_from_the_heartbeat(world):
    lose(world, Entries)
    world.host.propose(Play(0, "1"))
    world.settle(within_s=1.1)
    assert world.ben.seen(GapDetected) == [GapDetected(expected=3, received=3)]


def test_one_fetch_is_outstanding_and_is_repeated_each_second(world):
    lose(world, Entries)
    world.host.propose(Play(0, "3"))
    lost = lose(world, Fetch, count=3)
    for action in (Play(0, "1"), Resign(0)):
        world.host.propose(action)
    world.run(0.1)
    assert len(lost) == 1
    world.settle(within_s=3)


def test_a_proposal_that_landed_unheard_is_fetched_and_logged_once(world):
    world.host.propose(Play(0, "1"))
    world.settle()
    lost = lose(world, Landed)
    world.ben.propose(Play(1, "1"))
    world.settle(within_s=1.1)
    assert lost and world.ben.peer.log.head == world.host.peer.log.head == 4
    assert not world.ben.peer.pending


def test_a_late_landing_is_not_taken_for_the_next_proposal(world):
    world.host.propose(Play(0, "1"))
    world.settle()
    lost = lose(world, Landed)
    world.ben.propose(Play(1, "3"))
    world.settle(within_s=1.1)
    tell(world.host, lost[0])
    world.ben.propose(Play(1, "1"))
    world.settle(within_s=0.05)
    assert world.ben.peer.log.head == world.host.peer.log.head == 5


def test_a_lost_proposal_is_sent_again(world):
    world.host.propose(Play(0, "1"))
    world.settle()
    lost = lose(world, Propose, count=2)
    world.ben.propose(Play(1, "1"))
    with pytest.raises(NotAllowed):
        world.ben.propose(Play(1, "2"))
    world.settle(within_s=3)
    assert len(lost) == 2 and world.host.peer.log.head == 4


def test_doubled_frames_change_nothing(world):
    world.faults = Faults(double=1)
    world.ben.say("hello")
    world.ben.propose(Resign(1))
    world.run(3)
    assert [item.entry.seq for item in world.ben.seen(Logged)] == [1, 2, 3]
    assert world.host.seen(ChatHeard) == [ChatHeard("Ben", "hello")]
    assert not world.ben.seen(RuledOut)


def test_a_move_that_loses_a_race_is_reported(world):
    world.host.propose(Play(0, "1"))
    world.settle()
    world.ben.propose(Play(1, "1"))
    world.host.propose(Resign(0))
    world.settle()
    [refusal] = world.ben.seen(RuledOut)
    assert refusal.action == Play(1, "1") and "over" in refusal.reason


def test_lost_chat_is_sent_again(world):
    lose(world, Chat, count=2)
    world.host.say("hello")
    world.run(3)
    assert world.ben.seen(ChatHeard) == [ChatHeard("Ana", "hello")]


def knocking(password):
    """Ben knocks, and Ana says yes to whoever she is asked about."""
    world = World(password=password, gate="ask")

    def say_yes(notice):
        if isinstance(notice, Knocked):
            world.after(0, lambda: world.host.answer(notice))

    world.host.subscribers.append(say_yes)
    world.ben = world.join("Ben")
    return world


@pytest.mark.parametrize("password", [None, "sesame"])
@pytest.mark.parametrize("frame_number", range(13))
def test_the_handshake_survives_the_loss_of_any_frame(password, frame_number):
    world, numbers = knocking(password), iter(range(10**6))
    world.drop_if = lambda node, message: next(numbers) == frame_number
    world.settle(within_s=2.1)
    assert world.host.peer.log.match.started and not world.ben.seen(LinkLost)
    assert len(world.host.seen(Knocked)) == (password is None)


@pytest.mark.parametrize("password", [None, "sesame"])
@pytest.mark.parametrize("seed", range(8))
def test_the_handshake_survives_frames_that_are_repeated_and_overtaken(password, seed):
    world = knocking(password)
    world.rng.seed(seed)
    world.faults = Faults(double=0.5, delay=0.3)
    world.settle(within_s=15)
    world.run(4)
    assert world.host.peer.log.match.started and not world.ben.seen(LinkLost)
    assert len(world.host.seen(Knocked)) == (password is None)


def test_silence_is_noticed_at_both_ends_in_five_seconds_and_the_guest_redials(world):
    world.run(0.7)
    world.faults = Faults(drop=1)
    world.run(3.9)
    assert not world.host.seen(LinkLost) and not world.ben.seen(LinkLost)
    world.run(1.1)
    assert [lost.why for lost in world.host.seen(LinkLost)] in (["silent"], ["closed"])
    assert world.ben.seen(LinkLost)
    world.run(60)
    assert world.host.peer.presence(world.now).away_s[1] == pytest.approx(65.5, abs=0.5)
    assert world.ben.peer.presence(world.now).host_away_s == pytest.approx(65.5, abs=0.5)
    world.faults = Faults()
    assert world.run(8, until=lambda: world.ben.seen(LinkRestored))
    assert len(world.ben.seen(LinkLost)) == len(world.host.seen(LinkRestored)) == 1


def test_a_watcher_learns_who_is_away_and_for_how_long(world):
    world.ben.crash()
    world.run(12)
    watcher = world.join("Wat", watch=True)
    world.run(0.5)
    assert watcher.peer.presence(world.now).away_s[1] == pytest.approx(12.5, abs=0.1)


def test_a_move_made_while_cut_off_outlives_a_crash_and_lands_once(world):
    world.host.propose(Play(0, "1"))
    world.settle()
    world.host.crash()
    world.run(1)
    world.ben.propose(Play(1, "3"))
    world.ben.crash()
    world.host.boot()
    world.ben.boot()
    world.settle()
    assert [item.action for item in world.host.peer.log.since(3)] == [Play(1, "3")]


def test_the_key_takes_its_seat_at_once_and_the_old_link_stops_redialling(world):
    twin = world.join("Whoever", identity=world.ben.peer.identity)
    world.run(0.1)
    assert twin.peer.room.with_key(twin.key).name == "Ben" and twin.is_linked
    world.run(20)
    assert world.ben.seen(TurnedAway) == [TurnedAway("replaced")] and not twin.seen(LinkLost)


def test_a_name_does_not_take_a_seat(world):
    world.ben.crash()
    impostor = world.join("Ben", waits=False)
    world.run(1)
    assert impostor.seen(TurnedAway) == [TurnedAway("full")]


def test_a_host_that_leaves_first_delivers_its_last_entry(world):
    lose(world, Entries, count=3)
    world.host.propose(Resign(0))
    world.host.perform(world.host.peer.leave(world.now))
    assert world.run(1, until=lambda: world.host.seen(Left))
    assert world.ben.peer.log.match.result and world.ben.seen(LinkLost)[0].why == "left"


def test_a_silent_guest_cannot_keep_the_host_from_leaving(world):
    world.faults = Faults(drop=1)
    world.host.perform(world.host.peer.leave(world.now))
    assert world.run(3.2, until=lambda: world.host.seen(Left))


def test_a_long_log_is_caught_up_in_full_frames():
    world, sizes = World(seats=("human", "human")), []
    for _ in range(600):
        world.host.propose(Play(0, "1"))
        world.host.propose(Ask("undo", 1))
    world.observer.performed = lambda _, e: isinstance(e, Send) and sizes.append(len(e.frame()))
    watcher = world.join("Wat", watch=True)
    world.settle(within_s=0.1)
    *full, _ = [size for size in sizes if size > 1000]
    assert len(full) == 3 and all(0.9 * MAX_FRAME_BYTES < size <= MAX_FRAME_BYTES for size in full)
    assert not watcher.seen(GapDetected)
