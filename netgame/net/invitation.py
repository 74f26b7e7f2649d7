"""What a host should tell its friends: which of its addresses they are likeliest to reach."""

import asyncio
import platform
import re
import socket
import sys
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from ipaddress import ip_address, ip_network

from engines.words import COMMA, Message, joined, sentences
from netgame.env import launcher
from netgame.net.address import Address
from netgame.net.interfaces import own_addresses

LONELY_AFTER_S = 30.0
_ADDRESS_CHECK_S = 2.0

_VIRTUAL = re.compile(
    r"^(br-|virbr|lxc|lxd|cni|flannel|podman|vmnet|vboxnet|bridge\d|u?tun|tap|wg|zt|ppp|ipsec"
    r"|awdl|llw|ham)|docker|vpn|wsl|hyper-v|vethernet|virtual|vmware|wireguard|wintun|tailscale"
    r"|zerotier|nordlynx|anyconnect|hamachi",
    re.IGNORECASE,
)
_OVERLAYS = [ip_network("100.64.0.0/10"), ip_network("fd7a:115c:a1e0::/48")]
_HOME_NETWORKS = [ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def ranked(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Rank the addresses of (interface name, address) pairs, the likeliest to work first."""

    def unlikeliness(pair: tuple[str, str]) -> tuple[bool, bool, bool, int, int]:
        name, ip = pair[0], ip_address(pair[1])
        virtual = bool(_VIRTUAL.search(name)) or any(ip in network for network in _OVERLAYS)
        home = next((n for n, network in enumerate(_HOME_NETWORKS) if ip in network), 3)
        return ip.is_loopback, ip.is_link_local, virtual, ip.version, home

    return list(dict.fromkeys(address for _, address in sorted(interfaces, key=unlikeliness)))


def addresses_of(listener: socket.socket) -> list[str]:
    bound = listener.getsockname()[0]
    if (wildcard := ip_address(bound)).is_unspecified:
        own = [(name, str(a.ip)) for name, a in own_addresses() if a.version <= wildcard.version]
        return ranked(own) or ["127.0.0.1"]
    return [bound]


async def watch_address(listener: Callable[[], socket.socket | None]) -> AsyncIterator[str]:
    """Give every few seconds the best address for friends, which a change of Wi-Fi changes."""
    while True:
        await asyncio.sleep(_ADDRESS_CHECK_S)
        if (own := listener()) and own.fileno() >= 0:
            for best in reachable(addresses_of(own)[:1]):
                yield best


def reachable(addresses: Iterable[str]) -> tuple[str, ...]:
    """A link-local address is no use as it stands: it needs the friend's own interface's name."""
    return tuple(
        a for a in addresses if not ip_address(a).is_link_local and not ip_address(a).is_loopback
    )


def invitation(
    addresses: Sequence[str], port: int, via: Address | None = None, *, locked: bool
) -> tuple[str, ...]:
    """Say in lines what to tell a friend. Those that are indented are commands."""
    best, others = ip_address(addresses[0]), reachable(addresses[1:])
    option = " --password" if locked else ""
    lines = [
        Message("Tell your friends to run:"),
        f"    netgame join {Address(addresses[0], port).shortest}{option}",
    ]
    if script := launcher():
        lines.append(
            Message("Without installing, {script} takes the place of netgame.", script=script)
        )
    if others:
        places = joined((Address(other, port).shortest for other in others), COMMA)
        lines.append(Message("If that fails, try: {addresses}", addresses=places))
    if via:
        lines += [
            Message("Friends who are far away run:"),
            f"    netgame join {via.shortest}{option}",
        ]
    elif best.is_loopback:
        lines.append(Message("That address works only on this computer."))
    elif sys.platform == "linux" and "microsoft" in platform.release().lower():
        lines.append(
            Message("In WSL, friends reach you only with mirrored networking; or host on Windows.")
        )
    return tuple(lines)


def firewall_advice(port: int, via: str | None = None) -> str:
    """`via` is the address by which friends far away were told to reach this port."""
    way = Message("Check too that you share a network that is not a guest Wi-Fi.")
    if via:
        way = Message(
            "Check too that your tunnel, router or VPN takes {address} to port {port} on this "
            "computer.",
            address=via,
            port=port,
        )
    how = {
        "win32": Message(
            "Allow Python on private networks in Windows Firewall, and set this network to Private "
            "under Settings, Network & internet, since new Wi-Fi starts as Public."
        ),
        "darwin": Message(
            "Allow Python under System Settings, Network, Firewall, and your terminal under "
            "Privacy & Security, Local Network."
        ),
    }.get(sys.platform, Message("With ufw, run sudo ufw allow {port}/tcp to do so.", port=port))
    return sentences(
        Message(
            "Nobody has connected yet. If a friend is trying, let TCP port {port} through your "
            "firewall.",
            port=port,
        ),
        how,
        way,
    )
