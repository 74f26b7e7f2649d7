"""The command line in Russian, in which any word that is no message shows."""

import json
import re
import socket
import sqlite3
from contextlib import closing

import pytest

from engines.registry import GAMES
from netgame.cli.options import COMMANDS
from netgame.language import codes, language
from netgame.store.database import Database
from tests.support.in_process import call
from tests.support.made_up_language import english_in
from tests.support.programs import events_of, run
from tests.support.reviews import TRUMPED

NAMES = ["Ana", "Ben", "netgame", *COMMANDS, *GAMES, "house", "kalah", "random", "easy"]
NAMES += [GAMES["mancala"].title]
NAMES += ["Palace", "Shithead", "Paskahousu", *codes()]
FRONT_ENDS_AND_SEATS = "console", "plain", "json", "web", "human", "remote", "bot", "normal", "hard"
LATIN = re.compile(
    r"\b(?:NETGAME_[A-Z]+|JSON|ASCII|ID|QR|Enter|[A-DHNS])\b|\[\S*::\S*\]|https?:\S*"
)
OPTIONS_IDS_AND_PATHS = re.compile(r"(?<!\w)--?[a-z-]+|\b[0-9a-f]{6,}\b|/\S+")


def english(result, *allowed):
    text = LATIN.sub(" ", " ".join((result.stdout + result.stderr).split()))
    assert re.search("[а-я]", text)
    return english_in(OPTIONS_IDS_AND_PATHS.sub(" ", text), [*NAMES, *allowed])


@pytest.fixture(autouse=True)
def in_russian(home, monkeypatch):
    monkeypatch.setenv("COLUMNS", "1000")  # Or argparse would break names at their hyphens.
    monkeypatch.setenv("LANGUAGE", "ru_RU:en")


@pytest.fixture
def game(home):
    """Ana has an account, and has lost a rated game. This is its id."""
    with closing(Database(home)) as database:
        database.write("INSERT INTO accounts VALUES (1, 'Ana', 'ana', '', 1)", ())
    result = run("play", "mancala", "--seats", "human,bot:easy", "--ui", "json", lines="resign\n")
    [joined] = events_of(result, "joined")
    return joined["id"]


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help(command):
    result = run(*command.split(), "--help")
    assert english(result, *FRONT_ENDS_AND_SEATS) == []


@pytest.mark.parametrize(
    ("typed", "allowed"),
    [
        ("gmaes", "gmaes"),
        ("kalah", ""),
        ("play mancala --think soon", "soon"),
        ("play mancala --clock soon", "soon"),
        ("play mancala --players 3 --seats human,bot", ""),
        ("play mancala --seats human,remote", ""),
        ("play mancala --seats human,robot", "robot bot"),
        ("play mancala --ui jason", "jason json"),
        ("play mancala --name " + "x" * 25, ""),
        ("play mancala --deck AS", ""),
        ("host mancala --bind 192.0.2.1", ""),
        ("host mancala --via http://", "http"),
        ("join", ""),
        ("join 1.2.3", ""),
        ("join 127.0.0.1:0", ""),
        ("resume", ""),
        ("resume --name Ben", ""),
        ("replay abcdef", ""),
        ("verify /nowhere", ""),
        ("arena mancala --seats human,bot", "bot hard normal"),
    ],
)
def test_failures(typed, allowed):
    result = run(*typed.split())
    assert result.returncode and english(result, *allowed.split()) == []


def test_nobody_answering():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert english(run("join", f"127.0.0.1:{unused.getsockname()[1]}")) == []


@pytest.mark.parametrize("command", ["games", "ratings", "stats"])
def test_empty_listings(command):
    assert english(call(command)) == []


def test_listings_and_what_is_done_to_a_saved_game(game, tmp_path):
    [bot] = set(json.loads(call("games", "--json").stdout)[0]["players"]) - {"Ana"}
    for command in (
        ["games"],
        ["ratings"],
        ["stats"],
        ["export", game, tmp_path / "copy"],
        ["delete", game, "--yes"],
    ):
        result = call(*command)
        assert not result.returncode and english(result, bot) == []


def test_a_record_that_is_sound_and_one_that_is_not(tmp_path):
    [joined] = events_of(run("play", "mancala", "--name", "Ana", "--ui", "json"), "joined")
    call("export", joined["id"], path := tmp_path / "copy")
    assert english(call("verify", path)) == []
    record = json.loads(path.read_text())
    record["entries"] *= 2
    path.write_text(json.dumps(record))
    result = call("verify", path)
    assert result.returncode and english(result) == []


def test_a_damaged_store(game, home):
    with closing(sqlite3.connect(home / "netgame.db", isolation_level=None)) as sql:
        sql.execute("UPDATE entries SET body = x'00'")
    result = call("replay", game)
    assert result.returncode and english(result) == []


def test_the_arena():
    assert english(run("arena", "mancala", "--seats", "bot:random,bot:easy", "--games", 1)) == []


@pytest.mark.parametrize(
    "typed",
    ["rules mancala", "analyse mancala --depth 2", "replay {game}", "review {game} --think 0"],
)
def test_what_is_told_of_a_game(typed, game):
    [bot] = set(json.loads(call("games", "--json").stdout)[0]["players"]) - {"Ana"}
    rules = GAMES["mancala"].variants["house"].rules
    assert english(run(*typed.format(game=game).split()), bot, *rules) == []


def test_json_stays_english_unless_a_language_is_asked_for():
    result = run("verify", "/nowhere", "--json", env={"NETGAME_LANG": "es"})
    assert json.loads(result.stdout)["error"].startswith("Could not read")
    [error] = events_of(run("resume", "--ui", "json"), "error")
    assert error["message"].startswith("There is no unfinished game.")
    table = ("play", "durak", *TRUMPED, "--think", 0.01, "--ui", "json")
    lines = "hint\ntake\nAS\nresign\n"
    told = [events_of(run(*table, *more, lines=lines)) for more in ([], ["--lang", "ru"])]
    for one, other in zip(*told, strict=True):
        words = {"reason", "detail", "text", "moves", "depth", "id", "digest"} - {
            one["event"] == "over" and "reason"
        }
        assert one | dict.fromkeys(words) == other | dict.fromkeys(words)
    [[said], [translated]] = ([e["reason"] for e in t if e["event"] == "refused"] for t in told)
    assert said.isascii() and not english_in(translated)


@pytest.mark.parametrize(
    ("env", "options", "code"),
    [
        ({"LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": "", "LANG": "es_MX.UTF-8"}, [], "es"),
        ({"LANGUAGE": "de:ar:en"}, [], "ar"),
        ({"LANGUAGE": "de"}, [], "en"),
        ({"NETGAME_LANG": "ES"}, [], "es"),
        ({"NETGAME_LANG": "es"}, ["--lang", "Arabic"], "ar"),
        ({}, ["--lang=español"], "es"),
    ],
)
def test_the_option_comes_before_the_variable_and_that_before_the_system(
    env, options, code, monkeypatch
):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    title = language(code).reader(GAMES["crazy-eights"].title)
    assert call("rules", "eights", *options).stdout.startswith(title)


def test_a_language_that_there_is_not_is_refused_with_those_that_there_are():
    result = call("rules", "durak", "--lang", "klingon")
    assert result.returncode == 2 and "es (Español)" in result.stderr


@pytest.mark.parametrize("options", [[], ["--lang", "en"]])
def test_a_game_and_its_variant_go_by_their_russian_names_in_any_language(options):
    expected = call("rules", "durak", "--variant", "podkidnoy", *options).stdout
    assert call("rules", "Подкидной", "ДУРАК", *options).stdout == expected
    assert call("rules", "дурак", "--variant", "подкидной", *options).stdout == expected
