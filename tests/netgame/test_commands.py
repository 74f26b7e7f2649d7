import pytest

from netgame.commands import Again, BadCommand, MoveText, Rewind, Say, advice_for, parse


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
