"""Leaving, and being idle, on the page."""

from tests.support.browser import PHONE


def with_phone(start_host, visit):
    ana = start_host("--seats", "human,web", "--rule", "beads=12", "--think", 0.01)
    phone = visit(ana.expect("web")["url"], PHONE)
    phone.sit("Ben")
    phone.reach(ana.expect("state"))
    return ana, phone


def test_a_phone_is_told_that_leaving_is_a_loss_and_is_asked_first(start_host, visit):
    ana, phone = with_phone(start_host, visit)
    for answer in ("No", "Yes"):
        phone.open_menu("leave")
        phone.press("Leave my seat to a bot")
        phone.shows("#status", "Leaving now counts as a loss for you")
        assert not ana.seen("standin")
        phone.press(answer)
    ana.expect("standin", seat=1)
    ana.send("resign")
    assert ana.expect("over")["left"] == [1]


def test_an_idle_phone_takes_its_seat_back_with_a_button(start_host, visit):
    ana, phone = with_phone(start_host, visit)
    ana.send("clock 0.1")
    for _ in range(3):
        ana.expect("timeout", seat=1)
    ana.send("clock off", "standin Ben")
    ana.expect("standin", seat=1, idle=True)
    phone.shows("#status", "Your turns kept running out")
    phone.press("Take my seat back")
    ana.expect("standin", seat=1, bot=None)
