"""QR codes for the links that phones open."""

from functools import lru_cache

_MARGIN = 2  # Half of what the standard asks, so that a code fits a console of 24 rows.


@lru_cache(maxsize=16)
def modules(url: str) -> tuple[str, ...]:
    """A row of 1 for dark and 0 for light, for each line of the code and its margin."""
    import segno  # Few tables need it.

    code = segno.make_qr(url, error="L")
    return tuple("".join(map(str, row)) for row in code.matrix_iter(border=_MARGIN))


def in_blocks(url: str) -> list[str]:
    """Two rows to a line. The ink is the light part, so it suits a dark background as it is."""
    rows = modules(url)
    pairs = zip(rows[::2], (*rows[1::2], "1" * len(rows)), strict=True)
    return [
        "".join("█▀▄ "[int(top + bottom, 2)] for top, bottom in zip(*pair, strict=True))
        for pair in pairs
    ]
