"""The table's menu on the page, and the settings in it."""

import pytest
from playwright.sync_api import expect

GROUPS = ["help", "invite", "game", "people", "settings", "leave"]
SIZES = [{"width": 360, "height": 640}, {"width": 740, "height": 360}]


def is_all_in_view(tab):
    return tab["dialog, dialog .content"].evaluate_all(
        "all => all.every(e => e.scrollHeight <= e.clientHeight + 1)"
    )


def groups(tab):
    tab.press("Menu")
    return tab.attributes("dialog [data-group]", "data-group")


def test_every_list_fits_a_phone_either_way_up_however_many_people_there_are(
    start_host, visit, connect, axe
):
    host = start_host("--ui", "web", "--door")
    tab = visit(host.expect("web", seat=None)["url"])
    host.send("door")
    door, names = host.expect("door")["url"], [f"Friend {letter}" for letter in "ABCDEFGHIJK"]
    for name in names:
        connect(door, device=name[-1]).ask("sit", name=name)
    tab.shows("#history", names[-1])
    for size in SIZES:
        tab.page.set_viewport_size(size)
        assert groups(tab) == GROUPS and is_all_in_view(tab)
        axe(tab)
        offered = []
        for group in GROUPS:
            tab.press(tab[f'[data-group="{group}"]'])
            lists = 1
            while True:
                assert is_all_in_view(tab), group
                offered += tab["dialog [data-line]"].all_text_contents()
                if not tab.page.get_by_role("button", name="More").count():
                    break
                tab.press("More")
                lists += 1
            for _ in range(lists):
                tab.press("Back")
        assert [label for label in offered if "Remove" in label] == [f"Remove {n}" for n in names]
        tab.press("Back to the table")
        tab.open_menu("invite")
        tab.press("Scan to play on your phone")
        tab.shows("dialog code", door)
        assert is_all_in_view(tab)
        tab.press("Close")


@pytest.mark.parametrize("is_own", [True, False], ids=["own", "friend"])
def test_each_screen_keeps_its_own_way_round_for_the_board(start_host, visit, connect, is_own):
    host = start_host("--seats", "human,web", "--ui", "web")
    own, phone = (visit(host.expect("web", seat=seat)["url"]) for seat in (None, 1))
    phone.sit("Ben")
    chooser, other = (own, phone) if is_own else (phone, own)
    chooser.reach(host.expect("state"))
    chooser.open_menu("settings")
    chooser.page.get_by_label("Mancala board").select_option("mirrored")
    chooser[".board[data-mirror]"].wait_for()
    for tab, way in ((chooser, "anticlockwise"), (other, "clockwise")):
        tab.page.reload()
        expect(tab[".ways"]).to_have_attribute("aria-label", f"Beads are sown {way}")
    kept = connect(own.page.url).until(lambda page: page["settings"])["settings"]
    assert kept["mancala"] == ("mirrored" if is_own else "usual")


def test_the_option_to_mirror_the_board_reaches_the_page(play, visit):
    visit(play("mancala", "--mirror").url)[".board[data-mirror]"].wait_for()
