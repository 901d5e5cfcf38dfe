"""Reads the evaluation data, whose layout docs/contributing.md describes."""

import argparse
import gzip
import json
from pathlib import Path
from typing import Any


def data_parser(description: str | None) -> argparse.ArgumentParser:
    """A command line whose first argument is the data folder."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of evaluation data")
    return parser


def rows(path: Path, split: str | None = None) -> list[dict[str, Any]]:
    """The rows of a gzipped JSON Lines file, or those of one split."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [row for row in map(json.loads, lines) if split is None or row["split"] == split]


def set_name(path: Path) -> str:
    """`ragtruth` for `ragtruth.jsonl.gz`."""
    return path.name.partition(".")[0]


def first_words(text: str, count: int) -> str:
    """The whole paragraphs that hold the first `count` words."""
    kept, words = [], 0
    for paragraph in text.split("\n\n"):
        if words >= count:
            break
        kept.append(paragraph)
        words += len(paragraph.split())
    return "\n\n".join(kept)
