"""Many watchers in one process. Each is a real guest that checks every entry, but saves none.

Run with a port and a count. For each entry number that it reads, it answers once all have that.
"""

import asyncio
import os
import socket
import sys
import time
from collections.abc import Iterable

from netgame.errors import Failure
from netgame.net.address import Address
from netgame.net.dialling import FirstContact, first_contact
from netgame.net.driver import Driver
from protocol.entries import Entry
from protocol.keys import Identity
from protocol.log import Log
from protocol.node import effects
from protocol.node.kept import Kept, Membership, Place
from protocol.node.messages import Greeting
from protocol.node.node import Node
from protocol.node.seeking import Arrival


class Forgetful:
    """It is a watcher's surroundings and archive, with one connection and no disk."""

    def __init__(self, contact: FirstContact) -> None:
        self._contact = contact

    def save(self, effect: effects.Saving) -> None:
        pass

    async def dial(self, place: Place) -> tuple[socket.socket, bytes]:
        return self._contact.sock, self._contact.already_read

    def open_listener(self, old_host: Place | None) -> socket.socket:
        raise Failure("A watcher never hosts.")

    def tables(self) -> dict[bytes, int]:
        return {}

    def entries(self, table: bytes, first: int, most: int) -> Iterable[Entry]:
        return ()

    def load(self, table: bytes) -> Kept | None:
        return None


async def watch(port: int) -> Node:
    place = "127.0.0.1", port
    contact = await first_contact(Address(*place))
    assert isinstance(contact.opening, Greeting)
    kept = Kept(Identity(os.urandom(32)), Log(contact.opening.room), Membership(place))
    forgetful, arrival = Forgetful(contact), Arrival(is_typed=True, watch=True)
    node = Node(kept, "Watcher", forgetful, os.urandom, time.monotonic(), arrival)
    driver = Driver(node, forgetful)

    def sit_down(_: object) -> None:
        driver.turn_to_table()
        driver.arrival.add_done_callback(sit_down)
        driver.go_on()

    driver.arrival.add_done_callback(sit_down)
    driver.start()
    return node


async def main(port: int, count: int) -> None:
    nodes = [await watch(port) for _ in range(count)]
    while line := await asyncio.to_thread(sys.stdin.readline):
        async with asyncio.timeout(30):
            while any(node.log.head < int(line) for node in nodes):  # noqa: ASYNC110
                await asyncio.sleep(0.001)
        print(int(line), flush=True)


if __name__ == "__main__":
    # Real watchers have computers of their own, so these get only the time that nobody wants.
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    asyncio.run(main(*map(int, sys.argv[1:])))
