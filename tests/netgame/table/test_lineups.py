"""What `next` and its form make of the people in a room."""

import dataclasses

import pytest

from engines.registry import GAMES
from netgame.digits import read_clock
from netgame.table.lineups import for_next
from netgame.view import next_form
from protocol.actions import Resign
from protocol.refusals import NotAllowed
from tests.simulator.world import World
from tests.support.screens import Screen


@pytest.fixture(scope="module")
def world():
    world = World()
    for name in ("Ben", "Mary Jo", "Mary", "Smith, J."):
        world.join(name)
        world.settle()
    world.host.propose(Resign(0))
    world.settle()
    return world


@pytest.fixture
def screen(world):
    return Screen(world.host)


def read(screen, text):
    game, setup, seats = for_next(screen.table, screen.table.room, text)
    return game.name, setup.variant, [getattr(seat, "name", seat) for seat in seats]


@pytest.mark.parametrize(
    ("text", "seats"),
    [
        ("with Ana, Ben", ["Ana", "Ben"]),
        ("WITH ben ana", ["Ben", "Ana"]),
        ("with: me;Ben.", ["Ana", "Ben"]),
        ("with Ｂｅｎ，Ana", ["Ben", "Ana"]),
        ("with mary jo and Mary", ["Mary Jo", "Mary"]),
        ("with Smith, J., Mary", ["Smith, J.", "Mary"]),
        ("with Ben v BOT: Hard", ["Ben", "hard"]),
        ("with bot easy, bot", ["easy", "normal"]),
        ("with human:Zoë, phone", ["Zoë", ""]),
    ],
)
def test_seats_are_read_as_people_type_them(screen, text, seats):
    assert read(screen, text) == ("mancala", "house", seats)


@pytest.mark.parametrize(
    ("text", "game", "variant"),
    [
        ("kalah", "mancala", "kalah"),
        ("mancala --variant kalah --rule cups=5", "mancala", "kalah"),
        ("Crazy Eights (classic)", "crazy-eights", "classic"),
        ("egyptian basra, basra = 5", "basra", "egyptian"),
        ("house", "mancala", "house"),
        ("durak!", "durak", "house"),
    ],
)
def test_games_are_too(screen, text, game, variant):
    assert read(screen, text)[:2] == (game, variant)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("duraq", "Did you mean durak"),
        ("cups=99", "cups cannot be 99"),
        ("cups=", "is not a name and a number"),
        ("durak cups=3", "no rule called 'cups'"),
        ("with", "list the seats"),
        ("with Ana", "cannot be played by 1 player"),
        ("with Ana, ana", "only one seat"),
        ("with Ana, Benn", "Did you mean Ben"),
        ("with Ana, :", "Nobody here is called"),
        ("with Ana, bot:wise", "no bot called 'wise'"),
    ],
)
def test_a_slip_is_refused_with_its_cause(screen, text, cause):
    with pytest.raises(NotAllowed, match=cause):
        read(screen, text)


def test_those_who_sat_out_play_first_and_then_the_winner(screen):
    assert read(screen, "basra")[2] == ["Mary Jo", "Mary"]
    assert read(screen, "basra egyptian")[2] == ["Ben", "Mary Jo", "Mary", "Smith, J."]


def test_the_form_makes_a_line_that_means_what_it_shows(screen):
    form = screen.controller.next_form
    for choice in [("game", "basra"), ("variant", "egyptian"), ("rule basra", "20")]:
        form.choose(*choice)
    assert form.argument == "basra egyptian basra=20"
    form.choose("seat 0", "Mary")
    form.choose("seat 1", "bot:hard")
    form.choose("seat 1", "nobody")
    assert form.note == "Sides: Mary + Ben v bot:hard + Smith, J."
    assert read(screen, form.argument)[2] == ["Mary", "hard", "Ben", "Smith, J."]
    assert all(field.note for field in form.fields if field.key.startswith(("rule", "variant")))
    assert form.choose("clock", "30") == "clock 30"


def test_another_variant_keeps_the_forms_seats_and_rules(screen):
    form = screen.controller.next_form
    choices = [("game", "basra"), ("variant", "egyptian"), ("rule hand", "6"), ("rule basra", "20")]
    for choice in [*choices, ("seat 3", "bot:hard")]:
        form.choose(*choice)
    line, seats = form.argument, form.seats
    form.choose("variant", "house")
    assert form.seats == seats[:2] and "basra=20" in form.argument
    form.choose("variant", "egyptian")
    assert form.argument == line


def test_the_form_tells_an_account_that_house_rules_are_unrated(world):
    screen = Screen(world.host, has_account=True)
    form = screen.controller.next_form
    form.choose("seat 0", screen.table.snapshot.me[0].name)
    assert "unrated" not in form.note
    form.choose("rule cups", "4")
    assert "unrated" in form.note


def test_the_form_remembers_a_game_as_it_was_last_played(world):
    choices = {"basra": {"variant": "egyptian", "egyptian basra": "7"}}
    screen = Screen(world.host, last_choices=lambda: choices)
    screen.controller.choose("game", "basra")
    assert screen.controller.next_form.argument == "basra egyptian basra=7"


@pytest.mark.parametrize(
    ("text", "ms"),
    [
        ("30", 30_000),
        (" 2,5 S", 2500),
        ("1:30", 90_000),
        ("2 min", 120_000),
        ("٣٠", 30_000),
        ("OFF", None),
    ],
)
def test_a_time_is_read_as_people_type_it(text, ms):
    assert read_clock(text) == ms


@pytest.mark.parametrize("text", ["", "0", "-5", "nan", "1e9", "3601", "soon"])
def test_any_other_time_is_refused(screen, text):
    assert "from 0.1 to 3600" in screen.type(f"clock {text}")


def test_a_screen_lists_no_games_until_its_form_is_wanted(screen, monkeypatch):
    monkeypatch.delattr(next_form, "GAMES")
    assert screen.shown.is_over and not screen.shown.evening.form


def test_the_form_falls_back_on_a_variant_that_the_newest_rules_have(screen, monkeypatch):
    game = GAMES["mancala"]
    newest = dataclasses.replace(game, variants={"kalah": game.variants["kalah"]})
    monkeypatch.setattr(next_form, "GAMES", {"mancala": newest})
    assert screen.controller.screen(with_form=True).evening.form.start.argument == "mancala kalah"
