"""What a phone keeps for itself: its settings, and the lessons that it has done."""

import pytest

from tests.support.browser import NO_STORAGE, PHONE
from tests.support.evening import arrive, people

MODULES = '(await import("./static/main.js")).modules'
LESSONS = f'async () => {MODULES}["memory.js"].stored("lessons")'
WORDS_MADE_BY_A_SETTING = f"""async () => {{
    const {{setting}} = {MODULES}["settings.js"], {{message}} = {MODULES}["language.js"];
    const split = String.prototype.split;
    let made = 0;
    String.prototype.split = function (...args) {{ made++; return split.apply(this, args); }};
    const results = [setting("speed"), made, message("Speed"), made];
    String.prototype.split = split;
    return results;
}}"""


@pytest.mark.parametrize("script", ["", NO_STORAGE], ids=["with storage", "without"])
def test_settings_and_lessons_follow_a_phone_to_a_new_host(start_host, start, visit, script):
    ana = start_host("--players", 3, "--door", game="durak")
    phone = visit(ana.expect("door")["url"], PHONE, roams=True, script=script)
    done = {"durak": [1, 2], "hearts": [3]}
    phone.page.evaluate(f'async (done) => {MODULES}["memory.js"].store("lessons", done)', done)
    phone.sit("Cleo")
    ana.expect("room", where=lambda room: people(room, "seat").get("Cleo") == 1)
    ben = arrive(start, ana, "Ben")
    phone.reach(ben.expect("state"))
    phone.open_menu("settings")
    phone["#setting-suits"].select_option("four colours")

    ana.kill()
    ben.expect("link", status="lost")
    ben.send("takeover")
    phone.press("Follow Ben")
    phone.shows("#caveat", "Ben's program")
    phone.page.reload()
    phone["body[data-four-colours]"].wait_for()
    assert phone.page.evaluate(LESSONS) == done
    assert phone.page.url.partition("#")[2].isalnum()


def test_a_link_that_brings_junk_still_opens_and_a_setting_is_read_without_making_words(
    play, visit
):
    program = play("mancala")
    tab = visit(f'{program.url}/~{{"settings":null,"lessons":{{"mancala":[2,"x",{{}}],"a":7.5}}}}')
    tab.reach(program.expect("state"))
    assert tab.page.evaluate(LESSONS) == {"mancala": [2]}
    assert tab.page.evaluate(WORDS_MADE_BY_A_SETTING) == ["normal", 0, "Speed", 1]
