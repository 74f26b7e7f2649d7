"""How many functions a move calls in the two programs together, built-in ones included.

Unlike a time, the count is much the same on every machine and in every run.
"""

from array import array
from bisect import bisect
from itertools import pairwise
from pathlib import Path

from scripts.benchmarks.speed.pair import TimedMove, seated
from scripts.benchmarks.speed.processes import RAM_DISK, folder_in

# This is a program and no module, so that an earlier release's Python can run it too.
_NOTING_CALLS = """
import array, sys, time
from netgame.cli.main import main

called_at = array.array("d")
sys.setprofile(lambda _, event, __: event.endswith("call") and called_at.append(time.monotonic()))
main(sys.argv[2:])
sys.setprofile(None)
with open(f"{sys.argv[1]}/{sys.argv[2]}", "wb") as file:
    called_at.tofile(file)
"""


def of_moves(count: int, *python: object) -> list[tuple[TimedMove, int]]:
    """Pair each move with the calls from its typing to the next move's, any rematch's included."""
    with folder_in(RAM_DISK) as folder:
        with seated(RAM_DISK, [*python, "-P", "-c", _NOTING_CALLS, folder]) as pair:
            moves = pair.moves(count + 1)
            pair.guest.quit()
            pair.host.quit()
        programs = [array("d", file.read_bytes()) for file in Path(folder).iterdir()]
    so_far = [sum(bisect(called_at, move.typed_at) for called_at in programs) for move in moves]
    return [
        (move, end - start) for move, (start, end) in zip(moves, pairwise(so_far), strict=False)
    ]
