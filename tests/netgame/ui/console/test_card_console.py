"""The card table in a pseudo-terminal."""

import re

import pytest

from engines.cards import PACK
from netgame.language import with_symbol
from tests.netgame.ui.test_local_cards import DURAK, EIGHTS, TWO
from tests.support.games import SHORT_PACK
from tests.support.terminal import DOWN, ENTER, LEFT, RIGHT, UP


@pytest.fixture
def durak(terminal):
    console = terminal("play", "durak", *TWO, "--deck", DURAK, "--open-hands")
    console.wait_for("YOUR MOVE, Ana")
    return console


def line(console):
    return console.lines[21].removeprefix(" move>").strip()


def wait_for_line(console, text):
    console.wait_until(lambda: line(console) == text)


def colour_of(console, text):
    x, y = console.find(text)
    return console.screen.buffer[y][x].fg


def test_the_table_has_a_banner_and_drawn_cards_in_their_colours(durak):
    assert "♠ ♥ DURAK ♦ ♣" in durak.lines[1] and "trumps spades" in durak.lines[5]
    assert "│ 2♠│ │ 4♣│ │ 4♥│ │ 9♦│ │10♦│ │ J♦│" in durak.text and durak.text.count("•") == 6
    assert (colour_of(durak, "4♥"), colour_of(durak, "4♣")) == ("red", "default")
    assert "6 cards" in durak.text and "6♥" not in durak.text
    durak.press("\x0f")
    durak.wait_for("│ 9♦│ │10♦│ │ J♦│ │ 4♣│ │ 4♥│ │ 2♠│")


def test_cards_are_staged_and_unstaged_by_arrows_and_played_together(durak):
    durak.press(RIGHT, RIGHT)
    durak.wait_for("move> attack 4C", "You can add 4♥.", "║ 4♣║")
    durak.press(UP, RIGHT, " ")
    durak.wait_for("move> attack 4C 4H", "║ 4♣║ ║ 4♥║")
    durak.press(LEFT, DOWN)
    wait_for_line(durak, "attack 4H")
    durak.press(UP, ENTER)
    durak.wait_for("Ana attacked Mia with 4♣ 4♥.", "YOUR MOVE, Mia")
    assert durak.text.count("•") == 5, "all but 3H can beat one of them"


def test_cards_are_staged_by_mouse_or_typing(durak):
    for card, text in [
        ("4♥", "attack 4H"),
        ("4♣", "attack 4C 4H"),
        ("4♥", "attack 4C"),
        ("J♦", "attack JD"),
    ]:
        durak.click(*durak.find(card, above="What happened"))
        wait_for_line(durak, text)
    durak.press("4h, 4c")
    durak.wait_for("║ 4♣║ ║ 4♥║", "Enter: Attack")
    durak.click(*durak.find("[Play]"))
    durak.wait_for("YOUR MOVE, Mia")


def test_up_and_down_choose_the_card_to_beat_and_one_key_passes(terminal):
    console = terminal("play", "durak", *TWO, "--deck", "2S 4C 4H 9D 10D JD 3S 6C", "--open-hands")
    console.press("4c 4h", ENTER)
    console.wait_for("YOUR MOVE, Mia")
    console.click(*console.find("3♠"))
    console.wait_for("move> beat 4C with 3S", "║ 4♣║", "other way")
    console.press(DOWN)
    console.wait_for("move> beat 4H with 3S", "║ 4♥║")
    console.press(ENTER, "6c", ENTER, "\x10")
    console.wait_for("Ana passed", "bout 2")


def test_one_key_draws_until_a_card_fits_and_enter_plays_the_only_move(terminal):
    console = terminal("play", "crazy-eights", *TWO, "--deck", EIGHTS, "--open-hands")
    console.wait_for("^R draw till one fits")
    console.press("\x12")
    console.wait_for("Q♥", "Enter: Play Q♥")
    console.press(ENTER)
    console.wait_for("4. Ana played Q♥", "YOUR MOVE, Mia")


def test_a_hand_of_forty_cards_is_all_in_sight_and_can_be_played(terminal):
    console = terminal(
        "play", "crazy-eights", "--variant", "classic", *TWO, "--deck", "", "--open-hands"
    )
    console.wait_for("YOUR MOVE, Ana")
    console.press("draw\r" * 33)
    console.wait_for("33. Ana drew")
    hand = [*PACK[:7], *PACK[15:48]]
    assert len(hand) == 40 and all(with_symbol(card) in console.text for card in hand)
    console.click(*console.find("K♥"))
    console.wait_for("move> KH", "[K♥]")
    console.press(ENTER)
    console.wait_for("Ana played K♥")


def test_the_curtain_hides_each_hand_until_its_owner_presses_enter(terminal):
    console = terminal("play", "durak", *TWO, "--deck", DURAK)
    console.wait_for("Pass to Ana, then press Enter.")
    console.press(RIGHT, "AS", ENTER)
    console.wait_for("! Pass to Ana")
    assert line(console) == ""
    assert "10♦".encode() not in console.raw and b"10D" not in console.raw
    console.press("\x15", ENTER)
    console.wait_for("10♦")
    console.press("4c", ENTER)
    console.wait_for("Pass to Mia, then press Enter.", gone="10♦")
    assert "7♣".encode() not in console.raw
    console.press(ENTER)
    console.wait_for("7♣", "Since you last looked", "Ana attacked Mia with 4♣.", gone="10♦")
    console.press("\x1a")
    console.wait_for("Pass to Ana", gone="7♣")


def test_ascii_mode_and_small_terminals(terminal):
    console = terminal("play", "durak", *TWO, "--deck", DURAK, "--open-hands", "--ascii")
    console.wait_for("| 2S| | 4C|")
    console.press(RIGHT)
    for rows, columns in [(40, 120), (16, 50), (10, 40), (3, 20), (24, 20)]:
        console.resize(rows, columns)
        console.wait_for("attack 2S", *(["10D"] if rows >= 10 else []))
    assert console.raw.isascii()


@pytest.mark.parametrize(
    ("game", "seed", "ending"),
    [
        ("basra", 1, "basra"),
        ("crazy-eights", 1, "Stock"),
        ("durak", 1, "fool"),
        ("bismarck", 2, ""),
    ],
)
def test_each_game_is_played_to_the_end(terminal, start, game, seed, ending):
    """A twin with the same seed says which moves are legal."""
    options = ("play", game, *TWO, "--seed", seed, "--open-hands")
    options += SHORT_PACK if game == "durak" else ()
    twin, console, moves = start(*options), terminal(*options), 0
    while (state := twin.expect("state"))["to_move"]:
        move = state["legal"][0]
        twin.send(move)
        console.press(move, ENTER)
        moves += 1
        console.wait_until(
            lambda n=moves: (
                f" {n}. " in console.text
                or re.search("Go ahead|Type again", " ".join(console.text.split()))
            )
        )
        if "Go ahead" in " ".join(console.text.split()):
            console.press("y", ENTER)
            console.wait_for(f" {moves}. ")
    over = twin.expect("over")
    console.wait_for(f"Well played, {state['names'][over['winners'][0]]}!", ending)
    shown = console.text.translate(str.maketrans("♣♦♥♠", "CDHS"))
    table = shown.split("What happened")[0]
    assert all(
        table.split().count(card) + table.count(f"{card};") == 1
        for hand in state["view"]["hands"]
        for card in hand
    )
