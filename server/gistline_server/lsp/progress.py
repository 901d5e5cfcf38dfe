"""Shows long work in the editor."""

import asyncio
import contextlib
import threading
import uuid
from collections.abc import AsyncIterator, Callable

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from gistline import GistlineError
from gistline_server.lsp.server import Server


@contextlib.asynccontextmanager
async def shown(
    server: Server, title: str, cancellable: bool = False
) -> AsyncIterator[Callable[[float], None]]:
    """Yields a function that any thread may tell the share done. It raises once the user has cancelled."""
    loop = asyncio.get_running_loop()
    async with _bar(
        server, types.WorkDoneProgressBegin(title, cancellable=cancellable, percentage=0)
    ) as token:
        cancellation = server.work_done_progress.tokens.get(token)

        def report(share: float) -> None:
            if cancellation and cancellation.cancelled():
                raise GistlineError("cancelled")
            if cancellation:
                update = types.WorkDoneProgressReport(percentage=int(100 * share))
                loop.call_soon_threadsafe(server.work_done_progress.report, token, update)

        yield report


@contextlib.asynccontextmanager
async def until_cancelled(server: Server, title: str, stop: threading.Event) -> AsyncIterator[None]:
    """For work of unknown length. Cancelling it sets `stop`."""
    async with _bar(server, types.WorkDoneProgressBegin(title, cancellable=True)) as token:
        if cancellation := server.work_done_progress.tokens.get(token):
            cancellation.add_done_callback(lambda _: stop.set())
        yield


@contextlib.asynccontextmanager
async def _bar(server: Server, begin: types.WorkDoneProgressBegin) -> AsyncIterator[str]:
    token, bars = str(uuid.uuid4()), server.work_done_progress
    if server.client.shows_progress:
        with contextlib.suppress(JsonRpcException):
            await bars.create_async(token)
            bars.begin(token, begin)
    try:
        yield token
    finally:
        if bars.tokens.pop(token, None):
            bars.end(token, types.WorkDoneProgressEnd())
