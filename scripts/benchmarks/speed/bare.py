"""The floor: two processes that trade msgpack moves over asyncio, with no rules, keys or saving.

Run with a port it dials that; run without, it listens. It prints how long each move took to come.
"""

import asyncio
import json
import sys
import time
from functools import partial

import msgpack

MOVES_EACH = 550


async def rally(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, serve: bool) -> None:
    def send() -> None:
        payload = msgpack.packb(["play", "3", time.monotonic()])
        writer.write(len(payload).to_bytes(4) + payload)

    times_s = []
    if serve:
        send()
    for _ in range(MOVES_EACH):
        length = int.from_bytes(await reader.readexactly(4))
        _, _, sent_at = msgpack.unpackb(await reader.readexactly(length))
        times_s.append(time.monotonic() - sent_at)
        send()
    print(json.dumps(times_s), flush=True)
    await asyncio.Future()  # Hanging up could cost the other end its last move.


async def main() -> None:
    if sys.argv[1:]:
        await rally(*await asyncio.open_connection("127.0.0.1", sys.argv[1]), serve=True)
    server = await asyncio.start_server(partial(rally, serve=False), "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
