"""Times summarizing and editing beside the stock-library baseline, in one run."""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from pydoc_data.topics import topics

import gistline
from benchmarks import baseline
from benchmarks.data import first_words
from gistline.document import Ranking
from gistline.text.language import detect_language
from gistline.text.parsed import ParsedText
from gistline_server.workspace.files import format_of, read_text

ROUNDS = 15
EDITS_A_ROUND = 20


def seconds(work: Callable[[], object]) -> float:
    """Times one call."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def summarize_afresh(text: str, method: str, format: str) -> None:
    """With nothing remembered from an earlier call."""
    detect_language.cache_clear()
    gistline.summarize(text, sentences=5, method=method, format=format)


class Typist:
    """Types a letter at seeded random places."""

    def __init__(self, text: str, format: str) -> None:
        self.parsed = ParsedText.parse(text, format)
        self.random = random.Random(0)

    def rescore(self) -> Ranking:
        place = self.random.randrange(len(self.parsed.text))
        self.parsed = self.parsed.edited(place, place, "e")
        return Ranking(self.parsed)

    def highlight(self) -> None:
        self.rescore().key_sentences()


def compare(name: str, text: str, format: str) -> None:
    """Prints medians. The contenders take turns, so a slow spell of the machine hits them all."""
    typist = Typist(text, format)
    contenders: dict[str, tuple[Callable[[], object], int]] = {
        "baseline": (partial(baseline.summarize, text), 1)
    }
    for method in ("textrank", "lexrank", "mmr", "coverage", "learned"):
        contenders[method] = partial(summarize_afresh, text, method, format), 1
    contenders["edit to scores"] = typist.rescore, EDITS_A_ROUND
    contenders["edit to highlights"] = typist.highlight, EDITS_A_ROUND
    times: dict[str, list[float]] = {label: [] for label in contenders}
    for _ in range(ROUNDS):
        for label, (work, repeats) in contenders.items():
            times[label] += [seconds(work) for _ in range(repeats)]
    print(f"\n{name}: {len(text.split()):,} words of {format}")
    for label, samples in times.items():
        median = statistics.median(samples)
        print(f"  {label:20}{1000 * median:8.2f} ms{statistics.median(times['baseline']) / median:8.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="by default, the language reference in Python")
    parser.add_argument("--words", type=int, nargs="+", default=[100_000])
    arguments = parser.parse_args()
    texts = [(path.name, read_text(path), format_of(path)) for path in arguments.files]
    for name, text, format in texts or [
        ("Python's help topics", "\n\n".join([*topics.values()] * 20), "text")
    ]:
        for words in arguments.words:
            compare(name, first_words(text, words), format)


if __name__ == "__main__":
    main()
