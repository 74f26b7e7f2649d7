"""A language that accents, brackets and lengthens each message, so that any other word shows."""

import re
from functools import cache
from string import ascii_letters

from engines.words import Reader
from netgame.language import RANK_LETTER

_ACCENTED = str.maketrans(ascii_letters, "áƀçđéƒĝĥíĵķĺɱñóþɋŕšţúʋŵẋýžÁƁÇĐÉƑĜĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ")
_UNTRANSLATED = re.compile(r"(`[^`]*`|\{[^}]*\})")
_CARD = re.compile(r"\b(?:(?:10|[2-9JQKA])[CDHS♣♦♥♠]|X[RB])")


@cache
def translated(template):
    pieces = enumerate(_UNTRANSLATED.split(template))
    text = "".join(piece if at % 2 else piece.translate(_ACCENTED) for at, piece in pieces)
    return f"«{text}{'·' * (len(template) // 5)}»" if re.search("[a-zA-Z]", template) else template


class MadeUp:
    def gettext(self, message):
        return translated(message)

    def pgettext(self, context, message):
        return message if context == RANK_LETTER else translated(message)

    def ngettext(self, singular, plural, n):
        return translated(singular if n == 1 else plural)


READER = Reader(MadeUp(), command=lambda line: "…")


def english_in(text, allowed=()):
    """List the words of some rendered text that no message made. `allowed` is for names."""
    for words in sorted(filter(text.__contains__, allowed), key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(words)}(?!\w)", " ", text)
    return re.findall("[a-zA-Z]+", _CARD.sub(" ", text))
