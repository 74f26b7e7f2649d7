"""Many watchers in one process. Each is a real guest that checks every entry, but saves none.

Run with a port and a count. For each entry number that it reads, it answers once all have that.
"""

import asyncio
import os
import socket
import sys
import time

from protocol.node.lasting_guest import LastingGuest

from netgame.net.address import Address
from netgame.net.dialling import first_contact
from netgame.net.driver import Driver
from protocol.entries import Logged, Proposal
from protocol.keys import Identity
from protocol.log import Log
from protocol.node.effects import SaveChat, SaveCut
from protocol.node.messages import Greeting
from protocol.room.room import Room


class Forgetful:
    def save(self, items: tuple[Logged, ...]) -> None: ...
    def save_pending(self, proposal: Proposal) -> None: ...
    def save_cut(self, cut: SaveCut) -> None: ...
    def save_room(self, room: Room) -> None: ...
    def save_chat(self, chat: SaveChat) -> None: ...


async def watch(port: int) -> Driver:
    contact = await first_contact(Address("127.0.0.1", port))
    assert isinstance(contact.opening, Greeting)
    identity, log = Identity(os.urandom(32)), Log(contact.opening.table)
    guest = LastingGuest(
        identity, log, None, os.urandom, time.monotonic(), name="Watcher", watch=True
    )

    async def dial() -> tuple[socket.socket, bytes]:
        return contact.sock, contact.already_read

    driver = Driver()
    driver.take(guest, Forgetful())
    driver.dial = dial
    driver.start()
    return driver


async def main(port: int, count: int) -> None:
    drivers = [await watch(port) for _ in range(count)]
    while line := await asyncio.to_thread(sys.stdin.readline):
        async with asyncio.timeout(30):
            while any(driver.log.head < int(line) for driver in drivers):  # noqa: ASYNC110
                await asyncio.sleep(0.001)
        print(int(line), flush=True)


if __name__ == "__main__":
    # Real watchers have computers of their own, so these get only the time that nobody wants.
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    asyncio.run(main(*map(int, sys.argv[1:])))
