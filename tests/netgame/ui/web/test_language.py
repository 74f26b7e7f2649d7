"""Each page in its own language. In Russian, a Latin word that is no name has been missed."""

import io
import re

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from playwright.sync_api import expect

from engines.words import Message
from netgame.language import Language, language
from netgame.ui.web import page_words
from netgame.ui.web.directions import with_latin_isolated
from netgame.ui.web.languages import reader_for
from scripts import extract_messages
from tests.support.browser import DESKTOP, PHONE
from tests.support.sockets import fetch

RUSSIAN, ARABIC = {"locale": "ru-RU"}, {"locale": "ar-EG"}
NAMES = "netgame|Player|Ana|Ben|Basil|Mia|Dizzy|Juniper|Clover|QR|JavaScript|English|Español"
LATIN = re.compile(rf"http://\S+|netgame join .*|\b(?:{NAMES})\b|([a-zA-Z]{{2,}})")
EVERY_WORD = """() => {
    const found = [], walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const {data, parentElement} = walker.currentNode;
        if (!parentElement.closest("script, noscript, style, svg:has(defs)")) found.push(data);
    }
    for (const name of ["aria-label", "title", "placeholder", "alt"]) {
        for (const e of document.querySelectorAll(`[${name}]`)) found.push(e.getAttribute(name));
    }
    for (const each of document.querySelectorAll("body *:not(svg *, kbd)")) {
        for (const part of ["::before", "::after"]) {
            found.push(getComputedStyle(each, part).content.match(/"(.*)"/)?.[1] ?? "");
        }
    }
    return found;
}"""
COUNTED = """async (counts) => {
    const {counted} = (await import("./static/main.js")).modules["language.js"];
    return counts.map(n => counted("{n} card", "{n} cards", {n}).replace(/\\p{Cf}/gu, ""));
}"""
LEFT_EDGES = """(element, parts) => parts.map(part => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
    while (!walker.nextNode().data.includes(part));
    range.setStart(walker.currentNode, walker.currentNode.data.indexOf(part));
    range.setEnd(walker.currentNode, range.startOffset + part.length);
    return range.getBoundingClientRect().left;
})"""


def said(code, template, **args):
    return reader_for(language(code))(Message(template, **args))


def assert_russian(tab):
    tab.is_in("ru")
    lines = tab.page.evaluate(EVERY_WORD)
    assert not [line for line in lines if any(LATIN.findall(line))]


def assert_menu_russian(tab):
    tab.press(tab["#menu"])
    assert_russian(tab)
    for group in tab.attributes("[data-group]", "data-group"):
        tab.press(tab[f'dialog [data-group="{group}"]'])
        assert_russian(tab)
        tab.press(tab["dialog .returns"])
    tab.page.keyboard.press("Escape")


def assert_left_to_right(element, *parts):
    edges = element.evaluate(LEFT_EDGES, parts)
    assert edges == sorted(edges), element.inner_text()


def assert_counts_agree(tab, code):
    counts = [0, 1, 2, 3, 5, 11, 21, 100, 112, 201, 1003, 1022]
    wanted = [said(code, ("{n} card", "{n} cards"), n=n) for n in counts]
    assert tab.page.evaluate(COUNTED, counts) == wanted


def press_key(tab, key, code):
    tab["#stage"].dispatch_event("keydown", {"key": key, "code": code})


def test_one_host_serves_an_english_page_a_russian_phone_and_an_arabic_one(start_host, visit, axe):
    host = start_host("--players", 3, "--ui", "web", game="durak")
    own = visit(host.expect("web", seat=None)["url"])
    host.send("door")
    door = host.expect("door")["url"]
    ben, ali = visit(door, PHONE | RUSSIAN), visit(door, PHONE)
    ben["#name"].fill("Ben")
    assert_russian(ben)
    ben.page.keyboard.press("Enter")
    ben.shows(".lobby ol", "Ben")
    assert_russian(ben)

    ali["#name"].fill("علي")
    ali["#language"].select_option(label="العربية")
    ali.shows("#naming label", said("ar", "Your name"))
    axe(ali)
    ali.press(ali["#naming button"])
    state = host.expect("state")
    for tab, code in [(own, "en"), (ben, "ru"), (ali, "ar")]:
        tab.reach(state)
        tab.is_in(code)
    assert state["names"] == ["Ana", "Ben", "علي"]
    assert_russian(ben)
    assert_menu_russian(ben)

    hand = ali.hand
    ali.page.reload()
    ali.reach(state)
    ali.is_in("ar")
    edges = ali["[data-hand]"].evaluate_all("all => all.map(e => e.getBoundingClientRect().x)")
    assert ali.hand == hand and edges == sorted(edges)
    assert_left_to_right(ali[".felt"], "Ana", "Ben")
    assert ali["#menu"].bounding_box()["x"] < ali["h1"].bounding_box()["x"]

    ben.type("/сказать беру")
    host.expect("chat", name="Ben", text="беру")
    ben.type("/язык es")
    ben.shows("#history-title", said("es", "What happened"))
    own.shows("#history", "\u2068علي\u2069")
    assert "\u2068Ben" not in own["body"].text_content()


def test_a_russian_reads_and_types_the_cards_and_history_changes_language(play, visit):
    program = play("durak", "--seats", "human:Ana,human:Ben", "--open-hands", "--deck", "KC QC")
    tab = visit(program.url, DESKTOP | RUSSIAN)
    state = program.expect("state")
    tab.reach(state)
    assert [tab[f"#art-rank-{rank}"].text_content() for rank in "JQKA"] == [*"ВДКТ"]
    move = next(move for move in state["legal"] if re.fullmatch("attack [JQKA].", move))
    assert move[-2:] in tab.attributes("[data-hand]", "data-hand")
    tab.type(f"/{language('ru').shown(move)}")
    expect(tab["#history .chip"].last).to_have_text(re.compile("^[ВДКТ]"))
    tab.type("/отмена чуть-чуть")
    tab.shows("#refusal", "/отмена 3")
    assert_russian(tab)

    lines = tab["#history p"].count()
    tab.open_menu("settings")
    tab["#setting-language"].select_option("en")
    tab.shows("#dialog-title", "Settings")
    tab.shows("#history", "attacked")
    assert tab["#history p"].count() == lines
    assert not re.search("[а-я]", "".join(tab.page.evaluate(EVERY_WORD)).replace("Русский", ""))


def test_the_own_page_starts_in_the_language_given_and_keeps_another(start, visit):
    url = start("--ui", "web", "--lang", "ru").expect("web")["url"]
    tab = visit(url, PHONE)
    tab.press(tab["#items button"].first)
    tab.shows("#heading", said("ru", "Main menu"))
    assert_russian(tab)
    tab.press(tab["#items button"].filter(has_text=said("ru", "Settings")))
    tab["select"].first.select_option("en")
    for label in ("Back", "Learn", "Durak", "Lesson 4"):
        tab.choose(label)
    tab.shows("#lesson", "lesson 4 of 6")
    tab.speak("ru")
    assert_russian(tab)
    tab.speak("ar")
    tab.page.goto("about:blank")
    tab.page.goto(url)
    tab.is_in("ar")


def test_mancala_is_translated_with_its_hints_and_its_review(play, visit):
    program = play("mancala", "--rule", "cups=3", "--rule", "beads=2")
    tab = visit(program.url, DESKTOP | RUSSIAN)
    tab.press(tab['#hint[aria-disabled="false"]'])
    tab.press(tab['.hint[data-key="3"]'])
    tab['.hint[data-key^="3 "]'].first.wait_for()
    assert_russian(tab)
    program.send("1", "resign")
    tab.press(tab['[data-line="review"]'])
    tab["#graph svg"].wait_for()
    assert_russian(tab)
    cups = tab['.cup[data-side="near"]']
    places = cups.evaluate_all("all => all.map(e => e.offsetLeft)")
    tab.open_menu("settings")
    tab["#setting-language"].select_option("ar")
    tab.shows("#review-title", said("ar", "Accuracy"))
    tab.shows("#dialog-title", said("ar", "Settings"))
    assert cups.evaluate_all("all => all.map(e => e.offsetLeft)") == places


def test_a_card_game_is_translated_with_its_curtain_its_lifted_cards_and_its_counts(play, visit):
    tab = visit(play("bismarck", "--seats", "human:Ana,human:Ben").url, DESKTOP | RUSSIAN)
    tab["#lift"].wait_for()
    assert_russian(tab)
    tab.press(tab["#lift"])
    tab.press(tab[".hand .pick"].first)
    tab["#moves .nudge"].wait_for()
    assert_russian(tab)
    assert_counts_agree(tab, "ru")
    tab.speak("ar")
    assert_counts_agree(tab, "ar")


def test_a_game_of_tricks_is_translated_and_its_keys_work_on_other_layouts(play, visit):
    program = play("spades", "--seats", "human:Ana,human:Ben,human:Mia,human:Basil", "--open-hands")
    tab = visit(program.url, DESKTOP | RUSSIAN)
    tab[".stepper"].wait_for()
    press_key(tab, "ы", "KeyS")
    tab["dialog .score-sheet"].wait_for()
    assert_russian(tab)
    tab.page.keyboard.press("Escape")
    for _ in range(8):
        program.send(program.expect("state")["legal"][0])
    tab["#last-trick"].wait_for()
    press_key(tab, "ف", "KeyT")
    tab["dialog .last-trick"].wait_for()
    assert_russian(tab)


def test_a_refusal_is_in_the_readers_language_and_english_gains_nothing(play, connect):
    url = play("mancala").url
    wrong = url.replace("#", "")
    assert '<html lang="ar" dir="rtl"' in fetch(wrong, **{"Accept-Language": "fr,ar-EG;q=0.8"}).text
    russian = fetch(wrong, Cookie="a=b; netgame-language=ru", **{"Accept-Language": "ar"}).text
    assert '<html lang="ru"' in russian and "opens nothing" not in russian
    assert 'id="catalogue">{}<' in fetch(url, Cookie="netgame-language=xx").text
    page = connect(url)
    assert page.ask("setting", name="language", value="xx") == {}
    page.type("1")
    assert "sowed" in page.state["history"][-1] and "\u2068" not in "".join(page.frames)


@pytest.mark.parametrize(
    "wanted",
    [
        "من <-10> إلى <24-20> أو <55%>، أو <#1 #2>.",
        "من <[24]-[20]> أو <[55]%>، [Ana]: 7H 10D ([علي]) 3",
        "شغّل: <netgame resume [abc] --ui web>.",
        "شغّل <[netgame resume] --ui web> مع <--via> أو <http://127.0.0.1:7560/>، ثم [/تراجع 3]",
    ],
)
def test_latin_fragments_stay_whole_in_an_arabic_sentence(wanted):
    """Square brackets stand for the isolates that are there already, and angles for new ones."""
    before = wanted.translate(str.maketrans("[]", "\u2068\u2069", "<>"))
    assert with_latin_isolated(before) == wanted.translate(
        str.maketrans("[]<>", "\u2068\u2069" * 2)
    )


def test_the_page_is_given_the_usual_form_of_a_word_and_nothing_that_could_end_its_script():
    made = Catalog("ru")
    made.add("jack", "валет|acc=валета")
    made.add("{rank} of clubs", "{rank:acc} </script>")
    write_mo(file := io.BytesIO(), made)
    russian = Language("ru")
    russian.catalogue = type(russian.catalogue)(io.BytesIO(file.getvalue()))
    scripts = ['message("jack"); message("{rank} of clubs", { rank });']
    html = page_words.translated('<script id="catalogue">{}</script>', scripts, russian)
    assert '"валет"' in html and '"{rank} \\u003c/script>"' in html


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("message(`Pass to ${name}`);", "must be a literal"),
        ('message("Pass to " + name);', "must be a literal"),
        ('message("Pass to {name}", { who });', "nothing is given for name"),
        ('counted("a card", "cards", { size });', "nothing is given for n"),
    ],
)
def test_a_message_of_the_pages_that_could_not_be_translated_is_refused(script, complaint):
    file = io.BytesIO(script.encode())
    file.name = "example.js"
    with pytest.raises(ValueError, match=complaint):
        list(extract_messages._in_page(file))
