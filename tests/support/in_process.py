"""The command line in the test's own process, for commands that read no input."""

import contextlib
import gc
import io
import signal
from types import SimpleNamespace

from netgame.cli.main import main


class _Output(io.StringIO):
    encoding = "utf-8"


def call(*args):
    """Gives what `programs.run` gives."""
    out, errors = _Output(), _Output()
    status = call_with(out, errors, *args)
    return SimpleNamespace(returncode=status, stdout=out.getvalue(), stderr=errors.getvalue())


def call_with(out, errors, *args):
    """Run with these as standard output and error, and return the exit status."""
    handler = signal.getsignal(signal.SIGTERM)
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(errors):
            return main([str(arg) for arg in args])
    finally:
        signal.signal(signal.SIGTERM, handler)
        gc.unfreeze()
        gc.enable()
