"""Time and memory on degenerate input at two sizes. Linear growth gives ratios near 10."""

import argparse
import time
import tracemalloc
from collections.abc import Callable

import gistline
from gistline.text.formats import FORMATS

SHAPES: dict[str, Callable[[int], str]] = {
    "one line": lambda size: "".join(f"Boat {n % 977} left pier {n % 89} late. " for n in range(size // 28)),
    "no punctuation": lambda size: "tide in and out " * (size // 16),
    "copies of a sentence": lambda size: "The caravan reached the dry well. " * (size // 34),
    "one word": lambda size: "a" * size,
    "only stops": lambda size: ". " * (size // 2),
    "unclosed quotes": lambda size: "He said “go on. " * (size // 16),
    "deep quotes": lambda size: "> " * (size // 2) + "Deep.",
    "deep lists": lambda size: "- " * (size // 2) + "Deep.",
    "deep indentation": lambda size: "".join(
        f"{' ' * depth}- Item here.\n" for depth in range(int((2 * size) ** 0.5))
    ),
    "deep braces": lambda size: "\\section{\\emph{" * (size // 15) + "Deep.",
    "unclosed markup": lambda size: "[a *b `c <d $e " * (size // 15),
}


def work(text: str, format: str) -> None:
    """All three jobs."""
    gistline.summarize(text, format=format)
    gistline.Document(text, format).highlights()
    gistline.check(
        "Boat 12 left the well late.", [text, "A second source."], model="none", source_format=format
    )


def cost(text: str, format: str) -> tuple[float, int]:
    """Seconds, and peak bytes in a second run: none if the text is refused as past a limit."""
    start = time.process_time()
    try:
        work(text, format)
    except gistline.GistlineError:
        return time.process_time() - start, 0
    seconds = time.process_time() - start
    tracemalloc.start()
    gistline.summarize(text, format=format)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return seconds, peak


def cell(small: tuple[float, int], large: tuple[float, int]) -> str:
    growth = f"{large[0] / small[0]:.0f}; {large[1] / small[1]:.0f}" if large[1] else "refused"
    return f"{large[0]:.1f} s; {growth}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=1_000_000, help="characters of the smaller text")
    size = parser.parse_args().size
    print(f"| Input | {' | '.join(FORMATS)} |  (seconds at 10x; growth in time; growth in memory)")
    for name, shape in SHAPES.items():
        pairs = ([cost(shape(each), format) for each in (size, 10 * size)] for format in FORMATS)
        cells = (cell(*pair) for pair in pairs)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
