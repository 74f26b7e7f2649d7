"""One seed of the soak, from making its network to checking its stores."""

import asyncio
import shutil
import tempfile
import time
import traceback
from contextlib import ExitStack
from pathlib import Path
from random import Random

from tests.support.soak import promises
from tests.support.soak.evening import Evening
from tests.support.soak.faults import plan_for, wreak
from tests.support.soak.network import Network

_FAULTS = 12
_ABSENCE_CHANCE = 0.3


def try_seed(seed):
    """Return its counts, or None if it failed. Only a failure's folder is kept."""
    folder, began_at = Path(tempfile.mkdtemp(prefix=f"netgame-soak-{seed}-")), time.monotonic()
    try:
        counts = soak(seed, folder)
    except Exception as error:  # noqa: BLE001 - it is reported, and fails the run
        what = error if isinstance(error, AssertionError) else traceback.format_exc()
        print(
            f"Seed {seed} FAILED: {what}\n"
            f"  Rerun it with scripts/kill-soak --first-seed {seed} --seeds 1\n"
            f"  Every process's lines are in {folder / 'transcript'}, beside each data folder.",
            flush=True,
        )
        return None
    shutil.rmtree(folder)
    print(f"Seed {seed} was clean, in {time.monotonic() - began_at:.0f} s.", flush=True)
    return counts


def soak(seed, folder, plan=None):
    """Return counts of the faults made and of what the logs hold. Raises AssertionError.

    The seed picks the people, games and faults. Timing is real, so no two runs are quite alike.
    """
    rng, began_at = Random(seed), time.monotonic()
    people, is_one_late = rng.randint(3, 5), rng.random() < _ABSENCE_CHANCE
    with ExitStack() as stack:
        transcript = stack.enter_context((folder / "transcript").open("w", 1, "utf-8"))

        def note(who, text):
            transcript.write(f"{time.monotonic() - began_at:7.3f} {who:4} {text}\n")

        evening = Evening(seed, Network(stack, people), folder, note)
        try:
            asyncio.run(_live_through(evening, plan or plan_for(rng, _FAULTS), is_one_late))
        except ExceptionGroup as group:
            raise _first_in(group) from None
    return evening.counts, promises.check(evening.players)


async def _live_through(evening, plan, is_one_late):
    with ExitStack() as programs:
        for player in evening.players:
            programs.callback(player.kill)
        async with asyncio.TaskGroup() as tasks:
            habits = [tasks.create_task(evening.behave(player)) for player in evening.players]
            await evening.gather()
            await wreak(evening, plan)
            if is_one_late:
                late = evening.rng("late").choice(evening.players + 3 * evening.hosts)
                late.kill()
                await evening.calm(absent=late)
                await evening.play_on()
            await evening.calm()
            await evening.play_on()
            await evening.freeze()  # Or the last to be killed would act on the deaths of the first.
            for habit in habits:
                habit.cancel()


def _first_in(error):
    return _first_in(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error
