"""Reading JSON Lines of documents with their references."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from gistline import GistlineError
from gistline.learning import Pair
from gistline_server.cli.rows import Fields, rows_in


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


def read(arguments: argparse.Namespace) -> Iterator[tuple[Pair, Fields]]:
    """Each pair, with the row that it came from."""
    for row in (row for path in arguments.files for row in rows_in(path)):
        try:
            if arguments.split in (None, (fields := row.fields()).get("split")):
                yield _pair(fields), fields
        except (ValueError, TypeError) as error:
            raise GistlineError(f"{row.path}:{row.number}: cannot read this row: {error}") from error


def _pair(fields: Fields) -> Pair:
    needs_documents = fields.text("summary") is None or fields.get("documents")
    return Pair(
        fields.texts("documents") if needs_documents else [],
        fields.texts("references"),
        fields.text("query"),
        fields.text("language"),
        fields.text("format") or "text",
        float(fields.get("weight", 1)),
    )
