"""Lessons on the page: from the menu, and on a phone that is waiting for its game."""

from playwright.sync_api import expect

from engines.registry import GAMES
from tests.support.browser import PHONE
from tests.support.evening import arrive, finish, people
from tests.support.sockets import beside

MARKED = """() => [...document.querySelectorAll("#stage [data-topic] > .card")]
    .filter((card) => getComputedStyle(card).outlineStyle === "solid")
    .map((card) => card.parentNode.dataset.topic)"""


def test_a_lesson_from_the_menu_marks_its_cards_and_takes_back_a_miss(menu, axe):
    _, tab = menu(PHONE)
    for label in ("Learn", "Durak", "Lesson 4"):
        tab.choose(label)
    tab.shows("#lesson", "Durak · lesson 4 of 6: taking")
    assert sorted(tab.page.evaluate(MARKED)) == ["7S", "JS"]
    expect(tab["#undo"]).to_be_hidden()
    tab.make("take")
    tab.shows("#refusal", "You can beat it.")
    tab.press(tab["#hint"])
    tab.shows("#lesson-hint", "Hint: Beat")
    axe(tab)
    tab.make("beat 7S with JS")
    tab.shows("#status", "throws in")
    tab.make("take")
    tab.shows("#replies", "Next lesson")
    tab.press("Leave")
    tab.choose("Learn")
    tab.shows("#items", "1 of 6 done")


def test_a_phone_learns_in_the_lobby_through_a_reload_and_is_called_back(start_host, start, visit):
    ana = start_host("--players", 3, "--door", game="durak")
    phone = visit(
        ana.expect("door")["url"],
        PHONE,
        script='localStorage.lessons ??= `{"durak": [1, 2, 3, 4]}`',
    )
    phone.sit("Cleo")
    phone.press("Learn Durak")
    phone.shows("#lesson", "lesson 5 of 6")
    phone.page.reload()
    phone.make("deflect 6H")
    phone.shows("#replies", "Next lesson")
    assert phone.page.evaluate("JSON.parse(localStorage.lessons).durak") == [1, 2, 3, 4, 5]
    phone.press(phone['#tabs [data-tab="chat"]'])
    phone.say("soon")
    ana.expect("chat", name="Cleo", text="soon")
    phone.shows("#chat", "soon")

    arrive(start, ana, "Ben")
    phone.shows("#done", "Your game of Durak has begun.")
    phone.reach(ana.expect("state"))
    expect(phone["#lesson"]).to_be_empty()
    expect(phone["#chat p"]).to_have_count(1)
    expect(phone["#history"]).not_to_contain_text("deflect")
    assert not ana.seen("move") and not ana.seen("lesson")
    assert people(ana.seen("room")[-1], "away")["Cleo"] is False


def test_a_phone_in_line_is_called_back_for_another_game_and_its_late_press_is_refused(
    start_host, connect
):
    ana = start_host("--seats", "human,human:Ben", "--door")
    door = ana.expect("door")["url"]
    phone = connect(
        beside(door, connect(door, device="c").ask("sit", name="Cleo")["go"]), device="c"
    )
    phone.until(lambda page: ["Learn Mancala", "learn"] in page["replies"])
    phone.ask("line", text="learn 2")
    lesson = phone.until(lambda page: page["lesson"])["lesson"]["id"]

    finish(ana)
    ana.send("next mancala with Ana Ben")
    phone.until(lambda page: page["lesson"] and page["lesson"]["id"] != lesson)
    assert "lesson 2" in phone.state["lesson"]["heading"], "it is still in line for the same game"
    lesson = phone.state["lesson"]["id"]

    finish(ana)
    ana.send("next basra with Cleo Ana")
    page = phone.until(lambda page: not page["lesson"] and page["status"]["news"])
    assert page["status"]["news"].startswith("Your game of Basra has begun.")
    move = phone.until(lambda page: page["layout"]["choices"])["layout"]["choices"][0]["move"]
    assert "as the lesson ended" in phone.ask("line", text=move, lesson=lesson)["refused"]
    assert phone.ask("line", text=move, lesson="") == {"moved": True}


def test_a_phone_in_a_lesson_follows_a_new_host(start_host, start, visit):
    ana = start_host("--players", 2, "--door")
    door, ben = ana.expect("door")["url"], arrive(start, ana, "Ben")
    phone = visit(door, PHONE, roams=True)
    phone.sit("Cleo")
    phone.press("Learn Mancala")
    phone.shows("#lesson", GAMES["mancala"].lessons()[0].title)
    ben.expect("room", where=lambda room: "Cleo" in people(room, "away"))
    ana.send("handover Ben")
    phone.shows("#caveat", "Ben")
    phone.press("Learn Mancala")
    phone.shows("#lesson", "lesson 1 of")
