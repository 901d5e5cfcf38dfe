"""Working through a collection on several cores, in order and in bounded memory."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from itertools import chain, islice
from typing import Generic, TypeVar

from gistline import GistlineError
from gistline_server.cli.items import Item

Result = TypeVar("Result")

_BATCH = 60_000  # characters of rows; sending them one by one would take a tenth of the time
_BATCHES_AHEAD = 4  # for each process


def in_order(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Iterator[tuple[Item, Result | GistlineError]]:
    """Each item with its result, or with why it has none. With one job, nothing is read ahead."""
    batches = _batches(items, _BATCH if jobs > 1 else 0)
    first = [*islice(batches, jobs)]
    if len(first) < 2:
        done = ((batch, _attempts(work, batch)) for batch in chain(first, batches))
        for batch, results in done:
            yield from zip(batch, results, strict=True)
    else:
        yield from _Processes(work, len(first)).run(chain(first, batches))


def _batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    batch, filled = [], 0
    for item in items:
        batch.append(item)
        if (filled := filled + (len(item.row.line) if item.row else size)) >= size:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch


def _attempts(work: Callable[[Item], Result], batch: list[Item]) -> list[Result | GistlineError]:
    results: list[Result | GistlineError] = []
    for item in batch:
        try:
            results.append(GistlineError(item.problem) if item.problem else work(item))
        except (GistlineError, OSError, MemoryError) as error:
            results.append(GistlineError(item.explain(str(error) or "out of memory")))
    return results


class _Processes(Generic[Result]):
    def __init__(self, work: Callable[[Item], Result], count: int) -> None:
        self._work, self._count = work, count
        self._start()

    def _start(self) -> None:
        from concurrent.futures import ProcessPoolExecutor  # slow to import

        # Ctrl-C reaches every process; the first one answers for all.
        self._pool = ProcessPoolExecutor(self._count, None, signal.signal, (signal.SIGINT, signal.SIG_IGN))

    def run(self, batches: Iterator[list[Item]]) -> Iterator[tuple[Item, Result | GistlineError]]:
        waiting: deque[tuple[list[Item], Future[list[Result | GistlineError]]]] = deque()
        try:
            while True:
                waiting += ((each, self._submit(each)) for each in islice(batches, self._room(len(waiting))))
                if not waiting:
                    return
                batch, future = waiting.popleft()
                try:
                    results = future.result()
                except BrokenExecutor:
                    results = [*map(self._alone, batch)]
                yield from zip(batch, results, strict=True)
        finally:
            self._pool.shutdown(cancel_futures=True)

    def _room(self, waiting: int) -> int:
        return _BATCHES_AHEAD * self._count - waiting

    def _submit(self, batch: list[Item]) -> Future[list[Result | GistlineError]]:
        try:
            return self._pool.submit(_attempts, self._work, batch)
        except BrokenExecutor:
            self._start()
            return self._pool.submit(_attempts, self._work, batch)

    def _alone(self, item: Item) -> Result | GistlineError:
        """A process that dies takes every waiting item with it. Only one that dies by itself is to blame."""
        self._pool.shutdown()
        self._start()
        try:
            return self._submit([item]).result()[0]
        except BrokenExecutor:
            return GistlineError(item.explain("its process died, perhaps for want of memory"))
