"""This computer's addresses, on those of its network interfaces that are connected."""

import socket
import struct
import sys
from ipaddress import IPv4Interface, IPv6Interface, ip_address, ip_interface


def own_addresses() -> list[tuple[str, IPv4Interface | IPv6Interface]]:
    """Each address with its network, after the names of its interface."""
    import ifaddr

    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            address = ip.ip if isinstance(ip.ip, str) else ip.ip[0]
            # Windows gives 255 for a prefix length that it does not know.
            prefix = min(ip.network_prefix, ip_address(address).max_prefixlen)
            if is_connected(adapter.name, address):
                names = f"{adapter.nice_name} {ip.nice_name}"
                found.append((names, ip_interface(f"{address}/{prefix}")))
    return found


if sys.platform == "win32":

    def is_connected(interface: str, address: str) -> bool:
        """Windows lists the addresses of an unplugged adapter, but lets nothing bind to them."""
        try:
            family = socket.AF_INET6 if ":" in address else socket.AF_INET
            with socket.socket(family, socket.SOCK_DGRAM) as probe:
                probe.bind((address, 0))
        except OSError:
            return False
        return True

else:
    import fcntl

    _SIOCGIFFLAGS = 0x8913 if sys.platform == "linux" else 0xC0206911
    _IFF_RUNNING = 0x40
    _IFREQ = struct.Struct("16sH22x")

    def is_connected(interface: str, address: str) -> bool:
        """Whether it is up and has a carrier, which ifaddr does not tell."""
        try:
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
                answer = fcntl.ioctl(probe, _SIOCGIFFLAGS, _IFREQ.pack(interface.encode(), 0))
        except OSError:
            return True  # An address that may work is better than none.
        return bool(_IFREQ.unpack(answer)[1] & _IFF_RUNNING)
