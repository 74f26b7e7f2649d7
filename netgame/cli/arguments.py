"""The commands and their options."""

import argparse
import math
import re
from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar

from engines.registry import GAMES, games_fitting
from engines.words import listed, suggestion
from netgame.errors import UsageError
from protocol.version import RELEASE

N = TypeVar("N", int, float)

ASK_FOR_PASSWORD = object()
_FRONT_ENDS = ["console", "plain", "json", "web"]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


class _MoreWords(argparse.Action):
    """Puts together what a shell has cut at its spaces: `crazy eights`, `192.168.1.20 : 7460`."""

    def __call__(
        self, parser: object, args: argparse.Namespace, words: Any, option: str | None = None
    ) -> None:
        if words:
            setattr(args, self.dest, " ".join([getattr(args, self.dest), *words]))


def _more_words(parser: argparse.ArgumentParser, name: str) -> None:
    parser.add_argument(name, nargs="*", default=(), action=_MoreWords, help=argparse.SUPPRESS)


def parse_arguments(parser: argparse.ArgumentParser, argv: Sequence[str]) -> argparse.Namespace:
    word, commands = argv[0] if argv else "-", parser.get_default("commands")
    if not word.startswith("-") and word not in commands:
        if games_fitting(word):
            raise UsageError(f"Say what to do with {word}, as in: netgame play {word}")
        raise UsageError(f"There is no command {word!r}. {suggestion(word, commands)}")
    return parser.parse_args(rejoined(argv))


def rejoined(argv: Sequence[str]) -> list[str]:
    """Mend `--seats human, bot`, which a shell has cut at its space."""
    words: list[str] = []
    for word in argv:
        in_seats = words[-2:-1] == ["--seats"] and not word.startswith("-")
        if in_seats and (words[-1].endswith(",") or word.startswith(",")):
            words[-1] += word
        else:
            words.append(word)
    return words


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="netgame",
        description="Table games with friends on a LAN. With no command, a menu offers them all.",
    )
    parser.set_defaults(ui=[], ascii=False, mirror=False, open_hands=False)
    parser.add_argument("--version", action="version", version=f"netgame {RELEASE}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(
        name: str, summary: str, *groups: Callable[[argparse.ArgumentParser], None]
    ) -> None:
        subparser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        for add_group in groups:
            add_group(subparser)

    command(
        "play",
        "play on this computer",
        _game,
        _seats,
        _players,
        _chance,
        _deck,
        _bind,
        _name,
        _screen,
    )
    command(
        "host",
        "open a table for friends",
        _game,
        _seats,
        _players,
        _no_hints,
        _name,
        _port,
        _password,
        _screen,
    )
    command("join", "sit at a friend's table", _address, _name, _password, _screen)
    command("resume", "carry on with a saved game", _saved_game, _port, _screen)
    command("games", "list the saved games", _json)
    command("ratings", "show the rating boards", _any_game, _json)
    command("replay", "step through a saved or exported game", _source, _name, _screen)
    command("export", "write a game to a file that anyone can verify", _id, _file)
    command("delete", "remove a saved game; ratings stay", _id, _yes)
    command("rules", "show the rules of a game", _game)
    command("analyse", "score every move in a Mancala position", _game, _position, _json)
    command("arena", "have bots play each other", _game, _seats, _games, _chance, _json)
    command("verify", "replay a game's record and check every entry", _file, _json)
    parser.set_defaults(commands=list(commands.choices))
    return parser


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
    if found := re.fullmatch(r"\s*([\w-]+)\s*=\s*([+-]?\d{1,9})\s*", text):
        return found[1].lower(), int(found[2])
    raise argparse.ArgumentTypeError(f"{text!r} is not a name and a number, such as beads=3")


def _front_end(text: str) -> str:
    if text.lower() not in _FRONT_ENDS:
        raise UsageError(f"There is no --ui {text.lower()!r}. {suggestion(text, _FRONT_ENDS)}")
    return text.lower()


def _game(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=listed(GAMES, "or"))
    _more_words(parser, "game")
    parser.add_argument("--variant", metavar="NAME", type=str.lower, help="default: house")
    parser.add_argument(
        "--rule",
        metavar="KEY=VALUE",
        type=_rule,
        action="append",
        default=[],
        help="change a number in the rules; netgame rules GAME lists them",
    )


def _seats(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seats",
        metavar="A,B,...",
        help="each is human[:NAME], remote (when hosting), web (a phone or other browser) "
        "or bot[:random|easy|normal|hard]",
    )
    parser.add_argument(
        "--think",
        metavar="SECONDS",
        type=_SECONDS,
        default=1.0,
        help="time for a hard bot's move and for a hint (default: 1)",
    )


def _players(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--players",
        metavar="N",
        type=_number(int, 1, 99, "a number of players"),
        help="you, and N-1 bots (play) or friends (host)",
    )


def _chance(parser: argparse.ArgumentParser) -> None:
    whole = _number(int, -math.inf, math.inf, "a whole number")
    parser.add_argument("--seed", metavar="N", type=whole, help="make the game repeatable")


def _no_hints(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-hints", action="store_true", help="forbid hints at this table")


def _position(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--moves", default="", help='the moves that lead to it, as in "3 6 2"')
    parser.add_argument(
        "--time", metavar="SECONDS", type=_SECONDS, help="default: 5, or no limit with --depth"
    )
    depth = _number(int, 1, 500, "a number of moves from 1 to 500")
    parser.add_argument("--depth", metavar="N", type=depth, help="look at most N moves ahead")


def _games(parser: argparse.ArgumentParser) -> None:
    count = _number(int, 1, 10**7, "a number of games")
    parser.add_argument("--games", metavar="N", type=count, default=100, help="default: 100")


def _deck(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--deck",
        metavar="CARDS",
        help='the first shuffle, top first, as in "AS 10H"; other cards follow in order',
    )


def _name(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--name", help="what others see (default: your account's or your user name)"
    )


def _port(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        metavar="N",
        type=_number(int, 0, 65535, "a port from 0 to 65535"),
        help="listen on this port; 0 picks any (a new table takes 7460, or the next free one)",
    )
    _bind(parser)
    parser.add_argument(
        "--no-announce", action="store_true", help="do not announce the table on the LAN"
    )


def _bind(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bind", metavar="ADDRESS", help="listen for friends on this address only")


def _password(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--password",
        metavar="TEXT",
        nargs="?",
        const=ASK_FOR_PASSWORD,
        help="the table's password; asked for if TEXT is left out; or set NETGAME_PASSWORD",
    )


def _address(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "address",
        metavar="ADDRESS",
        nargs="?",
        help="HOST, HOST:PORT, ::1 or [::1]:PORT (default: list the LAN's tables)",
    )
    _more_words(parser, "address")
    parser.add_argument("--watch", action="store_true", help="watch without a seat")


def _saved_game(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "id", metavar="ID", nargs="?", help="from netgame games (default: the latest unfinished)"
    )
    parser.add_argument("--name", help="whose seat, where several players share this data folder")


def _any_game(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", nargs="?", help="default: all")
    _more_words(parser, "game")


def _source(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="ID-or-FILE", help="from netgame games, or netgame export"
    )


def _id(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="from netgame games")


def _yes(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--yes", action="store_true", help="do not ask first")


def _file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")


def _json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON value")


def _screen(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--ui",
        choices=_FRONT_ENDS,
        type=_front_end,
        action="append",
        default=[],
        help="default: console on a terminal, else plain; web can be given beside another",
    )
    parser.add_argument(
        "--ascii", action="store_true", help="draw with ASCII only; or set NETGAME_ASCII=1"
    )
    parser.add_argument(
        "--open-hands",
        action="store_true",
        help="let people who share the keyboard see each other's cards",
    )
    parser.add_argument(
        "--mirror",
        action="store_true",
        help="draw your store on the right; or set NETGAME_MIRROR=1",
    )
