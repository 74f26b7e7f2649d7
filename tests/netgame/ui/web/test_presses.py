"""Taps, clicks and keys as hands really make them: doubled, held, or while the table changes."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, Finger

HOT_SEAT = ("--seats", "human:Ana,human:Ben")
DOUBLED_S = 0.1
WATCH_REQUESTS = """async () => {
    window.sent = [];
    window.heldBack = null;
    const {SealedSocket} = (await import("./static/main.js")).modules["sealed.js"];
    const send = SealedSocket.prototype.send;
    SealedSocket.prototype.send = function (request) {
        sent.push(request.text ?? request.type);
        return heldBack ? heldBack.push(() => send.call(this, request)) : send.call(this, request);
    };
}"""


@pytest.fixture
def table(play, visit):
    def table(*args, kind, motion=False):
        program = play(*args)
        tab = visit(program.url, PHONE if kind == "touch" else DESKTOP, motion=motion)
        tab.reach(program.expect("state"))
        tab.page.evaluate(WATCH_REQUESTS)
        return program, tab

    return table


def sent(tab):
    """What the page has asked for since the last look."""
    return tab.page.evaluate("sent.splice(0)")


@pytest.mark.parametrize("kind", ["touch", "mouse"])
def test_lifting_a_card_moves_nothing_and_a_second_tap_names_no_suit(table, kind):
    deck = "8S 5H 6H 7H 9H 10H JH"
    _, tab = table("crazy-eights", "--variant", "classic", "--deck", deck, kind=kind)
    places = "all => all.map(e => JSON.stringify(e.getBoundingClientRect()))"
    before = tab[".slot"].evaluate_all(places)
    finger = Finger(tab.page, kind).aim(tab['.hand [data-key="8S"]'])
    finger.press()
    finger.press(DOUBLED_S)
    suits = tab['#moves [data-move^="8S"]']
    expect(suits).to_have_count(4)
    assert tab[".slot"].evaluate_all(places) == before
    for suit in suits.all():
        expect(suit).to_be_in_viewport(ratio=1)
    finger.press()
    expect(suits).to_have_count(0)
    assert tab[".slot"].evaluate_all(places) == before and not sent(tab)


@pytest.mark.parametrize(
    ("held", "doubled"), [("touch", "touch"), ("mouse", "mouse"), ("Space", "Enter")]
)
def test_a_press_plays_only_the_card_that_it_meant_when_held_or_doubled(table, held, doubled):
    program, tab = table("crazy-eights", "--players", 1, "--deck", "2H 3H 4H 5H 6H 7H", kind=held)
    finger = Finger(tab.page, held)
    for pressed, meanwhile, made in [("3H", "3H", []), ("4H", "2H", ["4H"])]:
        finger.aim(tab[f'[data-move="{pressed}"]']).down()
        program.send(meanwhile)
        tab.reach(program.expect("state"))
        finger.up()
        assert sent(tab) == made
    program.expect("state")

    program.send("undo all")
    tab.reach(program.expect("state"))
    tab.page.keyboard.press("Shift")  # The page forgets the last press.
    finger = Finger(tab.page, doubled).aim(tab['[data-move="3H"]'])
    finger.press()
    tab.reach(program.expect("state"))
    finger.press(0.3)
    assert sent(tab) == ["3H"]
    finger.aim(tab['[data-move="4H"]']).press()
    tab.reach(program.expect("state"))
    assert sent(tab) == ["4H"]

    if doubled != "Enter":  # A program that taps or clicks as fast as it can is never refused.
        tab.page.keyboard.press("Shift")
        program.send("undo all")
        tab.reach(program.expect("state"))
        for card in ["3H", "4H", "5H", "6H"]:
            tab.press(tab[f'[data-move="{card}"]'])
        program.expect("move", move="6H")


@pytest.mark.parametrize("kind", ["touch", "mouse", "Space"])
def test_each_press_of_draw_counts_unless_it_is_half_of_a_double(table, kind):
    deck = "2C 3C 4C 5C 6C 7C 9C 10C JC QC KH 2D 3H 4H 5H 6H 7H 9H"
    options = ("--variant", "classic", "--players", 2, "--deck", deck)
    program, tab = table("crazy-eights", *options, kind=kind, motion=True)
    draw, cards = tab['#moves [data-move="draw"]'], tab[".hand [data-card]"]
    finger, size = Finger(tab.page, kind).aim(draw), cards.count()

    def drawn(count):
        expect(cards).to_have_count(size + count)
        draw.wait_for()

    finger.press()
    drawn(1)
    finger.press(DOUBLED_S)
    assert sent(tab) == ["draw"]
    for count in (2, 3, 4):
        finger.press(0.35)
        drawn(count)
    tab.page.evaluate("heldBack = []")
    for _ in range(2):
        finger.press(0.35)
    program.send("say while the card is on its way")
    tab.shows("#chat", "on its way")
    tab.page.evaluate("heldBack.pop()(); heldBack = null")
    drawn(6)
    assert sent(tab) == ["draw"] * 5


@pytest.mark.parametrize(("motion", "key"), [(False, "Space"), (True, "Enter")])
def test_no_press_meant_for_one_screen_acts_on_the_next(table, motion, key):
    _, tab = table("basra", *HOT_SEAT, kind="touch", motion=motion)
    lift, card = tab["#lift"], tab[".hand [data-move]"].first
    for kind in [key, "touch"]:
        expect(lift).to_be_enabled()
        finger = Finger(tab.page, kind).aim(lift)
        finger.press()
        card.wait_for()
        finger.press(DOUBLED_S)
        assert sent(tab) == ["lift"]
        move = card.get_attribute("data-move")
        finger.aim(card).press()
        lift.wait_for()
        finger.press(DOUBLED_S)
        if kind != "touch":
            finger.down(DOUBLED_S)
            expect(lift).to_be_enabled()
            expect(lift).to_be_focused()
            finger.down(repeat=True)
            finger.up()
        assert sent(tab) == [move]
        tab.page.keyboard.press("Shift")


def test_nothing_of_one_players_is_left_for_the_next(table):
    program, tab = table("bismarck", *HOT_SEAT, "--think", 0.02, kind="mouse")
    tab.press("Show my cards")
    tab.press("Hints")
    tab.press(tab[".hand button"].first)
    tab.say("/set 2C 2S")
    expect(tab["#refusal"]).not_to_be_empty()
    tab["#hints .hint"].first.wait_for()
    tab.press("Rules")
    expect(tab["dialog"]).to_be_visible()
    program.send(program.state["legal"][0])
    tab.shows(".curtain", "Pass to Ben")
    expect(tab["#status"]).to_have_text("Pass to Ben.")
    assert tab.page.get_by_label("Message").input_value() == ""
    assert not tab["#refusal *, #hints *, dialog[open], [data-held], input:focus"].count()
    assert not tab["#refusal"].text_content()
    tab.press("Show my cards")
    tab[".hand button"].first.wait_for()
    assert not tab[".hand [aria-pressed=true]"].count()

    sent(tab)
    tab.page.evaluate("heldBack = []")
    tab.say(f"/{(move := program.expect('state')['legal'][0])}")
    tab.page.keyboard.press("Enter")
    assert sent(tab) == [move]
