"""A TCP proxy that counts the bytes in both directions, and can make the line slow."""

import asyncio
import threading
import time
from contextlib import suppress
from typing import Self

# TCP and TLS each cost a new connection one round trip.
TRIPS_TO_CONNECT = 2


class Wire:
    def __init__(self, upstream: int) -> None:
        self.bytes, self.round_trip_seconds, self._upstream = 0, 0.0, upstream
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.port: int = self._server.sockets[0].getsockname()[1]

    def __enter__(self) -> Self:
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self._loop.call_soon_threadsafe(self._server.close)

    async def _connect(self, from_app: asyncio.StreamReader, to_app: asyncio.StreamWriter) -> None:
        await asyncio.sleep(TRIPS_TO_CONNECT * self.round_trip_seconds)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._upstream)
        await asyncio.gather(self._pass(from_app, to_server), self._pass(from_server, to_app))

    async def _pass(self, source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
        on_the_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while (piece := await on_the_way.get())[1]:
                await asyncio.sleep(piece[0] - time.monotonic())
                target.write(piece[1])
            target.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while chunk := await source.read(2**16):
                self.bytes += len(chunk)
                on_the_way.put_nowait((time.monotonic() + self.round_trip_seconds / 2, chunk))
        on_the_way.put_nowait((0, b""))
        await delivering
