"""A phone that comes again: in another browser, with nothing stored, or to another address."""

import pytest
from playwright.sync_api import expect

from tests.support import lan
from tests.support.browser import NO_STORAGE, PHONE
from tests.support.evening import people, score
from tests.support.sockets import beside, refusal_at


@pytest.fixture
def cleo_at_the_door(start_host, connect):
    def sit(*options):
        ana = start_host("--door", "--open", *options, game="durak")
        door = ana.expect("door")["url"]
        link = beside(door, connect(door, device="c").ask("sit", name="Cleo")["go"])
        page = connect(link, device="c")
        page.until(lambda page: page["people"])
        return ana, door, link, page

    return sit


def test_the_door_lists_who_is_away_and_one_yes_gives_the_place_with_its_cards(
    cleo_at_the_door, visit, axe
):
    ana, door, old_link, page = cleo_at_the_door("--players", 2)
    hand = page.reach(ana.expect("state"))["layout"]["seats"][1]["hand"]
    phone = visit(door, PHONE)
    phone.page.get_by_label("Your name").fill("half a na")
    expect(phone["[data-claim]"]).to_have_count(0)
    page.socket.close()
    phone["[data-claim]"].wait_for()
    expect(phone.page.get_by_label("Your name")).to_have_value("half a na")
    axe(phone)
    loaded = len(phone.responses)
    phone.press("I am Cleo")
    assert "lost" not in ana.expect("ask", what="reclaim", name="Cleo")["detail"]
    ana.send("yes")
    phone.reach(ana.state)
    assert sorted(phone.hand) == sorted(hand) and len(ana.seen("ask")) == 1
    assert len(phone.responses) == loaded, "the page goes on to its link with nothing more to load"
    assert "no longer works" in refusal_at(old_link)
    phone.page.goto(door)
    phone.page.wait_for_url(lambda url: url != door)
    phone.reach(ana.state)


def test_someone_whose_first_browser_is_still_open_can_say_who_they_are(cleo_at_the_door, visit):
    ana, door, _, page = cleo_at_the_door("--players", 4)
    phone = visit(door, PHONE)
    phone.sit("Cleo")
    phone.shows(".lobby ol", "Cleo (2)")
    phone.press("I am Cleo")
    ana.expect("ask", what="reclaim", name="Cleo")
    ana.send("yes")
    assert "another browser" in page.drain()[-1]
    room = ana.expect(
        "room", where=lambda room: people(room, "away") == {"Ana": False, "Cleo": False}
    )
    assert people(room, "seat") == {"Ana": 0, "Cleo": 1}
    phone.shows("#status", "Waiting for 2 more players")


def test_links_shows_one_phones_own_link_on_every_screen(cleo_at_the_door, connect, visit):
    ana, door, link, _ = cleo_at_the_door("--players", 2, "--ui", "web")
    desk = visit(ana.seen("web")[0]["url"])
    in_line = beside(door, connect(door, device="d").ask("sit", name="Dev Jr.")["go"])
    ana.send("links CLEO.", "links dev jr.", "links seat 2", "links Ana")
    assert ana.expect("web", name="Cleo", seat=1)["url"] == link
    assert ana.expect("web", name="Dev Jr.", seat=None)["url"] == in_line
    assert ana.expect("web", name="Cleo")["url"] == link
    assert "Cleo or Dev Jr." in ana.expect("refused")["reason"]
    desk.open_menu("invite")
    desk.press("Show Dev Jr.'s link")
    desk.shows("dialog", in_line)
    expect(desk["dialog .qr"]).to_have_count(1)


def test_a_phone_changes_its_name_and_keeps_its_score_and_its_link(cleo_at_the_door, connect):
    ana, _, link, page = cleo_at_the_door("--players", 2)
    ana.expect("state")
    assert "when it is over" in page.type("name Clea")["refused"]
    ana.send("resign")
    ana.expect("over")
    assert "Someone here is called ana" in page.type("name ana")["refused"]
    page.type("name Clea")
    page.until(lambda page: "Cleo is now called Clea." in page["history"])
    assert score(ana) == {"Clea": (1, 0, 0), "Ana": (0, 0, 1)}
    ana.send("next mancala")
    assert ana.expect("state")["names"] == ["Ana", "Clea"]
    assert connect(link, device="c").until(lambda page: page["people"])


def test_the_pages_menu_asks_for_the_new_name(start_host, visit, axe):
    ana = start_host("--players", 3, "--door", game="durak")
    phone = visit(ana.expect("door")["url"], PHONE)
    phone.sit("Cloe")
    phone.shows(".lobby ol", "Cloe")
    phone.open_menu("people")
    phone.press("Change my name")
    for name, where, shown in [("Ana", "dialog", "is called Ana"), ("Cleo", ".lobby ol", "Cleo")]:
        phone.page.get_by_label("Your new name").fill(name)
        axe(phone)
        phone.page.keyboard.press("Enter")
        phone.shows(where, shown)
    expect(phone["dialog"]).to_be_hidden()


def test_with_storage_blocked_a_phone_plays_and_has_its_seat_after_a_reload(start_host, visit):
    ana = start_host("--seats", "remote,human", "--door")
    phone = visit(ana.expect("door")["url"], PHONE, script=NO_STORAGE)
    phone.sit("Cleo")
    phone.reach(ana.expect("state"))
    phone.open_menu("settings")
    phone.page.get_by_label("Suits").select_option("four colours")
    phone["body[data-four-colours]"].wait_for()
    phone.page.reload()
    phone.make("1")
    ana.expect("move", seat=0, move="1")
    expect(phone["body[data-four-colours]"]).to_have_count(1)


def test_a_page_whose_socket_never_opens_says_what_to_try_and_goes_on_trying(start_host, visit):
    stalled = """
        const Real = WebSocket;
        window.WebSocket = function (url) {
            return window.isLetThrough ? new Real(url) : {close() {}};
        };
        WebSocket.OPEN = Real.OPEN;
        const wait = setTimeout;
        window.setTimeout = (act, ms) => wait(act, window.isLetThrough ? ms : ms / 20);
    """
    phone = visit(start_host("--door").expect("door")["url"], PHONE, script=stalled)
    phone.shows("#status", "turn off iCloud Private Relay")
    phone.page.evaluate("isLetThrough = true")
    phone.shows("#naming", "You are invited")


def test_the_door_and_the_invitation_follow_the_hosts_address(computers, start):
    here, _ = computers
    host = start("host", "durak", "--door", "--no-announce", **here)
    door, namespace = host.expect("door")["url"], here["command"][3]
    assert door.startswith("http://192.168.1.20:7560/#")
    lan.ip(f"-n {namespace} address add 10.0.0.7/24 dev eth0")
    lan.ip(f"-n {namespace} address delete 192.168.1.20/24 dev eth0")
    news = {each["event"]: each for each in (host.expect("door", "listening") for _ in range(2))}
    assert news["door"]["url"] == door.replace("192.168.1.20", "10.0.0.7")
    assert news["listening"]["addresses"][0] == "10.0.0.7"
