"""Reading the command line, as a shell has cut it up."""

import argparse
from argparse import SUPPRESS
from collections.abc import Sequence
from typing import Any, NoReturn

from engines.registry import GAMES, games_fitting
from engines.words import listed, suggestion
from netgame.cli.options import COMMANDS, OPTIONS
from netgame.errors import UsageError
from protocol.version import RELEASE


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")

    def format_help(self) -> str:
        """Only now are other packages' games looked for."""
        for action in self._actions:
            if action.dest == "game" and action.help is None:
                action.help = listed(GAMES, "or")
        return super().format_help()


class _MoreWords(argparse.Action):
    """Puts together what a shell has cut at its spaces: `crazy eights`, `192.168.1.20 : 7460`."""

    def __call__(
        self, parser: object, args: argparse.Namespace, words: Any, option: str | None = None
    ) -> None:
        if words:
            setattr(args, self.dest, " ".join([getattr(args, self.dest), *words]))


def parse_arguments(parser: argparse.ArgumentParser, argv: Sequence[str]) -> argparse.Namespace:
    word = argv[0] if argv else "-"
    if not word.startswith("-") and word not in COMMANDS:
        if games_fitting(word):
            raise UsageError(f"Say what to do with {word}, as in: netgame play {word}")
        raise UsageError(f"There is no command {word!r}. {suggestion(word, COMMANDS)}")
    args = parser.parse_args(rejoined(argv))
    args.ui = [*args.menu_ui, *args.ui]
    return args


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


def build_parser(first_word: str = "-") -> argparse.ArgumentParser:
    """Given the first argument, it leaves out the options of commands that cannot be meant."""
    parser = _Parser(
        prog="netgame",
        description="Table games with friends on a LAN. With no command, it opens a menu.",
    )
    parser.set_defaults(ui=[], ascii=False, mirror=False, open_hands=False)
    parser.add_argument("--version", action="version", version=f"netgame {RELEASE}")
    parser.add_argument("--ui", **OPTIONS["--ui:menu"])
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for command, (summary, keys) in COMMANDS.items():
        subparser = commands.add_parser(
            command, help=summary, description=summary, allow_abbrev=False
        )
        for key in keys.split() if first_word == command or first_word.startswith("-") else ():
            name = key.partition(":")[0]
            subparser.add_argument(name, **OPTIONS[key])
            if name in ("game", "address"):
                subparser.add_argument(
                    name, nargs="*", default=(), action=_MoreWords, help=SUPPRESS
                )
    return parser
