"""Colours and symbols. Colour only ever repeats what a symbol or a word already says."""

from prompt_toolkit.styles import Style

# The terminal's own sixteen colours, which suit a light background as well as a dark one.
STYLE = Style.from_dict(
    {
        "title": "bold",
        "rule": "ansibrightblack",
        "label": "ansicyan",
        "faint": "ansibrightblack",
        "key": "bold",
        "name": "bold ansicyan",
        "wood": "ansiyellow",
        "bead.near": "ansigreen",
        "bead.far": "ansimagenta",
        "card": "ansibrightblack",
        "back": "ansiblue",
        "suit.red": "bold ansired",
        "suit.black": "bold",
        "four-colours suit-d": "ansibrightblue",
        "four-colours suit-c": "ansigreen",
        "felt": "ansigreen",
        "playable": "ansigreen",
        "note": "ansiyellow",
        "count": "bold",
        "gain": "bold ansicyan",
        "chosen": "bold reverse",
        "marked": "bold ansicyan",
        "pointed": "bold ansibrightmagenta",
        "newest": "bold",
        "mood.act": "bold ansigreen",
        "mood.wait": "",
        "mood.trouble": "bold ansiyellow",
        "mood.over": "bold ansicyan",
        "refusal": "bold ansired",
        "prompt": "bold",
        "qr": "ansiwhite bg:ansiblack",
        "offered": "reverse",
    }
)

TO_ASCII = str.maketrans(
    {
        **dict.fromkeys("┌┐└┘├┤┬┴┼╭╮╰╯", "+"),
        **dict.fromkeys("╔╗╚╝║", "#"),
        **dict.fromkeys("┏┓┗┛┳┻━┃", "*"),
        "─": "-",
        "═": "=",
        "│": "|",
        "●": "o",
        "○": "x",
        "·": "-",
        **dict.fromkeys("►›", ">"),
        "←": "<",
        "→": ">",
        "↑": "^",
        "↓": "v",
        "…": "~",
        "▒": "/",
        "•": "*",
        "▲": "^",
        "▼": "v",
        **dict(zip("█▄▀", "#.'", strict=True)),
        **dict(zip("♣♦♥♠", "CDHS", strict=True)),
    }
)
