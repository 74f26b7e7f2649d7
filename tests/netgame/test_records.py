"""Replaying, exporting and verifying."""

import base64
import json
from contextlib import closing
from random import Random

import pytest

from netgame.store.database import Database
from netgame.store.peers import load_log, saved_peers
from protocol.deck.joint_dealer import JointDealer
from tests.netgame.test_local_cards import DURAK, TWO
from tests.support.programs import events_of, play_one, run
from tests.support.terminal import LEFT, RIGHT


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
    assert f"entry {mix[0]} is something that its author did not sign" in run("verify", path).stderr


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda r: r["entries"].pop(), "cut short or altered"),
        (lambda r: r["entries"].clear(), "cut short or altered"),
        (lambda r: r["entries"].pop(2), "entry 3 is missing"),
        (lambda r: r["entries"][2].__setitem__(2, r["entries"][1][2]), "entry 3"),
        (lambda r: r.update(note="Ana won"), "cut short or altered"),
        (lambda r: r.update(table=r["entries"][0][4]), "entry 1"),
        (lambda r: r.update(version=2), "newer netgame"),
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


def test_plain_steps_both_ways_and_branches_even_from_a_rematch():
    game, _ = played("mancala", *TWO, lines="resign\nagain\n6\n1\n")
    out = run("replay", game, "--name", "Cleo", lines="end\nback\nwhat\nbranch\nquit\n").stdout
    before, after = out.split("Type help or rules any time.")
    assert [line for line in before.splitlines() if line.startswith("Position")] == [
        f"Position {n} of 5" for n in (1, 5, 4)
    ]
    assert "1. Bot sowed cup 6" in after and "YOUR MOVE, Cleo" in after
    assert "You [ 4] [ 4] [ 4] [ 5] [ 5] [ 5]  store 0" in after


def test_the_console_steps_both_ways_and_branches(exported, terminal):
    console = terminal("replay", exported, "--name", "Cleo")
    console.wait_for("position 1 of 7")
    console.press("\x1b[F")
    console.wait_for("position 7 of 7", "resigned", gone="play on")
    console.press(LEFT, LEFT, LEFT, RIGHT)
    console.wait_for("position 5 of 7", "2. Ana sowed cup 2", "play on from here")
    console.press("b")
    console.wait_for("move 3", "YOUR MOVE, Cleo", "Bot sowed cup 2")
