"""A quick batch of simulated games, and proof that the simulator notices real bugs."""

from collections import Counter
from contextlib import nullcontext

import pytest
from msgspec.structs import replace

from engines.registry import GAMES
from protocol.log import Log
from protocol.node import succession
from protocol.node.effects import Save, SavePending, Send
from protocol.node.gathering import Gathering
from protocol.node.link import Link
from protocol.node.sync import Sync
from protocol.room import seating
from tests.simulator.chaos import simulate
from tests.simulator.hurry import in_a_hurry
from tests.simulator.promises import Violation
from tests.simulator.rooms import simulate_evening
from tests.simulator.survival import GAMES_IN_AN_EVENING, simulate_survival
from tests.simulator.upheaval import simulate_upheaval


@pytest.fixture
def hurry(game):
    """Card games are played as with `--toy-group`. In Mancala, each peer works everything out."""
    with nullcontext() if game == "mancala" else in_a_hurry():
        yield


@pytest.mark.parametrize("game", GAMES)
def test_promises_hold_under_faults(game, hurry):
    """A card game has its usual rules with an even seed, and random ones with an odd seed."""
    mancala = game == "mancala"
    tally = sum((simulate(game, seed) for seed in range(12 if mancala else 2)), Counter())
    met = ("ruled out", "Ask", "Answer") if mancala else ("Mix", "Shares", "Reveal")
    assert all(tally[what] for what in ("restarts", "links lost", "Play", *met))


def test_promises_hold_with_the_real_deck():
    tally = simulate("durak", 1)
    assert all(tally[what] for what in ("restarts", "links lost", "Mix", "Shares", "Reveal"))


def test_a_seed_replays_the_same_game():
    assert simulate("mancala", 5) == simulate("mancala", 5) != simulate("mancala", 6)


def find_violation(complaint, tamper=None, first_seed=0):
    with pytest.raises(Violation, match=f"(?s)({complaint}).*--seed"):
        for seed in range(first_seed, 300):
            simulate("mancala", seed, tamper)


def test_it_catches_a_host_that_sends_before_it_saves():
    def send_first(node, effects):
        return sorted(effects, key=lambda effect: not isinstance(effect, Send))

    find_violation("the host has not saved|Diverged", send_first, first_seed=17)


def test_it_catches_a_guest_that_shows_an_entry_that_it_never_saves():
    def never_save(node, effects):
        return [e for e in effects if node.role == "host" or not isinstance(e, Save | SavePending)]

    find_violation("restarted without", never_save)


def test_it_catches_heartbeats_with_no_head_number(monkeypatch):
    real = Link.beat
    monkeypatch.setattr(Link, "beat", lambda link, log, *rest: real(link, Log(log.table), *rest))
    find_violation("did not converge")


def test_it_catches_a_log_that_takes_a_resend_for_a_new_move(monkeypatch):
    real = Log.judge

    def forgetful(log, proposal):
        if proposal.seen == 0:
            return real(log, proposal)
        return log.follow(proposal.author, proposal.action, log.head)

    monkeypatch.setattr(Log, "judge", forgetful)
    find_violation("landed|misconduct")


@pytest.mark.parametrize(
    ("game", "seed"), [*(("mancala", seed) for seed in [0, 1, 50]), ("all", 1), ("all", 2)]
)
def test_an_evening_is_counted_once_and_alike_by_all_under_faults(game, seed, hurry):
    tally = simulate_evening(list(GAMES) if game == "all" else [game], seed)
    assert all(tally[what] > 1 for what in ("tables", "results", "followed", "starts"))


def test_it_catches_a_result_that_is_counted_twice(monkeypatch):
    real = seating.in_step
    monkeypatch.setattr(
        seating, "in_step", lambda room, log: real(replace(room, earlier=room.score), log)
    )
    with pytest.raises(Violation, match=r"(?s)has the score.*--seed"):
        for seed in range(5):
            simulate_evening(["mancala"], seed)


@pytest.mark.parametrize("game", GAMES)
def test_a_table_survives_deaths_splits_and_new_hosts(game, hurry):
    """Each game begins at another seed, so that some have random rules and some have phones."""
    mancala, first, tally = game == "mancala", list(GAMES).index(game), Counter()
    met = ("hosts killed", "moves set aside", "Handover", "Return") if mancala else ("fresh deals",)
    for count in range(12 if mancala else 3):
        tally += simulate_survival(game, first + count)
        has_met_all = all(tally[what] for what in ("stand-ins", *met))
        if has_met_all and not mancala:
            break
    assert has_met_all


@pytest.mark.parametrize(("game", "seed"), [("mancala", 25), ("mancala", 27), ("basra", 1)])
def test_a_room_goes_on_to_more_games_under_new_hosts(game, seed, hurry):
    tally = simulate_survival(game, seed, in_a_room=True)
    assert tally["games"] == GAMES_IN_AN_EVENING and tally["Takeover"] and tally["stand-ins"]


@pytest.mark.parametrize("seed", [855, 988, 1415, 1780, 2737, 2919, 3167])
def test_a_table_survives_the_rare_races_that_long_runs_have_found(seed):
    assert simulate_survival("mancala", seed)


def test_it_catches_an_heir_that_gathers_nothing(monkeypatch):
    monkeypatch.setattr(Gathering, "awaited", set())
    monkeypatch.setattr(Gathering, "take", lambda heir, link, message: None)
    with pytest.raises(Violation, match=r"(?s)lost a move with no split.*--seed"):
        for seed in range(11, 300):  # It takes a rare race, which these seeds soon meet.
            simulate_survival("mancala", seed)


def test_it_catches_hosts_that_never_give_way(monkeypatch):
    monkeypatch.setattr(succession, "loses", lambda own, theirs: False)
    with pytest.raises(Violation, match=r"(?s)did not converge.*--seed"):
        for seed in range(20):
            simulate_survival("mancala", seed)


@pytest.mark.parametrize(
    ("game", "seed"), [*(("mancala", seed) for seed in range(5)), ("durak", 0)]
)
def test_a_room_stays_one_when_changes_of_game_meet_changes_of_host(game, seed, hurry):
    tally = simulate_upheaval(game, seed)
    assert all(tally[what] for what in ("tables", "results", "terms"))


def test_it_catches_a_member_who_never_completes_an_earlier_game(monkeypatch):
    monkeypatch.setattr(Sync, "may_replace", lambda sync: False)
    with pytest.raises(Violation, match=r"(?s)has not completed an earlier game.*--seed"):
        for seed in range(20):
            simulate_upheaval("mancala", seed)
