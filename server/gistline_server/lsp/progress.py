"""Shows long work in the editor."""

import asyncio
import contextlib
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
    token, bars, loop = str(uuid.uuid4()), server.work_done_progress, asyncio.get_running_loop()
    if server.client.shows_progress:
        with contextlib.suppress(JsonRpcException):
            await bars.create_async(token)
            bars.begin(token, types.WorkDoneProgressBegin(title=title, cancellable=cancellable, percentage=0))
    cancellation = bars.tokens.get(token)

    def report(share: float) -> None:
        if cancellation and cancellation.cancelled():
            raise GistlineError("cancelled")
        if cancellation:
            loop.call_soon_threadsafe(
                bars.report, token, types.WorkDoneProgressReport(percentage=int(100 * share))
            )

    try:
        yield report
    finally:
        if bars.tokens.pop(token, None):
            bars.end(token, types.WorkDoneProgressEnd())
