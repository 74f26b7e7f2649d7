"""The whole program from a browser, with axe's check of each screen on the way."""

import json
import shutil
from contextlib import closing

from playwright.sync_api import expect

from netgame.store.database import Database
from tests.support.browser import PHONE
from tests.support.programs import ROOT
from tests.support.sockets import fetch, listening_at, opens_nothing


def fill(tab, **fields):
    for label, text in fields.items():
        tab.page.get_by_label(label.replace("_", " "), exact=True).fill(text)


def leave(tab):
    tab.open_menu("leave")
    tab.press(tab['dialog [data-line="quit"]'])
    tab.shows("#heading", "Main menu")


def test_an_account_plays_a_game_and_looks_back_at_it(menu, axe):
    program, tab = menu()
    axe(tab)
    tab.choose("Log in")
    tab.choose("Create an account")
    fill(tab, Name="Ana", Password="open sesame", Password_again="open sesamy")
    tab.page.keyboard.press("Enter")
    expect(tab["[aria-invalid=true]"]).to_have_count(1)
    axe(tab)
    fill(tab, Password_again="open sesame")
    tab.page.keyboard.press("Enter")
    tab.shows("#user", "Ana")

    tab.choose("Play")
    tab.page.get_by_label("Seat 2").wait_for()
    axe(tab)
    tab.choose("Start")
    tab.choose("Start the game")
    tab.make("1")
    tab.shows("#history", "2. Basil")
    leave(tab)
    tab.choose("Resume")
    tab.shows(".row", "Mancala: Ana, Basil")
    tab.press("Resume")
    tab.shows("#history", "2. Basil")
    tab.say("/resign")
    tab.press(tab['#replies [data-line^="yes"]'])
    tab.shows("#status", "Basil won")
    leave(tab)

    for page in ("Stats", "Rating board"):
        tab.choose(page)
        tab.shows("table", "Ana")
        axe(tab)
        tab.press("Back")
    tab.choose("Saved games")
    with tab.page.expect_download() as download:
        tab.press("Export")
    assert json.loads(download.value.path().read_text("utf-8"))["format"] == "netgame record"
    axe(tab)
    tab.press("Replay")
    tab.shows("#steps", "1 of")
    axe(tab)
    leave(tab)
    tab.choose("Saved games")
    tab.press("Delete")
    tab.press("Yes, delete it")
    tab.shows("#items", "There is no saved game.")
    tab.press("Back")
    tab.choose("Quit")
    tab.shows("#heading", "Goodbye")
    assert program.process.wait() == 0


def test_the_menu_has_a_tables_guards(start):
    url = start("--ui", "web").expect("web")["url"]
    assert url.startswith("http://127.0.0.1:") and fetch(url).status == 200
    assert opens_nothing(f"{url}x") and fetch(url, Host="example.org").status == 403


def test_a_game_against_a_bot_opens_no_door_and_can_be_played_on_from_its_review(menu):
    program, tab = menu()
    tab.choose("Play")
    tab.choose("Start")
    tab.choose("Start the game")
    tab.make("1")
    tab.shows("#history", "2. Basil")
    assert listening_at(program.process.pid) == {"127.0.0.1"}
    tab.say("/resign")
    tab.press(tab['#replies [data-line^="yes"]'])
    tab.press("Review")
    tab.press("Play on")
    tab.shows("#status", "Your move")


def test_joining_explains_a_bad_address_and_keeps_a_password_that_is_never_sent_back(
    menu, start_host, axe
):
    host = start_host("--password", "open sesame")
    _, tab = menu(PHONE)
    tab.choose("Join")
    password = tab.page.get_by_label("Password")
    fill(tab, Address="127.0.0", Your_name="Ben", Password="wrong")
    tab.choose("Join")
    tab.shows("#items", "is not an address")
    axe(tab)
    tab.page.reload()
    expect(password).not_to_have_value("")
    password.press_sequentially("open sesame")
    tab.page.reload()
    expect(password).not_to_have_value("")
    fill(tab, Address=host.address)
    tab.choose("Join")
    assert host.expect("state")["names"] == ["Ana", "Ben"]
    tab.shows("#status", "Waiting for Ana")
    assert not any("sesame" in frame for frame in tab.frames)


def test_the_host_form_listens_on_the_address_that_it_is_given(menu):
    _, tab = menu()
    tab.choose("Host")
    fill(tab, Listen_only_on="192.0.2.1")
    tab.choose("Open the table")
    tab.shows("#items", "192.0.2.1 is not an address of this computer")
    fill(tab, Listen_only_on="127.0.0.1")
    tab.choose("Open the table")
    tab.choose("Start the game")
    tab.shows("#stage", "netgame join 127.0.0.1")


def test_escape_and_the_browsers_back_go_back_a_form_and_keep_what_was_chosen(menu):
    _, tab = menu()
    tab.choose("Play")
    tab.page.get_by_label("Seat 2").select_option("bot: hard")
    tab.choose("Start")
    tab.shows("#items", "your first game")
    tab.page.go_back()
    expect(tab.page.get_by_label("Seat 2")).to_have_value("bot:hard")
    tab.page.go_back()
    tab.shows("#heading", "Main menu")
    tab.choose("Rules")
    tab.choose("Read")
    for heading in ("Mancala", "Rules"):
        tab.shows("#heading", heading)
        tab.page.keyboard.press("Escape")
    tab.shows("#heading", "Main menu")
    tab.page.wait_for_function("() => !history.state")


def test_a_message_is_in_view_at_the_foot_of_a_long_list(menu, home):
    home.mkdir()
    shutil.copy(ROOT / "tests/releases/0.2.0/netgame.db", home)
    with closing(Database(home)) as database:
        database.sql.executescript(
            "UPDATE accounts SET remembered = 0;"
            "UPDATE peers SET settings = json_remove(settings, '$.account')"
        )
    _, tab = menu(PHONE)
    tab.choose("Saved games")
    tab.press(tab.page.get_by_role("button", name="Export", exact=True).last)
    tab.shows("#message", "is in your downloads")
    assert tab.page.evaluate("scrollY") > 200
    expect(tab["#message"]).to_be_in_viewport()
