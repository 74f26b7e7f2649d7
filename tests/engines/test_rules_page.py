"""docs/rules.md is made from the text that `netgame rules` prints, so the two cannot drift."""

import re
from difflib import SequenceMatcher
from textwrap import fill

from engines.registry import GAMES
from engines.words import listed
from tests.support.programs import ROOT

OPENING = """\
<!-- Made from each game's rules_page.py by scripts/test --update-golden. Do not edit. -->

# Rules

{contents}

This page has the rules of every game and variant. netgame plays a game's first variant unless
`--variant` names another. A `house` variant may differ from the game that you know. Some variants
are given only as their differences, but `netgame rules GAME --variant NAME` prints any in full.

A card is typed as its rank (`2` to `10`, `J`, `Q`, `K`, `A`) and its suit (`C`, `D`, `H`, `S`), in
capitals or not. [Commands](commands.md) has the keys and everything else that you can type."""
WORTH_SPELLING_OUT = {"durak": {"teams": 1}}
MOSTLY_ALIKE = 0.7
"""A variant that shares this much with the default is given only as its differences."""


def page():
    links = (f"[{game.title}](#{game.name})" for game in GAMES.values())
    blocks = [OPENING.format(contents=" ·\n".join(links))]
    for game in GAMES.values():
        texts = {variant: game.rules_text(game.setup(variant)) for variant in game.variants}
        default, *others = texts
        blocks += [f"## {game.title}", f"`netgame play {game.name}`", options(game)]
        blocks.append(wrapped(texts[default]))
        for variant in others:
            blocks.append(f"### {game.title}: `{variant}`")
            blocks.append(
                differences(texts, nearest(texts, variant), variant) or wrapped(texts[variant])
            )
        for key, value in WORTH_SPELLING_OUT.get(game.name, {}).items():
            option = f"{key}={game.variants[default].rules[key].shown(value)}"
            pair = {
                default: texts[default],
                option: game.rules_text(game.setup(rules={key: value})),
            }
            blocks += [
                f"### {game.title}: `--rule {option}`",
                differences(pair, default, option, 0),
            ]
    return "\n\n".join(blocks) + "\n"


def nearest(texts, variant):
    """Of the variants before it."""
    earlier = list(texts)[: list(texts).index(variant)]
    return max(earlier, key=lambda name: (name == "classic", name == earlier[0]))


def options(game):
    variants = {}
    for name, variant in game.variants.items():
        rules = "<br>".join(
            f"`{key}={rule.shown(rule.default)}`: {rule.meaning} ({rule.span})"
            for key, rule in variant.rules.items()
        )
        variants.setdefault((listed(variant.players, "or"), rules or "None"), []).append(name)
    rows = [(", ".join(f"`{name}`" for name in names), *row) for row, names in variants.items()]
    return table(("`--variant`", "`--players`", "`--rule`, with its default"), rows)


def differences(texts, default, variant, alike=MOSTLY_ALIKE):
    """Sentence by sentence; or nothing, if the variant is better read in full."""
    usual, changed = sentences(texts[default]), sentences(texts[variant])
    matcher = SequenceMatcher(None, usual, changed, autojunk=False)
    if matcher.ratio() < alike:
        return ""
    rows = [
        (" ".join(usual[i:j]) or "*No such rule*", " ".join(changed[k:m]) or "*No such rule*")
        for change, i, j, k, m in matcher.get_opcodes()
        if change != "equal"
    ]
    return f"As `{default}`, except:\n\n" + table((f"In `{default}`", f"In `{variant}`"), rows)


def sentences(text):
    lines = (line.removeprefix("- ") for line in text.splitlines() if line)
    return [sentence for line in lines for sentence in re.split(r"(?<=\.) ", line)]


def wrapped(text):
    return "\n".join(
        fill(line, 100, subsequent_indent="  " * line.startswith("- "), break_on_hyphens=False)
        for line in text.splitlines()
    )


def table(heads, rows):
    head, *body = (f"| {' | '.join(row)} |" for row in [heads, *rows])
    return "\n".join([head, "|---" * len(heads) + "|", *body])


def test_the_manual_has_the_rules_that_the_program_prints(request):
    path = ROOT / "docs/rules.md"
    if request.config.getoption("--update-golden"):
        path.write_text(page(), encoding="utf-8")
    assert path.read_text(encoding="utf-8") == page(), "stale: run scripts/test --update-golden"
