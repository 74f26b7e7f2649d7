"""Two computers, as network namespaces joined by a veth pair, play Mancala by IP.

The guest runs exactly the command that the host prints. No packet leaves the two namespaces.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from random import Random

from tests.support.programs import NETGAME, Program, environment, play_one, play_out

HOST, GUEST = (f"netgame-{role}-{os.getpid()}" for role in ("host", "guest"))


def ip(words: str) -> None:
    subprocess.run(["ip", *words.split()], check=True)


def inside(namespace: str) -> list[str]:
    return ["ip", "netns", "exec", namespace, *NETGAME]


def build_lan(stack: ExitStack) -> None:
    for namespace in (HOST, GUEST):
        ip(f"netns add {namespace}")
        stack.callback(ip, f"netns delete {namespace}")
    ip(f"-n {HOST} link add eth0 type veth peer name eth0 netns {GUEST}")
    for namespace, number in [(HOST, 20), (GUEST, 21)]:
        ip(f"-n {namespace} address add 192.168.1.{number}/24 dev eth0")
        ip(f"-n {namespace} address add fd00::{number}/64 dev eth0 nodad")
        ip(f"-n {namespace} address add fe80::{number}/64 dev eth0 nodad")
        ip(f"-n {namespace} link set lo up")
        ip(f"-n {namespace} link set eth0 up")
    # A decoy, which the host must not recommend.
    ip(f"-n {HOST} link add docker0 type veth peer name docker1")
    ip(f"-n {HOST} address add 172.17.0.1/16 dev docker0")
    ip(f"-n {HOST} link set docker0 up")


def printed_command(folder: str) -> list[str]:
    command = [*inside(HOST), "host", "mancala", "--ui", "plain"]
    env = environment(NETGAME_HOME=f"{folder}/host")
    with subprocess.Popen(
        command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as host:
        assert host.stdout
        line = next(line for line in host.stdout if "netgame join" in line)
        host.terminate()
    return shlex.split(line)


def play(folder: str, address: str, *, unplug: bool) -> None:
    def start(namespace: str, *args: str) -> Program:
        return Program(
            *args, command=inside(namespace), env={"NETGAME_HOME": f"{folder}/{namespace}"}
        )

    rng = Random(address)
    with start(HOST, "host", "mancala") as host:
        host.expect("listening")
        with start(GUEST, "join", address) as guest:
            both = [host, guest]
            for program in both:
                program.expect("state")
            if unplug:
                ip(f"-n {GUEST} link set eth0 down")
                began = time.monotonic()
                for program in both:
                    program.expect("link", status="lost")
                noticed_s = time.monotonic() - began
                assert noticed_s < 6, noticed_s
                print(f"Unplugged: both ends had noticed after {noticed_s:.1f} s.")
                ip(f"-n {GUEST} link set eth0 up")
                play_one(both, rng)
            over = play_out(both, rng)
    print(f"{address}: ended {over['scores']} with digest {over['digest'][:16]} at both ends.")


def main() -> None:
    if not shutil.which("ip") or os.geteuid() != 0:
        sys.exit("This needs Linux, iproute2 and root. Run: sudo scripts/lan-check")
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        build_lan(stack)
        command = printed_command(folder)
        print("The host says to run:", *command)
        assert command == ["netgame", "join", "192.168.1.20"]
        play(folder, "fd00::20", unplug=False)
        play(folder, "fe80::20%eth0", unplug=False)
        play(folder, command[-1], unplug=True)


if __name__ == "__main__":
    main()
