"""Phones, when they go and when their host does."""

from tests.support.browser import PHONE
from tests.support.evening import people


def cards(page):
    state = page.until(lambda page: page["people"] and any(s["due"] for s in page["seats"]))
    return state["layout"]["seats"][state["people"][0]]["hand"]


def test_a_bot_carries_on_with_a_phones_own_cards_until_it_is_back(start_host, start, connect):
    ana = start_host("--seats", "human,web,remote", game="durak")
    url = ana.expect("web")["url"]
    ben = connect(url, device="ben").sit("Ben")
    cleo = start("join", ana.address, "--name", "Cleo")
    hand, before = cards(ben), ana.expect("state")
    ben.socket.close()
    cleo.expect("room", where=lambda room: people(room, "away").get("Ben"))
    ana.send("standin")
    cleo.expect("ask", what="standin")
    ben = connect(url, device="ben")
    cleo.expect("answered", what="standin", accepted=False)
    assert cards(ben) == hand
    ben.socket.send('{"type": "line", "text": "leave"}')
    ben.until(lambda page: "counts as a loss" in page["status"]["text"])
    ben.socket.send('{"type": "line", "text": "yes"}')
    ana.expect("standin", seat=1, bot="normal")
    assert "Reload this page to take it back" in ben.drain()[-1]
    ben = connect(url, device="ben")
    ana.expect("standin", seat=1, bot=None)
    assert all(cards(ben)) and before["view"]["trump"] in str(ben.state["layout"])
    ana.send("resign")
    assert ana.expect("over")["audited"]


def test_a_phone_is_told_how_to_get_back_and_has_its_seat_at_the_new_host(start_host, start, visit):
    ana = start_host("--players", 3, "--door", game="durak")
    phone = visit(ana.expect("door")["url"], PHONE)
    phone.sit("Cleo")
    ana.expect("room", where=lambda room: people(room, "seat").get("Cleo") == 1)
    ben = start("join", ana.address, "--name", "Ben", "--ui", "web")
    desk = visit(ben.expect("web")["url"])
    hand = ben.expect("state")["view"]["hands"][2]
    phone.reach(ben.state)
    ana.send("handover")
    phone.shows("#status", "Scan the door's code on their screen and give the same name")
    phone = visit(ben.expect("door")["url"], PHONE)
    phone.sit("cleo")
    desk.press("Give it")
    phone.shows("#link", "Cleo away")
    desk.page.keyboard.press("Escape")
    ana.send("standin")
    desk.shows("#status", "Your hands are kept.")
    desk.press("Yes")
    ben.expect("standin", seat=1, bot=None)
    phone.reach(ben.expect("state"))
    assert len(phone.hand) == 6 and ben.state["view"]["hands"][2] == hand
