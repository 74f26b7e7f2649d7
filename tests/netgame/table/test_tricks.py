"""Passing, and the commands of a game of tricks, in the test's own process."""

import asyncio
from dataclasses import replace

import pytest

from netgame.table import events, hints
from netgame.view.screen import TurnLost
from protocol.actions import Handover
from tests.simulator.world import World
from tests.support.screens import Screen, four_at, make_moves

pytestmark = pytest.mark.usefixtures("toy_deck")


def read(screen, text):
    assert not screen.type(text)
    return screen.seen(events.Reading)[-1].text.split("\n")


def test_passes_that_cross_on_the_way_are_all_taken_and_name_no_card():
    world, screens = four_at("hearts")
    passes = [screen.table.legal(screen.table.seat)[0] for screen in screens]
    seen = screens[0].table.snapshot.seq
    assert not any(each.type(move) for each, move in zip(screens[1:], passes[1:], strict=True))
    world.settle()
    assert not screens[0].type(f"@{seen} {passes[0]}"), "as a page sends it"
    world.settle()
    cards = [card for move in passes for card in move.split()[1:]]
    for screen in screens:
        assert [moved.move for moved in screen.seen(events.Moved)] == ["pass"] * 4
        assert not screen.seen(events.Refused | TurnLost)
        assert not any(card in screen.history for card in cards)
        assert len(screen.shown.scene.layout.received) == 3


async def test_a_hint_about_a_pass_outlasts_the_passes_of_others():
    world, (ana, ben, *_) = four_at("hearts")
    assert not ana.type("hint") and not ben.type(ben.table.legal(1)[0])
    world.settle()
    working = asyncio.create_task(hints.run(ana.table, 0.001))
    await ana.table.until(lambda: not ana.table.hints.wanted)
    working.cancel()
    assert ana.seen(events.Hinted) and not ana.seen(events.Refused)


def test_people_at_one_keyboard_pass_in_turn_behind_the_curtain():
    world = World(0, "hearts", ("human",) * 4)
    screen = Screen(world.host)
    world.settle()
    for seat in range(4):
        move = screen.table.legal(seat)[0]
        assert screen.type(move).startswith("Pass to")
        screen.controller.lift_curtain()
        assert screen.shown.viewer == seat and not screen.type(move)
        world.settle()
        cards = screen.shown.scene.layout
        assert screen.shown.viewer in (None, seat) and not any(each.piles for each in cards.seats)


def test_a_warning_on_a_face_down_move_is_given_though_its_entry_names_no_card(monkeypatch):
    _, (ana, *_) = four_at("hearts")
    risky = replace(ana.table.card_choices(0)[0], warning="That is rash.")
    monkeypatch.setattr(ana.table, "card_choices", lambda seat: (risky,))
    assert not ana.type(risky.move) and ana.status.startswith("That is rash. Go ahead?")


def test_a_hand_starts_by_suit_only_in_a_game_of_tricks():
    _, (ana, *_) = four_at("spades")
    assert ana.shown.by_suit and ana.in_menu["sort"] == "Sort by rank"
    assert not ana.type("sort") and not ana.shown.by_suit
    assert not Screen(World(0, "durak", ("human", "bot")).host).shown.by_suit


def test_last_and_score_answer_players_and_watchers_through_the_end_of_a_deal():
    world, screens = four_at("spades")
    ana, watcher = screens[0], Screen(world.join("Eve", watch=True))
    assert ana.type("last") == "Nobody has taken a trick yet." and "last" not in ana.in_menu
    make_moves(world, screens, 4 + 4 + 1)
    first = read(ana, "last")
    assert first[0].startswith("You led") and first[4].endswith("took the trick.")
    assert read(watcher, "last")[0] == first[0].replace("You", "Ana")
    assert {"last", "score"} <= ana.in_menu.keys()
    make_moves(world, screens, 47)
    assert ana.shown.shows_ended_deal
    played = [str(card) for _, card in ana.shown.scene.layout.trick.cards]
    assert [line.split()[-1].rstrip(".") for line in read(ana, "last")[:4]] == played
    deal, totals, goal = read(ana, "score")
    assert deal.startswith("Deal 1: Us ") and "bag" in totals and "500" in goal


def test_last_and_score_say_why_a_game_has_neither():
    durak = Screen(World(0, "durak", ("human", "bot")).host)
    assert durak.type("last") == "Durak has no tricks."
    assert "standings" in durak.type("score") and not {"last", "score"} & durak.in_menu.keys()


def test_a_pass_that_is_on_its_way_names_no_card_at_a_shared_keyboard():
    world = World(0, "hearts", ("human", "human", "remote", "remote"))
    ana, ben, _ = world.host, world.join("Ben"), world.join("Cleo")
    world.settle()
    ana.propose(Handover(ben.key))
    assert world.run(10, until=lambda: ben.is_hosting and world.agrees())
    screen = Screen(ana)
    screen.controller.lift_curtain()
    move = screen.table.legal(0)[0]
    assert screen.type(move) == "" and screen.table.pending_line.text == move
    assert screen.status == "Sending pass ..."
