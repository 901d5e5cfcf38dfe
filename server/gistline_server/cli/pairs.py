"""Reading JSON Lines of documents with their references."""

import argparse
import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gistline import GistlineError
from gistline.learning import Pair
from gistline.summary import as_list


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declares the files and the split."""
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="PAIRS",
        help="JSON Lines, gzipped or not; see docs/summarizing.md.",
    )
    parser.add_argument("--split", help="Use only the rows whose `split` is this.")


def read(arguments: argparse.Namespace) -> Iterator[tuple[Pair, dict[str, Any]]]:
    """Each pair, with the row that it came from."""
    for path in arguments.files:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    row = json.loads(line) if line.strip() else None
                    if row is not None and arguments.split in (None, row.get("split")):
                        yield _pair(row), row
                except (ValueError, KeyError, TypeError, AttributeError) as error:
                    cause = f"it has no {error}" if isinstance(error, KeyError) else error
                    raise GistlineError(f"{path}:{number}: cannot read this row: {cause}") from error


def _pair(row: dict[str, Any]) -> Pair:
    documents, references = (
        as_list(row.get("documents", []) if "summary" in row else row["documents"]),
        as_list(row["references"]),
    )
    optional = [row.get(key) or "" for key in ("query", "language", "format", "summary")]
    if not all(isinstance(each, str) for each in (*documents, *references, *optional)):
        raise ValueError("its texts must be strings")
    return Pair(
        documents,
        references,
        row.get("query"),
        row.get("language"),
        row.get("format") or "text",
        float(row.get("weight", 1)),
    )
