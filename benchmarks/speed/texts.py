"""Real documents of any length, in each format."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from pydoc_data.topics import topics
from typing import NamedTuple

import gistline
from benchmarks.data import first_words, rows

CLAIMS = 10


class Sample(NamedTuple):
    text: str
    format: str
    suffix: str


def _news(data: Path) -> list[str]:
    sets = (rows(data / "faithfulness" / f"{name}.jsonl.gz") for name in ("defacto", "cliff", "bump"))
    return list(dict.fromkeys(row["source"] for each in sets for row in each))


def _sources(name: str) -> Callable[[Path], list[str]]:
    return lambda data: [row["documents"][0] for row in rows(data / "summaries" / f"{name}.jsonl.gz")]


def _documents(pattern: str) -> Callable[[Path], list[str]]:
    return lambda data: [path.read_text("utf-8") for path in sorted((data / "documents").glob(pattern))]


_KINDS = {
    "news": (_news, "text", ".txt"),
    "novel": (_documents("war-and-peace.txt"), "text", ".txt"),
    "Markdown": (_sources("rust-rfcs"), "markdown", ".md"),
    "reST": (_sources("peps"), "rst", ".rst"),
    "LaTeX": (_documents("*.tex"), "latex", ".tex"),
}


class Texts:
    """The first kind is the one to time where the kind does not matter."""

    def __init__(self, data: Path | None) -> None:
        self.data, self.kinds = data, [*_KINDS] if data else ["help"]

    def documents(self, kind: str | None = None) -> list[str]:
        """The whole documents of a kind."""
        return _read(self.data, kind or self.kinds[0])

    def sample(self, words: int, kind: str | None = None) -> Sample:
        """Documents end to end, and over again if they are too few."""
        whole = "\n\n".join(self.documents(kind))
        text = first_words("\n\n".join([whole] * (words // len(whole.split()) + 1)), words)
        return Sample(text, *_KINDS.get(kind or "", _KINDS["news"])[1:])


@cache
def _read(data: Path | None, kind: str) -> list[str]:
    return _KINDS[kind][0](data) if data else [*topics.values()]


def summary_of(sample: Sample) -> str:
    """Ten sentences of the text, each with a word dropped so that none is passed as a copy."""
    picked = gistline.summarize(sample.text, sentences=CLAIMS, format=sample.format).sentences
    return "\n\n".join(re.sub(r" [a-z]+ ", " ", each.text, count=1) for each in picked)
