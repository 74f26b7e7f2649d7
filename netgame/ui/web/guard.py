"""Which requests a site answers at all, and how many connections it holds."""

import asyncio
import time
from contextlib import suppress
from http import HTTPStatus
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any
from urllib.parse import urlsplit

from websockets import http11
from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.protocol import State

from engines.words import Message
from netgame.net.listening import send_without_delay
from netgame.ui.web.files import refusal
from protocol.limits import crowded_out

MOST_STRANGERS = 64
"""Connections that have not opened a socket with a token."""
MAX_REQUEST_BYTES = 1024 * 1024
"""Cookies ignore ports, so other programs' come here too: up to 180 of 4 KiB, on one line."""

http11.MAX_LINE_LENGTH = MAX_REQUEST_BYTES

_TOO_LARGE = Message(
    "This request is too large. Clear the browser's cookies for this address, and reload."
)


def objection(headers: Headers, local_address: str, *, is_socket: bool) -> str | None:
    """Another site's script has its own Origin; or, by rebinding its name, its own Host."""
    hosts, origins = headers.get_all("Host"), headers.get_all("Origin")
    if len(hosts) != 1 or not _means(hosts[0], _unmapped(local_address)):
        return Message(
            "This page answers only at the address in its link. Open the link as it was given."
        )
    if origins != [f"http://{hosts[0]}"] and (origins or is_socket):
        return Message("Other sites cannot use this table. Open the link as it was given.")
    return None


def _means(host: str, own: IPv4Address | IPv6Address) -> bool:
    """Any port will do, so that a forwarded one works."""
    try:
        parts = urlsplit(f"//{host}")
        name, port = parts.hostname or "", parts.port
        plain = f"[{name}]" if ":" in name else name
        if host.lower() not in (plain, f"{plain}:{port}"):
            return False
        return own.is_loopback if name == "localhost" else _unmapped(name) == own
    except ValueError:
        return False


def _unmapped(address: str) -> IPv4Address | IPv6Address:
    ip = ip_address(address.partition("%")[0])
    return (isinstance(ip, IPv6Address) and ip.ipv4_mapped) or ip


class Crowd:
    """A site's connections, oldest first."""

    def __init__(self) -> None:
        self._sources: dict[ServerConnection, str] = {}
        self._is_dispersed = False

    def add(self, connection: ServerConnection) -> None:
        strangers = {
            other: source
            for other, source in self._sources.items()
            if other.state is not State.OPEN and not other.transport.is_closing()
        }
        if len(strangers) >= MOST_STRANGERS:
            crowded_out(strangers).transport.abort()
        self._sources[connection] = (connection.remote_address or [""])[0]
        if self._is_dispersed:
            connection.transport.abort()

    def remove(self, connection: ServerConnection) -> None:
        del self._sources[connection]

    def disperse(self) -> None:
        """A browser holds spare connections open in silence, which would delay the exit."""
        self._is_dispersed = True
        for connection in self._sources:
            connection.transport.abort()


class Connection(ServerConnection):
    def __init__(self, crowd: Crowd, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._crowd = crowd
        self._request_bytes = 0
        self.heard_at = time.monotonic()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        with suppress(OSError):
            send_without_delay(transport)
        self._crowd.add(self)

    def data_received(self, data: bytes) -> None:
        self.heard_at = time.monotonic()
        if self.request is None:
            self._request_bytes += len(data)
        if self._request_bytes <= MAX_REQUEST_BYTES:
            super().data_received(data)
        else:
            status = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
            self.transport.write(refusal(_TOO_LARGE, status).serialize())
            self.transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._crowd.remove(self)
        super().connection_lost(exc)
