"""Taking times, and printing them as a table."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Mapping

from benchmarks.speed import baseline

Work = Callable[[], object]


_FEWEST_ROUNDS, _MOST_ROUNDS = 3, 41


def seconds(work: Work) -> float:
    """Times one call."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(contenders: Mapping[str, Work], seconds_each: float = 0.5) -> dict[str, float]:
    """The contenders take turns, so a slow spell of the machine hits them all. A first round warms up."""
    warm_up = sum(map(seconds, contenders.values()))
    count = min(max(int(seconds_each * len(contenders) / warm_up), _FEWEST_ROUNDS), _MOST_ROUNDS)
    rounds = [[*map(seconds, contenders.values())] for _ in range(count)]
    return dict(zip(contenders, map(statistics.median, zip(*rounds, strict=True)), strict=True))


def baseline_seconds(text: str) -> float:
    """The least that summarizing the text again takes stock libraries. A slow spell would flatter us."""
    return min(seconds(lambda: baseline.summarize(text)) for _ in range(2 * _FEWEST_ROUNDS))


def timed(taken: float, ratio: float | None = None) -> str:
    """`12.3 ms (5.1x)`."""
    time = f"{taken:.2f} s" if taken >= 1 else f"{1000 * taken:.3g} ms"
    return time if ratio is None else f"{time} ({ratio:.{0 if ratio >= 10 else 1}f}x)"


class Table:
    """Cells by row and column, each in the order first set."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.rows: dict[str, dict[int | str, str]] = defaultdict(dict)

    def print(self) -> None:
        """As Markdown."""
        columns = [*dict.fromkeys(column for cells in self.rows.values() for column in cells)]
        head = (f"{each:,} words" if isinstance(each, int) else each for each in columns)
        print(f"\n| {self.title} | {' | '.join(head)} |\n|{'---|' * (len(columns) + 1)}")
        for label, cells in self.rows.items():
            print(f"| {label} | {' | '.join(cells.get(each, '') for each in columns)} |", flush=True)
