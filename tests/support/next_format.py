"""A toy log format 2, in which a hint costs the game. As a program, `go` raises a log to it."""

import sys

from netgame.cli.main import main
from netgame.table import submit
from protocol.actions import Hint, RaiseFormat, Resign
from protocol.match import fold, format_1


def _after(before, match, author, action):
    action = Resign(action.seat) if isinstance(action, Hint) else action
    return format_1.after(before, match, author, action)


FORMAT_2 = fold.LogFormat(protocol=2, after=_after)

if __name__ == "__main__":
    fold.LOG_FORMATS[2] = FORMAT_2
    submit.Go = lambda: RaiseFormat(2)
    sys.exit(main())
