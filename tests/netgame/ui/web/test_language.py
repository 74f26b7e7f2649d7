"""The page in another language."""

import gettext
import io
import re
from importlib.resources import files

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from netgame.ui.web import page_words
from scripts import extract_messages
from tests.support.browser import PHONE
from tests.support.made_up_language import english_in, made_up_env, translated

NAMES = ["netgame", "Ana", "Ben", "Basil", "Mia", "Dizzy"]
NAMES += ["house", "podkidnoy", "standard", "easy", "normal"]  # Variants and levels are typed.
TYPED = re.compile(r"http://\S+|netgame join .*|(?<!\w)/\w+|\w+=\d+")
"""Addresses, commands and rules as they are typed are the same in every language."""
EVERY_WORD = """() => {
    const found = [], walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const {data, parentElement} = walker.currentNode;
        if (!parentElement.closest("script, style, svg:has(#art-joker)")) found.push(data);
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


def compiled(catalogue):
    write_mo(file := io.BytesIO(), catalogue)
    return file.getvalue()


@pytest.fixture
def made_up(monkeypatch):
    for name, value in made_up_env().items():
        monkeypatch.setenv(name, value)


def assert_translated(tab):
    text = TYPED.sub(" ", "\n".join(tab.page.evaluate(EVERY_WORD)))
    assert not [line for line in text.split("\n") if english_in(line, NAMES)]
    assert "«" in text


def assert_menu_translated(tab):
    tab.press(tab["#menu"])
    assert_translated(tab)
    for group in tab.attributes("[data-group]", "data-group"):
        tab.page.keyboard.press("Escape")
        tab.open_menu(group)
        assert_translated(tab)
    tab.page.keyboard.press("Escape")


def test_the_main_menu_is_translated(made_up, start, visit):
    program = start("--ui", "web")
    tab = visit(program.expect("web")["url"])
    tab["#items button"].first.wait_for()
    assert_translated(tab)
    program.kill()
    tab.shows("#message", translated("netgame is not answering. Trying again ..."))
    assert_translated(tab)


def test_the_door_the_lobby_and_a_refusal_are_translated(made_up, start_host, visit):
    host = start_host("--players", 3, "--ui", "web", "--password", "sesame", game="durak")
    own = visit(host.expect("web", seat=None)["url"])
    host.send("door")
    phone = visit(door := host.expect("door")["url"], PHONE)
    phone["#name"].fill("Ben")
    assert_translated(phone)
    phone.page.keyboard.press("Enter")
    own[".qr"].wait_for()
    for tab in (own, phone):
        tab.shows(".lobby ol", "Ben")
        assert_translated(tab)
    assert_menu_translated(own)
    refused = visit(f"{door}x")
    refused.shows("#link", translated("closed"))
    for tab in (refused, visit(door.replace("#", ""))):
        assert_translated(tab)


def test_mancala_is_translated_with_its_hints_and_its_review(made_up, play, visit):
    program = play("mancala", "--rule", "cups=3", "--rule", "beads=2")
    tab = visit(program.url)
    tab.press(tab['#hint[aria-disabled="false"]'])
    tab.press(tab['.hint[data-key="3"]'])
    tab['.hint[data-key^="3 "]'].first.wait_for()
    assert_translated(tab)
    program.send("1", "resign")
    tab.press(tab['[data-line="review"]'])
    tab["#graph svg"].wait_for()
    assert_translated(tab)


def test_a_card_game_is_translated_with_its_curtain_and_its_lifted_cards(made_up, play, visit):
    tab = visit(play("bismarck", "--seats", "human:Ana,human:Ben").url)
    tab["#lift"].wait_for()
    assert_translated(tab)
    tab.press(tab["#lift"])
    tab.press(tab[".hand .pick"].first)
    tab["#moves .nudge"].wait_for()
    assert_translated(tab)
    assert_menu_translated(tab)


def test_a_game_of_tricks_is_translated_with_its_bids_and_its_sheet(made_up, play, visit):
    program = play("spades", "--seats", "human:Ana,human:Ben,human:Mia,human:Basil", "--open-hands")
    tab = visit(program.url)
    tab.press(tab["#totals"])
    tab[".stepper"].wait_for()
    assert_translated(tab)
    tab.page.keyboard.press("Escape")
    for _ in range(8):
        program.send(program.expect("state")["legal"][0])
    tab.press(tab["#last-trick"])
    assert_translated(tab)


@pytest.mark.parametrize(
    ("language", "forms_by_count"),
    [
        ("ru", {0: 2, 1: 0, 2: 1, 5: 2, 11: 2, 21: 0, 112: 2, 1022: 1}),
        ("ar", {0: 0, 1: 1, 2: 2, 3: 3, 11: 4, 100: 5, 201: 5, 1003: 3}),
    ],
)
def test_a_count_takes_the_form_that_its_language_wants(browser, language, forms_by_count):
    catalogue = Catalog(language)
    forms = tuple(f"{{n}} </script> {form}" for form in range(catalogue.num_plurals))
    catalogue.add(("{n} card", "{n} cards"), forms)
    html = page_words.translated(
        '<html lang="en"><script type="application/json" id="catalogue">{}</script>',
        ['counted("{n} card", "{n} cards", { n })'],
        gettext.GNUTranslations(io.BytesIO(compiled(catalogue))),
    )
    count = """async ([source, counts]) => {
        const {counted} = await import(`data:text/javascript,${encodeURIComponent(source)}`);
        return counts.map(n => counted("{n} card", "{n} cards", {n}));
    }"""
    source = (files("netgame.ui.web") / "static" / "language.js").read_text("utf-8")
    with browser.new_page() as page:
        page.set_content(html)
        said = page.evaluate(count, [source, [*forms_by_count]])
        assert page.locator("html").get_attribute("lang") == language
    assert said == [f"{n} </script> {form}" for n, form in forms_by_count.items()]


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
