"""The console's and the page's ways of choosing cards, both run on one file of cases.

A case has a hand, any cards that lie in front of it, and each legal move with its cards. Each of
its steps picks a card, and gives what is then staged, the moves that play just those cards, and the
cards that could be added.
"""

import json
from importlib.resources import files

import pytest

from engines.scene import CardChoice, CardTable, Pile, SeatCards
from netgame.view.staging import Cursor, Staging
from tests.support.games import cards
from tests.support.programs import ROOT

CASES = json.loads((ROOT / "tests/data/staging_cases.json").read_text("utf-8"))
IN_THE_PAGE = """async ([source, {hand, pile = "", moves, steps}]) => {
    const {Staging} = await import(`data:text/javascript,${encodeURIComponent(source)}`);
    const [staging, cards] = [new Staging(), (text) => text.match(/\\w+/g) ?? []];
    const own = cards(`${hand} ${pile}`);
    staging.offer(Object.entries(moves).map(([move, text]) => ({move, cards: cards(text)})));
    return steps.map(([picked]) => {
        staging.toggle(picked);
        const isStaged = (card) => staging.cards.includes(card);
        const isAddable = (card) => own.some(isStaged) && !isStaged(card) && staging.canAdd(card);
        const ready = staging.ready.map(({move}) => move);
        return [picked, own.filter(isStaged).join(" "), ready, own.filter(isAddable).join(" ")];
    });
}"""


def in_the_console(hand, moves, steps, pile=""):
    seat = SeatCards(0, tuple(cards(hand)), piles=(Pile(tuple(cards(pile)), ""),))
    choices = tuple(CardChoice(move, tuple(cards(text)), (), "") for move, text in moves.items())
    table, cursor, own = CardTable(0, (seat,), (), choices), Cursor(), cards(f"{hand} {pile}")
    staging = Staging(table, False, cursor, "", None)
    for picked, *_ in steps:
        if (line := staging.toggle(*cards(picked))) is not None:
            staging = Staging(table, False, cursor, line, line if line in moves else None)
        staged, addable = (
            " ".join(str(card) for card in own if card in some)
            for some in (staging.staged, staging.addable)
        )
        yield [picked, staged, staging.alternatives, addable]


@pytest.fixture(scope="module")
def blank_page(browser):
    with browser.new_page() as page:
        yield page


@pytest.mark.parametrize("name", CASES)
def test_the_console_stages_cards_as_each_case_says(name):
    assert list(in_the_console(**CASES[name])) == CASES[name]["steps"]


@pytest.mark.parametrize("name", CASES)
def test_the_page_stages_cards_as_each_case_says(blank_page, name):
    source = (files("netgame.ui.web") / "static" / "staging.js").read_text("utf-8")
    assert blank_page.evaluate(IN_THE_PAGE, [source, CASES[name]]) == CASES[name]["steps"]
