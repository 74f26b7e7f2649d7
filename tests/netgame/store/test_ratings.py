"""Accounts, and what each kind of game does to a rating."""

import json
import re
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest

from netgame.errors import Failure, FieldError
from netgame.session.menu import Menu
from netgame.store import accounts, ratings
from netgame.store.database import Database
from tests.support.evening import arrive, finish
from tests.support.in_process import call
from tests.support.programs import events_of, run, with_bots

GAME = ("play", "mancala", "--seats", "human,bot:random", "--seed", 1, "--ui", "json")
WIN, DRAW = ("\n".join(cups) + "\n" for cups in ("245241", "6353456533"))


@pytest.fixture
def database(home):
    with closing(Database(home)) as database:
        yield database


@pytest.fixture
def ana(database):
    account = accounts.create_account(database, "Ana", "sesame", "sesame")
    accounts.remember(database, account)
    return account


def record(game="mancala"):
    return [
        (r["rating"], r["wins"], r["losses"], r["draws"])
        for r in json.loads(call("ratings", game, "--json").stdout)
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
    assert events_of(run(*GAME, "--think", 0.01, *args, lines=lines), "over")
    assert record() == expected


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("mancala --rule cups=2", "unrated, because its rules have been changed"),
        ("mancala --seats human,human", "unrated, because several people share"),
        ("mancala --name Ben", "unrated, because you are playing as a guest"),
        ("mancala --seats human:Ben,bot", "unrated, because you are playing as a guest"),
        ("eights --players 1", "unrated, because you have no opponent"),
        ("basra --seed 1", "earns no rating, because you chose its deal"),
    ],
)
def test_a_game_that_is_not_rated_as_usual_says_so_before_it_starts(ana, options, reason):
    first, second, *_ = events_of(run("play", *options.split(), "--ui", "json"), "remark", "state")
    assert reason in first["text"] and second["event"] == "state"


def test_an_unrated_game_says_so_again_at_its_end_and_a_rated_one_only_gives_the_rating(ana):
    played = run(*GAME, "--rule", "cups=2", "--rule", "beads=1", lines="2\n1\n")
    first, winners, last = [
        e.get("text") or e["winners"] for e in events_of(played, "remark", "over")
    ]
    assert "unrated" in first and (winners, last) == ([0], first) and record() == []
    [remark] = events_of(run(*GAME, lines=WIN), "remark")
    assert "rating is 1015" in remark["text"]


def test_the_lobby_shows_why_a_game_will_be_unrated(ana, start_host, connect):
    host = start_host("--rule", "cups=3", "--ui", "web")
    page = connect(host.expect("web")["url"]).until(lambda page: page["lobby"])
    assert "unrated" in page["lobby"]["disclosure"][0]


@pytest.mark.parametrize("is_host", [True, False])
def test_watching_from_a_second_terminal_changes_nothing(ana, start_host, start, is_host):
    names = ["Ana", "Ben"] if is_host else ["Ben", "Ana"]
    host = start_host("--name", names[0])
    guest = start("join", host.address, "--name", names[1])
    own, ben = (host, guest) if is_host else (guest, host)
    seats = own.expect("joined")["seats"]
    own.expect("state")
    waiting = start("join", host.address, "--wait")
    waiting.expect("state")
    waiting.send("quit")
    waiting.wait()
    if not is_host:
        own.kill()
        own = start("resume", "--name", "Ana")
        assert own.expect("joined")["seats"] == seats
    ben.send("resign")
    own.expect("remark", where=lambda remark: "rating is 1015" in remark["text"])


def test_both_ends_are_told_when_one_account_takes_a_second_seat(ana, start_host, start):
    host = start_host()
    for program in (host, start("join", host.address)):
        assert "second seat" in program.expect("remark", "state")["text"]


def test_a_game_counts_once_across_resume_and_only_its_owner_can_resume_it(database, ana):
    game = events_of(run(*GAME, lines="2\n"), "joined")[0]["id"]
    accounts.remember(database, None)
    assert "That is Ana's game" in run("resume").stderr
    accounts.remember(database, ana)
    for lines in (WIN[2:], "", "undo\n1\n"):
        assert events_of(run("resume", game, "--ui", "json", lines=lines), "over")
    assert record() == [(1015, 1, 0, 0)] and "1015" in run("ratings").stdout


@pytest.mark.parametrize(("game", "seed", "pick"), [("hearts", 2, 0), ("spades", 1, -1)])
def test_a_trick_taking_game_is_rated_by_its_totals(ana, start, game, seed, pick):
    """Only a whole game is rated. Always picking the same end of the list loses one soonest."""
    program = start("play", game, "--seed", seed)
    program.expect("state")
    [over] = with_bots([program], SimpleNamespace(choice=lambda moves: moves[pick]))
    best = min(over["scores"]) if game == "hearts" else max(over["scores"])
    assert over["scores"][0] != best and record(game) == [(985, 0, 1, 0)]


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


def test_an_owner_who_lent_the_keyboard_is_rated_again_at_the_next_table(ana):
    run(*GAME, "--seats", "human:Ben,bot", lines="resign\nnext with human:ana, bot\nresign\n")
    assert record() == [(985, 0, 1, 0)]
    assert stats() == {"Ana": (True, 0, 1), "Ben": (False, 0, 1), "Basil": (False, 2, 0)}


def test_an_owner_who_sat_out_and_handed_over_is_rated_again(ana, start_host, start):
    host = start_host()
    ben = arrive(start, host, "Ben")
    host.send("close", "next with Ben, bot")
    ben.expect("joined", where=lambda joined: joined["seats"] == [0])
    finish(ben)
    host.expect("over", reason="resigned")
    host.send("handover Ben", "say back")
    ben.expect("chat")
    ben.send("next with Ben, Ana", "resign")
    host.expect("remark", where=lambda remark: "rating is 1015" in remark["text"])


def test_whoever_is_logged_in_does_not_resume_a_friends_seat(ana, start_host, start, tmp_path):
    host = start_host("--name", "Cleo", env={"NETGAME_HOME": tmp_path / "Cleo"})
    arrive(start, host, "Ben").kill()
    assert "That seat is Ben's" in run("resume").stderr
    assert start("resume", "--name", "Ben").expect("joined")["seats"] == [1]


def test_equal_ratings_share_a_place(database):
    for number, points in enumerate([15, 0, 15, -15, 0], start=1):
        database.sql.execute("INSERT INTO accounts VALUES (?1, 'P' || ?1, ?1, '', 0)", (number,))
        database.sql.execute(
            "INSERT INTO results VALUES (?, '', 0, 'durak', 1, ?)", (number, points)
        )
    assert [row.place for row in ratings.board(database, "durak")] == [1, 1, 3, 3, 5]
    assert re.findall(r"(\d)\. P", call("ratings").stdout) == ["1", "1", "3", "3", "5"]


def stats():
    rows = json.loads(call("stats", "--json").stdout)
    return {row["name"]: (row["account"], row["wins"], row["losses"]) for row in rows}


def test_stats_know_a_person_by_the_look_of_their_name_and_an_account_by_itself(database, ana):
    run(*GAME, lines=WIN)
    accounts.remember(database, None)
    for seats in ("human:ben,human:ANA", "human:Веn,human:ana", "human:Ben,human:Dizzy"):
        run("play", "mancala", "--seats", seats, "--ui", "json", lines="resign\n")
    assert stats() == {
        "Ana": (True, 1, 0),
        "ana (guest)": (False, 2, 0),
        "Ben": (False, 0, 3),
        "Dizzy": (False, 1, 0),
        "Dizzy (bot)": (False, 0, 1),
    }
    shown = " ".join(call("stats").stdout.split())
    assert "ana (guest) 2-0 Ben" in shown and "Ratings leave out unrated games" in shown


def test_an_account_that_a_table_renamed_keeps_its_own_result(ana, start_host, start, tmp_path):
    host = start_host(env={"NETGAME_HOME": tmp_path / "another Ana"})
    guest = start("join", host.address)
    assert guest.expect("state")["names"] == ["Ana", "Ana (2)"]
    host.send("resign")
    guest.expect("over")
    assert stats() == {"Ana": (True, 1, 0), "Ana (guest)": (False, 0, 1)}


def test_a_game_played_on_from_a_replay_is_unrated_but_its_rematches_count(ana):
    game = events_of(run(*GAME), "joined")[0]["id"]
    run("replay", game, lines="branch\nresign\nyes\nagain\nresign\nyes\n")
    assert record() == [(985, 0, 1, 0)] and stats()["Ana"] == (True, 0, 1)


@pytest.mark.parametrize("stranger", [None, accounts.Account(99, "Ben")], ids=["guest", "Ben"])
def test_an_accounts_games_need_that_account(database, ana, tmp_path, stranger):
    [done, open_] = [events_of(run(*GAME, lines=text), "joined")[0]["id"] for text in (WIN, "")]
    database.sql.execute("INSERT INTO accounts VALUES (99, 'Ben', 'ben', '', 0)")
    accounts.remember(database, stranger)
    assert call("games", "--json").stdout == "[]\n" and "2 games saved" in call("games").stdout
    menu, file = Menu(database), tmp_path / "game.json"
    assert not menu.saved_games().games and menu.saved_games(unfinished=True).locked == 1
    for game in (done, open_):
        for command in (["export", file], ["delete", "--yes"], ["replay"], ["review", "--json"]):
            refused = call(command[0], game, *command[1:])
            assert refused.returncode == 1 and "That is Ana's game" in refused.stderr
        for use in (menu.record, menu.delete, menu.frames, partial(menu.export, path=file)):
            with pytest.raises(Failure, match="That is Ana's game"):
                use(game)
    accounts.remember(database, ana)
    assert not file.exists() and len(json.loads(call("games", "--json").stdout)) == 2


def test_a_guest_in_a_shared_folder_deletes_only_their_own_copy(database, ana, pair):
    for program in pair:
        program.kill()
    accounts.remember(database, None)
    [game] = json.loads(call("games", "--json").stdout)
    assert game["roles"] == ["guest"] and not call("delete", game["id"], "--yes").returncode
    accounts.remember(database, ana)
    assert json.loads(call("games", "--json").stdout)[0]["roles"] == ["host"]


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
