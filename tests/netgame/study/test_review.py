"""Reviews, hints in replays, and playing on, from real saved games."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random
from select import select
from time import monotonic
from types import SimpleNamespace

import pytest

from engines.analysis import Analysis, Flaw, ScoredMove
from engines.cards import NOTHING
from engines.words import Voice
from netgame.session.menu import Menu
from netgame.store.database import Database
from netgame.study import report
from netgame.study.coach import Coach
from netgame.study.marks import mark_of
from netgame.study.play_on import branch_at, objection_to
from netgame.study.replay import Replay
from netgame.study.review import Review
from tests.support.games import SHORT_PACK
from tests.support.programs import (
    NETGAME,
    PATIENCE_S,
    PIPES,
    environment,
    events_of,
    play_out,
    run,
    with_bots,
)

SMALL = ["mancala", "--rule=cups=3", "--rule=beads=2", "--seats", "human:Ana,human:Ben"]
CARD_GAMES = {
    "basra": ["basra"],
    "eights": ["crazy-eights", "--players", 3],
    "durak": ["durak", "--variant", "podkidnoy", "--players", 3, *SHORT_PACK],
    "bismarck": ["bismarck"],
    "hearts": ["hearts", "--rule", "target=0"],
    "spades": ["spades", "--rule", "target=0"],
    "deals of basra": ["basra", "--variant", "egyptian"],
    "deals of eights": ["crazy-eights", "--variant", "classic", "--rule", "target=60"],
}


@pytest.fixture
def played(start):
    def played(*game, seed=1):
        program = start("play", *game, "--name", "Ana", "--seed", seed)
        program.id = program.expect("joined")["id"]
        program.expect("state")
        with_bots([program], Random(seed))
        return program

    return played


def frames_at(home, game_id):
    with closing(Database(home)) as database:
        return Menu(database).frames(game_id)[0]


def reviewed(source, *more):
    return json.loads(run("review", source, "--json", *more, check=True).stdout)


@cache
def margin(state, seat):
    if state.outcome:
        return state.outcome.scores[seat] - state.outcome.scores[1 - seat]
    [mover] = state.to_move
    ends = [margin(state.apply(mover, move), seat) for move in state.legal(mover, NOTHING)]
    return max(ends) if mover == seat else min(ends)


def test_every_loss_on_a_small_board_is_what_minimax_finds(played, home, tmp_path):
    program = played(*SMALL, seed=2)
    review = reviewed(program.id, "--think", 30)
    assert (review["id"], review["game"], review["complete"]) == (program.id, "mancala", True)
    made = [(move["seq"], move["seat"], move["move"]) for move in program.seen("move")]
    assert [(move["seq"], move["seat"], move["move"]) for move in review["moves"]] == made
    for frame, mark in zip(frames_at(home, program.id), review["moves"], strict=False):
        state, seat = frame.match.state, mark["seat"]
        worth = {m.text: margin(state.apply(seat, m), seat) for m in state.legal(seat, NOTHING)}
        assert mark["exact"] and worth[mark["best"]] == max(worth.values())
        assert mark["loss"] == worth[mark["best"]] - worth[mark["move"]]
        assert (mark["verdict"] == "best") == (mark["loss"] == 0)
        assert mark["forced"] == (len(worth) == 1)
    assert any(mark["loss"] for mark in review["moves"])
    run("export", program.id, tmp_path / "game.json", check=True)
    assert reviewed(tmp_path / "game.json", "--think", 30) == review


def test_a_review_is_kept_until_more_time_is_asked_for_or_the_game_is_deleted(played, home):
    program = played(*SMALL)
    program.finish()
    reviewed(program.id, "--think", 1)
    with closing(sqlite3.connect(home / "netgame.db", isolation_level=None)) as sql:
        sql.execute("UPDATE reviews SET mark = json_set(mark, '$.best_reason', 'kept')")
        assert reviewed(program.id, "--think", 0.5)["moves"][0]["why"] == "kept"
        assert reviewed(program.id, "--think", 2)["moves"][0]["why"] != "kept"
        sql.execute("UPDATE reviews SET mark = 'damaged'")
        assert reviewed(program.id)["complete"]
        run("delete", program.id, "--yes", check=True)
        assert not sql.execute("SELECT * FROM reviews").fetchall()


def test_moves_that_were_taken_back_and_bots_moves_are_not_marked():
    lines = "1\nundo\n2\nresign\nreview\n"
    result = run("play", "mancala", "--rule=beads=1", "--ui", "json", lines=lines)
    [review] = events_of(result, "review")
    assert [(move["seat"], move["move"]) for move in review["moves"]] == [(0, "2")]


def test_a_review_whose_reader_goes_away_ends_quietly(played):
    program = played(*SMALL)
    program.finish()
    command = [*NETGAME, "review", program.id]
    with subprocess.Popen(command, env=environment(), text=True, **PIPES) as review:
        assert "Judging" in review.stdout.readline()
        review.stdout.close()
        assert (review.stderr.read(), review.wait(PATIENCE_S)) == ("", 0)


def test_an_unfinished_game_is_refused_and_a_review_can_be_stopped(start):
    program = start("play", "mancala", "--seats", "human:Ana,human:Ben")
    game = program.expect("joined")["id"]
    program.send("1", "review")
    assert "Only a finished game" in program.expect("refused")["reason"]
    result = run("review", game)
    assert result.returncode == 1 and "Only a finished game" in result.stderr
    program.send("resign", "review", "review stop")
    assert not program.expect("review")["complete"]


@pytest.mark.parametrize(
    ("chances", "best", "played", "more", "verdict"),
    [
        (True, 0.6, 0.3, {"tied": True}, "good"),
        (True, 0.6, 0.3, {"noise": 0.29}, "good"),
        (True, 0.6, 0.5, {"noise": 0.08}, "inaccuracy"),
        (True, 0.6, 0.5, {"noise": 0.02}, "mistake"),
        (True, 0.6, 0.3, {"noise": 0.1}, "blunder"),
        (False, 3, 3, {"tied": True}, "best"),
        (False, 5, 3, {"noise": 2}, "good"),
        (False, 5, 3, {"exact": True}, "inaccuracy"),
        (False, 1, -1, {"exact": True}, "mistake"),
        (False, 5, -5, {"noise": 2}, "blunder"),
    ],
)
def test_only_what_is_beyond_the_noise_counts(chances, best, played, more, verdict):
    moves = ScoredMove("1", best, exact=True, tied=True), ScoredMove("2", played, **more)
    assert mark_of(Analysis(1, moves, chances), "2").verdict == verdict


@pytest.mark.parametrize(("doubt", "is_sure"), [(0.04, True), (0.06, False)])
def test_a_move_is_called_good_only_if_it_cannot_be_a_mistake(doubt, is_sure):
    moves = ScoredMove("KS", 0.6, tied=True), ScoredMove("2S", 0.57, tied=True, doubt=doubt)
    mark = mark_of(Analysis(1, moves, chances=True), "2S")
    review = SimpleNamespace(marks={0: mark}, has_chances=True, label=lambda _, move: move)
    words = report.comment(review, SimpleNamespace(at=0, number=1, seat=0, move="2S"), Voice(["A"]))
    assert mark.is_sure == ("was a good move" in words) == ("not clear" not in words) == is_sure


def test_a_guest_reviews_a_hosted_card_game_with_each_seats_own_cards(start_host, start, home):
    host = start_host(game="basra")
    guest = start("join", host.address, "--name", "Ben")
    host.expect("state")
    guest.expect("state")
    play_out([host, guest], Random(1))
    game = host.seen("joined")[0]["id"]
    review = reviewed(game, "--think", 0)
    assert len(review["moves"]) == len(host.seen("move"))
    assert all(mark["loss"] >= 0 for mark in review["moves"])
    views = {(s["seq"], s["seat"]): s["view"] for p in (host, guest) for s in p.seen("state")}
    frames = frames_at(home, game)
    for choice in Review(frames, 0).choices:
        sight, seq = choice.sight, frames[choice.at].entries[-1].entry.seq
        for seat in (0, 1):  # Even asked for the other's view, it has nothing more to show.
            hand = sight.state.view(seat, sight.known)["hands"][seat]
            assert (hand == views[seq, seat]["hands"][seat]) == (seat == choice.seat or not hand)


@pytest.mark.parametrize("name", CARD_GAMES)
def test_playing_on_keeps_what_was_seen_and_deals_the_rest_afresh(name, home, start):
    program = start("play", *CARD_GAMES[name], "--name", "Ana", "--seed", 1)
    program.id = program.expect("joined")["id"]
    program.expect("state")
    program.send("resign")
    program.expect("over")
    program.send("again")  # The second game begins at another seat.
    program.expect("state")
    with_bots([program], Random(2))
    frames = frames_at(home, program.id)
    own = [f for f in frames if f.match.rematches and f.match.to_move == {0}]
    frame = own[-8 if name.startswith("deals") else len(own) // 3]
    assert frame.match.state.position.next_slot > 2 * 52 - 1 or not name.startswith("deals")
    so_far = frames[: frames.index(frame) + 1]
    assert not objection_to(frame, 0)
    deals = [branch_at(so_far, 0, Random(seed)).cards for seed in range(3)]
    assert deals[0] != deals[1] or deals[1] != deals[2]
    assert all(frame.sight(0).known.items() <= deal.items() for deal in deals)

    lines = f"{frames.index(frame) + 1}\nbranch\nquit\n"
    run("replay", program.id, lines=lines, check=True)
    resumed = start("resume")
    state = resumed.expect("state")
    assert state["legal"] == [move.text for move in frame.sight(0).legal]
    [over] = with_bots([resumed], Random(3))
    assert (over["reason"], over["audited"]) == ("played", True)


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
@pytest.mark.parametrize("victim", ["a worker", "the group"])
def test_a_review_stops_with_what_it_has_when_its_processes_are_killed(victim, start):
    program = start("play", "mancala", "--seats", "human,human")
    game = program.expect("joined")["id"]
    program.send("1", "resign")
    program.expect("over")
    command = [*NETGAME, "review", game, "--json", "--think", "3600"]
    with subprocess.Popen(command, env=environment(), start_new_session=True, **PIPES) as review:
        children, deadline = (
            Path(f"/proc/{review.pid}/task/{review.pid}/children"),
            monotonic() + 30,
        )
        while len(pids := children.read_text().split()) < 2:  # The first is Python's own tracker.
            assert monotonic() < deadline
            select([review.stdout], [], [], 0.02)
        if victim == "a worker":
            os.kill(int(pids[1]), signal.SIGKILL)
        else:
            os.killpg(review.pid, signal.SIGTERM)
        out, _ = review.communicate(timeout=PATIENCE_S)
    assert review.returncode == 0 and not json.loads(out)["complete"]


def test_plain_text_has_hints_a_review_and_the_better_line(played):
    program = played(*SMALL, seed=2)
    text = run("replay", program.id, lines="hint\nhint\nreview\nmistake\nbetter\n").stdout
    for words in ("Expected play", "Accuracy: Ana", "How it stood for Ben", "The better move"):
        assert words in text
    lines = "1\nresign\nyes\nreview\n"
    assert "Move 1, you: cup 1 was" in run("play", *SMALL[:3], lines=lines).stdout


def test_the_console_reviews_at_the_table_and_plays_on_from_a_mistake(terminal):
    screen = terminal("play", *SMALL[:3], "--seed", 1, "--name", "Ana")
    screen.wait_for("YOUR MOVE")
    screen.press("1\r")
    screen.wait_for("2. Basil", "YOUR MOVE")
    screen.press("resign\r")
    screen.wait_for("yes")
    screen.press("yes\r")
    screen.wait_for("type review")
    screen.press("review\r")
    screen.wait_for("Review: Mancala", "Accuracy: You", "It misses another go.", gone="Judging")
    assert "The better move" not in screen.text
    screen.press("t")
    screen.wait_for("Try again", "Find a better")
    screen.press("1\r")
    screen.wait_for("The move in the game was cup 1.")
    screen.press("v")
    screen.wait_for("The better move, by", "Proved.")
    screen.press(" ")
    screen.wait_for("The better line, 2 of")
    screen.press("\x1b")
    screen.wait_for("Move 1, you")
    screen.press("h")
    screen.wait_for("Hints for you", "proved")
    screen.press("b")
    screen.wait_for("YOUR MOVE", gone="Review: Mancala")


@pytest.mark.parametrize(("source", "opening"), [("id", "review\nstart"), ("file", "start")])
def test_playing_on_keeps_your_seat_and_each_bots_level(start, tmp_path, source, opening):
    options = "--seats", "bot:hard,human", "--think", 0.01, "--rule", "cups=3", "--name", "Ana"
    game = events_of(run("play", "mancala", *options, "--ui", "json", lines="resign\n"))[0]["id"]
    run("export", game, tmp_path / "file", check=True)
    where = game if source == "id" else tmp_path / source
    run("replay", where, "--name", "Zoe", lines=f"{opening}\nbranch\nquit\n", check=True)
    state = start("resume").expect("state")
    assert (state["seat"], state["bots"]) == (1, ["hard", None])


@pytest.mark.parametrize("game", ["mancala", "basra"])
def test_a_saved_game_is_seen_from_the_readers_own_side(game, home):
    options = "--seats", "human:Ana,human:Ben", "--ui", "json"
    saved = events_of(run("play", game, *options, lines="resign\n"))[0]["id"]
    for you in (0, 1):
        layout = Replay(frames_at(home, saved), Coach(None), you).scene().layout
        assert (layout.near.seat if game == "mancala" else layout.viewer) == you
        assert not layout.choices


@pytest.mark.parametrize("has_flaw", [False, True])
def test_a_faults_reason_is_given_only_if_it_is_what_went_wrong(has_flaw):
    flaw = Flaw("gives it all away", "Keep some.") if has_flaw else None
    played = ScoredMove("2", -9, reason="looks bold", flaw=flaw)
    mark = mark_of(Analysis(1, (ScoredMove("1", 0), played)), "2")
    review = SimpleNamespace(marks={0: mark}, has_chances=False)
    choice = SimpleNamespace(at=0, number=1, seat=0, move="2")
    comment = report.comment(review, choice, Voice(["Ana"]))
    assert played.reason not in comment and ("It gives it all away." in comment) == has_flaw
