"""The asyncio adapter, on real sockets."""

import asyncio
import os
import socket
import time

import pytest
from protocol.node.lasting_host import LastingHost

from netgame.errors import Failure
from netgame.net.driver import Driver
from protocol.actions import Ask, Open, Play, Player
from protocol.keys import Identity
from protocol.limits import FRAME_RATE
from protocol.log import Log
from protocol.node.messages import Fetch, Hello, decode, hello_text
from protocol.room.room import Room
from protocol.wire import FrameReader, frame, pack


class Saver:
    full = False

    def save(self, items):
        if self.full:
            raise Failure("full")

    def save_room(self, room):
        pass


@pytest.fixture
async def table():
    """A driver with a long log, its saver, and the streams of a watcher that has been welcomed."""
    ana, eve, saver = Identity(bytes(32)), Identity(b"e" * 32), Saver()
    driver, listener = Driver(), socket.create_server(("127.0.0.1", 0))
    room = {"room": Room(ana.key), "earlier": None}
    host = LastingHost(ana, Log(ana.key), None, os.urandom, time.monotonic(), **room)
    driver.take(host, saver, listener)
    driver.propose(Open(1, "mancala", 1, "house", (), "Ana", (Player(ana.key, "Ana"),) * 2))
    for action in [Play(0, "1"), Ask("undo", 1)] * 200:
        driver.propose(action)
    await driver.listen()
    reader, writer = await asyncio.open_connection(*listener.getsockname())
    [payload] = FrameReader().feed(await reader.read(1000))
    signature = eve.sign(hello_text(decode(payload), bytes(16)))
    writer.write(frame(pack(Hello(eve.key, "Eve", True, bytes(16), signature))))
    await reader.readuntil(b"welcome")
    yield driver, saver, reader, writer
    writer.close()
    await driver.close()


async def test_a_link_whose_send_queue_overflows_is_cut(table):
    driver, _, reader, writer = table
    asked = FRAME_RATE.burst - 10
    gone = asyncio.Event()
    driver.subscribers.append(lambda notice: driver.presence().watchers or gone.set())
    writer.write(frame(pack(Fetch(1))) * asked)
    await gone.wait()
    assert driver.presence().watchers == 0
    received = b""
    try:
        while data := await reader.read(2**20):
            received += data
    except ConnectionResetError:
        pass
    assert 0 < received.count(b"entries") < asked / 2


async def test_nobody_hears_of_a_move_that_could_not_be_saved(table):
    driver, saver, reader, _ = table
    notices = []
    driver.subscribers, saver.full = [notices.append], True
    driver.propose(Play(0, "1"))
    with pytest.raises(Failure):
        await driver.finished
    await driver.close()
    assert b"entries" not in await reader.read() and not notices
