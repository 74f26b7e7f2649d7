import pytest

from netgame.cli.arguments import rejoined
from netgame.table.commands import (
    Again,
    BadCommand,
    MoveText,
    Rewind,
    Say,
    SeatBot,
    advice_for,
    parse,
)


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("3", MoveText("3")),
        ("\ufeff ３\u00a0\r", MoveText("3")),
        ("@12  3", MoveText("3", answers=12)),
        ("UNDO", Rewind("undo", 1)),
        ("undo\t3", Rewind("undo", 3)),
        ("Redo All", Rewind("redo", None)),
        ("y", "yes"),
        ("No.", "no"),
        ("?", "help"),
        ("exit", "quit"),
        ("again", Again(with_bots=False)),
        ("again bots", Again(with_bots=True)),
        ("bot:Hard", SeatBot("Hard")),
        ("link", "links"),
        ("SAY Undo ½!", Say("Undo ½!")),
    ],
)
def test_lines_are_read_forgivingly(line, command):
    assert parse(line) == command


@pytest.mark.parametrize(
    "line", ["undo two", "undo -1", "@ 3", "@12", "no way", "again x", "1" * 999]
)
def test_a_garbled_command_says_what_to_type(line):
    with pytest.raises(BadCommand, match=r"Type|give"):
        parse(line)


def test_a_misspelt_command_is_recognised():
    assert advice_for("resing") == "Did you mean resign?"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("play Crazy Eights --seats human, bot , web", "play Crazy Eights --seats human,bot,web"),
        ("play --seats human,bot durak", "play --seats human,bot durak"),
        ("play durak --seats human, --name Ana, x", "play durak --seats human, --name Ana, x"),
    ],
)
def test_words_that_a_shell_has_split_are_joined_again(typed, meant):
    assert rejoined(typed.split()) == meant.split()
