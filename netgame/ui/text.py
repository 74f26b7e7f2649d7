"""Measuring and wrapping text in terminal columns, where a character may be none, one or two."""

from functools import lru_cache


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_columns, text))


@lru_cache(maxsize=4096)
def _columns(char: str) -> int:
    from wcwidth import wcwidth  # Slow to import, and most text is ASCII.

    return max(0, wcwidth(char))


def clip(text: str, columns: int) -> str:
    """As much of the text as fits."""
    if text.isascii():
        return text[: max(0, columns)]
    for index, char in enumerate(text):
        columns -= width(char)
        if columns < 0:
            return text[:index]
    return text


def wrap(text: str, columns: int, indent: str = "") -> list[str]:
    """Break one paragraph into lines, starting those after the first with `indent`."""
    lines: list[str] = []
    columns = max(columns, len(indent) + 2)
    while width(text) > columns:
        margin = len(text) - len(text.lstrip(" "))
        space = clip(text, columns + 1).rfind(" ", margin)
        line = text[:space] if space > 0 else clip(text, columns)
        lines.append(line)
        text = indent + text[len(line) :].lstrip(" ")
    return [*lines, text]


def wrap_page(text: str, columns: int) -> list[str]:
    """Wrap paragraphs and `- ` items, one to a line."""
    return [
        line
        for paragraph in text.split("\n")
        for line in wrap(paragraph, columns, "  " if paragraph.startswith("- ") else "")
    ]
