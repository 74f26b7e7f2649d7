"""Tricks, bids, passes and score sheets, in Chromium."""

import json
import math

import pytest
from playwright.sync_api import expect

from tests.engines.packages import install
from tests.netgame.ui.web.test_small_screens import each_size, faults
from tests.support.browser import PHONE, by_suit
from tests.support.crowded import NAMES

LONG_NAMES = [
    "Anastasia the Great",
    "Bartholomew the Second",
    "Mary Louise Fitzwilliam",
    "Wolfgang",
]
ANY_NUMBER = """
from dataclasses import replace
from engines import Tricks, trick_game
from engines.registry import GAMES

class Short(Tricks):
    hand_size = 2

variant = replace(GAMES["hearts"].variants["standard"], players=range(2, 9))
SHORT = trick_game(Short, "short", "Short", 1, {"standard": variant}, lambda setup: "Take tricks.")
"""
"""A package whose deals have two tricks, for two to eight players."""
MIDDLES = """selectors => selectors.map(selector => {
    const {x, y, width, height} = document.querySelector(selector).getBoundingClientRect();
    return [x + width / 2, y + height / 2];
})"""
WATCH_THE_TABLE = """() => {
    [window.looks, window.flights] = [[], {}];
    new MutationObserver(() => {
        const cards = document.querySelectorAll(".trick [data-card]").length;
        if (cards !== looks.at(-1)?.cards) looks.push({cards, at: performance.now()});
    }).observe(document.querySelector("#stage"), {childList: true, subtree: true});
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        const {x, y, width, height} = this.getBoundingClientRect();
        const [across, down] = frames.at(-1).translate.split(" ").map(parseFloat);
        const under = document.elementsFromPoint(x + width / 2 + across, y + height / 2 + down);
        flights[this.dataset.card] = under.find(e => e.matches(".plate"))?.dataset.place;
        return animate.call(this, frames, timing);
    };
}"""


def sharing(names):
    return "--seats", ",".join(f"human:{name}" for name in names), "--open-hands"


@pytest.fixture
def short(tmp_path, play):
    env = install(
        tmp_path / "site", "short", ANY_NUMBER, {"netgame.games": {"short": "short:SHORT"}}
    )
    return lambda players: play("short", *sharing([*NAMES, "Zed"][:players]), env=env)


def make_moves(program, count):
    """Make the first legal move so many times, and return those moves and the state after."""
    made, state = [], program.state or program.expect("state")
    for _ in range(count):
        made.append(state["legal"][0])
        program.send(made[-1])
        state = program.expect("state")
    return made, state


def test_a_bid_is_stepped_to_by_taps_or_keys_and_made_with_one_button(play, visit, axe):
    program = play("spades", *sharing(LONG_NAMES))
    tab = visit(program.url, PHONE)
    tab.reach(program.expect("state"))
    assert tab.attributes("[data-move]", "data-move") == ["bid 3"]
    assert tab[".hand .card"].first.evaluate("card => getComputedStyle(card).filter") == "none"
    for size in each_size(tab):
        assert faults(tab) == [], size
    axe(tab)
    tab.press("Higher")
    program.send("say Take your time.")
    tab.shows("#chat", "Take your time.")
    tab.press("Bid 4")
    program.expect("move", seat=0, move="bid 4")

    tab.reach(program.expect("state"))
    tab.shows(".stepper [role=status]", "3")
    for _ in range(5):
        tab.page.keyboard.press("ArrowDown")
    tab.shows(".stepper [role=status]", "nil")
    tab.page.keyboard.press("Enter")
    program.expect("move", seat=1, move="bid 0")

    tab.reach(program.expect("state"))
    for _ in range(8):
        tab.page.keyboard.press("ArrowUp")
    assert tab.attributes("[data-move]", "data-move") == ["bid 9"]
    expect(tab.page.get_by_label("Higher")).to_be_disabled()


def test_a_phone_chooses_its_pass_while_the_others_make_theirs(start_host, visit, axe):
    host = start_host("--seats", "human,human:Ben,human:Cleo,web", game="hearts")
    phone = visit(host.expect("web")["url"], PHONE)
    phone.sit("Dev")
    phone.reach(host.expect("state"))
    dealt = phone.hand
    assert dealt == by_suit(dealt)

    for card in dealt[:3]:
        assert not phone["[data-move]"].count()
        phone.press(phone[f'[data-hand="{card}"]'])
        if card == dealt[1]:
            [passed], state = make_moves(host, 1)
            phone.reach(state)
    phone.press(phone[f'[data-hand="{dealt[3]}"]'])
    phone.shows("#refusal", "one card too many")
    phone.reach(make_moves(host, 1)[1])
    assert phone.attributes(".hand [aria-pressed=true]", "data-hand") == dealt[:3]
    [move] = phone.attributes("[data-move]", "data-move")
    assert set(move.split()) == {"pass", *dealt[:3]}
    assert "".join(phone.frames).count(json.dumps(move)) == 1, "the choices were sent again"
    axe(phone)

    phone.choose("Pass")
    host.expect("move", seat=3, move="pass")
    phone.reach(host.expect("state"))
    assert set(phone.attributes(".own .pile [data-card]", "data-card")) == set(dealt[:3])
    for size in each_size(phone):
        assert faults(phone) == [], size
    [given], state = make_moves(host, 1)
    phone.reach(state)
    assert set(phone.attributes("[data-received]", "data-hand")) == set(given.split()[1:])
    assert len(phone.hand) == 13 and not set(phone.hand) & set(passed.split())


@pytest.mark.parametrize("players", [3, 8])
def test_each_card_of_a_trick_lies_in_front_of_whoever_played_it(short, visit, players):
    program = short(players)
    made, state = make_moves(program, players)
    tab = visit(program.url, PHONE)
    tab.reach(state)
    assert tab.attributes(".trick [data-won]", "data-seat") == [str(state["seat"])]
    assert tab.attributes(".trick [data-card]:has(.led)", "data-card") == made[:1]
    for size in each_size(tab):
        assert faults(tab) == [], size
        parts = [".trick", *(f'.trick [data-card="{card}"]' for card in made)]
        (x, y), *cards = tab.page.evaluate(MIDDLES, parts)
        near = cards.pop(state["seat"])
        clockwise = [*cards[state["seat"] :], *cards[: state["seat"]]]
        bearings = [math.atan2(across - x, y - down) for across, down in clockwise]
        assert bearings == sorted(bearings) and near[1] >= max(down for _, down in cards), size


@pytest.mark.parametrize("motion", [True, False])
def test_a_finished_trick_stays_for_a_moment_and_then_goes_to_its_winner(short, visit, motion):
    program = short(2)
    _, state = make_moves(program, 1)
    tab = visit(program.url, motion=motion)
    tab.reach(state)
    tab.page.evaluate(WATCH_THE_TABLE)
    made, _ = make_moves(program, 3)
    tab["#tally"].wait_for()
    looks = tab.page.evaluate("looks")
    assert [look["cards"] for look in looks] == [2, 1, 2, 0]
    assert min(looks[n + 1]["at"] - looks[n]["at"] for n in (0, 2)) > 400
    flights = tab.page.evaluate("flights")
    if motion:
        tab.press("Last trick")
        [winner] = tab.attributes("dialog [data-won]", "data-seat")
        assert [flights[card] for card in made[1:]] == [f"plate {winner}"] * 2
    else:
        assert not flights


def test_the_last_trick_and_the_score_sheet_can_be_looked_at(play, visit, axe):
    program = play("spades", *sharing(NAMES[:4]))
    program.send(*["bid 3"] * 4)
    program.expect("state", where=lambda state: all(state["view"]["bids"]))
    made, state = make_moves(program, 5)
    tab = visit(program.url, PHONE)
    tab.reach(state)
    assert tab.attributes(".trick [data-card]", "data-card") == made[4:]
    for look in (lambda: tab.press("Last trick"), lambda: tab.page.keyboard.press("t")):
        look()
        assert tab.attributes("dialog[open] [data-card]", "data-card") == made[:4]
        tab.press("Close")
    tab.open_menu("game")
    tab['[data-line="last"]'].dispatch_event("click")
    expect(tab["dialog[open] [data-card]"]).to_have_count(4)
    axe(tab)
    tab.press("Close")

    with tab.away():
        _, state = make_moves(program, 46)
    tab.reach(state)
    make_moves(program, 1)
    tab["#tally"].wait_for()
    totals = {str(total) for total in program.state["view"]["totals"]}
    assert set(tab["#stage .score-sheet tbody td"].all_inner_texts()) == totals
    for size in each_size(tab):
        assert faults(tab, "#tally p, #stage .score-sheet :is(td, p)", "#bar button") == [], size
    axe(tab)
    tab.press("Next deal")
    assert all(total in tab["#totals"].inner_text() for total in totals)
    tab.press(tab["#totals"])
    assert set(tab["dialog tbody td"].all_inner_texts()) == totals
    tab.shows("dialog", "the higher wins")
    axe(tab)


def test_a_watcher_sits_behind_the_first_seat(start_host, start, visit):
    host = start_host("--open", *sharing(NAMES[:4]), game="spades")
    tab = visit(start("join", host.address, "--watch", "--ui", "web").expect("web")["url"], PHONE)
    made, state = make_moves(host, 8)
    tab.reach(state)
    tab.shows(".own", NAMES[0])
    assert tab.attributes(".trick .near [data-card]", "data-card") == made[4:5]
    assert not tab["[data-hand], [data-move]"].count()
    for size in each_size(tab):
        assert faults(tab) == [], size
