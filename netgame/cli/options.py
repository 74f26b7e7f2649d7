"""Every command and its options, as tables."""

import argparse
import math
import re
from collections.abc import Callable
from typing import Any, TypeVar

from engines.registry import read_rule
from engines.setup import BadSetup
from engines.words import suggestion
from netgame.digits import CLOCK_SPAN, read_clock
from netgame.errors import UsageError
from protocol.refusals import NotAllowed
from protocol.text import typed_name

N = TypeVar("N", int, float)

ASK_FOR_PASSWORD = object()
_FRONT_ENDS = ["console", "plain", "json", "web"]

_GAME, _SEATS = "game --variant --rule", "--seats --think"
_PORT, _SCREEN = "--port --bind --via --no-announce", "--ui --ascii --open-hands --mirror"

COMMANDS = {
    "play": (
        "play on this computer",
        f"{_GAME} {_SEATS} --players --clock --seed --deck --bind --name {_SCREEN}",
    ),
    "host": (
        "open a table for friends",
        f"{_GAME} {_SEATS} --players --clock --door --no-hints --name {_PORT} --open --password "
        f"{_SCREEN}",
    ),
    "join": ("sit at a friend's table", f"address --watch --wait --name --password {_SCREEN}"),
    "resume": ("carry on with a saved game", f"id:latest --name:seat {_PORT} {_SCREEN}"),
    "games": ("list the saved games", "--json"),
    "ratings": ("show the rating boards", "game:any --json"),
    "stats": ("show everyone's record, friends included", "game:any --json"),
    "replay": ("step through a saved or exported game", f"source --name {_SCREEN}"),
    "review": (
        "mark every move by a person in a finished game",
        f"source --think:review --json --name {_SCREEN}",
    ),
    "export": ("write a game to a file that anyone can verify", "id file"),
    "delete": ("remove a saved game; ratings stay", "id --yes"),
    "rules": ("show the rules of a game", _GAME),
    "analyse": (
        "score every move in a Mancala position",
        "game:open --variant --rule --moves --time --depth --json",
    ),
    "arena": ("have bots play each other", f"{_GAME} --seats:bots --think --games --seed --json"),
    "verify": ("replay a game's record and check every entry", "file --json"),
}
"""Each with its summary and its keys in OPTIONS. What follows a colon only tells two keys apart."""


def _number(kind: type[N], low: float, high: float, wanted: str) -> Callable[[str], N]:
    def convert(text: str) -> N:
        try:
            value = kind(re.sub("[,\u066b]", ".", text) if kind is float else text)
        except ValueError:
            value = None
        if value is None or not low <= value <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not {wanted}")
        return value

    return convert


_SECONDS = _number(float, 0, 3600, "a number of seconds up to 3600")


def _rule(text: str) -> tuple[str, int]:
    try:
        return read_rule(text)
    except BadSetup as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _name(text: str) -> str:
    try:
        return text and typed_name(text)
    except NotAllowed as error:
        raise UsageError(f"That --name cannot be used. {error}") from error


def _clock(text: str) -> int | None:
    try:
        return read_clock(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{text!r} is not {CLOCK_SPAN}") from error


def _front_end(text: str) -> str:
    if text.lower() not in _FRONT_ENDS:
        raise UsageError(f"There is no --ui {text.lower()!r}. {suggestion(text, _FRONT_ENDS)}")
    return text.lower()


def _value(metavar: str | None, help: str | None, **more: Any) -> dict[str, Any]:
    return {"metavar": metavar, "help": help, **more}


def _flag(help: str) -> dict[str, Any]:
    return {"action": "store_true", "help": help}


_WHOLE = _number(int, -math.inf, math.inf, "a whole number")
_PLAYERS = _number(int, 1, 99, "a number of players")
_DEPTH = _number(int, 1, 500, "a number of moves from 1 to 500")
_GAMES = _number(int, 1, 10**7, "a number of games")

OPTIONS = {
    "game": _value("GAME", None),
    "game:open": _value("GAME", "mancala or kalah"),
    "game:any": _value("GAME", "default: all", nargs="?"),
    "address": _value(
        "ADDRESS", "HOST, HOST:PORT, ::1 or [::1]:PORT (default: list the LAN's tables)", nargs="?"
    ),
    "id": _value("ID", "from netgame games"),
    "id:latest": _value("ID", "from netgame games (default: the latest unfinished)", nargs="?"),
    "source": _value("ID-or-FILE", "from netgame games, or netgame export"),
    "file": _value("FILE", None),
    "--variant": _value("NAME", "default: house", type=str.lower),
    "--rule": _value(
        "KEY=VALUE",
        "change a number in the rules; netgame rules GAME lists them",
        type=_rule,
        action="append",
        default=[],
    ),
    "--seats": _value(
        "A,B,...",
        "each is human[:NAME], remote (when hosting), web (a phone or other browser) "
        "or bot[:random|easy|normal|hard]",
    ),
    "--seats:bots": _value("A,B,...", "each is bot[:random|easy|normal|hard]"),
    "--think": _value(
        "SECONDS",
        "time for a hard bot's move and for a hint (default: 1)",
        type=_SECONDS,
        default=1.0,
    ),
    "--think:review": _value(
        "SECONDS", "time for each move (default: 0.5)", type=_SECONDS, default=0.5
    ),
    "--players": _value("N", "you, and N-1 bots (play) or friends (host)", type=_PLAYERS),
    "--seed": _value("N", "make the game repeatable", type=_WHOLE),
    "--deck": _value(
        "CARDS", 'the first shuffle, top first, as in "AS 10H"; other cards follow in order'
    ),
    "--no-hints": _flag("forbid hints at this table"),
    "--moves": _value(None, 'the moves that lead to it, as in "3 6 2"', default=""),
    "--time": _value("SECONDS", "default: 5, or no limit with --depth", type=_SECONDS),
    "--depth": _value("N", "look at most N moves ahead", type=_DEPTH),
    "--games": _value("N", "default: 100", type=_GAMES, default=100),
    "--name": _value(
        None, "what others see (default: your account's or your user name)", type=_name
    ),
    "--name:seat": _value(
        None, "whose seat, where several players share this data folder", type=_name
    ),
    "--port": _value(
        "N",
        "listen on this port; 0 picks any (a new table takes 7460, or the next free one)",
        type=_number(int, 0, 65535, "a port from 0 to 65535"),
    ),
    "--bind": _value("ADDRESS", "listen for friends on this address only"),
    "--via": _value("ADDRESS", "where friends far away reach this computer, as HOST[:PORT]"),
    "--open": _flag("let anyone in without asking"),
    "--no-announce": _flag("do not announce the table on the LAN"),
    "--password": _value(
        "TEXT",
        "the table's password; asked for if TEXT is left out; or set NETGAME_PASSWORD",
        nargs="?",
        const=ASK_FOR_PASSWORD,
    ),
    "--watch": _flag("watch without a seat"),
    "--wait": _flag("if there is no seat, watch until there is"),
    "--door": _flag("show one link and QR code that lets any phone in"),
    "--clock": _value("SECONDS", "time for each turn, after which a bot moves", type=_clock),
    "--yes": _flag("do not ask first"),
    "--json": _flag("print one JSON value"),
    "--ui": _value(
        None,
        "default: console on a terminal, else plain; web can be given beside another",
        choices=_FRONT_ENDS,
        type=_front_end,
        action="append",
        default=[],
    ),
    "--ascii": _flag("draw with ASCII only; or set NETGAME_ASCII=1"),
    "--open-hands": _flag("let people who share the keyboard see each other's cards"),
    "--mirror": _flag("draw your store on the right; or set NETGAME_MIRROR=1"),
}
OPTIONS["--ui:menu"] = OPTIONS["--ui"] | {
    "dest": "menu_ui",
    "help": "web puts the menu in the browser",
}
