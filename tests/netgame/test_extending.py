"""The examples in docs/extending.md, run as they are written, and those that releases had there."""

import json
import re
import subprocess
import sys
from random import Random

import pytest

from engines.registry import GAMES
from netgame.plugins import load_plugins
from tests.engines.packages import (
    JSON_BOT,
    MATCHES,
    TRICKS_WHIST,
    WHIST,
    install,
    install_tricks_whist,
    install_whist,
)
from tests.support.programs import ROOT, environment, events_of, play_one, play_out, run
from tests.support.terminal import ENTER, LEFT, RIGHT


@pytest.fixture
def whist(tmp_path):
    return install_whist(tmp_path / "whist")


def test_whists_bot_beats_the_random_one(whist):
    seats = ("--seats", "bot:thrifty,bot:random")
    result = run("arena", "german-whist", *seats, "--games", 20, "--seed", 1, "--json", env=whist)
    thrifty, random = (each["wins"] for each in json.loads(result.stdout)["results"])
    assert thrifty + random == 20 and thrifty > 2 * random


def test_whist_is_drawn_in_the_console_and_played_by_mouse_and_keys(whist, terminal):
    # Ana has every spade but the two, which is turned up, and the two of hearts.
    deck = "2H 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS 3H 2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC 2S"
    seats = ("--seats", "human:Ana,bot:thrifty")
    console = terminal("play", "german-whist", *seats, "--deck", deck, "--seed", 1, env=whist)
    console.wait_for("YOUR MOVE", "trumps spades", "│ 2♥│ │ 3♠│", "│ 2♠│", "stock 26", "13 cards")
    assert "♣│" not in console.text
    console.click(*console.find("2♥"))
    console.wait_for("Enter: Plays 2H.")
    console.press(ENTER)
    console.wait_for("You led 2♥.", "played 3♥", "led 2♣", "stock 24", "Play a club if you can.")
    console.press(RIGHT)
    console.wait_for("Enter: Plays")
    console.press(ENTER)
    console.wait_for("4. You played", "stock 22")


def seated(start_host, start, host_env, guest_env):
    host = start_host(game="german-whist", env=host_env)
    guest = start("join", host.address, "--name", "Ben", env=guest_env)
    for program in (host, guest):
        program.expect("state")
    return host, guest


def test_a_rule_of_thumb_gives_whist_bots_hints_and_a_review(tmp_path):
    env = install_tricks_whist(tmp_path / "whist")
    arena = ("arena", "german-whist", "--games", 20, "--seed", 1, "--json")
    results = json.loads(run(*arena, "--seats", "bot:normal,bot:bold", env=env).stdout)["results"]
    assert results[0]["wins"] > results[1]["wins"]
    table = ("play", "german-whist", "--seats", "human,bot:hard", "--think", 0.01, "--ui", "json")
    played = run(*table, "--deck", "2C", lines="hint\n2C\nresign\nreview\n", env=env)
    [hint], [review] = events_of(played, "hint"), events_of(played, "review")
    assert {each["move"] for each in hint["moves"]} <= set(events_of(played, "state")[0]["legal"])
    assert len(hint["moves"]) == 8 and [each["move"] for each in review["moves"]] == ["2C"]
    assert len(TRICKS_WHIST.splitlines()) <= len(WHIST.splitlines()) / 2


@pytest.mark.parametrize("install_it", [install_whist, install_tricks_whist])
def test_whist_is_played_over_the_network_with_hidden_hands(
    install_it, tmp_path, start_host, start
):
    whist = install_it(tmp_path / "whist")
    programs = seated(start_host, start, whist, whist)
    over = play_out(programs, Random(1))
    assert (over["reason"], over["audited"], sum(over["scores"])) == ("played", True, 13)
    for seat, program in enumerate(programs):
        hands = [state["view"]["hands"] for state in program.seen("state")]
        assert len(hands[0][seat]) == len(hands[0][1 - seat]) == 13
        assert all(all(each[seat]) and not any(each[1 - seat]) for each in hands)


CHEAT = """
honest = Whist.check
def lax(self, seat, move, known):
    honest(self, seat, move, known if len(known) == 52 else {})
Whist.check = lax
"""
"""Lets its own player revoke. It still audits, so that both programs reach the same result."""


def test_the_audit_catches_a_false_claim_to_have_none_of_a_suit(whist, tmp_path, start_host, start):
    cheat = install_whist(tmp_path / "cheat", WHIST + CHEAT)
    programs = host, guest = seated(start_host, start, whist, cheat)
    hand = guest.state["view"]["hands"][1]
    lead = next(card for card in host.state["legal"] if card[-1] in {each[-1] for each in hand})
    revoke = next(card for card in hand if card[-1] != lead[-1])
    for mover, card in ((host, lead), (guest, revoke)):
        assert (card in mover.state["legal"]) == (mover is host)
        mover.send(card)
        for program in programs:
            program.expect("state")
    host.send("resign")
    for program in programs:
        over = program.expect("over")
        assert (over["reason"], over["winners"]) == ("forfeit", [0])
        assert f'did not allow the move "{revoke}"' in over["detail"]
        assert all(card for hand in program.state["view"]["hands"] for card in hand)


PEEK = """
won_by = Whist.won_by
def peeking(self, winner):
    after = won_by(self, winner)
    return replace(after, requests=(e.Show(((0, after.hands[1][0]),)), *after.requests))
Whist.won_by = peeking
"""
"""After each trick, the first seat is to see one of the second's cards."""
REFUSAL = "German Whist cannot go on. It asked to show slot .* to a second seat.*its author"


@pytest.fixture
def peek(tmp_path):
    return install_whist(tmp_path / "peek", WHIST + PEEK)


def test_a_game_that_would_give_a_card_away_stops_every_program(peek, start_host, start):
    programs = host, guest = seated(start_host, start, peek, peek)
    watcher = start("join", host.address, "--watch", env=peek)
    watcher.expect("state")
    play_one(programs, Random(1))
    guest.send(guest.state["legal"][0])
    for program in (*programs, watcher):
        assert re.match(REFUSAL, program.expect("error")["message"])
        assert program.wait() == 1 and len(program.seen("move")) == 2


def test_a_local_game_that_would_give_a_card_away_is_stopped_and_kept(peek, start):
    program = start("play", "german-whist", "--seats", "human,bot", env=peek)
    program.send(program.expect("state")["legal"][0])
    assert program.wait() == 1 and re.fullmatch(f"{REFUSAL}.* is saved.\n", program.errors)
    resumed = run("resume", env=peek)
    assert (resumed.returncode, resumed.stderr) == (1, program.errors)
    assert "german-whist" in run("games", "--json", env=peek, check=True).stdout


def test_the_arena_names_a_game_that_would_give_a_card_away(peek):
    result = run("arena", "german-whist", "--games", 2, env=peek)
    assert result.returncode == 1 and re.fullmatch(f"{REFUSAL}.*\n", result.stderr)


@pytest.fixture
def site(tmp_path):
    points = {
        "netgame.games": {"matches": "matches:MATCHES"},
        "netgame.bots": {"matches.perfect": "matches:perfect"},
    }
    install(tmp_path / "site", "matches", MATCHES, points)
    return tmp_path / "site"


@pytest.fixture
def env(site):
    return {"PYTHONPATH": f"{ROOT}:{site}"}


def test_a_packages_bot_plays_its_own_game_in_the_arena(env):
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


def test_a_game_without_cards_is_played_over_the_network(env, start_host, start):
    host = start_host(game="matches", env=env)
    assert "no game called matches" in run("join", host.address).stderr
    guest = start("join", host.address, env=env)
    for program in (host, guest):
        program.expect("state")
    assert play_out([host, guest], Random(1))["reason"] == "played"


def test_a_sheet_shows_in_the_console_and_in_plain(env, terminal):
    options = ("play", "matches", "--rule", "pile=3", "--name", "Ana")
    assert "i i i" in run(*options, env=env).stdout
    console = terminal(*options, env=env)
    console.wait_for("i i i", "[1] [2] [3]")
    console.press(LEFT, ENTER)
    console.wait_for("You took 3.", "Congratulations, Ana!")


def test_a_broken_package_is_named_and_costs_nothing_else(env, site):
    (site / "matches.py").write_text("import no_such_module")
    result = run("rules", "mancala", env=env)
    assert result.returncode == 0 and "matches:MATCHES could not be loaded" in result.stderr
    played = run("play", "mancala", "--ui", "json", env=env)
    assert played.returncode == 0 and not played.stderr
    missing = run("play", "matches", env=env)
    assert missing.returncode == 2 and "matches:MATCHES could not be loaded" in missing.stderr
    arena = run("arena", "mancala", "--seats", "bot:random,bot:random", "--games", 2, env=env)
    assert arena.returncode == 0 and arena.stderr.count("matches:MATCHES could not") == 1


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
        ("variants=packed((14, 'S'), (2, 'C'), (14, 'S'))", "AS more than once"),
        ("variants=packed((1, 'S'))", "which is no card"),
        ("version='1.0'", "whole numbers from 0"),
        ("bots={'very hard': perfect}", "names of 1 to 40"),
    ],
)
def test_a_game_that_would_not_fit_the_log_is_named_and_left_out(site, monkeypatch, change, reason):
    (site / "unfit.py").write_text(
        f"{MATCHES}\nfrom dataclasses import replace\n"
        "ruled = lambda name, *rule: {'house': Variant([2], {name: Rule(*rule, '')})}\n"
        "from engines import Card\n"
        "packed = lambda *pack: {'house': Variant([2], pack=tuple(Card(*c) for c in pack))}\n"
        f"UNFIT = replace(MATCHES, {change})"
    )
    [points] = site.glob("*/entry_points.txt")
    points.write_text("[netgame.games]\nmatches = unfit:UNFIT")
    monkeypatch.syspath_prepend(site)
    complaint = " ".join(load_plugins.__wrapped__())
    del sys.modules["unfit"]
    assert "unfit:UNFIT could not be loaded" in complaint and reason in complaint
    assert "matches" not in GAMES


def test_a_bot_that_breaks_the_rules_is_named(env, site):
    (site / "matches.py").write_text(f"{MATCHES}\nperfect = lambda *_: Take(9)")
    result = run("play", "matches", "--seats", "bot:perfect,human", env=env)
    assert result.returncode == 1 and "The bot perfect chose 9" in result.stderr


def test_the_json_bot_plays_to_the_end(tmp_path):
    (tmp_path / "first.py").write_text(JSON_BOT)
    command = [sys.executable, tmp_path / "first.py", "play", "durak"]
    result = subprocess.run(command, env=environment(), capture_output=True, text=True, timeout=100)
    assert result.returncode == 0 and re.search("won|draw|fool", result.stdout)
