"""The command line as people really type it, and from wherever they run it."""

import json
import subprocess
import sys

import pytest

from engines.registry import GAMES, game_and_variant
from netgame.cli.arguments import build_parser
from netgame.study.coach import Coach
from netgame.study.replay import Replay
from protocol.actions import Open
from protocol.match import fold
from protocol.refusals import Unsupported
from tests.support.in_process import call
from tests.support.programs import PATIENCE_S, environment, events_of, run

ARABIC = str.maketrans("0123456789.", "٠١٢٣٤٥٦٧٨٩٫")


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("eights", "Crazy Eights (house)"),
        ("Crazy Eights", "Crazy Eights (house)"),
        ("crazyeights --variant classic", "Crazy Eights (classic)"),
        ("classic", "Crazy Eights (classic)"),
        ("KALAH", "Mancala (kalah)"),
        ("kalah --variant kalah", "Mancala (kalah)"),
        ("podkidnoy", "Durak (podkidnoy)"),
        ("durak perevodnoy", "Durak (perevodnoy)"),
        ("--variant egyptian egyptian basra", "Basra (egyptian)"),
    ],
)
def test_a_name_that_fits_one_game_means_that_game(typed, title):
    assert call("rules", *typed.split()).stdout.startswith(title)


@pytest.mark.parametrize("command", ["play", "host", "rules", "analyse", "arena"])
def test_a_name_and_a_variant_that_disagree_are_both_quoted(command):
    result = call(command, "kalah", "--variant", "house")
    assert result.returncode == 2
    assert result.stderr == "'kalah' means Mancala (kalah), but --variant is 'house'. Give one.\n"


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("rules house", "fits more than one game. Choose mancala house, basra house"),
        ("rules kalah durak", "There is no game called 'kalah durak'"),
        ("rules podkidnoi", "Did you mean podkidnoy?"),
        ("rules -", "Choose mancala"),
        ("kalah", "netgame play kalah"),
    ],
)
def test_a_name_that_fits_no_one_game_gets_advice(typed, advice):
    assert advice in call(*typed.split()).stderr


@pytest.mark.parametrize("name", ["palace", "Shithead", "PASKAHOUSU", "palace house"])
def test_bismarck_answers_to_the_names_of_its_family(name):
    assert game_and_variant(name)[0] is GAMES["bismarck"]
    assert "Palace, Shithead or Paskahousu" in " ".join(call("rules", *name.split()).stdout.split())


def test_the_list_of_games_gives_those_names_and_a_slip_in_one_is_mended():
    assert "bismarck (known as Palace," in " ".join(run("play", "--help").stdout.split())
    assert "Did you mean shithead?" in call("rules", "shit-head").stderr


def test_a_log_must_give_a_game_its_own_name():
    assert game_and_variant("kalah") == (GAMES["mancala"], "kalah")
    with pytest.raises(Unsupported):
        fold.opened(bytes(32), Open(1, "kalah", 1, "kalah", (), "Ana", (None, None)))


def test_a_game_started_by_its_variant_is_found_by_an_id_in_arabic_digits():
    [joined] = events_of(run("play", "kalah", "--ui", "json"), "joined")
    assert json.loads(call("games", "--json").stdout)[0]["variant"] == "kalah"
    assert call("ratings", "kalah", "--json").stdout == "[]\n"
    typed = joined["id"].translate(ARABIC)
    assert events_of(call("replay", typed, "--ui", "json"), "joined")[0]["id"] == joined["id"]
    assert call("delete", typed, "--yes").returncode == 0


@pytest.mark.parametrize(
    "typed",
    [
        "play mancala --players 2 --seed -17 --think 0.5 --rule beads=3",
        "host mancala --port 7461",
        "analyse mancala --time 1.5 --depth 12",
        "arena mancala --games 20",
    ],
)
def test_any_digits_serve_in_an_option(typed):
    parse = build_parser().parse_args
    assert parse(typed.translate(ARABIC).split()) == parse(typed.split())


def test_any_digits_serve_for_a_position():
    for word, at in [("12", 11), ("١٢", 11), ("۱۲", 11), ("²", 0)]:
        replay = Replay([None] * 20, Coach(None))
        assert (replay.obey(word) is None, replay.at) == (bool(at), at)


@pytest.mark.parametrize("address", ["192.168.1.20 7460", "192.168.1.20 : 7460", "::1", ""])
def test_an_address_may_be_several_words(address):
    words = address.split()
    for line in ([*words, "--name", "Ben"], ["--name", "Ben", *words]):
        assert build_parser().parse_args(["join", *line]).address == (address or None)


def test_no_file_in_the_current_folder_is_imported_even_by_a_worker(tmp_path):
    for name in ("protocol", "engines", "random", "json", "socket", "signal", "msgspec"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit(__file__)")
    # Workers start afresh, as on Windows and macOS.
    (site := tmp_path / "site").mkdir()
    (site / "sitecustomize.py").write_text(
        "import os, sys; os.cpu_count = os.process_cpu_count = lambda: 1\n"
        "if '-m' in sys.orig_argv:\n"
        "    import multiprocessing; multiprocessing.set_start_method('spawn')"
    )
    env = environment()
    env["PYTHONPATH"] += f":{site}"
    arena = ["arena", "kalah", "--seats", "bot:random,bot:random", "--games", "2"]
    output = subprocess.check_output(
        [sys.executable, "-m", "netgame", *arena],
        cwd=tmp_path,
        env=env,
        text=True,
        timeout=PATIENCE_S,
    )
    assert output.startswith("Mancala (kalah): 2 games")
