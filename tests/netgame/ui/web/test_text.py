"""What the page is written in, and what it tells people to do."""

import re
from importlib.resources import files

import pytest

from scripts.extract_messages import catalogue

SHARED = ("netgame/table", "netgame/view", "protocol", "engines")
UNMARKED = re.compile(r"\b[Tt]ype (?!(?:[aA]|the|your|it|one)\b)\w")
TOO_NEW = {
    "css": [
        r"@(media|container)[^{]*([<>]|\bor\b|style\()",
        r"user-select",  # Unless it follows its -webkit- twin.
        r"\bsafe (center|start|end|flex)",
        r"color-mix\(|light-dark\(|\(from |\d(r?lh|cap)\b|text-wrap|backdrop-filter|&",
        r"@(property|scope|starting-style)|:(popover-open|user-valid|user-invalid|dir)\b",
    ],
    "js": [
        r"\(\?<[=!]|\bstatic \{|\bwith \{ type|/v[.,;)]",
        r"\.(toWellFormed|isWellFormed|groupBy|fromAsync|withResolvers|checkVisibility)\b",
        r"\.(union|intersection|difference|showPopover|startViewTransition|canParse)\b",
        r"requestIdleCallback|adoptedStyleSheets|scrollend",
    ],
    "html": [r"importmap|popover|<search"],
}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_the_page_uses_nothing_known_to_be_missing_from_ios_16_0(kind):
    static = files("netgame.ui.web") / "static"
    text = "\n".join(f.read_text("utf-8") for f in static.iterdir() if f.name.endswith(f".{kind}"))
    text = re.sub(r"-webkit-(user-select: \w+;)\s+\1", "", text)
    assert text and not [found[0] for new in TOO_NEW[kind] for found in re.finditer(new, text)]


def test_whatever_a_shared_message_says_to_type_is_marked_so_that_a_page_can_add_its_slash():
    shared = (m for m in catalogue() if any(place.startswith(SHARED) for place, _ in m.locations))
    templates = [form for m in shared for form in (m.id if m.pluralizable else [m.id])]
    assert sum("`" in template for template in templates) > 20
    assert not [template for template in templates if UNMARKED.search(template)]


def test_a_name_that_reads_like_advice_is_left_alone(play, connect):
    page = connect(play("mancala", "--seats", "human:Type `go`,human").url)
    page.type("1")
    assert "Type `go` sowed" in page.state["history"][-1]


def test_a_page_is_sent_its_own_wording(play, connect):
    page = connect(play("durak", "--seats", "human:Ana,human:Ben").url)
    status = page.until(lambda shown: shown["curtain"])["status"]["text"]
    assert status == page.type("pass")["refused"] == f"Pass to {page.state['curtain']}."
    page.ask("lift")
    page.type("autopass")
    assert page.state["history"][-1].endswith("Type /autopass to stop.")
    assert page.type("undo some") == {"refused": "Type /undo, /undo 3 or /undo all."}
    assert "- /redo, /redo 3" in page.type("help")["reading"]["keys"]
    assert "/take or /pass" in page.type("rules")["reading"]["text"]
