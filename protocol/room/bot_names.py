"""What bots are called. Each level has its own names, so that a name's record means something."""

from collections.abc import Iterable

from protocol.text import looks, unique_name

_NAMES = {
    "random": "Dizzy Zigzag Fluke Jumble Tumble Whim Dice",
    "easy": "Pip Waffle Doodle Sprout Biscuit Mochi Button",
    "normal": "Basil Juniper Maple Clover Saffron Cedar Fennel",
    "hard": "Onyx Sphinx Raven Cobalt Vesper Flint Quill",
}
_OTHERS = "Gizmo Widget Sprocket Rivet Piston Dynamo Cog"


def bot_name(level: str, taken: Iterable[str]) -> str:
    names, taken = _NAMES.get(level, _OTHERS).split(), list(taken)
    used = set(map(looks, taken))
    return next((name for name in names if looks(name) not in used), unique_name(names[0], taken))
