"""Terminals and pages as images."""

import io
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from tests.support.browser import Tab
from tests.support.terminal import Terminal

_CELL_WIDTH, _CELL_HEIGHT, _MARGIN, _BAR, _GAP = 9, 17, 10, 26, 12
_INK, _PAPER, _FRAME = "#dfe3e8", "#14171c", "#39404b"
_COLOURS = {"brown": "#d7af5f", "red": "#ff6b6b", "green": "#6fd59a", "blue": "#7aa7ff"}
_COLOURS |= {"cyan": "#6cc7d9", "magenta": "#d78fe0", "white": "#ffffff"}
_COLOURS |= {"black": "#000000", "brightblack": "#7b8491"}
_BLOCKS = {"█": (0, _CELL_HEIGHT), "▀": (0, _CELL_HEIGHT // 2)}
_BLOCKS |= {"▄": (_CELL_HEIGHT // 2, _CELL_HEIGHT)}


def of_terminal(terminal: Terminal, title: str = "") -> Image.Image:
    screen, top = terminal.screen, _MARGIN + (_BAR if title else 0)
    width = screen.columns * _CELL_WIDTH + 2 * _MARGIN
    image = Image.new("RGB", (width, top + screen.lines * _CELL_HEIGHT + _MARGIN), _PAPER)
    if title:
        pen = ImageDraw.Draw(image)
        pen.rectangle((0, 0, width, _BAR), _FRAME)
        pen.text((width / 2, _BAR / 2), title, _INK, _font(is_bold=True), anchor="mm")
    for y in range(screen.lines):
        for x in range(screen.columns):
            corner = _MARGIN + x * _CELL_WIDTH, top + y * _CELL_HEIGHT
            image.paste(_cell(screen.buffer[y][x]), corner)
    return image


def of_page(tab: Tab) -> Image.Image:
    return Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")


def side_by_side(images: Sequence[Image.Image]) -> Image.Image:
    width = sum(image.width + _GAP for image in images) - _GAP
    row, left = Image.new("RGB", (width, max(image.height for image in images)), _FRAME), 0
    for image in images:
        row.paste(image, (left, 0))
        left += image.width + _GAP
    return row


def save(image: Image.Image, path: Path) -> None:
    """Save a PNG with a palette, which is about a third of the size, or a JPEG."""
    if path.suffix == ".png":
        image = image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1000)
    image.save(path, optimize=True, quality=88)
    print(path)


@cache
def _font(*, is_bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if is_bold else "DejaVuSansMono.ttf", 15)


@cache
def _cell(char: Any) -> Image.Image:
    front, back = _colour(char.fg, _INK), _colour(char.bg, _PAPER)
    front, back = (back, front) if char.reverse else (front, back)
    cell = Image.new("RGB", (_CELL_WIDTH, _CELL_HEIGHT), back)
    pen = ImageDraw.Draw(cell)
    if char.data in _BLOCKS:  # A font's blocks leave seams, which would spoil a QR code.
        top, bottom = _BLOCKS[char.data]
        pen.rectangle((0, top, _CELL_WIDTH, bottom - 1), front)
    else:
        pen.text((0, -1), char.data, front, _font(is_bold=char.bold))
    if char.underscore:
        pen.line((0, _CELL_HEIGHT - 2, _CELL_WIDTH, _CELL_HEIGHT - 2), front)
    return cell


def _colour(name: str, default: str) -> str:
    if name == "default":
        return default
    return _COLOURS.get(name) or _COLOURS.get(name.removeprefix("bright")) or f"#{name}"
