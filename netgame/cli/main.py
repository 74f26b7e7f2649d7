"""The entry point, and the one place where a failure is printed."""

import gc
import io
import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module

from engines.ledger import BrokenGame
from engines.registry import GAMES
from engines.setup import BadSetup
from engines.words import Message
from netgame.cli.arguments import asked_language, build_parser, is_for_a_program, parse_arguments
from netgame.cli.options import COMMANDS
from netgame.env import launcher
from netgame.errors import Failure, UsageError
from netgame.language import ENGLISH, own_reader, speak
from netgame.language.choosing import systems_language
from netgame.plugins import plugins_on_demand
from netgame.terminal.output import ReaderGone, write_json, write_note
from netgame.terminal.windows import write_utf8
from protocol.text import inert

# Each command is the function of that name in a module, which is imported only if it is needed.
_COMMANDS = {
    "playing": ["play", "host", "join", "resume", "learn"],
    "studying": ["replay", "review"],
    "looking": ["games", "ratings", "stats", "export", "delete", "rules", "verify"],
    "analysing": ["analyse"],
    "contests": ["arena"],
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.stdout = sys.stdout or io.TextIOWrapper(io.FileIO(os.devnull, "w"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A friend's name may be in any script.
    write_utf8(sys.stdout, sys.stderr)
    gc.disable()  # Until the command is loaded: imports leave little garbage to look for.
    try:
        with plugins_on_demand():
            _run(argv)
    except BadSetup as error:
        return _report(UsageError(str(error)), argv)
    except BrokenGame as error:
        return _report(Failure(str(error)), argv)
    except Failure as failure:
        return _report(failure, argv)
    except (KeyboardInterrupt, ReaderGone):
        pass
    return 0


def _run(argv: Sequence[str]) -> None:
    speak(ENGLISH if is_for_a_program(argv) else systems_language())
    if asked := asked_language(argv):
        speak(asked)
    parser = build_parser(argv[0] if argv else "")
    args = parse_arguments(parser, argv)
    args.lang = asked.code if asked else ""
    if args.command not in (None, *_COMMANDS["playing"]):
        GAMES.complete()  # So that a broken package is named.
    command = _load(args.command) if args.command else _load_menu(parser, args)
    if args.command in _COMMANDS["looking"]:
        gc.set_threshold(200_000)  # A list of thousands of games is built once, and is no garbage.
    gc.freeze()
    gc.enable()
    command(args)


def _load(name: str) -> Callable[[Namespace], None]:
    [module] = [module for module, names in _COMMANDS.items() if name in names]
    command: Callable[[Namespace], None] = getattr(import_module(f"netgame.cli.{module}"), name)
    return command


def _load_menu(parser: ArgumentParser, args: Namespace) -> Callable[[Namespace], None]:
    from netgame.cli.menu import run_menu
    from netgame.cli.screens import Screens

    if (screens := Screens.chosen(args)).kind == "console":
        import_module("netgame.ui.console.menu_app")
    elif not screens.display.in_browser:
        return lambda _: parser.print_help()
    return lambda _: run_menu(screens)


def _report(failure: Failure, argv: Sequence[str]) -> int:
    words = inert(own_reader()(str(failure)))
    with suppress(ReaderGone, Failure):
        if (wanted := is_for_a_program(argv)) == "events":
            write_json({"event": "error", "message": words})
        elif wanted:
            write_json({"ok": False, "error": words})
    write_note(words)
    if (script := launcher()) and any(f"netgame {command}" in words for command in COMMANDS):
        write_note(
            Message("Without installing, {script} takes the place of netgame.", script=script)
        )
    return failure.exit_status
