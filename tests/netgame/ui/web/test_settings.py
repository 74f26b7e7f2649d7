"""What a phone keeps for itself: its settings, and the lessons that it has done."""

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


def test_a_link_that_brings_junk_still_opens_and_a_setting_is_read_without_making_words(
    play, visit
):
    program = play("mancala")
    tab = visit(f'{program.url}/~{{"settings":null,"lessons":{{"mancala":[2,"x",{{}}],"a":7.5}}}}')
    tab.reach(program.expect("state"))
    assert tab.page.evaluate(LESSONS) == {"mancala": [2]}
    assert tab.page.evaluate(WORDS_MADE_BY_A_SETTING) == ["normal", 0, "Speed", 1]
