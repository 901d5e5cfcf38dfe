"""Feeds standard input to pygls, whose own reader goes to a thread and back three times for each message."""

import asyncio
import contextlib
import os
import sys
import threading
from typing import BinaryIO

from pygls.io_ import StdoutWriter, run_async

from gistline_server.lsp.server import Server

_MOST_AT_ONCE = 1 << 16  # bytes; a pipe holds no more


def serve(server: Server, input: int, output: BinaryIO) -> None:
    """Serves until the client says to exit, or goes away."""
    server.protocol.set_writer(StdoutWriter(output))
    try:
        with contextlib.suppress(BrokenPipeError, KeyboardInterrupt):
            asyncio.new_event_loop().run_until_complete(_handle_messages(server, input))
    finally:
        server.shutdown()


async def _handle_messages(server: Server, input: int) -> None:
    reader, loop = _Reader(limit=sys.maxsize), asyncio.get_running_loop()

    def pump() -> None:
        with contextlib.suppress(OSError):
            while data := os.read(input, _MOST_AT_ONCE):
                loop.call_soon_threadsafe(reader.feed_data, data)
        loop.call_soon_threadsafe(reader.feed_eof)

    threading.Thread(target=pump, name="input", daemon=True).start()
    with contextlib.suppress(asyncio.IncompleteReadError):
        await run_async(threading.Event(), reader, server.protocol, error_handler=server.report_server_error)


class _Reader(asyncio.StreamReader):
    async def readline(self) -> bytes:
        """Lets the last request's handler start, so that it sees the text as it was before the next edit."""
        await asyncio.sleep(0)
        return await super().readline()
