"""kill -9 of a real host or guest at random moments, each followed by `netgame resume`."""

import time
from collections import Counter
from contextlib import ExitStack
from random import Random

from tests.support.programs import Program, play_one


def survive_kills(kills, seed, home):
    """Returns how often each role was killed, and what had become of the move in flight."""
    rng, tally = Random(seed), Counter()
    with ExitStack() as stack:

        def start(role, *args):
            return stack.enter_context(Program(*args, env={"NETGAME_HOME": f"{home}/{role}"}))

        host = start("host", "host", "mancala", "--bind", "127.0.0.1", "--port", "0")
        guest = start("guest", "join", f"127.0.0.1:{host.expect('listening')['port']}")
        table = {"host": host, "guest": guest}
        for program in table.values():
            program.expect("state")

        for _ in range(kills):
            for _ in range(rng.randrange(1, 4)):
                _start_again_if_over(table.values())
                play_one(list(table.values()), rng)
            _start_again_if_over(table.values())
            before = table["host"].state
            mover = "host" if table["host"].state["legal"] else "guest"
            move = rng.choice(table[mover].state["legal"])
            role = rng.choice(["host", "guest"])
            table[mover].send(f"@{before['seq']} {move}")
            time.sleep(rng.uniform(0, 0.004))  # Not a wait: this picks the moment.
            table[role].kill()

            witnesses = table.values() if role == "host" else [table[role]]
            shown = max(program.seen("state")[-1]["seq"] for program in witnesses)
            table[role] = start(role, "resume", host.seen("joined")[0]["id"])
            resumed = table[role].expect("state")
            where = f"with seed {seed}"
            assert shown <= resumed["seq"] <= before["seq"] + 1, f"{resumed} {before}; {where}"
            if resumed["seq"] == before["seq"]:
                assert resumed["digest"] == before["digest"], where
                if role == mover:  # Type it again: if it did land, this one is refused.
                    table[role].send(f"@{before['seq']} {move}")
            tally[role, "saved" if resumed["seq"] > before["seq"] else "in flight"] += 1

            for program in table.values():
                if program.state["seq"] == before["seq"]:
                    program.expect("state")
            after = {(p.state["seq"], p.state["digest"]) for p in table.values()}
            assert len(after) == 1 and after.pop()[0] == before["seq"] + 1, where
            survivor = table["guest" if role == "host" else "host"]
            assert survivor.seen("move")[-1]["move"] == move, where
    return tally


def _start_again_if_over(programs):
    if not any(program.state["to_move"] for program in programs):
        host, guest = programs
        host.send("again")
        guest.expect("ask")
        guest.send("yes")
        for program in programs:
            program.expect("state")
