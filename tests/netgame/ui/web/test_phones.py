"""Friends who play through the host, in Chromium at a phone's size."""

import os
import signal
from random import Random
from urllib.parse import urlsplit

from playwright.sync_api import expect

from netgame.language import ENGLISH
from netgame.ui.web.files import text_of
from tests.support.browser import CARD, DESKTOP, PHONE

MARKUP = "<img onerror=x() src=y>"


def test_a_phone_plays_durak_against_a_guest_and_is_sent_no_card_but_its_own(
    start_host, start, visit, connect
):
    short = "--variant", "podkidnoy", "--rule", "cards=24"
    host = start_host("--seats", "web,remote", *short, game="durak")
    phone = visit(host.expect("web", seat=0)["url"], PHONE, roams=True)
    # A watcher holds no key to the deal, so its page can be sent only what is public.
    watcher = connect(start("join", host.address, "--watch", "--ui", "web").expect("web")["url"])
    guest = start("join", host.address, "--name", "Ben")
    phone.shows("#naming", "Ana's program holds your cards")
    phone.sit("Cleo")
    rng, allowed, taps = Random(3), set(), 0
    while (state := guest.expect("state"))["to_move"]:
        phone.reach(state)
        watcher.reach(state)
        hand, hands = phone.hand, state["view"]["hands"]
        assert len(hand) == len(hands[0]) and not set(hand) & set(hands[1])
        assert phone.attributes("[data-hand]", "data-hand") == hand
        allowed.update(hand)
        allowed.update(CARD.findall("".join(watcher.frames)))
        watcher.frames.clear()
        assert set(CARD.findall(phone.page.evaluate("unsealed.splice(0).join()"))) <= allowed
        if 1 in state["to_move"]:
            gives_in = taps > 8 and "take" in state["legal"]  # Or a game could last for minutes.
            guest.send("take" if gives_in else rng.choice(state["legal"]))
            continue
        if not phone[".hand [data-move]"].count() and phone[".hand button"].count():
            phone.press(phone[".hand button"].first)
        phone.press(phone["[data-move]"].first)
        taps += 1
    assert guest.expect("over")["audited"] and taps > 5
    assert state["names"] == ["Cleo", "Ben"]
    phone.shows("#status", "Deal verified")
    phone.shows("#caveat", "Ana's program holds your cards")
    host.finish()
    phone.shows("#link", "closed")
    phone.shows("#status", "Deal verified")
    for response in [each for each in phone.responses if "/room/" not in each.url]:
        name = urlsplit(response.url).path.partition("/static/")[2] or "index.html"
        assert response.text() == text_of(name, ENGLISH)


def test_a_phone_gets_its_seat_back_after_a_reload_and_after_the_host_restarts(
    start_host, start, visit
):
    host = start_host("--seats", "web,human", game="basra")
    url = host.expect("web")["url"]
    phone = visit(url, PHONE)
    phone.sit("Cleo")
    phone.reach(state := host.expect("state"))
    hand = phone.hand
    phone.page.goto("about:blank")
    host.expect("waiting", seats=[0])
    phone.page.goto(url)
    phone.reach(state)
    assert phone.hand == hand and len(hand) == 4

    host.kill()
    phone.shows("#link", "reconnecting")
    expect(phone["[data-move]"]).to_have_count(0)
    assert all(phone[".hand use"].evaluate_all("all => all.map(suit => suit.getBBox().width)"))
    host = start("resume")
    assert host.expect("web", seat=0)["url"] == url
    phone.press(phone[f'[data-move="{hand[0]}"]'])
    host.expect("move", seat=0, move=hand[0])


def test_a_page_whose_link_has_gone_silent_connects_afresh(start_host, visit, browser):
    host = start_host("--seats", "web,human")
    phone = visit(host.expect("web")["url"], PHONE, browser)  # A warm context would keep the clock.
    phone.page.clock.install()
    phone.sit("Cleo")
    phone.reach(host.expect("state"))
    host.process.send_signal(signal.SIGSTOP)
    os.waitpid(host.process.pid, os.WUNTRACED)
    phone.page.clock.fast_forward(6000)
    phone.shows("#link", "reconnecting")
    with phone.page.expect_websocket():
        host.process.send_signal(signal.SIGCONT)
    phone.make("1")
    host.expect("move", seat=0, move="1")


def test_markup_in_a_name_or_a_message_stays_text(start_host, visit):
    host = start_host("--seats", "human,web,web", "--ui", "web", game="durak")
    own = visit(host.expect("web", seat=None)["url"])
    phone = visit(host.expect("web", seat=1)["url"], PHONE)
    expect(own.page.get_by_role("img", name="QR code")).to_have_count(2)
    phone.sit(MARKUP)
    own.shows(".lobby", MARKUP)
    own.press("Start with those who are here")
    phone.press("Chat")
    phone.say("<script>x()</script><b id=bold>")
    for tab in (own, phone):
        tab.shows(".felt", MARKUP)
        tab.shows("#history", MARKUP)
        tab.shows("#chat", f"{MARKUP} <script>x()</script><b id=bold>")
        expect(tab["img, body script, #bold"]).to_have_count(0)


def test_a_wrong_token_and_another_origin_are_refused(start_host, visit):
    host = start_host("--seats", "human,web", "--ui", "web")
    own, seat = (host.expect("web")["url"] for _ in range(2))
    wrong = visit(seat[:-1] + ("a" if seat[-1] != "a" else "b"), DESKTOP | {"bypass_csp": True})
    wrong.shows("body", "This link opens nothing here")
    opens = """url => new Promise(done => {
        const socket = new WebSocket(url.replace("http", "ws").replace(/#.*/, "socket"));
        socket.onopen = () => done(true);
        socket.onerror = () => done(false);
    })"""
    # The refusal is a page at the seat's origin, but not at the host's.
    assert wrong.page.evaluate(opens, seat)
    assert not wrong.page.evaluate(opens, own)
    for pasted in (f"{seat}.", f"{seat}),%20", f"{seat}/"):
        wrong.page.goto("about:blank")
        wrong.page.goto(pasted)
        wrong.shows("#naming", "You are invited")


def test_the_status_and_its_buttons_hold_still_while_a_clock_runs(start_host, visit, connect):
    host = start_host("--seats", "human,web", "--ui", "web")
    own = visit(host.expect("web", seat=None)["url"])
    connect(host.expect("web", seat=1)["url"]).sit("Cleo").socket.close()
    own.make("1")
    own.shows("#status", "Cleo is away.")
    host.send("resign")
    own.page.get_by_role("button", name="Bots for those who left").hover()
    own.page.mouse.down()
    expect(own["#link"]).not_to_have_text(own["#link"].inner_text())
    own.page.mouse.up()
    host.expect("answered", what="again", accepted=True)


def test_a_phone_that_is_removed_is_told_so(start_host, visit):
    host = start_host("--seats", "human,web,web", "--ui", "web", game="durak")
    own = visit(host.expect("web", seat=None)["url"])
    phone = visit(host.expect("web", seat=1)["url"], PHONE)
    phone.sit("Cleo")
    phone.shows("#status", "Waiting for 1 more player")
    expect(phone["[data-line^=remove]"]).to_have_count(0)
    own.press("Remove Cleo")
    phone.shows("#status", "The host has removed you")
    phone.page.reload()
    phone.shows("#status", "The host has removed you")
