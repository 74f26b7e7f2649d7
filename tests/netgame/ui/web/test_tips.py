"""On a phone, with no hover, the table says what its things are before any of them is played."""

from playwright.sync_api import expect

from tests.support.browser import PHONE

DECK = "2C 7H 9D 9S JD QS 7S 3D 4D 5D 6D 8D"


def test_taps_are_answered_and_a_card_never_deflects_by_itself(play, visit, axe):
    program = play("durak", "--seats", "human,human", "--open-hands", "--deck", DECK)
    state = program.expect("state")
    card, attack = ("7S", "7H") if state["seat"] == 0 else ("7H", "7S")
    program.send(f"attack {attack}")
    tab = visit(program.url, PHONE)
    tab.reach(program.expect("state"))

    tab.press(tab['[data-topic="discard"]'])
    tab.shows("#tip", "leave the game")
    axe(tab)
    tab.press(tab["#tip"])
    tab.press(tab["#explain"])
    tab.press(tab['[data-move="take"]'])
    tab.shows("#tip", "To take is to give up the defence")
    tab.press(tab["#explain"])
    expect(tab["#tip"]).to_be_empty()

    tab.press(tab[f'[data-hand="{card}"]'])
    tab.shows(f'[data-move="deflect {card}"]', "must then defend in your place")
    assert [move["move"] for move in program.seen("move")] == [f"attack {attack}"]
    tab.press(tab[f'[data-move="deflect {card}"]'])
    assert program.expect("move")["move"] == f"deflect {card}"
