"""Finding the page's own words in its files, and putting a translation of them into its HTML.

In a script they are the literals given to `message` and `counted`. In HTML they are every
`aria-label`, and all text that directly follows a tag, except the program's name.
"""

import json
import re
from collections.abc import Iterable, Iterator
from html import escape

from engines.words import Catalogue, Template

_LITERAL = r'"([^"\\\n]+)"'
_CALL = re.compile(
    rf"\bmessage\(\s*{_LITERAL}\s*[,)]|\bcounted\(\s*{_LITERAL},\s*{_LITERAL},|\b(?:message|counted)\("
)
_TEXT = re.compile(r'(?<=>)(?!netgame<|REASON<)\w[^<]*(?<!\s)|(?<=aria-label=")[^"]+')
_NO_CATALOGUE = 'id="catalogue">{}<'
_COUNTS = range(200)
"""A larger count takes the form of the one from 100 to 199 that ends in the same two digits."""


def in_script(script: str) -> Iterator[tuple[int, Template]]:
    """List each template with its place. Raises ValueError for one that is not a plain literal."""
    for call in _CALL.finditer(script):
        if not call.lastindex:
            raise ValueError(f"a template must be a literal: {script[call.start() :][:60]}")
        yield call.start(), call[1] or (call[2], call[3])


def in_html(html: str) -> Iterator[tuple[int, Template]]:
    return ((text.start(), text[0]) for text in _TEXT.finditer(html))


def translated(html: str, scripts: Iterable[str], catalogue: Catalogue) -> str:
    """The result carries the scripts' words too, so the browser has nothing more to fetch."""
    html = _TEXT.sub(lambda text: escape(catalogue.gettext(text[0])), html)
    if language := re.search(r"^Language: (\w+)", catalogue.gettext(""), re.MULTILINE):
        html = html.replace('lang="en"', f'lang="{language[1].replace("_", "-")}"')
    words = dict(_entry(template, catalogue) for s in scripts for _, template in in_script(s))
    data = json.dumps(words, ensure_ascii=False).replace("<", r"\u003c")
    return html.replace(_NO_CATALOGUE, _NO_CATALOGUE.format(data))


def _entry(template: Template, catalogue: Catalogue) -> tuple[str, object]:
    """A plural comes with the number of its form for each count, so the page needs no formula."""
    if isinstance(template, str):
        return template, catalogue.gettext(template)
    by_count = [catalogue.ngettext(*template, n) for n in _COUNTS]
    forms = list(dict.fromkeys(by_count))
    return template[0], {"forms": forms, "which": "".join(str(forms.index(f)) for f in by_count)}
