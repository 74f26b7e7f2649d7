"""What each release stored, which every later one must take whole.

The folders beside this file were written by scripts/record-release, and are never edited.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engines.registry import GAMES
from netgame.store import accounts
from netgame.store.database import Database
from netgame.store.records import read_record
from protocol.actions import RaiseFormat
from protocol.match.fold import LOG_FORMAT
from protocol.text import short_id
from protocol.version import RELEASE
from tests.support.in_process import call
from tests.support.programs import events_of, run

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/netgame.db"))
each_release = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def recorded(folder):
    return json.loads((folder / "expected.json").read_text(encoding="utf-8"))


def exports_in(folder):
    """The first are one of each variant. 0.1.0 had no house rules or new hosts for the others."""
    return recorded(folder)["exports"] | recorded(folder).get("more exports", {})


def as_far_as(now, then):
    """`now`, without any fields that have been added since `then`."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: as_far_as(now[name], then[name]) for name in then if name in now}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return [as_far_as(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_as_it_was(now, then):
    assert as_far_as(now, then) == then


@pytest.fixture
def store(folder, home):
    home.mkdir()
    shutil.copy(folder / "netgame.db", home)
    return recorded(folder)


def test_a_release_is_recorded_with_a_game_of_every_kind_and_a_development_version_is_not():
    kinds = {f"{name}-{variant}.json" for name, game in GAMES.items() for variant in game.variants}
    exports = [set(recorded(folder)["exports"]) for folder in FOLDERS if folder.name == RELEASE]
    assert exports == ([] if "dev" in RELEASE else [kinds])


@pytest.mark.parametrize(
    "export",
    [folder / name for folder in FOLDERS for name in exports_in(folder)],
    ids=lambda export: f"{export.parent.name}/{export.stem}",
)
def test_an_exported_game_replays_to_the_same_end(export):
    then = exports_in(export.parent)[export.name]
    replay = call("replay", export, "--ui", "json")
    assert ", ".join(event["move"] for event in events_of(replay, "move")) == then["moves"]
    assert_as_it_was(events_of(replay, "state")[-1], then["state"])
    assert_as_it_was(events_of(replay, "over")[-1], then["over"])


@each_release
def test_the_account_its_rating_and_the_list_of_games_are_as_they_were(store, home):
    for command in ("games", "ratings"):
        assert store[command]
        assert_as_it_was(json.loads(call(command, "--json").stdout), store[command])
    with closing(Database(home)) as database:
        assert accounts.remembered(database) == accounts.log_in(database, "Ana", "sesame")


@each_release
def test_every_saved_game_is_exported_whole_and_verified(store, folder, tmp_path):
    with closing(
        sqlite3.connect(f"{(folder / 'netgame.db').as_uri()}?immutable=1", uri=True)
    ) as sql:
        query = "SELECT table_key, max(seq) FROM peers JOIN entries ON peer = id GROUP BY table_key"
        heads = {short_id(table): head for table, head in sql.execute(query)}
    assert heads.keys() == {game["id"] for game in store["games"]}
    for game_id, head in heads.items():
        path = tmp_path / f"{game_id}.json"
        assert call("export", game_id, path).returncode == 0
        verdict = json.loads(call("verify", path, "--json").stdout)
        assert (verdict["ok"], verdict["seq"]) == (True, head)


@pytest.mark.parametrize(
    ("folder", "game"),
    [(folder, game) for folder in FOLDERS for game in recorded(folder)["local"]],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_game_on_one_computer_carries_on(store, game, tmp_path):
    then = store["local"][game]
    lines = f"{then['state']['legal'][0]}\nresign\n"
    resumed = run("resume", then["id"], "--ui", "json", lines=lines)
    assert_as_it_was(events_of(resumed, "state")[0], then["state"])
    assert events_of(resumed, "move")[0]["move"] == then["state"]["legal"][0]
    assert events_of(resumed, "over")[0]["losers"] == ([0, 2] if game == "spades" else [0])
    path = tmp_path / "game.json"
    assert call("export", then["id"], path).returncode == 0
    log, seq = read_record(path).log, then["state"]["seq"]
    assert log[seq].after.log_format == LOG_FORMAT or log[seq + 1].action == RaiseFormat(LOG_FORMAT)


@each_release
def test_a_locked_table_carries_on_with_its_hands_a_phone_and_a_pending_move(store, start, connect):
    then = store["hosted"]
    host = start("resume", then["id"], "--name", "Ana", "--port", 0)
    address = f"127.0.0.1:{host.expect('listening')['port']}"
    url = host.expect("web")["url"]
    assert_as_it_was(host.expect("state"), then["state"])
    page = connect(url).until(lambda page: page["layout"])
    assert page["layout"]["seats"][page["people"][0]]["hand"] == then["browser's hand"]
    guest = start("join", address, "--name", "Ben")
    for program in (host, guest):
        program.expect("move", seat=1, move=then["pending"])
    guest.send("resign")
    assert host.expect("over")["audited"]


@pytest.mark.parametrize(
    "folder", [each for each in FOLDERS if "evening" in recorded(each)], ids=lambda each: each.name
)
def test_an_evening_carries_on_with_its_score_chat_clock_and_review(store, start):
    then = store["evening"]
    assert_as_it_was(json.loads(run("stats", "--json").stdout), store["stats"])
    # With no time to think, only the marks that were kept can come out the same.
    review = run("review", then["review"]["id"], "--json", "--think", 0.001)
    assert_as_it_was(json.loads(review.stdout), then["review"])
    host = start("resume", then["id"], "--name", "Ana", "--port", 0)
    address = f"127.0.0.1:{host.expect('listening')['port']}"
    assert_as_it_was(host.expect("state"), then["state"])
    guest = start("join", address, "--name", "Dev")
    guest.expect("state", digest=then["state"]["digest"])
    guest.send("standings")
    room = guest.expect("room", where=lambda room: "chat" in room)
    for name in ("standings", "chat"):
        assert then[name]
        assert_as_it_was(room[name], then[name])
    guest.send("resign")
    assert host.expect("over")["audited"] and host.seen("clock")[0]["seconds"] == 3600
    host.send("next bismarck")
    guest.expect("joined", game="bismarck")
