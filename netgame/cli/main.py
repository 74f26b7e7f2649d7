"""The entry point, and the one place where a failure is printed."""

import io
import json
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from engines.game import BadSetup
from netgame.cli import contests, looking, playing
from netgame.cli.arguments import build_parser
from netgame.cli.front_ends import Screens
from netgame.errors import Failure, UsageError
from netgame.plugins import load_plugins
from netgame.ui.jsonlines import write_event
from netgame.ui.streams import ReaderGone, write_line
from protocol.text import inert

_COMMANDS = {
    "play": playing.play,
    "host": playing.host,
    "join": playing.join,
    "resume": playing.resume,
    "replay": playing.replay,
    "ratings": looking.ratings,
    "export": looking.export,
    "games": looking.games,
    "rules": looking.rules,
    "analyse": contests.analyse,
    "arena": contests.arena,
    "verify": looking.verify,
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.stdout = sys.stdout or io.TextIOWrapper(io.FileIO(os.devnull, "w"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A friend's name may be in any script.
    try:
        load_plugins()
        parser = build_parser()
        args = parser.parse_args(argv)
        if args.command:
            _COMMANDS[args.command](args)
        elif (screens := Screens.chosen(args)).kind == "console":
            playing.menu(screens)
        else:
            parser.print_help()
    except BadSetup as error:
        return _report(UsageError(str(error)), argv)
    except Failure as failure:
        return _report(failure, argv)
    except (KeyboardInterrupt, ReaderGone):
        pass
    return 0


def _report(failure: Failure, argv: Sequence[str]) -> int:
    message = inert(str(failure))
    # Read from the raw words, because the failure may be that they would not parse.
    argv = [word.lower() for word in argv]
    with suppress(ReaderGone, Failure):
        if "--ui=json" in argv or ("--ui", "json") in pairwise(argv):
            write_event("error", message=message)
        elif "--json" in argv:
            write_line(json.dumps({"ok": False, "error": message}))
    print(message, file=sys.stderr)
    return failure.exit_status
