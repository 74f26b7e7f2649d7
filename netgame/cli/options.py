"""Every command and its options, as tables."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from engines.registry import read_rule
from engines.words import Message, listed, sentences, suggestion
from netgame.digits import read_clock
from netgame.errors import UsageError
from netgame.language import codes, own_language
from netgame.language.choosing import in_any_language
from protocol.text import typed_name

N = TypeVar("N", int, float)

ASK_FOR_PASSWORD = object()
_FRONT_ENDS = ["console", "plain", "json", "web"]

_GAME, _SEATS = "game --variant --rule", "--seats --think"
_PORT, _SCREEN = (
    "--port --page-port --bind --via --no-announce",
    "--ui --ascii --open-hands --mirror",
)

COMMANDS = {
    "play": (
        Message("play on this computer"),
        f"{_GAME} {_SEATS} --players --clock --seed --deck --bind --name {_SCREEN}",
    ),
    "host": (
        Message("open a table for friends"),
        f"{_GAME} {_SEATS} --players --clock --door --no-hints --name {_PORT} --open --password "
        f"{_SCREEN}",
    ),
    "join": (
        Message("sit at a friend's table"),
        f"address --watch --wait --name --password {_SCREEN}",
    ),
    "resume": (Message("carry on with a saved game"), f"id:latest --name:seat {_PORT} {_SCREEN}"),
    "learn": (
        Message("take a game's lessons, of about a minute each"),
        "game:taught --lesson --name --ui --ascii --mirror",
    ),
    "games": (Message("list the saved games"), "--json"),
    "ratings": (Message("show the rating boards"), "game:any --json"),
    "stats": (Message("show everyone's record, friends included"), "game:any --json"),
    "replay": (Message("step through a saved or exported game"), f"source --name:reader {_SCREEN}"),
    "review": (
        Message("mark every move by a person in a finished game"),
        f"source --think:review --json --name:reader {_SCREEN}",
    ),
    "export": (Message("write a game to a file that anyone can verify"), "id file"),
    "delete": (Message("remove a saved game; ratings stay"), "id --yes"),
    "rules": (Message("show the rules of a game"), _GAME),
    "analyse": (
        Message("score the moves in a position of Mancala, or of a saved game"),
        "game:open --position --variant --rule --moves --time --depth --json",
    ),
    "arena": (
        Message("have bots play each other"),
        f"{_GAME} --seats:bots --think --games --seed --json",
    ),
    "verify": (Message("replay a game's record and check every entry"), "file --json"),
}
"""Each has its summary and its keys in OPTIONS. What follows a colon only tells two keys apart."""


def _number(
    kind: type[N], low: float, high: float, refusal: partial[Message]
) -> Callable[[str], N]:
    def convert(text: str) -> N:
        with suppress(ValueError):
            value = kind(re.sub("[,\u066b]", ".", text) if kind is float else text)
            if low <= value <= high:
                return value
        raise ValueError(refusal(text=text))

    return convert


def _in_english(text: str) -> str:
    return own_language().english_option(text)


def _variant(text: str) -> str:
    return in_any_language(text).lower()


def _name(text: str) -> str:
    return text and typed_name(text)


def _front_end(text: str) -> str:
    if text.lower() not in _FRONT_ENDS:
        fact = Message("There is no --ui {word!r}.", word=text.lower())
        raise UsageError(sentences(fact, suggestion(text, _FRONT_ENDS)))
    return text.lower()


def _value(metavar: str | None, help: str | None, **more: Any) -> dict[str, Any]:
    return {"metavar": metavar, "help": help, **more}


def _flag(help: str) -> dict[str, Any]:
    return {"action": "store_true", "help": help}


_SECONDS = _number(
    float, 0, 3600, partial(Message, "{text!r} is not a number of seconds up to 3600.")
)
_WHOLE = _number(int, -math.inf, math.inf, partial(Message, "{text!r} is not a whole number."))
_PLAYERS = _number(int, 1, 99, partial(Message, "{text!r} is not a number of players."))
_DEPTH = _number(int, 1, 500, partial(Message, "{text!r} is not a number of moves from 1 to 500."))
_POSITION = _number(int, 1, 10**7, partial(Message, "{text!r} is not the number of a position."))
_GAMES = _number(int, 1, 10**7, partial(Message, "{text!r} is not a number of games."))
_PORT_NUMBER = _number(int, 0, 65535, partial(Message, "{text!r} is not a port from 0 to 65535."))

OPTIONS = {
    "game": _value(Message("GAME"), None),
    "game:open": _value(
        Message("GAME-or-ID"), Message("mancala or kalah; or a saved game's id, or its file")
    ),
    "game:any": _value(Message("GAME"), Message("default: all"), nargs="?"),
    "game:taught": _value(Message("GAME"), None, nargs="?"),
    "address": _value(
        Message("ADDRESS"),
        Message("HOST, HOST:PORT, ::1 or [::1]:PORT (default: list the LAN's tables)"),
        nargs="?",
    ),
    "id": _value(Message("ID"), Message("from netgame games")),
    "id:latest": _value(
        Message("ID"), Message("from netgame games (default: the latest unfinished)"), nargs="?"
    ),
    "source": _value(Message("ID-or-FILE"), Message("from netgame games, or netgame export")),
    "file": _value(Message("FILE"), None),
    "--variant": _value(Message("NAME"), Message("default: house"), type=_variant),
    "--rule": _value(
        Message("KEY=VALUE"),
        Message("change a number in the rules; netgame rules GAME lists them"),
        type=lambda text: read_rule(_in_english(text)),
        action="append",
        default=[],
    ),
    "--seats": _value(
        Message("A,B,..."),
        Message(
            "each is human[:NAME], remote (when hosting), web (a phone or other browser) or "
            "bot[:random|easy|normal|hard]"
        ),
    ),
    "--seats:bots": _value(Message("A,B,..."), Message("each is bot[:random|easy|normal|hard]")),
    "--think": _value(
        Message("SECONDS"),
        Message("time for a hard bot's move and for a hint (default: 1)"),
        type=_SECONDS,
        default=1.0,
    ),
    "--think:review": _value(
        Message("SECONDS"), Message("time for each move (default: 0.5)"), type=_SECONDS, default=0.5
    ),
    "--players": _value(
        Message("N"), Message("you, and N-1 bots (play) or friends (host)"), type=_PLAYERS
    ),
    "--seed": _value(Message("N"), Message("make the game repeatable"), type=_WHOLE),
    "--deck": _value(
        Message("CARDS"),
        Message('the first shuffle, top first, as in "AS 10H"; other cards follow in order'),
    ),
    "--lesson": _value(
        Message("N"), Message("start here (default: the first that is not done)"), type=_WHOLE
    ),
    "--no-hints": _flag(Message("forbid hints at this table")),
    "--moves": _value(
        Message("MOVES"), Message('the moves that lead to it, as in "3 6 2"'), default=""
    ),
    "--position": _value(
        Message("N"),
        Message("of a saved game, as a replay counts them (default: the last with a choice)"),
        type=_POSITION,
    ),
    "--time": _value(
        Message("SECONDS"), Message("default: 5, or no limit with --depth"), type=_SECONDS
    ),
    "--depth": _value(
        Message("N"),
        Message("look at most N moves ahead, or at N guesses of the cards"),
        type=_DEPTH,
    ),
    "--games": _value(Message("N"), Message("default: 100"), type=_GAMES, default=100),
    "--name": _value(
        Message("NAME"),
        Message("what others see (default: your account's or your user name)"),
        type=_name,
    ),
    "--name:reader": _value(Message("NAME"), Message("whose side to see it from"), type=_name),
    "--name:seat": _value(
        Message("NAME"),
        Message("whose seat, where several players share this data folder"),
        type=_name,
    ),
    "--port": _value(
        Message("N"),
        Message("listen on this port; 0 picks any (a new table takes 7460, or the next free one)"),
        type=_PORT_NUMBER,
    ),
    "--bind": _value(Message("ADDRESS"), Message("listen for friends on this address only")),
    "--via": _value(
        Message("ADDRESS"),
        Message(
            "where friends far away reach this computer: HOST[:PORT] for programs, or an http:// "
            "or https:// address for phones; give it twice for both"
        ),
        action="append",
        default=[],
    ),
    "--page-port": _value(
        Message("N"),
        Message("serve phones on this port (7560, or the next free one)"),
        type=_PORT_NUMBER,
    ),
    "--open": _flag(Message("let anyone in without asking")),
    "--no-announce": _flag(Message("do not announce the table on the LAN")),
    "--password": _value(
        Message("TEXT"),
        Message("the table's password; asked for if TEXT is left out; or set NETGAME_PASSWORD"),
        nargs="?",
        const=ASK_FOR_PASSWORD,
    ),
    "--watch": _flag(Message("watch without a seat")),
    "--wait": _flag(Message("if there is no seat, watch until there is")),
    "--door": _flag(Message("show one link and QR code that lets any phone in")),
    "--clock": _value(
        Message("SECONDS"),
        Message("time for each turn, after which a bot moves"),
        type=lambda text: read_clock(_in_english(text)),
    ),
    "--lang": _value(
        Message("CODE"),
        Message(
            "{codes}; or set NETGAME_LANG (default: the system's, or the browser's)",
            codes=listed(codes(), "or"),
        ),
    ),
    "--yes": _flag(Message("do not ask first")),
    "--json": _flag(Message("print one JSON value")),
    "--ui": _value(
        None,
        Message("default: console on a terminal, else plain; web can be given beside another"),
        choices=_FRONT_ENDS,
        type=_front_end,
        action="append",
        default=[],
    ),
    "--ascii": _flag(Message("draw with ASCII only; or set NETGAME_ASCII=1")),
    "--open-hands": _flag(Message("let people who share the keyboard see each other's cards")),
    "--mirror": _flag(Message("draw your store on the right; or set NETGAME_MIRROR=1")),
}
OPTIONS["--ui:menu"] = OPTIONS["--ui"] | {
    "dest": "menu_ui",
    "help": Message("web puts the menu in the browser"),
}
