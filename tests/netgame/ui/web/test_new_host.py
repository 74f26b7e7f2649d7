"""Phones, when they go and when their host does."""

import signal
from functools import partial
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.netgame.ui.web.test_settings import LESSONS, MODULES
from tests.support.browser import NO_STORAGE, PHONE
from tests.support.evening import arrive, finish, people
from tests.support.sockets import beside, opens_nothing, refusal_at

LESSONS_DONE = {"durak": [1, 2], "hearts": [3]}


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


@pytest.fixture
def evening(start_host, start):
    """Ana hosts Durak with a door. A phone sits in seat 1, and then the named guests come."""

    def evening(sit, *names):
        ana = start_host("--players", 2 + len(names), "--door", game="durak")
        phone = sit(ana.expect("door")["url"])
        ana.expect("room", where=lambda room: people(room, "seat").get("Cleo") == 1)
        guests = [arrive(start, ana, name) for name in names]
        for program in (ana, *guests):
            program.expect("state")
        phone.reach(ana.state)
        return phone, ana, *guests

    return evening


@pytest.fixture
def by_browser(visit):
    """Its browser is set to Russian, so any English shows that its choice has been kept."""

    def sit(door, **options):
        phone = visit(door, PHONE | {"locale": "ru-RU"}, roams=True, **options)
        phone["#language"].select_option("en")
        phone.sit("Cleo")
        return phone

    return sit


@pytest.fixture
def by_socket(connect):
    def sit(door):
        link = connect(door, device="c").ask("sit", name="Cleo")["go"]
        return connect(beside(door, link), device="c")

    return sit


def take_over(heir, gone):
    gone.kill()
    heir.expect("link", status="lost")
    heir.send("takeover")
    return heir.expect("door")["url"]


def has_followed(host, phone):
    host.expect("room", where=lambda room: people(room, "away")["Cleo"] is False)
    phone.shows("#history", "You followed the new host, with your cards.")
    phone.shows("#caveat", f"{host.seen('host')[-1]['name']}'s program holds your cards")


def make_its_own(phone):
    phone.page.evaluate(
        f'async (all) => {MODULES}["memory.js"].store("lessons", all)', LESSONS_DONE
    )
    phone.open_menu("settings")
    phone["#setting-suits"].select_option("four colours")


def has_its_settings_and_lessons(phone):
    phone["body[data-four-colours]"].wait_for()
    assert phone.page.evaluate(LESSONS) == LESSONS_DONE
    assert phone.page.url.partition("#")[2].isalnum()


def test_a_phone_with_no_storage_keeps_its_cards_and_settings_through_two_takeovers(
    evening, by_browser, axe
):
    phone, ana, ben, dev = evening(partial(by_browser, script=NO_STORAGE), "Ben", "Dev")
    hand = phone.hand
    make_its_own(phone)
    take_over(ben, ana)
    phone.shows("#status", "Ben has taken over. If you follow, that computer will hold your cards.")
    axe(phone)
    assert people(ben.seen("room")[-1], "away")["Cleo"], "nothing is sent before the tap"
    phone.press(phone["[data-follow]"])
    has_followed(ben, phone)
    assert phone.hand == hand and len(urlsplit(phone.page.url).fragment) == 22
    ben.send("standin")
    phone.shows("#status", "Ana's hand will be lost")
    phone.press("Yes")
    dev.expect("ask", what="standin")
    dev.send("yes")
    dev.expect("standin", seat=0)

    take_over(dev, ben)
    phone.press("Follow Dev")
    has_followed(dev, phone)
    dev.send("standin")
    phone.shows("#status", "Ben's hand will be lost")
    phone.press("Yes")
    dev.expect("standin", seat=2)
    seq = dev.expect("state")["seq"]  # The bots may have played on from there.
    phone.page.wait_for_function("seq => +stage.dataset.seq >= seq", arg=seq)
    assert set(hand) <= set(phone.hand)
    phone.page.reload()
    phone.shows("#history", "Ben's hand is dealt afresh.")
    assert set(hand) <= set(phone.hand)
    has_its_settings_and_lessons(phone)
    dev.send("resign")
    assert dev.expect("over")["reason"] == "resigned"


def test_a_phone_that_follows_early_goes_back_if_the_old_host_wakes_and_else_goes_on(
    evening, by_browser
):
    phone, ana, ben, dev = evening(by_browser, "Ben", "Dev")
    hand, url = phone.hand, phone.page.url
    dev.process.send_signal(signal.SIGSTOP)  # An heir has to wait for Dev.

    def follow_early():
        ben.expect("link", status="lost")
        ben.send("takeover")
        phone.press("Follow Ben")
        phone.shows("#status", "Waiting for Ben")

    ana.process.send_signal(signal.SIGSTOP)
    follow_early()
    ana.process.send_signal(signal.SIGCONT)
    ben.expect("link", status="restored", detail="Ana is back.")
    ana.send("say still here")
    phone.shows("#chat", "still here")
    assert (phone.hand, phone.page.url) == (hand, url) and not ben.seen("door")

    ana.process.send_signal(signal.SIGSTOP)
    follow_early()
    dev.process.send_signal(signal.SIGCONT)
    has_followed(ben, phone)
    assert phone.hand == hand and not ben.seen("ask")


@pytest.mark.parametrize("command", ["handover", "leave"])
def test_after_a_handover_a_phone_follows_with_no_tap(evening, by_browser, command):
    phone, ana, ben = evening(by_browser, "Ben")
    hand = phone.hand
    ana.send(command)
    ben.expect("host", name="Ben")
    ben.expect("door")
    has_followed(ben, phone)
    assert set(hand) <= set(phone.hand) and not any(e["seat"] == 1 for e in ben.seen("standin"))
    ben.send("resign")
    assert ben.expect("over")["audited"] == (command == "handover")


def test_a_page_that_was_closed_loses_its_hand_and_everyone_is_told_first(
    evening, by_socket, visit
):
    page, ana, ben = evening(by_socket, "Ben")
    page.socket.close()
    ana.expect("room", where=lambda room: people(room, "away")["Cleo"])
    ana.send("handover")
    ana.expect("remark", where=lambda remark: "Cleo's page is not open" in remark["text"])
    phone = visit(ben.expect("door")["url"], PHONE)
    phone.shows("#away", "follow the new host there: it has your cards")
    phone.press("I am Cleo")
    assert "Their hand is lost" in ben.expect("ask", what="reclaim")["detail"]
    ben.send("yes")
    phone.shows("#status", "Your hand stayed with the old host")
    assert "away" not in phone["header"].inner_text()
    ben.send("standin")
    assert "Cleo's hand will be lost" in ana.expect("ask", what="standin")["detail"]
    ana.send("yes")
    ben.expect("standin", seat=1, bot=None)
    phone.shows("#history", "Your hand is dealt afresh.")
    expect(phone[".hand [data-card]"]).to_have_count(6)


def test_an_heir_that_hears_of_the_handover_along_with_other_news_serves_no_more_widely(
    evening, by_socket
):
    page, ana, ben = evening(by_socket, "Ben")
    ben.process.send_signal(signal.SIGSTOP)
    page.socket.close()
    ana.expect("room", where=lambda room: people(room, "away")["Cleo"])
    ana.send("handover")
    ana.expect("host", name="Ben")
    ben.process.send_signal(signal.SIGCONT)
    assert urlsplit(ben.expect("door")["url"]).hostname == "127.0.0.1"


def test_the_secret_for_following_works_once_and_then_only_with_the_hosts_yes(
    evening, by_socket, connect
):
    """So a former host, which knows it too, cannot have the new link beside the phone."""
    page, ana, ben, _ = evening(by_socket, "Ben", "Dev")
    kit, hand = page.state["kit"], cards(page)
    secrets = {heir["name"]: heir["secret"] for heir in kit["search"]["heirs"]}
    door = take_over(ben, ana)

    def follow(name, **options):
        url = beside(door, secrets[name])
        return connect(url, path="follow", origin="http://192.168.1.20:7560", **options)

    for name in ("Ana", "Dev"):
        assert opens_nothing(beside(door, secrets[name]), path="follow")
    assert opens_nothing(beside(door, secrets["Ben"]))
    stolen = follow("Ben", device="thief").read()
    assert not set(stolen["seeds"]) & set(kit["seeds"])
    phone = follow("Ben", device="c", seeds=kit["seeds"])
    assert "lost" not in ben.expect("ask", what="reclaim", name="Cleo")["detail"]
    ben.send("yes")
    while "go" not in (way_in := phone.read()):
        pass
    assert not set(stolen["seeds"]) & set(way_in["seeds"])
    assert cards(connect(beside(door, way_in["go"]), device="c", seeds=kit["seeds"])) == hand
    assert "another browser" in refusal_at(beside(door, stolen["go"]))


def test_a_phone_takes_its_settings_to_whoever_opens_the_room_again_after_the_evening(
    evening, by_browser
):
    phone, ana, ben = evening(by_browser, "Ben")
    make_its_own(phone)
    finish(ana, ben)
    ana.finish()
    phone.shows("#status", "the evening is over")
    ben.expect("link", status="lost")
    ben.send("takeover")
    phone.press("Follow Ben")
    phone.shows("#caveat", "Ben's program")
    phone.shows("#status", "Deal verified")
    phone.page.reload()
    has_its_settings_and_lessons(phone)


def test_a_second_tab_asks_the_new_host_once_and_is_told_the_answer(evening, by_browser):
    phone, ana, ben = evening(by_browser, "Ben")
    tabs = [phone.page, phone.page.context.new_page()]
    tabs[1].goto(phone.page.url)
    tabs[1].locator(".hand").wait_for()
    ana.send("handover")
    ben.expect("ask", what="reclaim")
    ben.send("no")
    ben.expect("answered", what="reclaim")
    for tab in tabs:
        tab.locator('[data-follow], #caveat:has-text("Ben")').wait_for(state="attached")
    [refused] = [tab for tab in tabs if tab.locator("[data-follow]").count()]
    assert len(ben.seen("ask")) == 1
    expect(refused.locator("#status")).to_contain_text("did not give you that place")
    refused.locator("[data-follow]").tap()
    ask = ben.expect("ask", what="reclaim")["id"]
    refused.close()
    ben.expect("answered", id=ask, accepted=False)
