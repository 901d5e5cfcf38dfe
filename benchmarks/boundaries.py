"""Sentence-boundary F1 on Universal Dependencies paragraphs, beside sentencex."""

from collections.abc import Callable
from itertools import accumulate
from typing import Any

import sentencex

from benchmarks.data import data_parser, rows, set_name
from gistline.text.parsed import ParsedText


def gistline_split(language: str, text: str) -> list[str]:
    """Cuts after every segment, so that no character is lost."""
    ends = ParsedText.parse(text, "text", language).segments.end.tolist()[:-1]
    return [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]


def boundaries(sentences: list[str]) -> set[int]:
    """Where sentences end, counted in characters other than white space."""
    return set(accumulate(len("".join(sentence.split())) for sentence in sentences)) - {0}


def f1(split: Callable[[str, str], list[str]], language: str, paragraphs: list[dict[str, Any]]) -> float:
    """In percent."""
    pairs = [(boundaries(split(language, row["text"])), boundaries(row["sentences"])) for row in paragraphs]
    return 200 * sum(len(ours & gold) for ours, gold in pairs) / sum(len(a) + len(b) for a, b in pairs)


def main() -> None:
    print("| File | Gistline | sentencex |\n|---|---|---|")
    for path in sorted((data_parser(__doc__).parse_args().data / "sentences").glob("*.jsonl.gz")):
        ours, theirs = (f1(split, path.name[:2], rows(path)) for split in (gistline_split, sentencex.segment))
        print(f"| {set_name(path)} | {ours:.1f} | {theirs:.1f} |")


if __name__ == "__main__":
    main()
