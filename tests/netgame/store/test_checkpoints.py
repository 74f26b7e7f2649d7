"""Resuming folds only the last deals, comes to the same match, and still notices damage."""

import pickle
from unittest import mock

import pytest

from netgame.errors import Failure
from netgame.store import checkpoints
from netgame.store.logs import load_log
from netgame.store.peers import delete_copies, saved_peers
from netgame.study.frames import frames_of
from protocol.actions import Answer, Ask, Resign
from protocol.match import fold
from protocol.match.timeline import Step
from protocol.refusals import NotAllowed
from tests.support.card_worlds import card_world, play_until
from tests.support.screens import Screen

pytestmark = pytest.mark.usefixtures("toy_deck")
GAMES = {"durak": "podkidnoy", "basra": "house", "crazy-eights": "classic", "bismarck": "house"}


def play_games(world, count):
    """Each is resigned after three moves. It stops three moves into one more."""
    host, guest = world.nodes
    for _ in range(count):
        play_until(world, lambda match: match.timeline.step.moves >= 3)
        for node, action in (guest, Resign(1)), (host, Ask("again")):
            node.propose(action)
            world.settle()
        guest.propose(Answer(guest.peer.log.match.request.seq, True))
    play_until(world, lambda match: match.timeline.step.moves >= 3)
    return world


@pytest.fixture
def world(toy_deck):
    return play_games(card_world(guests=1), 3)


def load(node):
    """The log, and how many entries were folded for it."""
    with mock.patch.object(fold, "after", wraps=fold.after) as after:
        return node.saved.load()[1], after.call_count


def facts(log):
    match, tally = log.match, log.tally
    step = match.timeline.step
    return (
        (log.entries, match.state.digest(), match.seats, match.wins, match.deck.slots),
        (step.moves, step.turns, step.movers, [past.move for past in step.past]),
        {number: (end.result, end.state.digest()) for number, end in tally.endings.items()},
        (tally.admitted, tally.asked, tally.latest_by),
    )


@pytest.mark.parametrize(("game", "variant"), GAMES.items())
def test_a_resumed_log_is_the_same_and_plays_on(game, variant):
    world = play_games(card_world(game, variant, guests=1), 3)
    for node in world.nodes:
        before = facts(node.peer.log)
        node.crash()
        node.boot()
        assert node.peer.log.skipped and facts(node.peer.log) == before
    world.settle(10)
    play_games(world, 1)
    assert all(node.peer.log.skipped for node in world.nodes)
    assert world.host.peer.log.match.wins == [4, 0]


def test_more_finished_deals_are_no_more_to_fold(world):
    def folds():
        world.host.crash()
        with mock.patch.object(fold, "after", wraps=fold.after) as after:
            world.host.boot()
        world.settle(10)
        return after.call_count

    early = folds()
    play_games(world, 6)
    assert 0 < folds() < 1.5 * early < world.host.peer.log.head / 2


def test_the_skipped_entries_are_folded_when_they_are_asked_for(world):
    live, (log, _) = world.host.peer.log, load(world.host)
    assert log.skipped
    seen = [[frame.view() for frame in frames_of(each)] for each in (log, live)]
    assert seen[0] == seen[1] and not log.skipped and facts(log) == facts(live)


def test_a_late_watcher_is_served_without_folding_them(world):
    world.host.crash()
    world.host.boot()
    watcher = world.join("Wes", watch=True)
    world.settle(10)
    assert world.host.peer.log.skipped and watcher.peer.log.entries == world.host.peer.log.entries


def test_undo_is_refused_in_the_same_words():
    world = card_world("basra", "egyptian", guests=1, rules={"target": 300})
    play_until(world, lambda match: match.state.deal == 3 and match.to_move)
    (log, _), refusals = load(world.host), []
    for each in (log, world.host.peer.log):
        with pytest.raises(NotAllowed, match="cannot go back past") as refusal:
            each.follow(world.host.key, Ask("undo", None), each.head)
        refusals.append(str(refusal.value))
    assert log.skipped and refusals[0] == refusals[1]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET body = CAST(body || x'00' AS BLOB) WHERE seq = 5",
        "UPDATE entries SET signature = zeroblob(64) WHERE seq = 5",
        "UPDATE entries SET author = zeroblob(32) WHERE seq = 5",
        "UPDATE entries SET digest = zeroblob(32) WHERE seq = 5",
        "UPDATE entries SET digest = 'text' WHERE seq = 5",
        "UPDATE entries SET seq = 0 WHERE seq = 1",
        "DELETE FROM entries WHERE seq = 5",
    ],
)
def test_damage_to_a_skipped_entry_is_noticed(world, damage):
    assert load(world.host)[0].skipped > 5
    world.host.disk.sql.execute(damage)
    with pytest.raises(Failure, match="damaged"):
        load(world.host)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE checkpoints SET data = substr(data, 1, 500)",
        "UPDATE checkpoints SET data = 7",
        "UPDATE checkpoints SET data = CAST(data || x'ff' AS TEXT)",
        "UPDATE checkpoints SET seq = CAST(x'ff' AS TEXT)",
        "UPDATE checkpoints SET seq = seq - 1",
        "DELETE FROM checkpoints",
    ],
)
def test_a_lost_checkpoint_costs_one_slow_start(world, damage):
    world.host.disk.sql.execute(damage)
    log, _ = load(world.host)
    assert not log.skipped and facts(log) == facts(world.host.peer.log)
    assert load(world.host)[0].skipped


def test_a_checkpoint_from_other_code_is_passed_over(world, monkeypatch):
    with mock.patch.object(checkpoints, "RELEASE", "9.9"):
        assert not load(world.host)[0].skipped
    load(world.host)
    assert load(world.host)[0].skipped
    real = checkpoints._described
    monkeypatch.setattr(checkpoints, "_described", lambda cls: real(cls) + ("x",) * (cls is Step))
    assert not load(world.host)[0].skipped


def test_a_checkpoint_can_call_nothing_else(world, tmp_path):
    class Toucher:
        def __reduce__(self):
            return open, (str(tmp_path / "touched"), "w")

    seed, pickled = world.host.peer.identity.seed, pickle.dumps(Toucher())
    stamped = checkpoints._stamp(seed, pickled, []) + pickled
    assert checkpoints.unpacked(seed, stamped, []) is None and not list(tmp_path.iterdir())


def test_a_replay_reads_every_entry_and_deleting_leaves_nothing(world):
    disk = world.host.disk
    [saved] = saved_peers(disk)
    assert not load_log(disk, saved)[1].skipped
    assert delete_copies(disk, [saved])
    assert not disk.sql.execute("SELECT * FROM checkpoints").fetchall()


def test_history_begins_at_the_checkpoint_and_says_where_the_rest_is(world):
    world.host.crash()
    world.host.boot()
    world.host.notices.clear()
    screen = Screen(world.host)
    *later, first = screen.table.recent_history()
    assert first == f"For earlier deals: netgame replay {screen.table.id}"
    assert any("Game 4 begins" in line for line in later) and world.host.peer.log.skipped
