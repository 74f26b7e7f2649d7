import asyncio
import socket
from contextlib import suppress
from types import SimpleNamespace

import ifaddr
import pytest

from netgame.errors import Failure, UsageError
from netgame.net import interfaces, listening
from netgame.net.address import Address, parse_address
from netgame.net.dialling import first_contact
from netgame.net.discovery import Advert
from netgame.net.invitation import addresses_of, invitation, ranked


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("192.168.1.20", "192.168.1.20", 7460),
        (" 192.168.1.20:7461. ", "192.168.1.20", 7461),
        ("192.168.001.020", "192.168.1.20", 7460),
        ("192,168,1,20", "192.168.1.20", 7460),
        ("１９２．１６８．１．２０：８０", "192.168.1.20", 80),
        ("http://anas-laptop.local:80/", "anas-laptop.local", 80),
        ("::1", "::1", 7460),
        ("[::1]", "::1", 7460),
        ('"[::1]:99"', "::1", 99),
        ("fe80::1%eth0", "fe80::1%eth0", 7460),
        ("192.168.1.20 7461", "192.168.1.20", 7461),
        ("192.168.1.20 : 7461", "192.168.1.20", 7461),
        ("192.168.1.20: 7461", "192.168.1.20", 7461),
        ("192.168.1.20 :7461", "192.168.1.20", 7461),
        ("192.168.1.20,\t7461", "192.168.1.20", 7461),
        ("192.168.1.20, Port: 7461", "192.168.1.20", 7461),
        ("192. 168. 1. 20 on port 7461.", "192.168.1.20", 7461),
        ("anas-laptop port 7461", "anas-laptop", 7461),
        ("fd00::2 7461", "fd00::2", 7461),
        ("fd00::2 : 7461", "fd00::2", 7461),
        ("fd00::2:7461", "fd00::2:7461", 7460),
        ("[fd00::2] port 7461", "fd00::2", 7461),
        ("[fd00::2] : 7461", "fd00::2", 7461),
        ("    netgame join 192.168.1.20:7461 --password", "192.168.1.20", 7461),
        ('$ scripts/netgame join "[fd00::2]:7461" --password --watch', "fd00::2", 7461),
        ("\u201cnetgame join 192.168.1.20\u201d.", "192.168.1.20", 7460),
        ("١٩٢.١٦٨.١.٢٠:٧٤٦١", "192.168.1.20", 7461),
        ("\u200f١٩٢٫١٦٨٫٠٠١٫٢٠ ٧٤٦١", "192.168.1.20", 7461),
        ("۱۹۲،۱۶۸،۱،۲۰", "192.168.1.20", 7460),
        ("[fd००::२]:७४६१", "fd00::2", 7461),
    ],
)
def test_addresses_are_read_as_people_type_them(typed, host, port):
    assert parse_address(typed) == Address(host, port)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "192.168.1",
        "192.168.1.300",
        ":7460",
        "7460",
        "a b",
        "a:0",
        "a:x",
        "a:70000",
        "1:2:3",
        "port 7460",
        "192.168.1 20",
        "192.168.1.20 7460 1",
        "١٩٢.١٦٨.١",
        "a ٧٠٠٠٠",
        "netgame join",
    ],
)
def test_a_bad_address_says_what_a_good_one_looks_like(typed):
    with pytest.raises(UsageError, match="Give") as refusal:
        parse_address(typed)
    assert repr(typed) in str(refusal.value)


@pytest.mark.parametrize(
    "decoy",
    [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("br-3f2a", "192.168.16.1"),
        ("virbr0", "192.168.122.1"),
        ("tun0", "10.8.0.2"),
        ("utun3", "10.8.0.2"),
        ("wg0", "192.168.9.2"),
        ("eth1", "100.101.1.2"),
        ("Hyper-V Virtual Ethernet Adapter vEthernet (WSL)", "172.20.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("eth0", "169.254.3.4"),
        ("wlan0", "fd00::2"),
    ],
    ids=str,
)
def test_the_lan_address_comes_first(decoy):
    assert ranked([decoy, ("wlan0", "172.16.4.9")]) == ["172.16.4.9", decoy[1]]


def test_the_invitation_gives_the_command_and_then_the_other_addresses(monkeypatch):
    ips = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "wlan0": "192.168.1.20",
        "en1": ("fd00::2", 0, 0),
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in ips.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(interfaces, "is_connected", lambda *_: True)
    listener = SimpleNamespace(getsockname=lambda: ("::", 7461, 0, 0))
    assert invitation(addresses_of(listener), 7461, locked=True)[1:3] == (
        "    netgame join 192.168.1.20:7461 --password",
        'If that fails, try: "[fd00::2]:7461", 172.17.0.1:7461',
    )


def test_the_usual_port_gives_way_to_the_next_free_one():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with listening.open_listener("127.0.0.1", None, usual=port) as listener:
            assert port < listener.getsockname()[1] < port + 50


def test_with_every_usual_port_taken_any_other_will_do(monkeypatch):
    monkeypatch.setattr(listening, "_PORTS_TRIED", 1)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with listening.open_listener("127.0.0.1", None, usual=port) as listener:
            assert listener.getsockname()[1] != port


@pytest.mark.parametrize("turns", range(4))
async def test_a_caller_is_answered_or_turned_away_whenever_a_server_closes(turns):
    server = await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0)
    with socket.create_connection(server.sockets[0].getsockname()) as caller:
        caller.setblocking(False)
        for _ in range(turns):
            await asyncio.sleep(0)
        listening.close_server(server)
        with suppress(ConnectionResetError):
            async with asyncio.timeout(5):
                assert await asyncio.get_running_loop().sock_recv(caller, 1) == b""


def test_without_ipv6_the_host_listens_on_ipv4(monkeypatch):
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: False)
    with listening.open_listener(None, 0) as listener:
        assert listener.family == socket.AF_INET


async def test_an_unknown_host_is_named(monkeypatch):
    def unknown(*args, **options):  # A real look-up would leave this machine.
        raise socket.gaierror(socket.EAI_NONAME, "unknown")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    with pytest.raises(Failure, match=r"No computer called 'anas-laptop'.*Check the spelling"):
        await first_contact(Address("anas-laptop"))


def test_a_browsers_link_is_not_taken_for_an_address():
    with pytest.raises(UsageError, match="Open it in one"):
        parse_address("http://192.168.1.20:7560/tAsmaGfvxkxfA1Xc9KIw9H")


@pytest.mark.parametrize(
    ("free", "locked", "options"),
    [(1, False, ""), (1, True, " --password"), (0, False, " --wait")],
)
def test_a_listed_table_comes_with_a_command_that_gets_in(free, locked, options):
    advert = Advert("id", "durak", "Ana", free, locked, ("192.168.1.20",), 7460)
    assert advert.command == f"netgame join 192.168.1.20{options}"


def test_a_prefix_length_that_windows_does_not_know_hides_no_table(monkeypatch):
    ips = [("10.8.0.2", 255), (("fd00::2", 0, 0), 255), ("192.168.1.21", 24)]
    adapter = ifaddr.Adapter("a", "a", [ifaddr.IP(ip, prefix, "a") for ip, prefix in ips])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    monkeypatch.setattr(interfaces, "is_connected", lambda *_: True)
    advert = Advert("id", "durak", "Ana", 1, False, ("10.8.0.9", "192.168.1.20"), 7460)
    assert advert.address == Address("192.168.1.20")
