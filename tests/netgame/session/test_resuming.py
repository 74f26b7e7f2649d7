"""Real processes that lose their link, are killed, and come back."""

import json
import re
import shutil
import sqlite3
import sys
from contextlib import closing
from random import Random

import pytest

from engines.registry import GAMES
from netgame.session.menu import Menu
from netgame.session.plans import NewTable
from netgame.session.seats import default_seats
from netgame.session.session import Session
from netgame.store.database import Database
from netgame.store.peers import Settings
from netgame.store.saved_games import saved_games
from netgame.table.events import Listening
from tests.support.killing import survive_kills
from tests.support.programs import events_of, play_one, play_out, run


def test_kills_at_random_moments_lose_nothing(tmp_path):
    assert survive_kills(6, seed=1, home=tmp_path).total() == 6


async def test_a_table_is_on_disk_before_its_host_says_that_it_is_listening(home):
    heard = []

    class Reader:
        live = False

        def follow(self, table):
            table.subscribe(
                lambda event: heard.append((type(event), len(saved_games(database, None).games)))
            )

        async def run(self):
            pass

    game = GAMES["mancala"]
    seats, settings = default_seats(game, 2, hosting=True), Settings("Ana", "127.0.0.1", 0)
    with closing(Database(home)) as database:
        await Session(Menu(database)).play(
            NewTable(game, game.setup(), seats, settings, True), [Reader()]
        )
    assert heard[0] == (Listening, 1)


def test_a_move_typed_while_the_host_is_dead_lands_once_when_it_resumes(pair, start):
    host, guest = pair
    host.send("1")
    before = guest.expect("state")
    host.kill()
    guest.expect("link", status="lost")
    assert guest.expect("waiting")["seats"] == [0]
    guest.send("3")
    assert guest.expect("pending")["input"] == "3"

    resumed = start("resume")
    assert resumed.expect("listening") == host.seen("listening")[0]
    assert resumed.expect("state")["digest"] == before["digest"]
    guest.expect("link", status="restored")
    assert resumed.expect("state")["digest"] == guest.expect("state")["digest"]
    assert [event["move"] for event in resumed.seen("move")] == ["3"]
    play_out([resumed, guest], Random(1))


def test_a_resumed_guest_is_shown_the_latest_state_and_none_that_it_missed(pair, start):
    host, guest = pair
    guest.kill()
    host.send("3", "1")
    latest = host.expect("state", to_move=[1])
    guest = start("resume")
    assert guest.expect("state")["digest"] == latest["digest"]
    assert guest.seen("move") == host.seen("move")


def test_a_guest_resumed_before_its_host_shows_its_saved_state_and_waits(
    start_host, start, tmp_path
):
    folder = {"NETGAME_HOME": tmp_path / "host"}
    host = start_host(env=folder)
    guest = start("join", host.address)
    state = guest.expect("state")
    host.kill(), guest.kill()
    guest = start("resume")
    assert guest.expect("state") == state and guest.expect("waiting")["seats"] == [0]
    start("resume", env=folder)
    guest.expect("link", status="restored")


def test_a_silent_link_is_noticed_at_both_ends_and_repaired(start_host, start, proxy):
    host = start_host()
    middle = proxy(host.port)
    guest = start("join", middle.address)
    guest.expect("state")
    middle.silent = True
    host.send("1")
    guest.send("undo", "resign")
    for program in (host, guest):
        assert "silent" in program.expect("link", status="lost")["detail"]
    assert guest.expect("pending")["input"] == "resign"
    waiting = host.expect("waiting")
    assert waiting["seats"] == [1] and waiting["away_s"][0] >= 5
    middle.silent = False
    middle.cut()
    assert guest.expect("move")["move"] == "1"
    assert host.expect("over")["losers"] == [1]


def test_join_at_a_new_address_takes_back_the_seat_and_remembers_the_address(start_host, start):
    host = start_host("--password", "sesame")
    guest = start("join", host.address, "--password", "sesame")
    guest.expect("state")
    host.finish(), guest.finish()

    host = start("resume", "--port", 0, "--bind", "::1")
    address = f"[::1]:{host.expect('listening')['port']}"
    assert "wrong password" in run("join", address, "--password", "barley", "--name", "Eve").stderr
    for command in (["join", address, "--password", "barley"], ["join", address], ["resume"]):
        guest = start(*command)
        assert guest.expect("joined")["seats"] == [1]
        host.expect("link", status="restored")
        guest.send("say back")
        host.expect("chat")
        guest.kill()


def test_terminals_that_share_a_data_folder_each_keep_their_own_seat(start_host, start):
    host = start_host("--seats", "remote,remote")
    guests = []
    for seat, name in enumerate(["Ben", "Cleo"]):
        guests.append(start("join", host.address, "--name", name))
        assert guests[-1].expect("joined")["seats"] == [seat]
    assert "is full" in run("join", host.address, "--name", "Ben").stderr
    assert "already running" in run("resume").stderr
    for guest in guests:
        guest.kill()
    assert start("join", host.address, "--name", "Ben").expect("joined")["seats"] == [0]
    assert start("resume").expect("joined")["seats"] == [1]
    [game] = json.loads(run("games", "--json").stdout)
    assert game["roles"] == ["host", "guest", "guest"] and game["running"]


def test_the_key_moves_a_seat_to_another_computer_while_the_old_link_is_alive(pair, start, home):
    host, old = pair
    (copy := home.with_name("copy")).mkdir()
    with closing(sqlite3.connect(home / "netgame.db")) as source:
        source.execute("VACUUM INTO ?", [str(copy / "netgame.db")])
    new = start("join", host.address, env={"NETGAME_HOME": copy})
    new.expect("state")
    assert "taken back" in old.expect("error")["message"] and old.wait() == 1
    play_out([host, new], Random(2))


def test_a_host_can_close_the_game_and_play_again_with_a_bot(pair, start):
    host, guest = pair
    guest.kill()
    host.expect("link", status="lost")
    host.send("close")
    over = host.expect("over")
    assert (over["reason"], over["winners"], over["losers"]) == ("closed", [], [])
    host.send("again bots")
    assert host.expect("move")["seat"] == 1
    returning = start("resume")
    state = returning.expect("state")
    assert (state["names"], state["seat"]) == (["Ana", "Basil"], None)


def test_a_table_that_is_closed_before_it_fills_says_so(start_host):
    host = start_host("--seats", "remote,remote")
    host.expect("joined")
    host.kill()
    assert "Type quit" in run("resume", lines="close\nyes\nquit\n").stdout


def test_a_newcomer_from_the_same_folder_does_not_take_a_friends_seat(start_host, start):
    host = start_host("--seats", "remote,remote")
    for name, seat in [("Ben", 0), ("Cleo", 1), ("Ben", 0)]:
        guest = start("join", host.address, "--name", name)
        assert guest.expect("joined")["seats"] == [seat]
        guest.kill()
    host.kill()
    assert start("resume", "--name", "cleo").expect("joined")["seats"] == [1]


def test_a_resumed_guest_is_not_offered_the_turn_that_its_pending_move_has_taken(pair, start):
    host, guest = pair
    host.send("1")
    guest.expect("state")
    host.kill()
    guest.expect("waiting")
    guest.send("3")
    guest.expect("pending")
    guest.kill()
    guest = start("resume", "--name", "Ben")
    guest.expect("waiting")
    start("resume")
    assert guest.expect("state")["seq"] == guest.seen("move")[0]["seq"] == 4


def test_a_guest_waits_out_a_different_table_at_its_hosts_address(pair, start, home):
    host, guest = pair
    host.kill()
    other = start("host", "mancala", "--bind", "127.0.0.1", "--port", host.port)
    guest.expect("link", where=lambda event: "different table" in event["detail"])
    other.kill()
    start("resume", host.seen("joined")[0]["id"])
    guest.expect("link", status="restored")
    assert not other.seen("state")


def test_a_host_restored_from_an_old_backup_stops_hosting_and_no_move_is_lost(
    start_host, start, tmp_path
):
    folder = {"NETGAME_HOME": tmp_path / "host"}
    host = start_host(env=folder)
    guest = start("join", host.address)
    guest.expect("state")
    host.finish()
    shutil.copytree(tmp_path / "host", tmp_path / "backup")
    host = start("resume", env=folder)
    host.expect("state")
    play_one([host, guest], Random(3))
    host.kill()

    restored = start("resume", env={"NETGAME_HOME": tmp_path / "backup"})
    guest.expect("link", where=lambda event: "Type takeover" in event["detail"])
    restored.expect("remark", where=lambda event: "stopped hosting" in event["text"])
    guest.send("takeover")
    for program in (guest, restored):
        program.expect("host")
        program.send("state")
        program.expect("state", view=host.state["view"])
    assert restored.seen("move") == host.seen("move")
    guest.send("resign")
    assert restored.expect("over") == guest.expect("over")


def test_a_digest_mismatch_stops_play_and_its_report_fails_at_the_same_entry(start_host, start):
    miscounting = (
        "import sys; from engines.mancala.state import Mancala as M; real = M.canonical;"
        "M.canonical = lambda s: [*real(s), 1] if s.sides[0][0] else real(s);"
        "from netgame.cli.main import main; sys.exit(main())"
    )
    host = start_host(command=[sys.executable, "-c", miscounting])
    guest = start("join", host.address, "--name", "Ben")
    guest.expect("state")
    host.send("6")
    message = guest.expect("error")["message"]
    assert "Entry 3 has a digest" in message and not guest.seen("move")
    assert "differ at entry 3" in host.expect("link", status="lost")["detail"]
    replayed = run("verify", message.split('"')[1])
    assert replayed.returncode == 1 and "Entry 3 has a digest" in replayed.stderr


def test_games_lists_newest_first_and_resume_takes_the_latest_unfinished():
    assert run("games", "--json").stdout == "[]\n" and run("resume").returncode == 1
    played = [
        run("play", "mancala", "--ui", "json", "--seats", "human,human", lines=lines)
        for lines in ("1\n", "2\n", "resign\n")
    ]
    ids = [events_of(result, "joined")[0]["id"] for result in played]
    games = json.loads(run("games", "--json").stdout)
    assert [(g["id"], g["game"], g["finished"]) for g in games] == [
        (ids[2], "mancala", True),
        (ids[1], "mancala", False),
        (ids[0], "mancala", False),
    ]
    assert re.findall(r"(?m)^[0-9a-f]{10}", run("games").stdout) == ids[::-1]
    for args, original in [([], played[1]), ([ids[0][:7].upper()], played[0])]:
        resumed = run("resume", *args, "--ui", "json")
        assert events_of(resumed)[1:] == events_of(original, "state")[-1:]
    assert events_of(run("resume", ids[2], "--ui", "json"))[-1]["reason"] == "resigned"
    assert "netgame games" in run("resume", "zzz").stderr


def test_a_resumed_bot_plays_as_it_would_have():
    def moves(*results):
        return [event["move"] for result in results for event in events_of(result, "move")]

    start = ("play", "mancala", "--ui", "json", "--seed", 7)
    straight = moves(run(*start, lines="1\n2\n6\n"))
    assert (
        moves(run(*start, lines="1\n"), run("resume", "--ui", "json", lines="2\n6\n")) == straight
    )


@pytest.mark.parametrize(
    "content", [b"", b"\xff\xfe", b"[]", b'{"format": "netgame record"', b"[" * 9999]
)
def test_verify_refuses_a_file_that_is_no_record(tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    result = run("verify", tmp_path / "file")
    assert result.returncode == 1 and "not a netgame record" in result.stderr
