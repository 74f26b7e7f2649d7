"""Where a guest dials: its host's address first, and then those of whoever may have taken over."""

import asyncio
import os
import socket
from contextlib import suppress

from netgame.net import discovery
from netgame.net.address import Address
from netgame.net.dialling import connect, greeted
from netgame.net.searching import addresses_at, search
from protocol.keys import short_id
from protocol.limits import SEARCH_S
from protocol.peers.lasting_guest import LastingGuest
from protocol.peers.messages import Claim, Seek

_DIALS_PER_BROWSE = 2
_BROWSE_S = 2.0

Dialled = tuple[socket.socket, bytes]


class Finder:
    def __init__(self, guest: LastingGuest, address: Address) -> None:
        self.address = self.dialled = address
        """Where it was last welcomed, and where its present link goes."""
        self._guest = guest
        self._dials = 0
        self.heir: Address | None = None
        """To try first, and once. One that was gathering the log is the host by the next."""
        self._was_in_vain = False
        """Something answered at the host's address, and gave no welcome."""

    def welcomed(self) -> None:
        self.address, self._dials, self.heir, self._was_in_vain = self.dialled, 0, None, False

    async def dial(self) -> Dialled:
        """Raises OSError."""
        self._dials += 1
        if heir := self.heir:
            self.heir = None
            with suppress(OSError):
                return await self._greeted(heir)
        if not (others := addresses_at(self._guest.places, self.address.host)):
            self.dialled = await self._hosts_address()
            return await connect(self.dialled), b""
        was_in_vain, self._was_in_vain = self._was_in_vain, False
        if was_in_vain and (heir := await self._search(others)):
            self.heir = heir
            return await self._greeted(heir)
        return await self._host_or_heir(others)

    async def _host_or_heir(self, others: list[Address]) -> Dialled:
        """The host's computer may take seconds not to answer, so the others are asked meanwhile."""
        host = asyncio.create_task(self._dial_host())
        try:
            while True:
                await asyncio.wait([host], timeout=SEARCH_S)
                has_failed = host.done() and host.exception()
                if host.done() and not has_failed:
                    return host.result()
                heir = await self._search(others)
                if heir and not (host.done() and not host.exception()):
                    break
                if has_failed:
                    return host.result()
        except BaseException:
            await _give_up(host)
            raise
        await _give_up(host)
        # It may be this guest's own network that has come back, so the host gets one more chance.
        with suppress(OSError):
            async with asyncio.timeout(SEARCH_S):
                if heir != self.address and not self._guest.was_handed_on:
                    return await self._dial_host(browse=False)
        self.heir = heir
        return await self._greeted(heir)

    async def _dial_host(self, *, browse: bool = True) -> Dialled:
        dialled = await self._greeted(await self._hosts_address() if browse else self.address)
        self._was_in_vain = True
        return dialled

    async def _greeted(self, address: Address) -> Dialled:
        contact = await greeted(address)
        self.dialled = address
        return contact.sock, contact.already_read

    async def _hosts_address(self) -> Address:
        if self._dials % _DIALS_PER_BROWSE == 0 and not self.address.is_own:
            for advert in await discovery.look_around(_BROWSE_S, short_id(self._guest.log.table)):
                return advert.address  # Only the table's own host can give a welcome.
        return self.address

    async def _search(self, others: list[Address]) -> Address | None:
        def is_wanted(_: Address, claim: Claim) -> bool:
            # An opener does not move by itself, so only the address that was given leads to it.
            is_lost_host = claim.stage == "opener" and not self._guest.log.tally.successions
            return not is_lost_host and self._guest.would_follow(claim)

        found = await search(others, Seek(self._guest.log.table, os.urandom(16)), is_wanted)
        return found.address if found else None


async def _give_up(dialling: asyncio.Task[Dialled]) -> None:
    dialling.cancel()
    [result] = await asyncio.gather(dialling, return_exceptions=True)
    if isinstance(result, tuple):
        result[0].close()
