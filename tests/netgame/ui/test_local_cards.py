"""Card games on one computer, through the JSON lines and the plain front end."""

import re
from itertools import pairwise

import pytest

from engines.cardgame.notation import read_deck
from engines.cards import JOKERS, PACK, written
from engines.registry import GAMES
from tests.support.programs import events_of, run
from tests.support.random_games import play as random_game

TWO = ("--seats", "human:Ana,human:Mia")
EIGHTS = "2C 3C 4C 5C 6C  2D 3D 4D 5D 6D  KH  7S 9S QH"
DURAK = "2S 4C 4H 9D 10D JD  6H 6C 7C 8C 9C 3H"


def play(game, *args, lines=""):
    result = run("play", game, "--ui", "json", *args, lines=lines)
    assert (result.returncode, result.stderr) == (0, "")
    return result


def views(result):
    return [state["view"] for state in events_of(result, "state")]


@pytest.mark.parametrize(
    ("name", "variant"), [(g.name, v) for g in GAMES.values() for v in g.variants]
)
def test_random_games_of_every_player_count_end(name, variant):
    counts = GAMES[name].variants[variant].players
    assert {random_game(name, variant, seed)[0] for seed in range(len(counts))} == set(counts)


def test_a_deck_is_dealt_in_blocks_from_the_top_with_the_rest_in_order():
    [state] = events_of(play("durak", *TWO, "--deck", DURAK), "state")
    assert state["view"] == {
        "hands": [["2S", "4C", "4H", "9D", "10D", "JD"], [None] * 6],
        "stock": 40,
        "trump": "AS",
        "table": [],
        "attacker": 0,
        "defender": 1,
        "taking": False,
    }


def test_a_deck_can_be_typed_loosely():
    assert written(read_deck("as, t♥ 7 d;joker Joker", PACK + JOKERS)) == "AS 10H 7D XR XB"


@pytest.mark.parametrize(
    ("args", "named"),
    [
        (["durak", "--deck", "AS 1H"], "1H in --deck is not a card"),
        (["durak", "--deck", "AS 2C as"], "AS is in --deck twice"),
        (
            ["durak", "--variant", "podkidnoy", "--deck", "2C"],
            "2C in --deck is not in this game's pack",
        ),
        (["basra", "--deck", "XR"], "XR in --deck is not in this game's pack"),
        (["mancala", "--deck", "AS"], "Mancala has no cards"),
    ],
)
def test_a_bad_deck_names_the_card(args, named):
    result = run("play", *args)
    assert result.returncode == 2 and named in result.stderr


def test_a_seed_repeats_a_game_of_several_deals():
    args = ("basra", "--variant", "egyptian", "--seats", "bot:random,bot:random", "--seed")
    first, second, other = (views(play(*args, seed)) for seed in (1, 1, 2))
    assert first == second != other


def test_cards_that_a_seat_cannot_see_change_nothing_that_it_is_told():
    def told(deck):
        table = ("--seats", "human,bot:random", "--think", 0.01, "--deck", deck)
        result = play("basra", *table, lines="hint\n9C 9D\n")
        return [(s["view"], s["legal"]) for s in events_of(result, "state")], events_of(
            result, "refused"
        )

    floor_and_hand = "2C 3C 4C 5C  2D 6D 8D 9D"
    assert told(f"{floor_and_hand} KC KD KH KS") == told(f"{floor_and_hand} QC JD 7D AS")


def test_undo_and_redo_go_to_the_start_and_meet_the_same_shuffles(start):
    program = start("play", "crazy-eights", "--variant", "classic", *TWO, "--seed", 1)
    seen, moves = [program.expect("state")["view"]], []
    while sum(a["stock"] < b["stock"] for a, b in pairwise(seen)) < 2:
        state = program.state
        moves.append("draw" if len(moves) % 3 and "draw" in state["legal"] else state["legal"][0])
        program.send(moves[-1])
        seen.append(program.expect("state")["view"])
    for line, view in [("undo all", seen[0]), ("redo all", seen[-1]), ("undo all", seen[0])]:
        program.send(line)
        assert program.expect("state")["view"] == view
    program.send(*moves)
    assert [program.expect("state")["view"] for _ in moves] == seen[1:]


def test_a_stacked_game_resumes_and_its_rematch_is_shuffled():
    before = views(play("durak", *TWO, "--deck", DURAK, lines="4c 4h\n"))
    after = views(run("resume", "--ui", "json", lines="resign\nagain\n"))
    assert after[0] == before[-1] and all(after[1]["hands"][0] + after[1]["hands"][1])
    assert not {tuple(hand) for hand in after[2]["hands"]} & {
        tuple(after[1]["hands"][1]),
        tuple(before[0]["hands"][0]),
    }


def test_a_refusal_explains_the_rule():
    result = play("durak", *TWO, "--deck", "2S 9H 4H 9D 10D JD 6H", lines="9H\nbeat 9H with 6H\n")
    assert events_of(result, "refused")[0]["reason"] == (
        "6H does not beat 9H: play a higher heart or a spade."
    )


def test_draw_all_stops_at_the_first_card_that_fits():
    result = play("crazy-eights", *TWO, "--deck", EIGHTS, lines="draw all\nQH all\nstate\n")
    assert [event["move"] for event in events_of(result, "move")] == ["draw"] * 3
    assert events_of(result, "state")[-1]["legal"] == ["QH"]
    assert "cannot be repeated" in events_of(result, "refused")[0]["reason"]


def test_autopass_says_what_it_gives_away_and_passes_only_with_nothing_to_throw_in():
    result = play("durak", *TWO, "--deck", DURAK, lines="autopass\n4C\ntake\n4H\n")
    assert "tells the others" in events_of(result, "remark")[0]["text"]
    assert [e["move"] for e in events_of(result, "move")] == [
        "attack 4C",
        "take",
        "attack 4H",
        "pass",
    ]


def test_plain_numbers_the_choices_and_asks_again_after_a_bad_one():
    lines = "99\nZZ\nAS\n2\n"
    out = run("play", "durak", *TWO, "--deck", DURAK, "--open-hands", lines=lines).stdout
    assert re.search(r"1\) Attack with 2S +2\) Attack with 4C", out)
    assert "There is no choice 99. Type 1 to 7" in out and "You have no AS" in out
    assert out.count("YOUR MOVE, Ana") == 4 and "Ana attacked Mia with 4C." in out


def test_in_plain_enter_makes_the_only_move_and_an_insufficient_play_asks_first():
    out = run("play", "crazy-eights", *TWO, "--deck", EIGHTS, "--open-hands", lines="\n").stdout
    assert "1. Ana drew" in out
    deck = "2C 2D 2H KC 5C 6C 7C 8C 9C  2S 3C 3D 4C 5D 6D 7D 8D 9D"
    lines = "set 7C 8C 9C\nset 7D 8D 9D\nKC\n4C\nno\nstate\n4C\nyes\n"
    out = run("play", "bismarck", *TWO, "--deck", deck, "--open-hands", lines=lines).stdout
    assert (
        out.count("Go ahead? Type yes or no.") == 2 and len(re.findall(r"^4\. Mia", out, re.M)) == 1
    )


def test_the_plain_curtain_wipes_the_hand_and_the_scrollback_and_then_tells_what_was_missed(
    terminal,
):
    plain = terminal("play", "durak", *TWO, "--deck", DURAK, "--ui", "plain", rows=50)
    plain.wait_for("Pass to Ana, then press Enter.")
    assert b"10D" not in plain.raw
    plain.press("\r")
    plain.wait_for("10D", "YOUR MOVE, Ana")
    plain.press("4C\r")
    plain.wait_for("Pass to Mia", gone="10D")
    assert plain.raw.rfind(b"\x1b[3J") > plain.raw.rfind(b"10D")
    plain.press("AS\r", "state\r")
    plain.wait_until(lambda: plain.text.count("Pass to Mia") >= 2 and "state" in plain.text)
    plain.wait_until(lambda: len(re.findall("Pass to Mia|Mia is next", plain.text)) == 5)
    assert b"7C" not in plain.raw
    plain.press("\r")
    plain.wait_for("Since you last looked:", "Ana attacked Mia with 4C.", "7C")


def test_behind_the_curtain_nobody_can_resign_for_the_next_person():
    lines = "\n4C\nresign\n\nresign\nyes\n"
    out = run("play", "durak", *TWO, "--deck", DURAK, lines=lines).stdout
    assert out.count("Pass to Mia") == 2 and out.count("Resign for Mia, and lose?") == 1


def test_in_plain_a_number_typed_while_bots_throw_in_means_what_the_screen_said(terminal):
    deck = "2S 4C 5D 6D 7H 8H 5C 6C 7C 8C 3S 5S 4H 4S 4D 9D 10D JD 5H 6S 7S 8S 6H 7D"
    seats = "human,bot:random,bot:random,bot:random"
    plain = terminal(
        "play", "durak", "--ui", "plain", "--seed", 6, "--seats", seats, "--deck", deck, rows=200
    )
    plain.wait_for("YOUR MOVE")
    plain.press("4C\r")
    plain.wait_until(lambda: re.search(r"(\d)\) Pass\npass: .*\n\nYOUR MOVE", plain.text))
    plain.press(re.search(r"(\d)\) Pass", plain.text)[1], "\r")
    plain.wait_until(lambda: re.search("You passed|just changed|You threw", plain.text))
    assert "You threw" not in plain.text


@pytest.mark.parametrize(
    ("line", "move"), [("8 hearts", "8S H"), ("8 s h", "8S H"), ("8sd", "8S D")]
)
def test_the_only_eight_needs_no_suit_of_its_own(line, move):
    result = play("crazy-eights", "--variant", "classic", *TWO, "--deck", "8S", lines=f"8H\n{line}")
    assert [event["move"] for event in events_of(result, "move")] == [move]
