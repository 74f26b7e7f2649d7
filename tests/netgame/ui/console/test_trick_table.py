"""A game of tricks in the console, drawn in the test's own process."""

from functools import partial
from unittest.mock import Mock

import pytest

from engines.cards import PACK
from engines.scene import (
    CardTable,
    Fact,
    Laid,
    Pile,
    ScoreSheet,
    SeatCards,
    SideScore,
    Trick,
)
from engines.words import Reader, Voice
from netgame.language import with_symbol
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.card_seats import Seats
from netgame.ui.console.keys import TableKeys
from netgame.ui.console.layout import Layout
from netgame.ui.console.score_sheet import sheet_lines
from netgame.ui.console.trick_table import TrickTable
from netgame.ui.console.window import Window
from netgame.view.controller import Controller
from netgame.view.display import Display
from netgame.view.lingering import LINGER_S
from netgame.view.staging import Cursor, Staging
from tests.support.screens import four_at, make_moves

pytestmark = pytest.mark.usefixtures("toy_deck")

LONG_NAMES = [f"{name} of the Long Name"[:24] for name in ("Ana", "Bertram", "Cleopatra", "Dev")]
LONG_NAMES += [f"{name} with a Longer Name" for name in ("Eve", "Flo", "Gus", "Hal")]


def lines_of(canvas):
    return ["".join(cell.text for cell in row) for row in canvas.grid]


class Console:
    """The first seat's window at 80x24, among three guests."""

    def __init__(self, game, **rules):
        self.world, self.screens = four_at(game, **rules)
        self.table = self.screens[0].table
        display = Display(reader=Reader(card=with_symbol))
        self.window = Window(partial(Controller, self.table), display, lambda event: None)
        self.window.keys.other_key()

    def draw(self):
        Layout(self.window).draw(canvas := Canvas.blank(80, 24, self.window.display.reader))
        return canvas

    @property
    def text(self):
        return "\n".join(lines_of(self.draw()))

    @property
    def felt(self):
        return self.text.partition("What happened")[0]

    @property
    def line(self):
        return self.window.entry.moves.text

    @property
    def cards(self):
        return self.window.screen.scene.layout

    def press(self, *keys):
        for key in keys:
            TableKeys(self.window, lambda: None).press(key)
            self.window.keys.other_key()  # A pause follows each press.
        self.world.settle()

    def click(self, text):
        canvas = self.draw()
        y, line = next((y, line) for y, line in enumerate(lines_of(canvas)) if text in line)
        canvas.grid[y][line.index(text) + 1].click()
        self.world.settle()

    def others_move(self, *seats):
        for seat in seats:
            assert not self.screens[seat].type(self.screens[seat].table.legal(seat)[0])
            self.world.settle()

    def play_on(self, count):
        make_moves(self.world, self.screens, count)


async def test_a_bid_is_one_stepper_for_the_arrows_the_mouse_and_typing():
    console = Console("spades")
    assert console.felt.count("[Bid") == 1 and "[Bid 3]" in console.felt
    console.press("enter")
    assert console.line == "bid 3" and console.table.legal(0), "Enter alone makes no bid"
    console.press("right", "up", "left")
    assert "[Bid 4]" in console.felt
    console.press(*["left"] * 6)
    assert "[Bid nil]" in console.felt
    console.press("1", "2")
    console.click("[ ← ]")
    console.click("[Bid 11]")
    assert "You · bid 11" in console.felt and "[Bid" not in console.felt


async def test_space_before_any_card_is_chosen_leaves_the_arrows_working():
    console = Console("hearts")
    console.press(" ")
    assert console.line == ""
    console.press(*["right", " "] * 3, "enter")
    assert not console.table.legal(0), "the pass was made"


async def test_chosen_cards_and_a_half_typed_line_outlast_the_passes_of_others():
    console = Console("hearts")
    console.press("right", " ", "right", " ", "enter")
    assert "Pass three" in console.text
    chosen = console.line
    console.others_move(1)
    assert console.line == chosen and "Choose 1 more." in console.text
    console.press("right", " ")
    move = console.line
    console.press("right", " ")
    assert console.line == move and console.felt.count("╔═══╗") == 3, "a fourth changes nothing"
    console.press(*move[:-1])
    console.others_move(2, 3)
    console.press(move[-1], "enter")
    assert console.felt.count("▼") == 3 and not console.window.controller.refusal
    assert all(with_symbol(card) in console.felt for card in console.cards.seats[0].hand)


async def test_a_finished_trick_stays_for_a_moment_after_the_next_lead_and_the_deal():
    console = Console("spades")
    console.play_on(4 + 4)
    finished = [with_symbol(card) for _, card in console.cards.trick.cards]
    console.play_on(1)
    assert all(card in console.felt for card in finished) and "took the trick" in console.felt
    console.world.run(LINGER_S)
    assert not any(card in console.felt for card in finished) and " led " in console.felt
    console.play_on(47)
    last = [with_symbol(card) for _, card in console.cards.trick.cards]
    assert all(card in console.felt for card in last) and "Total" not in console.felt
    console.world.run(LINGER_S)
    wanted = [*last, "Deal ", "Total", *(line.strip() for line in console.cards.tally)]
    assert [each for each in wanted if each not in console.felt] == [], console.text


async def test_open_hints_leave_the_hand_the_score_and_some_history():
    console = Console("spades")
    console.play_on(4)
    console.press("c-t")
    wanted = [*map(with_symbol, console.cards.seats[0].hand), "►You", "trumps spades"]
    wanted += ["Us 0 · 0 bags", "Them 0 · 0 bags", "partner"]
    assert [each for each in wanted if each not in console.felt] == [], console.text
    assert console.felt.count("nil, won 0") == 4 and "Dev bid nil." in console.text


def crowded(players, viewer, columns, rows, tally=()):
    """Draw a finished trick among long names, with a stock and a long sheet."""
    trick = Trick(tuple(Laid(seat, PACK[seat]) for seat in range(players)), winner=1)
    seats = tuple(
        SeatCards(
            seat,
            () if tally else tuple(PACK[20:33]) if seat == viewer else (None,) * 13,
            f"bid {seat + 2}, won 1{seat}",
        )
        for seat in range(players)
    )
    sides = tuple(SideScore((n,), LONG_NAMES[n], (9,) * 20, 180 + n) for n in range(players))
    stock = (Pile((PACK[-1],), "stock 26", "stock", 26),) if players != 4 else ()
    cards = CardTable(viewer, seats, stock, (), tally, trick=trick, sheet=ScoreSheet(sides, "Win."))
    people = Seats(Voice(LONG_NAMES[:players], viewer), Reader(), ["normal"] * players, due=[1])
    staging = Staging(cards, True, Cursor(), "", None)
    view = TrickTable(staging, people, "", [Fact("trumps spades")], over=bool(tally))
    canvas = Canvas.blank(columns, min(rows, view.wanted_rows(rows, columns)))
    view.draw(canvas, Mock())
    return cards, lines_of(canvas)


@pytest.mark.parametrize("players", range(2, 9))
def test_any_number_of_seats_shows_every_card_remark_and_total(players):
    for viewer in (0, players - 1, None):
        for size in [(80, 13), (80, 14), (100, 22), (120, 28), (200, 50)]:
            cards, lines = crowded(players, viewer, *size)
            text = "\n".join(lines)
            faces = [card for _, card in cards.trick.cards]
            faces += [] if viewer is None else cards.seats[viewer].hand
            wanted = [
                *map(with_symbol, faces),
                "trumps spades",
                "►",
                *(p.label for p in cards.centre),
            ]
            wanted += [part for seat in cards.seats for part in seat.note.split(", ")]
            wanted += [str(side.total) for side in cards.sheet.sides]
            assert [each for each in wanted if each not in text] == [], text
            assert text.count("╔") == 1, text


@pytest.mark.parametrize("players", range(2, 9))
def test_the_end_of_a_deal_has_the_trick_and_the_totals_and_any_size_can_be_drawn(players):
    cards, lines = crowded(players, 0, 80, 14, tally=("You: 9 points",))
    wanted = [with_symbol(card) for _, card in cards.trick.cards] + ["Total", "1-", "180"]
    assert [each for each in wanted if each not in "\n".join(lines)] == [], "\n".join(lines)
    for size in [(1, 1), (10, 3), (30, 6), (50, 9), (70, 11)]:
        crowded(players, 0, *size)
        crowded(players, None, *size, tally=("You: 9 points",))


@pytest.mark.parametrize("viewer", [0, 2, None])
def test_four_cards_lie_clockwise_from_the_near_seat(viewer):
    cards, lines = crowded(4, viewer, 80, 14)
    places = [
        next((line.index(text) + len(text), y) for y, line in enumerate(lines) if text in line)
        for text in (with_symbol(card) for _, card in cards.trick.cards)
    ]
    near, left, far, right = (places[((viewer or 0) + n) % 4] for n in range(4))
    assert left[0] < near[0] == far[0] < right[0] and far[1] < left[1] == right[1] < near[1]


def test_a_sheet_with_too_few_rows_adds_up_its_first_deals():
    sides = (
        SideScore((0,), "Us", (1, 2, 3, 4), 10, "2 bags"),
        SideScore((1,), "Them", (0,) * 4, 0),
    )
    rows = [line.split() for line in sheet_lines(ScoreSheet(sides, ""), Reader(), 80, 5)]
    assert rows[1:] == [["1-3", "6", "0"], ["4", "4", "0"], ["Total", "10", "0"], ["2", "bags"]]
