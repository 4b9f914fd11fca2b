"""A TCP proxy on loopback that delays everything, and now and then holds it up, as a lost packet does."""

import asyncio
import threading
import time
from contextlib import ExitStack, suppress

STALL_PERIOD_S = 3.0


class LagProxy:
    def __init__(self, stack: ExitStack, server_port: int, ping_s: float = 0) -> None:
        self.stall_s = 0.0
        self.stalled_chunks = 0
        self.bytes_down = 0
        self._server_port = server_port
        self._delay_s = ping_s / 2
        self._ready = threading.Event()
        thread = threading.Thread(target=asyncio.run, args=[self._serve()])
        thread.start()
        self._ready.wait()
        stack.callback(thread.join)
        stack.callback(self._loop.call_soon_threadsafe, self._stopping.set)

    async def _serve(self) -> None:
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        async with await asyncio.start_server(self._connect, "127.0.0.1", 0) as listener:
            self.port = listener.sockets[0].getsockname()[1]
            self._ready.set()
            await self._stopping.wait()

    async def _connect(self, client_in: asyncio.StreamReader, client_out: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            server_in, server_out = await asyncio.open_connection("127.0.0.1", self._server_port)
            await asyncio.gather(self._forward(client_in, server_out, False), self._forward(server_in, client_out, True))

    def _due_at(self) -> float:
        due = time.monotonic() + self._delay_s
        stall_left = self.stall_s - due % STALL_PERIOD_S
        self.stalled_chunks += stall_left > 0
        return due + max(0.0, stall_left)

    async def _forward(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, down: bool) -> None:
        waiting: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def receive() -> None:
            while chunk := await source.read(1 << 16):
                self.bytes_down += len(chunk) if down else 0
                waiting.put_nowait((self._due_at(), chunk))
            waiting.put_nowait((self._due_at(), b""))

        async def deliver() -> None:
            while (item := await waiting.get())[1]:
                await asyncio.sleep(item[0] - time.monotonic())
                sink.write(item[1])

        try:
            await asyncio.gather(receive(), deliver())
        finally:
            sink.close()
