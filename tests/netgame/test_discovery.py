"""mDNS, inside network namespaces. These are the only tests that turn it on."""

from tests.support import lan
from tests.support.programs import run
from tests.support.terminal import ENTER


def test_a_guest_finds_and_joins_a_table_without_typing_an_address(computers, start, terminal):
    here, there = computers
    menu = terminal(**there)
    menu.wait_for("Play as a guest")
    menu.press("g", "j")
    menu.wait_for("Looking for tables")
    hidden = start("host", "basra", "--no-announce", "--port", 7000, **here)
    hidden.expect("listening")
    host = start("host", "durak", "--players", 3, "--name", "Ana", "--password", "sesame", **here)
    menu.wait_for("durak with Ana: 2 seats free, password")
    host.send("bot")
    menu.wait_for("durak with Ana: 1 seat free, password", gone="basra")

    table = start("join", **there).expect("table")
    assert (table["address"], table["id"]) == ("192.168.1.20:7460", host.seen("joined")[0]["id"])
    menu.press(ENTER)
    menu.wait_for("That table has a password")
    menu.press("sesame", ENTER, "s")
    menu.wait_for("DURAK", "in sync")


def test_a_guest_finds_its_table_again_when_the_hosts_address_changes(computers, start):
    here, there = computers
    host = start("host", "mancala", **here)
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
    assert guest.expect("state")["digest"] == host.expect("state")["digest"]
    assert (guest.finish(), host.finish(), host.errors) == (0, 0, "")


def test_with_no_table_to_list_join_says_what_to_type():
    result = run("join")
    assert result.returncode == 1 and "Give the address" in result.stderr
