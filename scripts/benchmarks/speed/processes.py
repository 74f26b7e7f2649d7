"""Child processes that speak a line at a time, read with no thread to blur the timing."""

import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Self

from tests.support.programs import ROOT, environment

RAM_DISK = Path("/dev/shm")
DISK = ROOT / ".tools"
"""Not the system's temporary folder, which is often in memory."""


def folder_in(place: Path) -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="netgame-bench-", dir=place)


class Process:
    def __init__(self, *command: object, home: object = "", **env: object) -> None:
        self.started_at = time.monotonic()
        self._process = subprocess.Popen(
            [str(word) for word in command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=ROOT,
            env=environment(NETGAME_HOME=home, **env),
        )
        self._proc = Path("/proc", str(self._process.pid))
        self.heard_at = self.started_at

    def say(self, line: object) -> None:
        assert self._process.stdin
        self._process.stdin.write(f"{line}\n".encode())
        self._process.stdin.flush()

    def hear(self, containing: bytes = b"") -> Any:
        """The JSON of the next line that has those bytes."""
        for line in self._process.stdout or ():
            if containing in line:
                self.heard_at = time.monotonic()
                return json.loads(line)
        raise RuntimeError(f"{self._process.args!r} ended early")

    def quit(self) -> None:
        self._process.communicate(b"quit\n")

    @property
    def peak_mb(self) -> float:
        status = (self._proc / "status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

    @property
    def cpu_s(self) -> float:
        threads = self._proc.glob("task/*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._process:
            self._process.kill()
