"""The store never makes a bad day worse."""

import resource
import shutil
import sqlite3
import stat
from contextlib import closing
from random import Random

import pytest

from netgame.errors import Failure
from netgame.store import locks
from netgame.store.database import Database
from netgame.store.peers import saved_peers
from netgame.store.running import RunningPeer
from netgame.store.schema import MIGRATIONS
from protocol.match import fold
from tests.support.programs import ROOT, events_of, run

PLAY = ("play", "mancala", "--ui", "json", "--seats", "human,human")


@pytest.fixture
def store(home):
    run(*PLAY, lines="1\n2\n")
    return home / "netgame.db"


@pytest.mark.skipif(not locks.BOOT_ID.exists(), reason="only Linux tells computers apart")
def test_a_folder_that_is_open_on_another_computer_is_refused(store, tmp_path, monkeypatch):
    monkeypatch.setattr(locks, "BOOT_ID", tmp_path / "another computer")
    locks.BOOT_ID.write_text("0123\n")
    with closing(Database(store.parent)):
        before, results = store.read_bytes(), [run(*PLAY, lines="1\n"), run("games")]
        assert store.read_bytes() == before
    assert all(r.returncode == 1 and "another computer" in r.stderr for r in results)
    assert run("games").returncode == 0 and len(list(store.parent.glob("open/*"))) <= 1


def test_a_mark_that_cannot_be_opened_stops_nothing(store):
    (store.parent / "open" / "someone-elses.lock").mkdir(parents=True)
    assert events_of(run(*PLAY, lines="1\n", check=True), "move")


def change(store, statement):
    with closing(sqlite3.connect(store, isolation_level=None)) as sql:
        return sql.execute(statement).fetchall()


def refusal(store, *commands):
    before = store.read_bytes()
    results = [run(*command) for command in commands]
    assert store.read_bytes() == before
    assert all(r.returncode == 1 and str(store) in r.stderr for r in results), results
    assert all(len(result.stderr.splitlines()) == 1 for result in results)
    return results[0].stderr


def test_only_its_owner_can_read_it_and_no_password_is_in_it(home, start_host):
    start_host("--password", "open sesame").expect("joined")
    files = list(home.glob("netgame.db*"))
    assert len(files) == 3 and {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}
    assert not any(b"sesame" in file.read_bytes() for file in files)


@pytest.fixture
def copied(home):
    """The store that 0.2.0 recorded, with the permissions that a copy usually gets."""
    home.mkdir()
    path = home / "netgame.db"
    shutil.copy(ROOT / "tests/releases/0.2.0/netgame.db", path)
    path.chmod(0o644)
    return path


def test_a_store_that_was_copied_in_is_made_private_with_its_side_files(copied, home):
    with closing(sqlite3.connect(copied)) as other:
        other.execute("PRAGMA journal_mode = WAL")
        other.execute("DELETE FROM tried")
        other.commit()
        assert run("games").returncode == 0
        modes = [stat.S_IMODE(file.stat().st_mode) for file in home.glob("netgame.db*")]
    assert modes == [0o600] * 3


def test_the_checkpoints_in_a_store_of_0_2_0_are_dropped_unread(copied, start):
    assert change(copied, "SELECT count(*) FROM checkpoints") == [(2,)]
    start("resume", "a0b44c8903", "--name", "Ana", "--port", 0).expect("state")
    assert not change(copied, "SELECT 1 FROM sqlite_master WHERE name = 'checkpoints'")


def test_commits_reach_the_disk(home):
    with closing(Database(home)) as database:
        assert database.sql.execute("PRAGMA synchronous").fetchone() == (2,)
        assert database.sql.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert database.sql.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_a_store_from_a_newer_version_is_refused_untouched(store):
    change(store, "PRAGMA user_version = 99")
    assert "Upgrade netgame" in refusal(store, PLAY, ["games"], ["resume"])


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: Random(1).randbytes(len(data)),
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
    ids=["noise", "cut short", "pages overwritten"],
)
def test_a_damaged_file_is_reported_and_left_alone(store, damage):
    store.write_bytes(damage(store.read_bytes()))
    assert "damaged" in refusal(store, ["games"], ["resume"], PLAY)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET digest = zeroblob(32) WHERE seq = 2",
        "UPDATE entries SET body = 7 WHERE seq = 2",
        "UPDATE entries SET signature = zeroblob(64) WHERE seq = 2",
        "UPDATE entries SET body = (SELECT body FROM entries WHERE seq = 3) WHERE seq = 2",
        "DELETE FROM entries WHERE seq = 2",
        "UPDATE peers SET signing_seed = zeroblob(32)",
        "UPDATE peers SET settings = '{'",
        "UPDATE peers SET role = 'king'",
        "DROP TABLE entries",
        "PRAGMA application_id = 5",
    ],
)
def test_damaged_contents_are_reported_and_left_alone(store, statement):
    change(store, statement)
    assert "damaged" in refusal(store, ["resume"])


def test_one_damaged_game_does_not_cost_the_others(store):
    run(*PLAY, lines="3\n")
    change(store, "UPDATE peers SET settings = '{' WHERE id = 2")
    resumed = run("resume", "--ui", "json")
    assert "damaged" in resumed.stderr and events_of(resumed, "state")[0]["seq"] == 3


def test_a_full_disk_stops_the_game_at_the_last_move_that_was_shown(store):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    full = run("resume", "--ui", "json", lines="undo\nredo\n" * 100, preexec_fn=small_disk)
    assert full.returncode == 1 and "free some space" in events_of(full)[-1]["message"]
    shown = events_of(full, "state")
    assert 2 < len(shown) < 200
    assert events_of(run("resume", "--ui", "json"), "state") == shown[-1:]


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    result = run("games", env={"NETGAME_HOME": tmp_path / "file" / "home"})
    assert result.returncode == 1 and "NETGAME_HOME" in result.stderr


def test_a_migration_keeps_the_games_and_a_failed_one_changes_nothing(store):
    add_column = "ALTER TABLE peers ADD COLUMN note TEXT"
    with pytest.raises(Failure):
        Database(store.parent, [*MIGRATIONS, [add_column, "nonsense"]])
    assert change(store, "PRAGMA user_version") == [(len(MIGRATIONS),)]
    for _ in range(2):
        with closing(Database(store.parent, [*MIGRATIONS, [add_column]])) as database:
            saved = RunningPeer.claim(database, saved_peers(database))
            assert saved.load()[1].head == 3
            saved.release()
    assert change(store, "SELECT note FROM peers") == [(None,)]


def test_many_first_runs_at_once_share_one_store(start):
    programs = [start("play", "mancala") for _ in range(5)]
    assert len({program.expect("joined")["id"] for program in programs}) == 5
    assert len(run("games").stdout.splitlines()) == 5 + 1


def test_loading_folds_each_entry_once(home, monkeypatch):
    run(*PLAY, lines="1\n" + "undo\nredo\n" * 100)
    calls, real = [], fold.after
    monkeypatch.setattr(fold, "after", lambda *args: calls.append(args) or real(*args))
    with closing(Database(home)) as database:
        log = RunningPeer.claim(database, saved_peers(database)).load()[1]
    assert len(calls) == log.head - 1 == 201
