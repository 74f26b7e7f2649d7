"""How long players wait for a stand-in and for a new host, with every peer on this machine."""

import statistics
import time
from contextlib import ExitStack
from random import Random

from scripts.benchmarks.dealing import ROUNDS, seat
from tests.support.programs import play_one

TABLES = [("bismarck", 2), ("durak", 2), ("durak", 3), ("crazy-eights", 3), ("durak", 5)]


def stand_in_ratio(game: str, peers: int) -> tuple[float, float]:
    """From the last `yes` until all have a state; and that against the same table's first deal."""
    with ExitStack() as stack:
        host, *others, gone = programs = seat(stack, game, peers)
        dealt_s = max(p.state["at"] for p in programs) - gone.seen("joined")[0]["at"]
        gone.kill()
        host.expect("link", status="lost")
        began = time.perf_counter()
        host.send("standin")
        for program in others:
            program.expect("ask")
            began = time.perf_counter()
            program.send("yes")
        waited_s = max(program.expect("state")["at"] for program in (host, *others)) - began
        return waited_s, waited_s / dealt_s


def takeover_s(rng: Random) -> tuple[float, float]:
    """Until the other survivor has followed; and until play goes on, with a stand-in agreed."""
    with ExitStack() as stack:
        host, heir, other = programs = seat(stack, "durak", 3)
        for _ in range(5):
            play_one(programs, rng)
        host.kill()
        for program in (heir, other):
            program.expect("link", status="lost")
        time.sleep(rng.uniform(1, 3))  # So that the other is anywhere in its round of dialling.
        began = time.perf_counter()
        heir.send("takeover", "standin")
        followed_s = other.expect("host")["at"] - began
        other.expect("ask")
        other.send("yes")
        return followed_s, max(program.expect("state")["at"] for program in (heir, other)) - began


def _spread(values: tuple[float, ...]) -> str:
    return f"{statistics.median(values):.2f} (most {max(values):.2f})"


def main() -> None:
    for game, peers in TABLES:
        times, ratios = zip(*(stand_in_ratio(game, peers) for _ in range(ROUNDS)), strict=True)
        print(f"stand-in, {game}, {peers} peers: {_spread(times)} s, {_spread(ratios)} first deals")
    followed, playing = zip(*(takeover_s(Random(n)) for n in range(ROUNDS)), strict=True)
    print(f"takeover: followed after {_spread(followed)} s, play goes on {_spread(playing)} s")
