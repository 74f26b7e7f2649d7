"""Run a command in the project's own environment, setting that up first if it is out of date.

    python scripts/environment.py play|dev COMMAND [ARGS]

`play` installs what the program needs; `dev` adds the tools for testing it. This file needs only
Python, and parses on old releases so that it can say when a newer one is needed.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
TOOLS = ROOT / ".tools"
WINDOWS = sys.platform == "win32"
BIN = "Scripts" if WINDOWS else "bin"


def fingerprint() -> str:
    files = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "uv.lock"))
    return hashlib.sha256(os.fsencode(ROOT) + files).hexdigest()


def is_ready(level: str) -> bool:
    stamp = VENV / f"netgame-{level}"
    usable = shutil.which("python", path=str(VENV / BIN))
    return bool(usable) and stamp.exists() and stamp.read_text() == fingerprint()


def run(*command: object) -> bool:
    """Standard input and output are the program's, so set-up keeps off both."""
    words = [str(word) for word in command]
    env = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(VENV), "VIRTUAL_ENV": ""}
    return not subprocess.call(words, cwd=ROOT, env=env, stdin=subprocess.DEVNULL, stdout=2)


def find_uv() -> str:
    places = os.pathsep.join(str(TOOLS / "uv" / folder) for folder in (BIN, "bin"))
    if not shutil.which("uv", path=places):
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv>=0.6"]
        if run(sys.executable, "-m", "venv", "--clear", TOOLS / "uv"):
            run(TOOLS / "uv" / BIN / "python", *install)
        else:  # Debian ships Python without venv's installer, but often with pip.
            shutil.rmtree(TOOLS / "uv", ignore_errors=True)
            run(sys.executable, *install, "--target", TOOLS / "uv")
    uv = shutil.which("uv", path=places) or shutil.which("uv")
    if not uv:
        sys.exit(
            "Could not install uv, which sets netgame up. Check the internet connection and "
            "try again; on Debian or Ubuntu, first run: sudo apt install python3-venv"
        )
    return uv


def wait_for_turn(lock: IO[str]) -> None:
    """Two terminals are often started together."""
    if sys.platform == "win32":
        import msvcrt

        while True:
            try:
                return msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)
            except OSError:  # It gives up every ten seconds.
                continue
    import fcntl

    return fcntl.flock(lock, fcntl.LOCK_EX)


def set_up(level: str) -> None:
    TOOLS.mkdir(exist_ok=True)
    with (TOOLS / "lock").open("a") as lock:
        wait_for_turn(lock)
        if is_ready(level):
            return
        print("Setting up netgame's environment. This happens once.", file=sys.stderr)
        groups = [] if level == "dev" else ["--no-dev"]
        if not run(
            find_uv(),
            "sync",
            "--frozen",
            "--inexact",
            "--compile-bytecode",
            "--python",
            sys.executable,
            *groups,
        ):
            sys.exit("Set-up failed; the cause is above. Check the connection, and try again.")
        # Where Python is told not to write bytecode, every start would otherwise compile it all.
        run(VENV / BIN / "python", "-m", "compileall", "-q", "netgame", "protocol", "engines")
        for stamp in {level, "play"}:
            (VENV / f"netgame-{stamp}").write_text(fingerprint())


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("netgame needs Python 3.11 or later. Install it from python.org.")
    level, name, *arguments = sys.argv[1:]
    if not is_ready(level):
        set_up(level)
    program = shutil.which(name, path=str(VENV / BIN))
    if not program:
        sys.exit(f"The environment has no {name}. Delete {VENV}, and try again.")
    if name == "netgame":
        os.environ["NETGAME_LAUNCHER"] = str(Path("scripts", "play"))
    if WINDOWS:
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program to answer.
        sys.exit(subprocess.call([program, *arguments]))
    os.execv(program, [program, *arguments])


if __name__ == "__main__":
    main()
