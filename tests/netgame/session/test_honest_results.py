"""Neither the clock nor leaving can win anyone a rating, with real processes."""

import json
from contextlib import closing

import pytest

from netgame.store import accounts
from netgame.store.database import Database
from tests.support.evening import score
from tests.support.programs import events_of, run


@pytest.fixture
def env(tmp_path):
    """The data folder of someone who is logged in to an account of that name."""

    def env(name):
        with closing(Database(tmp_path / name)) as database:
            accounts.remember(database, accounts.create_account(database, name, "a", "a"))
        return {"NETGAME_HOME": tmp_path / name}

    return env


@pytest.fixture
def table(start_host, start, env):
    def table(game, *options):
        homes = env("Ana"), env("Ben")
        ana = start_host("--players", 2, "--think", 0.01, *options, game=game, env=homes[0])
        ben = start("join", ana.address, env=homes[1])
        for program, home in zip((ana, ben), homes, strict=True):
            program.env = home
            program.expect("state")
        return ana, ben

    return table


def listed(command, env, *fields):
    rows = json.loads(run(command, "--json", env=env, check=True).stdout)
    return [tuple(row[field] for field in fields) for row in rows]


def rating(env):
    return listed("ratings", env, "rating", "wins", "losses")


def stats(env):
    return {name: tuple(rest) for name, *rest in listed("stats", env, "name", "wins", "losses")}


def test_a_win_that_the_clock_played_earns_nothing_and_is_not_reviewed(start, env):
    home = env("Ana")
    options = ("--clock", 0.1, "--seats", "human,bot:random", "--seed", 1)
    program = start("play", "mancala", *options, env=home)
    # The clock's bot is not seeded, and loses to a random one now and then.
    while (over := program.expect("over"))["winners"] != [0]:
        program.send("again")
    remark = program.expect("remark")["text"]
    assert "earns nothing if the clock chose" in remark and program.finish() == 0
    [(points, wins, losses)] = rating(home)
    assert (points, wins) == (1000 - 15 * losses, 1) and over["series"][0] == 1
    game_id = program.seen("joined")[0]["id"]
    assert json.loads(run("review", game_id, "--json", env=home).stdout)["moves"] == []
    replay = run("replay", game_id, "--ui", "json", env=home)
    assert events_of(replay, "timeout") == program.seen("timeout")


def test_only_the_persons_own_moves_are_reviewed_and_the_history_outlasts_a_resume(start):
    program = start("play", "mancala", "--seats", "human:Ana,human:Ben")
    program.send("1", "clock 0.1")
    program.expect("timeout", seat=1)
    program.send("clock off", "resign")
    program.expect("over")
    assert program.finish() == 0
    game_id = program.seen("joined")[0]["id"]
    moves = json.loads(run("review", game_id, "--json", "--think", 0.01).stdout)["moves"]
    assert [(move["seat"], move["move"]) for move in moves] == [(0, "1")]
    assert " ran out of time, so a bot chose" in run("resume", game_id, "--ui", "plain").stdout


@pytest.mark.parametrize("who", ["Ana", "Ben"], ids=["the host", "a guest"])
def test_leaving_is_a_loss_at_once_for_someone_who_never_returns(table, who):
    ana, ben = table("mancala")
    leaver, other = (ana, ben) if who == "Ana" else (ben, ana)
    leaver.send("leave")
    assert "counts as a loss for you" in leaver.expect("remark", "standin", "host")["text"]
    assert "rating is 985" in leaver.expect("remark")["text"] and leaver.wait() == 0
    assert not leaver.seen("ask")
    other.expect("standin")
    other.expect("room", where=lambda room: room["standings"])
    assert score(other) == {who: (0, 0, 1)} and not other.seen("over")
    assert rating(leaver.env) == [(985, 0, 1)] and rating(other.env) == []
    assert stats(leaver.env) == stats(other.env) == {who: (0, 1)}
    assert listed("games", leaver.env, "finished", "winners") == [(False, None)]
    other.send("close")
    assert other.expect("over")["left"] == [who == "Ben"] and score(other) == {who: (0, 0, 1)}


def test_leaving_a_bad_hand_and_coming_back_to_win_is_still_a_loss(table, start):
    ana, ben = table("crazy-eights", "--variant", "classic")
    ben.send("leave")
    assert ben.wait() == 0
    home, ben = ben.env, start("resume", env=ben.env)
    ben.expect("state")
    while (event := ana.expect("state", "standin"))["event"] == "state" or event["bot"]:
        if event["event"] == "state" and 0 in event["to_move"]:
            ana.send(f"@{event['seq']} {event['legal'][0]}")
    ben.expect("state", seat=1)
    ana.send("resign")
    over = ben.expect("over")
    assert (over["winners"], over["left"], over["series"]) == ([1], [1], [0, 0])
    assert "Ben left, which counts as a loss" in over["detail"]
    ana.expect("over")
    assert rating(home) == [(985, 0, 1)] and stats(home)["Ben"] == (0, 1)
    assert score(ana)["Ben"] == (0, 0, 1)

    for program in (ana, ben):
        program.send("again")
    ana.expect("answered", accepted=True)
    ana.send("resign")
    assert "left" not in ben.expect("over") and rating(home) == [(1000, 1, 1)]


def test_leaving_a_game_that_is_over_costs_nothing_and_is_not_warned_of(table):
    ana, ben = table("mancala")
    ana.send("resign")
    ben.expect("remark", where=lambda remark: "rating is 1015" in remark["text"])
    ben.send("leave")
    assert ben.wait() == 0 and "loss" not in str(ben.seen("remark"))
    ana.expect("standin")
    assert rating(ben.env) == [(1015, 1, 0)] and score(ana)["Ben"] == (1, 0, 0)


def test_a_program_is_told_that_it_was_idle_and_gets_its_seat_back_with_sit(table):
    ana, ben = table("mancala", "--clock", 0.1)
    for _ in range(3):
        ana.expect("timeout", seat=1)
    ana.send("clock off", "standin Ben")
    ben.expect("standin", seat=1, bot="normal", idle=True)
    ben.send("sit")
    ben.expect("standin", seat=1, bot=None)
    assert not ben.seen("link")
