"""Connecting to a host, and saying why when that fails."""

import asyncio
import errno
import socket
import sys

from msgspec import Struct

from engines.words import Message, sentences
from netgame.errors import Failure
from netgame.net.address import Address
from protocol.limits import MAX_FRAME_BYTES, SILENCE_TIMEOUT_S
from protocol.node.messages import Greeting, Version, read_opening
from protocol.wire import FrameReader, ProtocolError

_CONNECT_TIMEOUT_S = 4.0


class FirstContact(Struct, frozen=True):
    """A connection whose opening message has been read, to learn which room is there."""

    sock: socket.socket
    already_read: bytes
    opening: Greeting | Version


async def connect(address: Address) -> socket.socket:
    """Raises OSError."""
    loop = asyncio.get_running_loop()
    places = await loop.getaddrinfo(address.host, address.port, type=socket.SOCK_STREAM)
    failure: OSError = TimeoutError()
    for family, kind, protocol, _, place in places:
        sock = None
        try:
            sock = socket.socket(family, kind, protocol)
            sock.setblocking(False)
            async with asyncio.timeout(max(1, _CONNECT_TIMEOUT_S / len(places))):
                await loop.sock_connect(sock, place)
            # Dialling a free port on this machine can end in a connection to itself.
            if sock.getsockname() == sock.getpeername():
                raise ConnectionRefusedError
            connected, sock = sock, None
            return connected
        except OSError as error:
            failure = error
        finally:
            if sock:
                sock.close()
    raise failure


async def first_contact(address: Address) -> FirstContact:
    try:
        sock = await connect(address)
    except (OSError, UnicodeError) as error:
        raise Failure(_why_not_connected(address, error)) from error
    try:
        async with asyncio.timeout(SILENCE_TIMEOUT_S):
            return await _read_opening(sock)
    except (OSError, ProtocolError) as error:
        sock.close()
        fact = Message(
            "Something took the call at {address}, but it stayed silent."
            if isinstance(error, TimeoutError)
            else "Something took the call at {address}, but it is not a netgame table.",
            address=address,
        )
        advice = Message(
            "Check the address and port on the host's screen, and that the host is not suspended."
        )
        raise Failure(sentences(fact, advice)) from error


async def _read_opening(sock: socket.socket) -> FirstContact:
    frames, taken = FrameReader(), b""
    while data := await asyncio.get_running_loop().sock_recv(sock, MAX_FRAME_BYTES):
        taken += data
        for payload in frames.feed(data):
            opening = read_opening(payload)
            if not isinstance(opening, Greeting | Version):
                raise ProtocolError(
                    Message("The other program sent something other than a greeting.")
                )
            return FirstContact(sock, taken, opening)
    raise ConnectionResetError


def _why_not_connected(address: Address, error: OSError | UnicodeError) -> str:
    if isinstance(error, socket.gaierror | UnicodeError):
        return Message(
            "No computer called {host!r} was found. "
            "Check the spelling, or use the numeric address on the host's screen.",
            host=address.host,
        )
    if address.host.lower().startswith("fe80:") and "%" not in address.host:
        return Message(
            "{host} needs the name of your network interface. Add it, as in fe80::1%eth0.",
            host=address.host,
        )
    fact = Message("Nobody answered at {address}.", address=address)
    advice = [Message("Is the host running, and does its firewall allow that port?")]
    if isinstance(error, ConnectionRefusedError):  # Neither setting below would let it get so far.
        return sentences(fact, *advice)
    # A guest cannot tell which system the host has.
    advice.append(
        Message("A host on Windows must set its network to Private: new Wi-Fi starts as Public.")
    )
    if error.errno in (errno.ENETUNREACH, errno.EHOSTUNREACH):
        fact = Message(
            "Nobody answered at {address}: there is no route to it. Are you on its network?",
            address=address,
        )
        if sys.platform == "darwin":  # It reports a missing permission as a missing route.
            advice.append(
                Message(
                    "On this Mac, allow your terminal under System Settings, Privacy & Security, "
                    "Local Network."
                )
            )
    return sentences(fact, *advice)
