"""The manual holds together: its links lead somewhere, and it leaves nothing out."""

import re
from collections import Counter
from functools import cache

import pytest

from tests.support.programs import ROOT

README = ROOT / "README.md"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


@cache
def prose_of(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text("utf-8"), flags=re.M | re.S)


def links_in(page):
    """List the page's links and pictures within the project, each as a file and an anchor."""
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose_of(page)))
    parts = [target.partition("#") for target in targets if "://" not in target]
    return [((page.parent / file).resolve() if file else page, anchor) for file, _, anchor in parts]


def anchors_in(page):
    """Name each heading as GitHub does, which numbers those that repeat."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    names = Counter(re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings)
    return {f"{name}-{n}" if n else name for name, count in names.items() for n in range(count)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links_in(page)
        if not file.exists() or (anchor and anchor not in anchors_in(file))
    ]
    assert not broken


def test_every_picture_is_shown():
    pictures = {file for file in ROOT.glob("docs/**/*") if file.is_file()} - set(PAGES)
    shown = {file for page in PAGES for file, _ in links_in(page)}
    assert pictures and not pictures - shown


def test_every_picture_says_what_it_shows():
    assert not [page.name for page in PAGES if "![]" in prose_of(page)]


def test_the_readme_lists_every_page():
    assert not set(PAGES) - {README, *(file for file, _ in links_in(README))}
