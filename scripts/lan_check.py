"""Two computers, as network namespaces joined by a veth pair, play Mancala by IP.

The guest runs exactly the command that the host prints. No packet leaves the two namespaces.
"""

import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from random import Random

from tests.support.lan import build_lan, inside, ip, is_possible
from tests.support.programs import Program, environment, play_one, play_out


def printed_command(folder: str, namespace: str) -> list[str]:
    command = [*inside(namespace), "host", "mancala", "--ui", "plain"]
    env = environment(NETGAME_HOME=f"{folder}/host")
    with subprocess.Popen(
        command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as host:
        assert host.stdout
        line = next(line for line in host.stdout if "netgame join" in line)
        host.terminate()
    return shlex.split(line)


def play(folder: str, here: str, there: str, address: str, *, unplug: bool) -> None:
    def start(namespace: str, *args: str) -> Program:
        return Program(
            *args, command=inside(namespace), env={"NETGAME_HOME": f"{folder}/{namespace}"}
        )

    rng = Random(address)
    with start(here, "host", "mancala") as host:
        host.expect("listening")
        with start(there, "join", address) as guest:
            both = [host, guest]
            for program in both:
                program.expect("state")
            if unplug:
                ip(f"-n {there} link set eth0 down")
                began = time.monotonic()
                for program in both:
                    program.expect("link", status="lost")
                noticed_s = time.monotonic() - began
                assert noticed_s < 6, noticed_s
                print(f"Unplugged: both ends had noticed after {noticed_s:.1f} s.")
                ip(f"-n {there} link set eth0 up")
                play_one(both, rng)
            over = play_out(both, rng)
    print(f"{address}: ended {over['scores']} with digest {over['digest'][:16]} at both ends.")


def main() -> None:
    if not is_possible():
        sys.exit("This needs Linux, iproute2 and root. Run: sudo scripts/lan-check")
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        here, there = build_lan(stack)
        command = printed_command(folder, here)
        print("The host says to run:", *command)
        assert command == ["netgame", "join", "192.168.1.20"]
        play(folder, here, there, "fd00::20", unplug=False)
        play(folder, here, there, "fe80::20%eth0", unplug=False)
        play(folder, here, there, command[-1], unplug=True)


if __name__ == "__main__":
    main()
