"""Gets models ready in the background. None is downloaded without the user's word."""

import asyncio
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from lsprotocol import types

from gistline import ModelUnavailableError
from gistline.faithfulness.examination import Examination
from gistline.faithfulness.inquiry import inquire
from gistline.faithfulness.model.judge import WORKERS, Judge
from gistline_server.lsp import progress
from gistline_server.lsp.results import ModelState
from gistline_server.lsp.server import Server

_DOWNLOAD, _NOT_NOW = "Download", "Not now"


class Models:
    """`on_change` is called whenever a model's state may have changed."""

    def __init__(self, server: Server, on_change: Callable[[], None]) -> None:
        self.server, self._on_change = server, on_change
        self._pool = ThreadPoolExecutor(WORKERS, "model", _give_way)
        self._loading: dict[Judge, asyncio.Task[None]] = {}
        self._tried: set[Judge] = set()

    def state(self, judge: Judge) -> ModelState:
        """Starts to load the model, the first time that it is needed."""
        if judge.is_loaded:
            return "ready"
        if judge not in self._tried:
            self._load(judge, download=False)
        return "loading" if judge in self._loading else "absent"

    async def download(self, judge: Judge) -> None:
        """Fetches and loads a model, at the user's request."""
        while judge in self._loading:
            await asyncio.shield(self._loading[judge])
        if not judge.is_loaded:
            await asyncio.shield(self._load(judge, download=True))

    async def require(self, judge: Judge) -> None:
        """Loads a model that a command cannot do without."""
        if judge.is_on_disk():
            await asyncio.to_thread(judge.load, False)
        else:
            await self._offer(judge)
        if not judge.is_loaded:
            raise ModelUnavailableError("a rewrite cannot be checked without the entailment model")

    async def answer(self, judge: Judge, examination: Examination) -> None:
        """Cancelling drops a question that is still waiting its turn."""
        await asyncio.get_running_loop().run_in_executor(self._pool, inquire, examination, judge.answer)

    def _load(self, judge: Judge, download: bool) -> asyncio.Task[None]:
        self._tried.add(judge)
        self._loading[judge] = self.server.spawn(self._run_load(judge, download))
        if download:
            self._on_change()
        return self._loading[judge]

    async def _run_load(self, judge: Judge, download: bool) -> None:
        in_pool = partial(asyncio.get_running_loop().run_in_executor, self._pool)
        try:
            if download:
                async with progress.shown(self.server, "Downloading the entailment model", True) as report:
                    await in_pool(judge.load, True, report)
            else:
                await in_pool(judge.load, False)
        except ModelUnavailableError as error:
            if download or not judge.is_published:
                self.server.tell(str(error), types.MessageType.Warning)
            else:
                self.server.spawn(self._offer(judge))
        finally:
            del self._loading[judge]
            self._on_change()

    async def _offer(self, judge: Judge) -> None:
        question = (
            f"Gistline checks summaries with a model that runs on this machine. Download {judge.description}?"
        )
        if await self.server.ask(question, [_DOWNLOAD, _NOT_NOW]) == _DOWNLOAD:
            await self.download(judge)


def _give_way() -> None:
    """Has this thread yield its core to a keystroke. Elsewhere, a priority is the whole process's."""
    if sys.platform == "linux":
        os.nice(10)
