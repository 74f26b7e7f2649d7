"""What the page is written in, and what it tells people to do."""

import ast
import re
from importlib.resources import files

import pytest

from netgame.ui.web.wording import commands_for_page, for_page
from tests.support.programs import ROOT
from tests.support.screens import every_help

SHARED = ["netgame/table", "netgame/view", "protocol", "engines"]
UNSLASHED = re.compile(r"\b[Tt]ype (?!/|(?:a|the|your|it)\b)\w|[Pp]ress Enter")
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


@pytest.mark.parametrize(
    "shown",
    [
        "Type /undo, /undo 3 or /undo all.",
        "Type /again for a rematch, or /again bots to replace those who left.",
        "The answer must come from the others. Wait, or type /no.",
        "Did you mean /resign?",
        "Type /draw by itself, with no card or number.",
        "An eight names a suit. Add C, D, H or S, as in /8S H.",
        "Type /7H takes 3C 4D, /7H takes 7D or /7H.",
        "Type /7H to take 3C, 4D and 7D.",
        "Type your name first.",
        "Beat 7H, or take.",
    ],
)
def test_whatever_is_to_be_typed_has_its_slash(shown):
    assert for_page(shown.replace("/", "")) == shown == for_page(shown)


def test_a_name_that_reads_like_advice_is_left_alone():
    assert for_page("Type O left. Type close.", ["Type O"]) == "Type O left. Type /close."


def test_no_shared_message_or_help_asks_for_enter_or_a_bare_command():
    paths = [path for part in SHARED for path in (ROOT / part).rglob("*.py")]
    advice = [text for path in paths for text in messages(path) if UNSLASHED.search(text)]
    assert len(advice) > 20
    assert not [text for text in map(for_page, advice) if UNSLASHED.search(text)]
    assert not re.search(r"^- (?!/)|^[^:\n]*, (?!/)", commands_for_page(every_help()), re.MULTILINE)


def messages(path):
    """Every string in a file but its docstrings, with `x` for each value that is put into one."""
    nodes = [ast.parse(path.read_text("utf-8"))]
    for node in nodes:
        match node:
            case ast.JoinedStr(parts):
                yield "".join(p.value if isinstance(p, ast.Constant) else "x" for p in parts)
            case ast.Constant(str(text)):
                yield text
            case ast.Expr(ast.Constant()):
                pass
            case _:
                nodes.extend(ast.iter_child_nodes(node))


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
