"""The order of saved games, deleting them, their locks, and reading them from a bad disk."""

import errno
import fcntl
import json
import os
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from filelock import FileLock

from netgame.errors import Failure
from netgame.store import locks
from netgame.store.database import Database
from netgame.store.logs import load_log
from netgame.store.peers import Settings, delete_copies, saved_peers
from netgame.store.records import read_record
from netgame.store.resuming import claim
from netgame.store.running import RunningPeer
from netgame.store.saved_games import saved_games
from netgame.store.schema import MIGRATIONS
from protocol.keys import Identity
from protocol.text import short_id
from tests.support.evening import finish
from tests.support.in_process import call
from tests.support.programs import NETGAME, ROOT, environment, run
from tests.support.terminal import ENTER, LEFT, RIGHT, UP

RELEASED = ROOT / "tests" / "releases" / "0.1.0"
HOUR_S = 3600


class Game:
    """Saves a recorded game an entry at a time, as a process of its own would."""

    def __init__(self, cleanup, home, name="mancala-house"):
        log = read_record(RELEASED / f"{name}.json").log
        self.id, self._items = short_id(log.table), iter(log.since(0))
        self.database = cleanup.enter_context(closing(Database(home)))
        identity = Identity(os.urandom(32))
        self.peer = RunningPeer.create(self.database, log.table, identity, "guest", Settings("Ana"))
        cleanup.callback(self.peer.release)
        self.move(2)

    def move(self, count=1):
        for _ in range(count):
            self.peer.save((next(self._items),))


@pytest.fixture
def released(home):
    """The store that 0.1.0 recorded, and the games in it."""
    home.mkdir()
    shutil.copy(RELEASED / "netgame.db", home)
    return listed()


def listed():
    return json.loads(call("games", "--json").stdout)


def ids():
    return [game["id"] for game in listed()]


def lock_files(home):
    return sorted((home / "running").iterdir())


def set_clock(monkeypatch, now):
    monkeypatch.setattr(time, "time", lambda: now)


def test_the_game_played_last_is_first_whatever_the_clock_does(cleanup, home, monkeypatch):
    now = time.time()
    first = Game(cleanup, home)
    set_clock(monkeypatch, now - HOUR_S)
    second = Game(cleanup, home, "mancala-kalah")
    assert ids() == [second.id, first.id]
    for hours, game in enumerate([first, second, first, second], 2):
        set_clock(monkeypatch, now - hours * HOUR_S)
        game.move()
        assert ids()[0] == game.id
    assert saved_games(first.database, None).games[0].played == pytest.approx(
        now - 5 * HOUR_S, abs=1
    )
    for game in (first, second):
        game.peer.release()
    resumed = claim(first.database, None, None, None)
    resumed.release()
    assert short_id(resumed.table) == second.id


def test_a_new_game_comes_before_those_of_an_earlier_release_with_a_later_clock(
    released, cleanup, home, monkeypatch
):
    set_clock(monkeypatch, 10**9)
    game = Game(cleanup, home)
    assert ids() == [game.id, *(old["id"] for old in released)]


def test_an_ordinary_move_is_one_write(cleanup, home):
    game, statements = Game(cleanup, home), []
    game.database.sql.set_trace_callback(statements.append)
    game.move()
    assert [statement.split()[0] for statement in statements] == ["INSERT"]


def test_nobody_can_write_during_a_checkpoint_and_the_wal_stays_short(cleanup, home):
    database = cleanup.enter_context(closing(Database(home)))
    other = cleanup.enter_context(closing(sqlite3.connect(database.path, timeout=0)))
    refusals = []

    def meddle(statement):
        if "wal_checkpoint" in statement:
            try:
                other.execute("BEGIN IMMEDIATE")
                other.rollback()
            except sqlite3.OperationalError as error:
                refusals.append(str(error))

    database.sql.execute("PRAGMA synchronous = OFF")
    database.sql.set_trace_callback(meddle)
    for number in range(640):
        database.write("INSERT INTO tried VALUES (?, 'mancala')", (number,))
    assert database.sql.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
    assert refusals == ["database is locked"] * 10
    assert (home / "netgame.db-wal").stat().st_size < 200 * 4096


def test_deleting_takes_every_copy_and_leaves_the_other_games_and_the_ratings(released, home):
    ratings = call("ratings", "--json").stdout
    assert json.loads(ratings) and any(len(game["roles"]) > 1 for game in released)
    for count, game in enumerate(released, 1):
        assert call("delete", game["id"][:8], "--yes").stdout == f"Deleted game {game['id']}.\n"
        assert listed() == released[count:]
    assert call("ratings", "--json").stdout == ratings
    with closing(Database(home)) as database:
        for table in ("peers", "entries"):
            assert database.sql.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,)
    assert not lock_files(home)


def test_a_game_that_is_running_or_was_not_named_is_not_deleted(cleanup, home):
    stopped, running = Game(cleanup, home), Game(cleanup, home)
    stopped.peer.release()
    assert "is running" in call("delete", running.id, "--yes").stderr
    assert not delete_copies(stopped.database, saved_peers(stopped.database, running.peer.table))
    running.peer.release()
    assert call("delete", "", "--yes").returncode == 2
    assert "no saved game" in call("delete", "zzz", "--yes").stderr
    assert listed()[0]["roles"] == ["guest", "guest"]


def test_a_deleted_game_is_never_taken_for_the_one_that_gets_its_row(cleanup, home):
    old = Game(cleanup, home)
    old.peer.release()
    [stale] = saved_peers(old.database)
    call("delete", old.id, "--yes")
    Game(cleanup, home, "mancala-kalah")
    [new] = saved_peers(old.database)
    assert new.row == stale.row and load_log(old.database, new)[1].head == 2
    assert RunningPeer.claim(old.database, [stale]) is None
    with pytest.raises(Failure, match="has just been deleted"):
        load_log(old.database, stale)


def test_delete_asks_only_on_a_terminal(released, terminal):
    first, second, *rest = ids()
    for answer, left in [("", [first, second, *rest]), ("Y", [second, *rest])]:
        screen = terminal("delete", first, columns=300)
        screen.wait_for(f"Delete game {first}", "Type yes or no")
        screen.press(answer, ENTER)
        assert screen.wait_for_exit() == 0 and ids() == left
    assert run("delete", second).returncode == 0 and ids() == rest


def test_the_menu_deletes_a_game_but_not_for_a_doubled_enter(released, terminal):
    menu = terminal()
    menu.wait_for("Main menu")
    menu.press("e", LEFT, ENTER, ENTER, ENTER)
    menu.wait_for(f"Delete game {released[0]['id']}")
    assert listed() == released
    menu.press("y")
    menu.wait_for(f"Deleted game {released[0]['id']}")
    assert listed() == released[1:]


def test_a_guest_that_resumes_and_finds_no_host_is_told_how_to_delete(pair, terminal):
    for program in pair:
        program.kill()
    screen = terminal("resume", "--name", "Ben", "--ui", "plain")
    screen.wait_for(f"netgame delete {ids()[0]}")


def test_only_running_peers_have_lock_files(released, cleanup, home):
    with closing(Database(home)) as database:
        peers = saved_peers(database)
    # As 0.1.0 leaves them, and holds one.
    paths = [home / "running" / f"{peer.key.hex()}.lock" for peer in peers]
    paths[0].parent.mkdir(exist_ok=True)
    for path in paths:
        path.touch()
    cleanup.enter_context(FileLock(paths[0]))
    assert [game["id"] for game in listed() if game["running"]] == [short_id(peers[0].table)]
    assert lock_files(home) == paths[:1]
    game = Game(cleanup, home)
    assert len(lock_files(home)) == 2
    game.peer.release()
    assert lock_files(home) == paths[:1]


def test_a_lock_file_is_neither_taken_nor_removed_while_another_process_sweeps(
    cleanup, home, monkeypatch
):
    game = Game(cleanup, home)
    monkeypatch.setattr(locks, "BUSY_TIMEOUT_S", 0)
    with (home / "opening.lock").open() as sweeping:
        fcntl.flock(sweeping, fcntl.LOCK_EX)
        game.peer.release()
        with pytest.raises(Failure, match="busy"):
            game.database.try_lock(bytes(32))
    assert len(lock_files(home)) == 1
    assert not listed()[0]["running"] and not lock_files(home)


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (NotImplementedError(), "cannot lock files"),
        (OSError(errno.ENOLCK, "No locks available"), "No locks available"),
    ],
)
def test_a_disk_without_locks_is_named_and_can_still_be_read(released, monkeypatch, error, words):
    def flock(*_):
        raise error

    monkeypatch.setattr(fcntl, "flock", flock)
    refusal = call("delete", released[0]["id"], "--yes").stderr
    assert words in refusal and "NETGAME_HOME" in refusal
    assert listed() == released


FULL = "head -c 9M /dev/zero >filler 2>/dev/null || true"
READ_ONLY = "mount -o remount,ro ."
LOOK_AT_EVERYTHING = """
import json, sys
from tests.support.in_process import call
game, path = sys.argv[1:]
commands = [["play", "mancala", "--ui", "json"], ["games", "--json"], ["ratings", "--json"]]
commands += [["replay", game, "--ui", "json"], ["export", game, path]]
print(json.dumps([vars(call(*command)) for command in commands]))
"""


@pytest.mark.parametrize(
    ("spoil", "files", "version"),
    [
        (FULL, ["db"], 2),
        (FULL, ["db", "db-wal"], 2),
        (FULL, ["db", "db-wal", "db-shm"], 1),
        (READ_ONLY, ["db"], 1),
        (READ_ONLY, ["db", "db-wal"], 2),
        (READ_ONLY, ["db", "db-wal", "db-shm"], 2),
    ],
    ids=lambda value: {FULL: "full", READ_ONLY: "read-only"}.get(str(value), str(value)),
)
def test_a_store_that_cannot_be_written_is_listed_replayed_and_exported(
    released, cleanup, home, tmp_path, spoil, files, version
):
    private = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"]).returncode:
        assert not os.environ.get("CI"), "CI must be able to make mount namespaces"
        pytest.skip("a disk of the test's own needs Linux and mount namespaces")
    game = Game(cleanup, home)
    game.peer.release()
    reading = [("games", "--json"), ("ratings", "--json"), ("replay", game.id, "--ui", "json")]
    expected = [call(*command).stdout for command in reading]
    if version < len(MIGRATIONS):
        added = ("room", "chat", "exposure", "is_in_room", "membership", "turn")
        game.database.sql.executescript(
            "DROP TABLE results; DROP TABLE accounts; DROP TABLE tried; DROP TABLE choices;"
            + "".join(f"ALTER TABLE peers DROP {name};" for name in added)
            + "UPDATE peers SET settings = json_remove(settings, '$.account'); DROP TABLE reviews;"
            + "DROP TABLE latest; ALTER TABLE entries DROP stamp; PRAGMA user_version = 1"
        )
        expected[1] = "[]\n"
    if "db-wal" not in files:
        game.database.close()  # Until then, the new game is only in the WAL.
    (disk := tmp_path / "disk").mkdir()
    copy = " && ".join(f'cp "{home}/netgame.{file}" .' for file in files)
    script = f'mount -t tmpfs -o size=1M none "$0" && cd "$0" && {copy} && {spoil} && "$@"'
    (after := tmp_path / "after").mkdir()
    look = [NETGAME[0], "-c", LOOK_AT_EVERYTHING, game.id, tmp_path / "game.json"]
    output = subprocess.check_output(
        [*private, "sh", "-c", f'{script} && cp netgame.db* "{after}"', disk, *look],
        env=environment(NETGAME_HOME=disk),
        stdin=subprocess.DEVNULL,
    )
    played, *read, _ = json.loads(output)
    assert [result["stdout"] for result in read] == expected
    assert read_record(tmp_path / "game.json").log.head == 2
    assert played["returncode"] == 1 and "Could not save" in played["stderr"]
    with closing(Database(after)) as database:
        assert database.sql.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert [saved.id for saved in saved_games(database, None).games] == [
            listing["id"] for listing in json.loads(expected[0])
        ]


def test_the_list_gives_the_time_in_the_readers_zone(cleanup, home, monkeypatch):
    set_clock(monkeypatch, 1_800_000_000.9)
    Game(cleanup, home)
    command, env = [*NETGAME, "games"], environment(TZ="IST-5:30")  # A fork would keep our zone.
    assert b"  2027-01-15 13:30  mancala" in subprocess.check_output(command, env=env)
    [game] = json.loads(subprocess.check_output([*command, "--json"], env=env))
    assert game["played"] == "2027-01-15T13:30:00+05:30"


def test_the_list_marks_the_host_gives_a_series_whole_and_fits_80_columns(start_host, start):
    names = ["Bartholomew Featherstone", "Anastasia Krasnopolskaya"]
    host = start_host("--name", names[1], "--seats", "remote,human")
    guest = start("join", host.address, "--name", names[0])
    for number, loser in enumerate([host, host, guest]):
        if number:
            host.send("again")
            guest.expect("ask")
            guest.send("yes")
        loser.expect("state", where=lambda state: state["to_move"])
        finish(loser, guest if loser is host else host)
    [game], lines = listed(), run("games", env={"COLUMNS": 80}).stdout.splitlines()
    assert (game["host"], game["series"]) == (names[1], {names[0]: 2, names[1]: 1})
    assert max(map(len, lines)) < 80
    words = " ".join(" ".join(lines).split())
    assert f"{names[0]}, {names[1]} (host). Series: {names[0]} 2, {names[1]} 1" in words


def test_games_from_an_earlier_release_get_their_hosts_and_accounts(home):
    home.mkdir()
    shutil.copy(RELEASED.with_name("0.2.0") / "netgame.db", home)
    assert [game["host"] for game in listed()] == ["Ana"] * 3 + [None] * 6
    rows = json.loads(call("stats", "mancala", "--json").stdout)
    assert [row["name"] for row in rows if row["account"]] == ["Ana"]


def test_the_console_shows_a_message_however_far_down_the_list_is(released, terminal, home):
    menu = terminal(rows=14)
    menu.wait_for("Main menu")
    menu.press("e", UP, UP, RIGHT)
    menu.wait_for("Bot won", "Review")
    call("delete", released[-1]["id"], "--yes")
    menu.press(ENTER)
    menu.wait_for("There is no saved game", "Bot won")
