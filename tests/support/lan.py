"""Two computers, as network namespaces joined by a veth pair. No packet can leave them."""

import os
import shutil
import subprocess
from contextlib import ExitStack

from tests.support.programs import NETGAME


def is_possible():
    if not shutil.which("ip") or os.geteuid() != 0:
        return False
    return not subprocess.run(["unshare", "--net", "true"], capture_output=True).returncode


def ip(words):
    subprocess.run(["ip", *words.split()], check=True)


def inside(namespace):
    return ["ip", "netns", "exec", namespace, *NETGAME]


def build_lan(stack: ExitStack):
    """Returns the namespaces of the host, at 192.168.1.20, and the guest."""
    host, guest = (f"netgame-{role}-{os.getpid()}" for role in ("host", "guest"))
    for namespace in (host, guest):
        ip(f"netns add {namespace}")
        stack.callback(ip, f"netns delete {namespace}")
    ip(f"-n {host} link add eth0 type veth peer name eth0 netns {guest}")
    for namespace, number in [(host, 20), (guest, 21)]:
        ip(f"-n {namespace} address add 192.168.1.{number}/24 dev eth0")
        ip(f"-n {namespace} address add fd00::{number}/64 dev eth0 nodad")
        ip(f"-n {namespace} address add fe80::{number}/64 dev eth0 nodad")
        ip(f"-n {namespace} link set lo up")
        ip(f"-n {namespace} link set eth0 up")
    # A decoy, which the host must not recommend.
    ip(f"-n {host} link add docker0 type veth peer name docker1")
    ip(f"-n {host} address add 172.17.0.1/16 dev docker0")
    ip(f"-n {host} link set docker0 up")
    return host, guest
