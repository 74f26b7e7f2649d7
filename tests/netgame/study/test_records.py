"""Replaying, exporting and verifying."""

import base64
import json
import os
import resource
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from random import Random

import pytest

from netgame.session.join_errors import divergence_failure
from netgame.store.database import Database
from netgame.store.logs import load_log
from netgame.store.peers import saved_peers
from netgame.store.saved_games import copies_of
from protocol.node.effects import Diverged
from protocol.node.joint_dealer import JointDealer
from tests.netgame.ui.test_local_cards import DURAK, TWO
from tests.support.in_process import call
from tests.support.programs import ROOT, events_of, play_one, run
from tests.support.terminal import LEFT, RIGHT

RELEASED = ROOT / "tests" / "releases" / "0.1.0"


def played(*args, lines=""):
    result = run("play", *args, "--ui", "json", lines=lines)
    return events_of(result, "joined")[0]["id"], result


@pytest.fixture
def exported(tmp_path):
    game, _ = played("mancala", *TWO, lines="3\n1\nundo\n2\n4\nresign\n")
    assert run("export", game, tmp_path / "game.json").returncode == 0
    return tmp_path / "game.json"


def test_a_file_replays_on_another_machine_just_as_it_was_played(tmp_path):
    game, result = played("mancala", *TWO, lines="3\n1\nundo\n2\nresign\nagain\n1\n")
    run("export", game[:6], tmp_path / "game.json")
    elsewhere = {"NETGAME_HOME": tmp_path / "elsewhere"}

    def story(result):
        events = events_of(result, "move", "state", "over")
        return [
            {k: v for k, v in e.items() if k not in ("legal", "seat") or e["event"] == "move"}
            for e in events
        ]

    for source, env in [(game, {}), (tmp_path / "game.json", elsewhere)]:
        assert story(run("replay", source, "--ui", "json", env=env)) == story(result)
    assert (
        json.loads(run("verify", tmp_path / "game.json", "--json", env=elsewhere).stdout)["writer"]
        == "Ana"
    )


@pytest.mark.parametrize(("ending", "shown"), [("", False), ("resign\n", True)])
def test_all_hands_are_shown_only_once_the_game_is_over(ending, shown):
    game, _ = played("durak", *TWO, "--deck", DURAK, lines=f"4C\n{ending}")
    first = events_of(run("replay", game, "--ui", "json"), "state")[0]["view"]["hands"]
    assert first[1] == (["3H", "6C", "6H", "7C", "8C", "9C"] if shown else [None] * 6)
    assert ("2S 4C 4H 9D 10D JD" in run("replay", game).stdout) == shown


def test_an_unfinished_deal_is_exported_without_any_secret(start_host, start, tmp_path, home):
    host = start_host(game="basra")
    guest = start("join", host.address, "--name", "Ben")
    for program in (host, guest):
        program.expect("state")
    play_one([host, guest], Random(1))
    path = tmp_path / "game.json"
    run("export", host.seen("joined")[0]["id"], path)
    record = json.loads(path.read_text())
    assert record.keys() == {
        "format",
        "version",
        "release",
        "note",
        "table",
        "entries",
        "writer",
        "seal",
    }
    fields = [
        record["table"],
        record["writer"],
        record["seal"],
        *(f for e in record["entries"] for f in e[1:]),
    ]
    contents = b"".join(map(base64.b64decode, fields))
    with closing(Database(home)) as database:
        for saved in saved_peers(database):
            identity, log, _ = load_log(database, saved)
            x = JointDealer(identity, log, None).secret(log.match.deck).to_bytes(32, "little")
            assert identity.key in contents and identity.seed not in contents and x not in contents
    assert "is sound" in run("verify", path).stdout

    mix = next(entry for entry in record["entries"] if len(entry[2]) > 10_000)
    mix[2] = mix[2][:5000] + ("A" if mix[2][5000] != "A" else "B") + mix[2][5001:]
    path.write_text(json.dumps(record))
    assert (
        f"Entry {mix[0]} cannot be accepted. Its author did not sign" in run("verify", path).stderr
    )


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda r: r["entries"].pop(), "cut short or altered"),
        (lambda r: r["entries"].clear(), "cut short or altered"),
        (lambda r: r["entries"].pop(2), "Entry 3 is missing"),
        (lambda r: r["entries"][2].__setitem__(2, r["entries"][1][2]), "Entry 3"),
        (lambda r: r.update(note="Ana won"), "cut short or altered"),
        (lambda r: r.update(table=r["entries"][0][4]), "Entry 1"),
        (lambda r: r.update(version=2), "cut short or altered"),
        (lambda r: r.update(version=4), "newer netgame"),
        (lambda r: r.update(format="chess"), "not a netgame record"),
    ],
)
def test_an_altered_file_is_refused_with_the_reason(exported, change, reason):
    record = json.loads(exported.read_text())
    change(record)
    exported.write_text(json.dumps(record))
    result = run("verify", exported, "--json")
    assert result.returncode == 1 and reason in json.loads(result.stdout)["error"]


def test_a_file_that_an_editor_has_only_laid_out_afresh_is_still_sound(exported):
    text = json.dumps(json.loads(exported.read_text()), indent=2).replace("\n", "\r\n")
    exported.write_text(text, encoding="utf-8-sig", newline="")
    assert run("verify", exported).returncode == 0


def test_export_never_overwrites_some_other_file(exported, tmp_path):
    game = json.loads(run("games", "--json").stdout)[0]["id"]
    (notes := tmp_path / "notes.txt").write_text("precious")
    assert (
        "Give another name" in run("export", game, notes).stderr and notes.read_text() == "precious"
    )
    assert run("export", game, exported).returncode == 0
    assert "Could not write" in run("export", game, tmp_path / "no" / "such").stderr


@pytest.fixture
def saved(home):
    """The id of a game in the store."""
    home.mkdir()
    shutil.copy(RELEASED / "netgame.db", home)
    games = json.loads(call("games", "--json").stdout)
    return next(game["id"] for game in games if game["game"] == "mancala")


@contextmanager
def files_limited_to(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_failed_export_or_report_leaves_the_earlier_file_and_nothing_else(saved, home):
    with closing(Database(home)) as database:
        identity, log, _ = load_log(database, copies_of(database, saved, 1)[0])
    notice = Diverged(3, "is wrong", None)
    divergence_failure(notice, identity, log, home)
    [report] = (home / "reports").iterdir()
    call("export", saved, export := report.with_name("game.json"))
    before = {path: path.read_bytes() for path in (report, export)}
    with files_limited_to(500):
        failures = call("export", saved, export), divergence_failure(notice, identity, log, home)
    assert "Could not write" in failures[0].stderr and "No report" in str(failures[1])
    assert {path: path.read_bytes() for path in report.parent.iterdir()} == before
    assert call("export", saved, export).returncode == 0


def test_export_replaces_a_cut_short_record_of_this_game_only(saved, tmp_path):
    call("export", saved, path := tmp_path / "game.json")
    whole = path.read_bytes()
    older = whole.replace(b'"release":"', b'"release":"0.0.', 1)
    shorter = whole[: whole.index(b",[3,")] + b'],"writer":"AB+/'
    other_version = whole.replace(b'"version":1', b'"version":2', 1)
    for start in (b"", whole[:20], older[:500], other_version[:500], whole[:-2], shorter):
        path.write_bytes(start)
        assert call("export", saved, path).returncode == 0 and path.read_bytes() == whole
    other_game = (RELEASED / "durak-house.json").read_bytes()[:4096]
    longer = whole[: whole.index(b"]]")] + b'],[99,"AAAA'
    for precious in (other_game, longer, whole + b"notes", whole[:-1] + b" notes"):
        path.write_bytes(precious)
        assert call("export", saved, path).returncode == 1 and path.read_bytes() == precious


def test_export_keeps_a_link_a_mode_and_a_pipe_and_takes_the_longest_name(saved, tmp_path):
    (path := tmp_path / ("x" * 255)).touch(mode=0o600)
    (link := tmp_path / "link").symlink_to(path)
    assert call("export", saved, link).returncode == 0
    assert link.is_symlink() and stat.S_IMODE(path.stat().st_mode) == 0o600
    reader, writer = os.pipe()
    with os.fdopen(reader, "rb") as output:
        with ThreadPoolExecutor() as pool, os.fdopen(writer, "wb"):
            piped = pool.submit(output.readline)
            assert call("export", saved, f"/dev/fd/{writer}").returncode == 0
        assert piped.result() == path.read_bytes()


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_record_saved_again_in_another_encoding_is_the_same_record(tmp_path, encoding):
    clean = RELEASED / "mancala-house.json"
    (path := tmp_path / "game.json").write_text(clean.read_text(), encoding=encoding)
    assert call("verify", path) == call("verify", clean)


def test_a_huge_file_or_name_is_refused_plainly(saved, tmp_path):
    with (huge := tmp_path / "huge").open("wb") as file:
        file.truncate(3 * 10**9)
    for command in (("verify", huge), ("replay", "/dev/zero")):
        assert "over 100 MB" in call(*command).stderr
    assert "Give another name" in call("export", saved, huge).stderr
    for command in (["verify"], ["replay"], ["export", saved]):
        for name in ("x" * 300, "a" * 300):
            result = call(*command, name)
            assert result.returncode == 1 and "name too long" in result.stderr


def test_a_file_is_replayed_and_verified_beside_a_damaged_store(home):
    home.mkdir()
    (home / "netgame.db").write_text("noise" * 1000)
    path = RELEASED / "mancala-house.json"
    assert events_of(call("replay", path, "--ui", "json"), "over")
    assert call("verify", path).returncode == 0
    assert [file.name for file in home.iterdir()] == ["netgame.db"]


def test_plain_steps_both_ways_and_branches_even_from_a_rematch():
    game, _ = played("mancala", *TWO, lines="resign\nagain\n6\n1\n")
    out = run("replay", game, "--name", "Cleo", lines="end\nback\nwhat\nbranch\nquit\n").stdout
    before, after = out.split("Type help or rules any time.")
    assert [line for line in before.splitlines() if line.startswith("Position")] == [
        f"Position {n} of 5" for n in (1, 5, 4)
    ]
    assert "1. Basil sowed cup 6" in after and "YOUR MOVE, Cleo" in after
    assert "You   [ 4] [ 4] [ 4] [ 5] [ 5] [ 5]  store 0" in after


def test_the_console_steps_both_ways_and_branches(exported, terminal):
    console = terminal("replay", exported, "--name", "Cleo")
    console.wait_for("position 1 of 7")
    console.press("\x1b[F")
    console.wait_for("position 7 of 7", "resigned", gone="play on")
    console.press(LEFT, LEFT, LEFT, RIGHT)
    console.wait_for("position 5 of 7", "2. Ana sowed cup 2", "play on from here")
    console.press("b")
    console.wait_for("move 3", "YOUR MOVE, Cleo", "Basil sowed cup 2")
