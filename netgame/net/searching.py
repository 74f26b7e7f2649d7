"""Asking a table's other players whether one of them has become its host."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple

from netgame.net.address import Address
from netgame.net.dialling import greeted
from protocol.limits import MAX_FRAME_BYTES
from protocol.peers.claims import answers
from protocol.peers.messages import Claim, Greeting, Seek, decode, encode
from protocol.peers.places import Place
from protocol.wire import FrameReader, ProtocolError, frame

_ANSWER_S = 1.0


class Found(NamedTuple):
    address: Address
    host: bytes


def reachable_at(told: str, host: str | None) -> str | None:
    """An address as the host saw it, for a peer that reaches the host at `host`."""
    try:
        address = ip_address(told)  # A name would let a host have its guests look anything up.
    except ValueError:
        return None
    if address.is_loopback:
        return host or told
    if address.is_link_local and host and "%" in host:
        return f"{told.partition('%')[0]}%{host.partition('%')[2]}"
    return told


def addresses_at(places: Iterable[Place], host: str | None) -> list[Address]:
    found = ((reachable_at(told, host), port) for told, port in places)
    return list(dict.fromkeys(Address(address, port) for address, port in found if address))


async def search(
    addresses: Iterable[Address], seek: Seek, is_wanted: Callable[[Address, Claim], bool]
) -> Found | None:
    """The first to answer with a claim that is wanted."""

    async def ask(address: Address) -> Found | None:
        with suppress(OSError, ProtocolError, UnicodeError):
            async with asyncio.timeout(_ANSWER_S):
                claim = await _claim_at(address, seek)
            return Found(address, claim.host) if claim and is_wanted(address, claim) else None
        return None

    asking = [asyncio.create_task(ask(address)) for address in addresses]
    try:
        for answer in asyncio.as_completed(asking):
            if found := await answer:
                return found
        return None
    finally:
        for task in asking:
            task.cancel()
        await asyncio.gather(*asking, return_exceptions=True)


async def _claim_at(address: Address, seek: Seek) -> Claim | None:
    """Nothing is sent to anything but a netgame that will understand it."""
    loop, contact, frames = asyncio.get_running_loop(), await greeted(address), FrameReader()
    with contact.sock as sock:
        if not isinstance(contact.opening, Greeting):
            return None
        data = contact.already_read
        await loop.sock_sendall(sock, frame(encode(seek)))
        while data:
            for message in map(decode, frames.feed(data)):
                if isinstance(message, Claim):
                    return message if answers(message, seek) else None
            data = await loop.sock_recv(sock, MAX_FRAME_BYTES)
    return None
