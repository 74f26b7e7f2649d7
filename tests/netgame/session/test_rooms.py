"""An evening of several games, with real processes."""

import json
import signal
import sys
from pathlib import Path
from random import Random

import pytest

from tests.support.evening import arrive, finish, people, score, together
from tests.support.programs import events_of, play_one, run


def test_next_takes_everyone_to_another_game_with_the_score(pair, start):
    ana, ben = pair
    watcher = start("join", ana.address, "--watch", "--name", "Wes")
    first = watcher.expect("joined")["id"]
    ana.send("next basra")
    assert "not over" in ana.expect("refused")["reason"]
    ben.send("next")
    assert "Only the host" in ben.expect("refused")["reason"]
    finish(ben, ana, watcher)
    ana.send("next Basra egyptian majority = 20 with ben, bot:easy, me and bot")
    joined = together([ana, ben, watcher], "basra")
    assert [each["seats"] for each in joined] == [[2], [0], []]
    assert joined[0]["id"] != first and joined[0]["variant"] == "egyptian"
    assert ana.state["names"] == ["Ben", "Pip", "Ana", "Basil"]
    assert len(ana.seen("listening")) == 1 and not ben.seen("link")
    for program in (ana, ben, watcher):
        assert score(program) == {"Ana": (1, 0, 0), "Ben": (0, 0, 1)}


def test_next_works_on_one_computer_with_a_shared_keyboard():
    lines = "resign\nnext durak\nresign\nnext\nresign\nnext kalah with Ben, bot\nstandings\n"
    seats = ["--seats", "human:Ana,human:Ben", "--ui", "json"]
    result = run("play", "mancala", *seats, lines=lines, check=True)
    tables = [(e["game"], e["variant"], e["seats"]) for e in events_of(result, "joined")]
    assert tables[1:] == [("durak", "house", [0, 1])] * 2 + [("mancala", "kalah", [0])]
    standings = events_of(result, "room")[-1]["standings"]
    assert [row["wins"] + row["losses"] for row in standings] == [3, 3]


def test_a_latecomer_watches_chats_and_the_turn_to_play_goes_round(pair, start):
    ana, ben = pair
    assert "--wait" in start("join", ana.address, "--name", "Eve").expect("error")["message"]
    ana.send("say earlier")
    cleo = arrive(start, ana, "Cleo")
    cleo.send("say hello")
    assert cleo.expect("chat", name="Cleo") and cleo.seen("chat")[0]["text"] == "earlier"
    everyone, loser, tables = {"Ana": ana, "Ben": ben, "Cleo": cleo}, "Ben", []
    for _ in range(3):
        finish(everyone[loser], *(p for name, p in everyone.items() if name != loser))
        ana.send("next")
        together(everyone.values(), "mancala")
        tables.append(ana.state["names"])
        loser = next(name for name in ana.state["names"] if name in ("Ana", "Cleo"))
    assert tables == [["Ana", "Cleo"], ["Ben", "Cleo"], ["Ana", "Ben"]]


def test_standing_and_sitting_decide_the_next_game(pair, start):
    ana, ben = pair
    watcher = start("join", ana.address, "--watch", "--name", "Wes")
    watcher.send("sit")
    ben.send("stand")
    wanted = {"Ana": True, "Ben": False, "Wes": True}
    ana.expect("room", where=lambda room: people(room, "wants_seat") == wanted)
    finish(ben, ana, watcher)
    ana.send("next durak cards=24")
    assert [each["seats"] for each in together([ana, ben, watcher], "durak")] == [[0], [], [1]]


def test_the_host_moves_adds_and_drops_seats_in_the_lobby(start_host, start):
    ana = start_host("--players", "3", game="durak")
    ben = start("join", ana.address, "--name", "Ben")
    ben.expect("joined", seats=[1])
    ana.send("seat ben 1", "seat Ben 9", "seat Zed 2")
    ben.expect("joined", seats=[0])
    ana.expect("joined", seats=[1])
    assert "no seat 9" in ana.expect("refused")["reason"]
    assert "Nobody here is called 'Zed'" in ana.expect("refused")["reason"]
    ana.send(*["seat add"] * 4, "seat drop", "seat drop", "bot", "seat drop")
    assert "is for 2, 3, 4, 5 or 6" in ana.expect("refused")["reason"]
    assert ben.expect("state")["names"] == ["Ben", "Ana", "Basil"]
    ana.expect("state")
    assert len(json.loads(run("games", "--json").stdout)) == 1, "no lobby is left behind"


def test_someone_who_is_removed_between_games_must_knock_to_come_back(pair, start):
    ana, ben = pair
    finish(ben, ana)
    ana.send("remove Ben")
    assert "removed you" in ben.expect("error")["message"]
    ana.send("next")
    assert ana.expect("state")["names"] == ["Ana", "Basil"]
    ben = start("resume", ben.seen("joined")[0]["id"], "--name", "Ben")
    ana.expect("ask", what="admit", name="Ben")
    ana.send("no")
    assert "did not let you in" in ben.expect("error")["message"]


@pytest.mark.parametrize("victim", ["Ana", "Ben"])
@pytest.mark.parametrize("moment", ["over", "sent", "joined"])
def test_a_kill_around_a_change_of_table_loses_nothing(start_host, start, victim, moment):
    ana = start_host("--password", "sesame")
    ben = start("join", ana.address, "--name", "Ben", "--password", "sesame")
    everyone = {"Ana": ana, "Ben": ben}
    ben.send("say before")
    ana.expect("chat")
    finish(ben, ana)
    if moment != "over":
        ana.send("next kalah")
    if moment == "joined":
        everyone[victim].expect("joined", variant="kalah")
    everyone[victim].kill()
    everyone[victim] = resumed = start("resume", "--name", victim)
    if (victim == "Ana" and resumed.expect("joined")["variant"] == "house") or moment == "over":
        everyone["Ana"].send("next kalah with Ana, Ben")
    for program in everyone.values():
        program.expect(
            "state",
            to_move=[0],
            where=lambda _, p=program: p.seen("joined")[-1]["variant"] == "kalah",
        )
    play_one(list(everyone.values()), Random(1))
    for program in everyone.values():
        assert score(program) == {"Ana": (1, 0, 0), "Ben": (0, 0, 1)}
        assert program.seen("room")[-1]["chat"] == [{"name": "Ben", "text": "before"}]


def test_a_guest_that_was_killed_can_also_join_its_new_seat_afresh(pair, start):
    ana, ben = pair
    finish(ben, ana)
    ben.process.send_signal(signal.SIGSTOP)
    ana.send("next")
    ana.expect("state")
    ben.kill()
    assert start("join", ana.address, "--name", "Ben").expect("joined")["seats"] == [1]


def test_a_guest_that_slept_through_two_games_finds_the_present_one(pair, start):
    ana, ben = pair
    first = ben.seen("joined")[0]["id"]
    ben.kill()
    ana.send("resign", "next durak with Ana, bot", "resign", "next basra with Ana, bot", "resign")
    ana.send("next kalah with Ana, Ben")
    present = ana.expect("joined", variant="kalah")["id"]
    ben = start("resume", first, "--name", "Ben")
    assert ben.expect("over")["winners"] == [1]
    assert ben.expect("joined")["id"] == present
    assert ben.expect("state")["names"] == ["Ana", "Ben"]
    assert score(ben) == {"Ana": (0, 0, 3), "Ben": (1, 0, 0)}


def test_everyone_is_told_when_the_evening_ends(pair):
    ana, ben = pair
    finish(ben, ana)
    assert ana.finish() == 0
    assert ben.expect("remark")["text"] == "Ana has ended the evening. Wins tonight: Ana 1, Ben 0."
    assert ben.expect("room")["ended"] and ben.finish() == 0
    assert "no unfinished game" in run("resume").stderr


def test_a_rematch_goes_on_without_someone_who_left(start_host, start):
    ana = start_host("--players", "3", game="crazy-eights")
    ben, cleo = arrive(start, ana, "Ben"), arrive(start, ana, "Cleo")
    finish(cleo, ana, ben)
    cleo.finish()
    ben.send("again bots", "again")
    assert "Only the host" in ben.expect("refused")["reason"]
    ana.expect("ask")
    ana.send("yes")
    ben.expect("waiting", seats=[2])
    ben.send("standings")
    ana.send("say agreed")
    ben.expect("chat")
    ben.send("again bots")
    assert ana.expect("state")["names"] == ben.expect("state")["names"] == ["Ana", "Ben", "Basil"]
    ben.send("resign")
    assert ana.expect("over")["series"] == [2, 1, 1]
    cleo = start("resume", ana.seen("joined")[0]["id"], "--name", "Cleo")
    ana.expect("room", where=lambda room: people(room, "away").get("Cleo") is False)
    ana.send("next")
    assert cleo.expect("joined", where=lambda e: e["id"] != ana.seen("joined")[0]["id"])["seats"]


def test_again_bots_gives_the_seat_to_someone_who_is_waiting(pair, start):
    ana, ben = pair
    cleo = arrive(start, ana, "Cleo")
    finish(ben, ana, cleo)
    ben.finish()
    ana.expect("link", status="lost")
    ana.send("again bots")
    assert cleo.expect("state")["names"] == ["Ana", "Cleo"]


def test_the_clock_moves_for_a_slow_player_and_stops_for_an_absent_one(start_host, start):
    ana = start_host("--clock", "0,2 s")
    assert ana.expect("clock")["seconds"] == 0.2
    ben = start("join", ana.address, "--name", "Ben")
    for program in (ana, ben):
        program.expect("timeout", seat=1)
        assert program.expect("move", "timeout")["event"] == "move"
    ana.send("clock off")
    assert ben.expect("clock")["seconds"] is None
    ben.kill()
    ana.expect("link", status="lost")
    ana.send("clock 0.1", "say set")
    ana.expect("chat")
    before = len(ana.seen("timeout"))
    start("join", ana.address, "--watch").expect("state")
    assert run("games").returncode == 0 and len(ana.seen("timeout")) == before
    start("resume", "--name", "Ben")
    ana.expect("timeout")


def test_a_nudge_rings_once_in_ten_seconds(pair):
    ana, ben = pair
    ana.send("nudge")
    assert "nobody to nudge" in ana.expect("refused")["reason"]
    ben.send("nudge", "nudge")
    assert ana.expect("nudge") == {"event": "nudge", "name": "Ben", "seats": [0]}
    assert "just nudged" in ben.expect("refused")["reason"]


def test_stats_and_games_say_who_won_counting_each_table_once(pair):
    ana, ben = pair
    finish(ben, ana)
    ana.send("again")
    ben.expect("ask")
    ben.send("yes")
    ana.expect("state")
    finish(ana, ben)
    ana.send("next with Ana, bot", "resign", "next durak")
    ana.expect("joined", game="durak")
    rows = json.loads(run("stats", "mancala", "--json").stdout)
    fields = ("name", "bot", "played", "wins", "draws", "losses")
    assert [tuple(row[field] for field in fields) for row in rows] == [
        ("Ben", False, 2, 1, 0, 1),
        ("Ana", False, 3, 1, 0, 2),
        ("Basil", True, 1, 1, 0, 0),
    ]
    assert "Ben 1-1 Ana" in run("stats").stdout and run("stats", "durak", "--json").stdout == "[]\n"
    games = json.loads(run("games", "--json").stdout)
    assert [game["winners"] for game in games] == [None, ["Basil"], ["Ben"]]
    assert "Series: Ana 1, Ben 1" in run("games").stdout
    replay = run("replay", games[2]["id"], lines="game 2\n]\n[\n").stdout
    assert [
        line for line in replay.splitlines() if line.startswith(("Game 1 of", "Game 2 of", "There"))
    ] == [
        "Game 1 of 2",
        "Game 2 of 2",
        "There is no game 3. This log has 2 games.",
        "Game 1 of 2",
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="it counts open files through /proc")
def test_tables_that_were_left_hold_no_files(pair, home):
    ana, ben = pair
    counts = []
    for _ in range(20):
        finish(ben, ana)
        ana.send("next")
        together([ana, ben], "mancala")
        counts.append(sum(len(list(Path(f"/proc/{p.process.pid}/fd").iterdir())) for p in pair))
    # Each store opens one more file, once, at its first checkpoint.
    assert counts[-1] <= counts[12] + 1 and len(list((home / "running").iterdir())) == 2
