"""The examples in docs/extending.md, run as they are written."""

import json
import re
import subprocess
import sys
import tomllib
from random import Random

import pytest

from engines.registry import GAMES
from netgame.plugins import load_plugins
from tests.support.programs import ROOT, environment, events_of, play_out, run
from tests.support.terminal import ENTER, LEFT

PAGE = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
GAME, BOT = re.findall(r"```python\n(.*?)```", PAGE, re.S)
[PROJECT] = re.findall(r"```toml\n(.*?)```", PAGE, re.S)


@pytest.fixture
def site(tmp_path):
    """The example package, laid out as pip would install it."""
    info = tmp_path / "site" / "netgame_matches-1.dist-info"
    info.mkdir(parents=True)
    (info.parent / "matches.py").write_text(GAME)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: netgame-matches\nVersion: 1\n")
    groups = tomllib.loads(PROJECT)["project"]["entry-points"]
    sections = [
        [f"[{g}]", *(f"{k} = {v}" for k, v in points.items())] for g, points in groups.items()
    ]
    (info / "entry_points.txt").write_text("\n".join(line for lines in sections for line in lines))
    return info.parent


@pytest.fixture
def env(site):
    return {"PYTHONPATH": f"{ROOT}:{site}"}


def test_the_example_bot_plays_the_example_game_in_the_arena(env):
    result = run(
        "arena", "matches", "--seats", "bot:perfect,bot:perfect", "--games", 4, "--json", env=env
    )
    assert [r["wins"] for r in json.loads(result.stdout)["results"]] == [2, 2]
    result = run("play", "matches", "--seats", "bot:perfect,bot", "--ui", "json", env=env)
    assert events_of(result, "over")[0]["winners"] == [0]
    assert (
        "no bot called 'perfect'"
        in run("play", "mancala", "--seats", "bot,bot:perfect", env=env).stderr
    )


def test_the_example_game_is_played_over_the_network(env, start_host, start):
    host = start_host(game="matches", env=env)
    assert "no game called matches" in run("join", host.address).stderr
    guest = start("join", host.address, env=env)
    for program in (host, guest):
        program.expect("state")
    assert play_out([host, guest], Random(1))["reason"] == "played"


def test_the_example_game_shows_in_the_console_and_in_plain(env, terminal):
    options = ("play", "matches", "--rule", "pile=3", "--name", "Ana")
    assert "i i i" in run(*options, env=env).stdout
    console = terminal(*options, env=env)
    console.wait_for("i i i", "[1] [2] [3]")
    console.press(LEFT, ENTER)
    console.wait_for("You took 3.", "Congratulations!")


def test_a_broken_package_is_named_and_costs_nothing_else(env, site):
    (site / "matches.py").write_text("import no_such_module")
    result = run("rules", "mancala", env=env)
    assert result.returncode == 0 and "matches:MATCHES could not be loaded" in result.stderr


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("variants={'house': Variant(range(2, 10))}", "1 to 8 seats"),
        ("variants={'house': Variant([0, 2])}", "1 to 8 seats"),
        ("variants={'house': Variant([2]), 'big': Variant([4])}", "default_players"),
        ("variants={}", "must have a variant"),
        ("variants=ruled('pile', 1, range(-1, 9))", "whole numbers from 0"),
        ("variants=ruled('pile', 1, range(2**60))", "whole numbers from 0"),
        ("variants=ruled('pile', -1, range(9))", "its own default"),
        ("variants=ruled('the pile', 1, range(9))", "names of 1 to 40"),
        ("version='1.0'", "whole numbers from 0"),
        ("bots={'very hard': perfect}", "names of 1 to 40"),
    ],
)
def test_a_game_that_would_not_fit_the_log_is_named_and_left_out(
    site, monkeypatch, capsys, change, reason
):
    (site / "unfit.py").write_text(
        f"{GAME}\nfrom dataclasses import replace\n"
        "ruled = lambda name, *rule: {'house': Variant([2], {name: Rule(*rule, '')})}\n"
        f"UNFIT = replace(MATCHES, {change})"
    )
    [points] = site.glob("*/entry_points.txt")
    points.write_text("[netgame.games]\nmatches = unfit:UNFIT")
    monkeypatch.syspath_prepend(site)
    load_plugins.__wrapped__()
    del sys.modules["unfit"]
    complaint = capsys.readouterr().err
    assert "unfit:UNFIT could not be loaded" in complaint and reason in complaint
    assert "matches" not in GAMES


def test_a_bot_that_breaks_the_rules_is_named(env, site):
    (site / "matches.py").write_text(f"{GAME}\nperfect = lambda *_: Take(9)")
    result = run("play", "matches", "--seats", "bot:perfect,human", env=env)
    assert result.returncode == 1 and "The bot perfect chose 9" in result.stderr


@pytest.mark.parametrize("game", ["mancala", "durak"])
def test_the_json_bot_plays_to_the_end(tmp_path, game):
    (tmp_path / "first.py").write_text(BOT)
    command = [sys.executable, tmp_path / "first.py", "play", game]
    result = subprocess.run(command, env=environment(), capture_output=True, text=True, timeout=100)
    assert result.returncode == 0 and re.search("won|draw|fool", result.stdout)
