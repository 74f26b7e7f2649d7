"""A review on the page."""

from random import Random

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.programs import with_bots
from tests.support.reviews import TRUMPED


def test_a_review_opens_after_a_game_and_its_graph_can_be_clicked(play, visit, axe):
    program = play("mancala", "--rule=cups=3", "--rule=beads=3")
    program.expect("state")
    with_bots([program], Random(2))
    tab = visit(program.url, PHONE)
    tab.press("Review")
    tab.shows("#accuracy", "You")
    expect(tab["#progress"]).to_be_empty()
    tab.press(tab["#graph g:not([data-verdict=best])"].last)
    tab.shows("#status", "was a")
    tab.shows("#habit", "The habit that cost you most")
    axe(tab)
    tab.press("Better move")
    tab.shows("#status", "better move")
    tab.press("Back to the game")
    tab.press("Hints")
    tab.shows("#hints", "proved")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360
    tab.press("Back to the table")
    tab.press("Review")
    tab.press("Play on")
    tab.shows("#status", "Your move")
    expect(tab["#review-pane"]).to_be_hidden()


def test_a_mistake_at_cards_is_tried_again_with_the_other_hand_hidden(play, visit):
    program = play("durak", *TRUMPED)
    program.send("attack AS", "resign")
    program.expect("over")
    tab = visit(program.url, PHONE)
    tab.press("Review")
    tab.shows("#status", "It spends your highest trump early.")
    tab.press("Try again")
    tab.shows("#status", "Find a better move.")
    assert len(tab.attributes("[data-hand]", "data-hand")) == 6 and "QH" not in tab.hand
    tab.make("attack AS")
    tab.shows("#status", "The move in the game was")
    tab.press("Show me")
    tab.shows("#status", "The better move was")


def test_a_phones_review_closes_when_a_rematch_is_asked_for(start_host, connect):
    host = start_host("--seats", "human,web")
    phone = connect(host.expect("web")["url"])
    phone.sit("Ben")
    host.send("1", "resign")
    host.expect("over")
    phone.type("review")
    phone.until(lambda page: page["review"])
    assert "Your friends are at this table" in phone.type("branch")["refused"]
    host.send("again")
    phone.until(lambda page: not page["review"])
    assert "Yes" in dict(phone.state["replies"])


def test_a_review_keeps_the_second_seat_at_the_near_side_of_the_board(play, visit):
    program = play("mancala", "--seats", "bot:random,human")
    program.send("1", "resign")
    program.expect("over")
    tab = visit(program.url)
    tab.shows("#status", "won")
    near = tab.attributes("[data-side=near]", "aria-label")
    tab.press("Review")
    tab.press("End")
    tab.shows("#status", "resigned")
    assert near and tab["#stage .plate .name"].all_text_contents() == ["Dizzy", "Ana"]
