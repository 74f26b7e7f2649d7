"""Accounts, and what each kind of game does to a rating."""

import json
from contextlib import closing
from functools import cache
from unittest import mock

import pytest
from nacl.pwhash import argon2id

from netgame.errors import FieldError
from netgame.store import accounts, ratings
from netgame.store.database import Database
from tests.support.programs import events_of, run

GAME = ("play", "mancala", "--seats", "human,bot:random", "--seed", 1, "--ui", "json")
WIN, DRAW = ("\n".join(cups) + "\n" for cups in ("245241", "6353456533"))


@pytest.fixture
def database(home):
    with closing(Database(home)) as database:
        yield database


_hash_once = cache(argon2id.str)


@pytest.fixture
def ana(database):
    with mock.patch.object(argon2id, "str", _hash_once):
        account = accounts.create_account(database, "Ana", "sesame", "sesame")
    accounts.remember(database, account)
    return account


def record(game="mancala"):
    return [
        (r["rating"], r["wins"], r["losses"], r["draws"])
        for r in json.loads(run("ratings", game, "--json").stdout)
    ]


def test_only_an_argon2id_hash_of_the_password_is_kept(database, ana):
    [hashed] = database.sql.execute("SELECT password_hash FROM accounts").fetchone()
    assert hashed.startswith(b"$argon2id$") and b"sesame" not in hashed
    assert accounts.log_in(database, " ANA ", "sesame") == ana
    accounts.remember(database, None)
    assert accounts.remembered(database) is None


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Zoë", "ZOE\u0308"),
        ("Straße", "ｓｔｒａｓｓｅ"),
        ("Ὀδυσσεύς", "ὈΔΥΣΣΕΎΣ"),
        ("李", "李\u200b\u200d\ufe0f"),
    ],
)
def test_names_are_unique_whatever_their_case_or_form(database, name, twin):
    assert accounts.create_account(database, name, "a", "a").name == name
    with pytest.raises(FieldError, match="taken"):
        accounts.create_account(database, twin, "b", "b")


@pytest.mark.parametrize(
    ("entry", "field"),
    [
        ((" ", "a", "a"), "name"),
        (("\u3164", "a", "a"), "name"),
        (("x" * 25, "a", "a"), "name"),
        (("A", "", ""), "password"),
        (("A", "a", "b"), "again"),
    ],
)
def test_a_bad_entry_names_its_field(database, entry, field):
    with pytest.raises(FieldError) as error:
        accounts.create_account(database, *entry)
    assert error.value.field == field


@pytest.mark.parametrize(
    ("args", "lines", "expected"),
    [
        ([], WIN, [(1015, 1, 0, 0)]),
        ([], "resign\n", [(985, 0, 1, 0)]),
        ([], DRAW, [(1000, 0, 0, 1)]),
        (["--rule", "beads=4"], WIN, [(1015, 1, 0, 0)]),
        ([], f"hint\n{WIN}", [(1000, 1, 0, 0)]),
        ([], f"2\nundo\n{WIN}", [(1000, 1, 0, 0)]),
        ([], "hint\nresign\n", [(985, 0, 1, 0)]),
        ([], f"resign\nundo\n{WIN}", [(985, 0, 1, 0)]),
        ([], f"{WIN}undo\nredo\nundo\nresign\n", [(1015, 1, 0, 0)]),
        (["--seats", "human,human"], "resign\n", []),
        ([], "close\n", []),
        (["--name", "Ben"], WIN, []),
        (["--seats", "human:Ben,bot:random"], WIN, []),
    ],
    ids=[
        "win",
        "loss",
        "draw",
        "a rule at its default",
        "hint",
        "undo",
        "hinted loss",
        "loss undone",
        "win redone",
        "alone",
        "closed",
        "guest",
        "another's seat",
    ],
)
def test_what_a_game_does_to_a_rating(ana, args, lines, expected):
    assert events_of(run(*GAME, *args, lines=lines), "over")
    assert record() == expected


def test_a_game_with_changed_rules_is_unrated_and_says_so_at_its_start_and_its_end(ana):
    played = run(*GAME, "--rule", "cups=2", "--rule", "beads=1", lines="2\n1\n")
    told = [e.get("text") or e["winners"] for e in events_of(played, "remark", "over")]
    assert told == [ratings.UNRATED, [0], ratings.UNRATED] and record() == []


def test_a_game_counts_once_across_resume_and_only_its_owner_can_resume_it(database, ana):
    game = events_of(run(*GAME, lines="2\n"), "joined")[0]["id"]
    accounts.remember(database, None)
    assert "That is Ana's game" in run("resume").stderr
    accounts.remember(database, ana)
    for lines in (WIN[2:], "", "undo\n1\n"):
        assert events_of(run("resume", game, "--ui", "json", lines=lines), "over")
    assert record() == [(1015, 1, 0, 0)] and "1015" in run("ratings").stdout


def test_a_win_with_a_chosen_deck_earns_nothing(ana, start):
    deck = "AS AC AD AH KS KC  2S 3C 3D 3H 4C 4D"
    options = ("--variant", "house", "--seats", "human,bot:random", "--deck", deck, "--seed", 1)
    program = start("play", "durak", *options, "--think", 0.01)
    while (event := program.expect("state", "over"))["event"] == "state":
        if event["seat"] in event["to_move"]:
            program.send(f"@{event['seq']} {event['legal'][0]}")
    assert event["winners"] == [0] and record("durak") == [(1000, 1, 0, 0)]


def test_each_game_of_a_series_is_rated_but_not_one_against_yourself(ana, start_host, start):
    for name, expected in [("Ana", []), ("Ben", [(1030, 2, 0, 0)])]:
        host = start_host()
        guest = start("join", host.address, "--name", name)
        guest.send("resign", "again")
        host.expect("ask")
        host.send("yes")
        guest.expect("answered")
        guest.send("resign")
        assert host.expect("over", series=[2, 0])["detail"].endswith(
            f"Series: Ana 2, {host.state['names'][1]} 0."
        )
        assert record() == expected


def test_the_board_is_the_top_ten(database):
    for number in range(1, 13):
        database.sql.execute(
            "INSERT INTO accounts VALUES (?, ?, ?, '', 0)", (number, f"P{number}", number)
        )
        for game in range(number):
            database.sql.execute(
                "INSERT INTO results VALUES (?, '', ?, 'durak', 1, 15)", (number, game)
            )
    board = ratings.board(database, "durak")
    assert [(row.name, row.rating) for row in board] == [
        (f"P{n}", 1000 + 15 * n) for n in range(12, 2, -1)
    ]
    assert ratings.board(database, "basra") == []


def test_a_game_played_on_from_a_replay_is_unrated_but_its_rematches_count(ana):
    game = events_of(run(*GAME), "joined")[0]["id"]
    run("replay", game, lines="branch\nresign\nyes\nagain\nresign\nyes\n")
    assert record() == [(985, 0, 1, 0)]


def test_joining_never_takes_back_another_accounts_seat(database, ana, start_host, start):
    host = start_host("--name", "Cleo")
    guest = start("join", host.address)
    guest.expect("state")
    guest.kill()
    accounts.remember(database, None)
    assert "is full" in run("join", host.address).stderr


@pytest.mark.parametrize("bot_wins", [True, False])
def test_after_leaving_a_loss_is_rated_and_a_win_is_not(ana, start_host, start, tmp_path, bot_wins):
    host = start_host("--name", "Ben", "--think", "0.02", env={"NETGAME_HOME": tmp_path / "Ben"})
    guest = start("join", host.address)
    guest.expect("state")
    guest.kill()
    host.expect("link", status="lost")
    host.send("standin random")
    host.expect("standin")
    if bot_wins:
        host.send("resign")
    while not bot_wins and host.state["to_move"]:
        host.send("hint")
        host.send(host.expect("hint")["moves"][0]["move"])
        host.expect("state", where=lambda state: state["to_move"] != [1])
    assert host.expect("over")["winners"] == [int(bot_wins)]
    start("resume").expect("over")
    assert record() == ([] if bot_wins else [(985, 0, 1, 0)])
