"""Running a subcommand's work over a collection, with a progress bar."""

import argparse
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from gistline import GistlineError
from gistline_server.cli.items import Item, items_of
from gistline_server.cli.workers import Result, in_order

_DELAY = 0.5  # seconds; quicker work shows no bar


def work_through(
    work: Callable[[Item], Result],
    paths: Sequence[Path],
    arguments: argparse.Namespace,
    suffixes: Collection[str],
    jobs: int,
) -> Iterator[tuple[Item, Result | GistlineError]]:
    """The bar shows on a terminal only, and is cleared while the caller prints a result."""
    results = in_order(work, items_of(paths, arguments, suffixes), jobs)
    if not sys.stderr.isatty():
        yield from results
        return
    from tqdm import tqdm  # slow to import

    tqdm.monitor_interval = 0  # no thread may be running when the workers fork
    can_be_read_twice = all(path.is_dir() or path.is_file() for path in paths)
    total = sum(1 for _ in items_of(paths, arguments, suffixes)) if can_be_read_twice else None
    with tqdm(total=total, unit=" items", leave=False, delay=_DELAY, disable=total == 1) as bar:
        for result in results:
            if is_drawn := bar.format_dict["elapsed"] > _DELAY:
                bar.clear()
            yield result
            if not bar.update() and is_drawn:
                bar.refresh()
