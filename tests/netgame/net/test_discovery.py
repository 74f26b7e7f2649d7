"""mDNS, inside network namespaces. These are the only tests that turn it on."""

import subprocess
import sys

from tests.support import lan
from tests.support.announcer import packet, table_text
from tests.support.programs import ROOT, run
from tests.support.terminal import ENTER

LISTER = """
import asyncio, json
from netgame.net import discovery

def show():
    tables = {advert.id: advert.seats_free for advert in found.values()}
    print(json.dumps({"event": "list", "tables": tables}), flush=True)

async def main():
    global found
    async with discovery.browse(show) as found:
        show()
        await asyncio.Future()

discovery._ANSWER_MS = 600_000  # So that waiting on a dead table would fail the test.
asyncio.run(main())
"""
HEAR_A_QUESTION = """
import socket

sock = socket.socket(type=socket.SOCK_DGRAM)
sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
sock.bind(("224.0.0.251", 5353))
group = socket.inet_aton("224.0.0.251") + socket.inet_aton("192.168.1.20")
sock.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
while not sock.recv(9000)[12:].startswith(b"\\x08_netgame"):
    pass
"""


def test_a_guest_finds_and_joins_a_table_without_typing_an_address(computers, start, terminal):
    here, there = computers
    menu = terminal(**there)
    menu.wait_for("Play as a guest")
    menu.press("g", "j")
    menu.wait_for("Looking for tables")
    hidden = start("host", "basra", "--no-announce", "--port", 7000, **here)
    hidden.expect("listening")
    host = start("host", "durak", "--players", 3, "--name", "Ana", "--password", "sesame", **here)
    menu.wait_for("durak (house) with Ana: 2 seats free, password")
    host.send("bot")
    menu.wait_for("durak (house) with Ana: 1 seat free, password", gone="basra")

    table = start("join", **there).expect("table")
    assert (table["address"], table["id"]) == ("192.168.1.20:7460", host.seen("joined")[0]["id"])
    menu.press(ENTER)
    menu.wait_for("That table has a password")
    menu.press("sesame", ENTER, "s")
    menu.wait_for("DURAK", "in sync")


def test_a_guest_finds_its_table_again_when_the_hosts_address_changes(computers, start):
    here, there = computers
    host = start("host", "mancala", "--open", **here)
    host.expect("listening")
    guest = start("join", "192.168.1.20", **there)
    guest.expect("state")
    namespace = here["command"][3]
    lan.ip(f"-n {namespace} address delete 192.168.1.20/24 dev eth0")
    lan.ip(f"-n {namespace} address add 192.168.1.77/24 dev eth0")
    host.send("1")
    guest.expect("link", status="restored")
    assert guest.expect("move")["move"] == "1"


def test_where_multicast_is_blocked_joining_by_address_works(computers, start):
    for computer in computers:
        lan.ip(f"-n {computer['command'][3]} link set eth0 multicast off")
        lan.ip(f"-n {computer['command'][3]} route add blackhole 224.0.0.0/4")
    here, there = computers
    host = start("host", "mancala", **here)
    host.expect("listening")
    guest = start("join", "192.168.1.20", **there)
    assert host.expect("ask", what="admit")["address"] == "192.168.1.21"
    host.send("yes")
    assert guest.expect("state")["digest"] == host.expect("state")["digest"]
    assert (guest.finish(), host.finish(), host.errors) == (0, 0, "")


def test_with_no_table_to_list_join_says_what_to_type():
    result = run("join")
    assert result.returncode == 1 and "Give the address" in result.stderr


def test_the_list_outlives_odd_and_dead_services_and_follows_the_seats(computers, start, cleanup):
    here, there = computers
    lister = start(command=[*there["command"][:4], sys.executable, "-c", LISTER], env=there["env"])
    command = [*here["command"][:4], sys.executable, ROOT / "tests/support/announcer.py"]
    announcer = cleanup.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, text=True))

    def announce(*packets):
        print(*(each.hex() for each in packets), sep="\n", file=announcer.stdin, flush=True)

    lister.expect("list")
    announce(
        packet(b"bell\x07", table_text(1)),
        packet(b"\xff" * 60, table_text(1)),
        packet(b"printer", table_text(1), service=[b"_ipp", b"_tcp", b"local"]),
        packet(b"odd-computer", table_text(1), computer=b"\xff" * 60),
        packet(b"odd-text", b"\x04free\x03\xff=\xff\x00\x7fcut short"),
        packet(b"odd-count", b"\x07free=\xc2\xb2"),
        packet(b"dead"),
    )
    for number, free in enumerate([0, 1, 0, 1]):
        # With another id, or it would be ignored as an echo of the earlier packet.
        announce(bytes([0, number]) + packet(b"good", table_text(free))[2:])
        lister.expect("list", tables={"good": free})

    # A table that began earlier is heard of only if the list goes on asking.
    asked = subprocess.run(
        [*here["command"][:4], sys.executable, "-c", HEAR_A_QUESTION], timeout=30
    )
    assert asked.returncode == 0
    lister.kill()
    assert lister.errors == ""


def test_the_invitation_and_links_leave_out_interfaces_that_are_not_connected(computers, start):
    here, _ = computers
    namespace = here["command"][3]
    lan.ip(f"-n {namespace} address flush dev eth0")
    lan.ip(f"-n {namespace} address add 10.0.0.20/24 dev eth0")
    lan.ip(f"-n {namespace} link add eth1 type veth peer name eth2")
    lan.ip(f"-n {namespace} address add 192.168.5.1/24 dev eth1")  # Down.
    lan.ip(f"-n {namespace} address add 192.168.6.1/24 dev eth2")  # Up, with no carrier.
    lan.ip(f"-n {namespace} link set eth2 up")
    lan.wait_for_state(namespace, "eth2", "LOWERLAYERDOWN")
    host = start("host", "mancala", "--seats", "human,web", "--no-announce", **here)
    addresses = host.expect("listening")["addresses"]
    assert [a for a in addresses if "." in a] == ["10.0.0.20", "172.17.0.1", "127.0.0.1"]
    assert host.expect("web")["url"].startswith("http://10.0.0.20:")
