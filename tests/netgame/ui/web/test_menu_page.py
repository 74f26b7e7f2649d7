"""The whole program from a browser, with axe's check of each screen on the way."""

import json

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.sockets import fetch


def fill(tab, **fields):
    for label, text in fields.items():
        tab.page.get_by_label(label.replace("_", " "), exact=True).fill(text)


def leave(tab):
    tab.press("Menu")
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
    tab.press(tab['#replies [data-line="yes"]'])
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


def test_joining_explains_a_bad_address_and_asks_for_a_name(menu, start_host, axe):
    host = start_host()
    _, tab = menu(PHONE)
    tab.choose("Join")
    fill(tab, Address="127.0.0", Your_name="Ben")
    tab.choose("Join")
    tab.shows("#items", "is not an address")
    axe(tab)
    fill(tab, Address=host.address)
    tab.choose("Join")
    assert host.expect("state")["names"] == ["Ana", "Ben"]
    tab.shows("#status", "Waiting for Ana")


def test_the_menu_has_a_tables_guards(start):
    url = start("--ui", "web").expect("web")["url"]
    assert url.startswith("http://127.0.0.1:") and fetch(url).status == 200
    assert fetch(f"{url}x").status == fetch(url, Host="example.org").status == 403
