"""How long players wait for the joint deck, with every peer a process on this machine."""

import cProfile
import os
import pstats
import statistics
import tempfile
import time
from contextlib import ExitStack
from random import Random
from typing import Any

from scripts.install_releases import program as installed
from tests.simulator.toy_group import without_threads
from tests.support.card_worlds import card_world
from tests.support.programs import NETGAME, Program, play_one

ROUNDS = 9
EARLIER = "0.2.0"
STARTS = [("durak", 2), ("basra", 2), ("bismarck", 2), ("crazy-eights", 2)]
STARTS += [("durak", 5), ("durak", 6), ("party", 7)]


def stamp(event: dict[str, Any]) -> None:
    event["at"] = time.perf_counter()


def seat(
    stack: ExitStack, game: str, peers: int, *options: str, release: str | None = None
) -> list[Program]:
    folder = stack.enter_context(tempfile.TemporaryDirectory())

    def start(number: int, *args: object) -> Program:
        env = {"NETGAME_HOME": f"{folder}/{number}", **({"PYTHONPATH": ""} if release else {})}
        command = [installed(release)] if release else NETGAME
        return stack.enter_context(Program(*args, env=env, command=command, on_event=stamp))

    host = start(0, "host", game, "--players", peers, "--bind", "127.0.0.1", "--port", 0, *options)
    address = f"127.0.0.1:{host.expect('listening')['port']}"
    programs = [host]
    for number in range(1, peers):
        programs.append(start(number, "join", address))
        programs[-1].expect("joined")
    for program in programs:
        program.expect("state")
    return programs


def start_s(game: str, peers: int, release: str | None = None) -> float:
    """From the last guest's `joined` until every peer has printed the first state."""
    with ExitStack() as stack:
        programs = seat(stack, game, peers, release=release)
        return float(max(p.state["at"] for p in programs) - programs[-1].seen("joined")[0]["at"])


def draws_s(peers: int) -> list[float]:
    """From typing `draw` until that peer prints the state with the new card in it."""
    times: list[float] = []
    while len(times) < 100:
        with ExitStack() as stack:
            programs = seat(stack, "crazy-eights", peers, "--variant", "classic")
            while programs[0].state["view"]["stock"] and programs[0].state["to_move"]:
                mover = next(p for p in programs if p.state["legal"])
                began = time.perf_counter()
                mover.send("draw")
                for program in programs:
                    program.expect("state")
                times.append(mover.state["at"] - began)
                if len(times) % 5 == 0 and len(mover.state["legal"]) > 1:
                    play_one(programs, Random(len(times)))
    return times


def pass_s() -> float:
    """From typing the last pass of Hearts until every peer has printed the state that follows."""
    with ExitStack() as stack:
        programs = seat(stack, "hearts", 4)
        for mover in programs:
            began = time.perf_counter()
            mover.send(mover.state["legal"][0])
            for program in programs:
                program.expect("state")
        assert [p.state["legal"] for p in programs if p.state["legal"]] == [["2C"]]
        return float(max(p.state["at"] for p in programs) - began)


def tricks() -> None:
    """Each round times all four by turns, and the ratios are to its first deal of Durak."""
    names = "a first deal of Hearts", "a first deal of Spades", "a pass"
    rounds = [
        (start_s("durak", 4), start_s("hearts", 4), start_s("spades", 4), pass_s())
        for _ in range(ROUNDS)
    ]
    print(f"a first deal of Durak, 4 peers: {statistics.median(r[0] for r in rounds):.2f} s")
    for at, (name, target) in enumerate(zip(names, (1.5, 1.5, 0.5), strict=True), start=1):
        ratios = [times[at] / times[0] for times in rounds]
        print(
            f"{name}: {statistics.median(r[at] for r in rounds):.2f} s, "
            f"{statistics.median(ratios):.2f} of that (worst {max(ratios):.2f}; target {target})"
        )


def libsodium_s(peers: int) -> float:
    """The processor time that all the peers of a first deal spend inside libsodium."""
    with without_threads(), cProfile.Profile() as profile:
        (world := card_world("durak", "house", guests=peers - 1)).settle()
    assert world.host.peer.log.match.to_move
    calls = pstats.Stats(profile).get_stats_profile().func_profiles
    return sum(call.tottime for name, call in calls.items() if "_sodium." in name)


def against_earlier_release() -> None:
    if not installed(EARLIER).exists():
        print(f"{EARLIER} is left out: run scripts/install-releases.")
        return
    for peers in (2, 5):
        rounds = [
            (start_s("durak", peers), start_s("durak", peers, EARLIER), libsodium_s(peers))
            for _ in range(2 * ROUNDS + 1)
        ]
        ratios = sorted(now / then for now, then, _ in rounds)
        least = statistics.median(work / (os.cpu_count() or 1) / then for _, then, work in rounds)
        print(
            f"durak, {peers} peers: {statistics.median(ratios):.2f} of {EARLIER}'s time, by turns "
            f"({ratios[0]:.2f} to {ratios[-1]:.2f}; target 1); "
            f"libsodium's part alone, spread evenly over the cores, would be {least:.2f}"
        )


def main() -> None:
    against_earlier_release()
    tricks()
    for game, peers in STARTS:
        times = sorted(start_s(game, peers) for _ in range(ROUNDS))
        middle = statistics.median(times)
        print(f"{game}, {peers} peers: first move after {middle:.2f} s (slowest {times[-1]:.2f})")
    for peers in (2, 5):
        times = sorted(draws_s(peers))
        middle, slowest = statistics.median(times) * 1e3, times[-1] * 1e3
        print(f"a draw, {peers} peers: {middle:.1f} ms (slowest of {len(times)}: {slowest:.1f})")
