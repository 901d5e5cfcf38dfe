"""Reading JSON Lines, gzipped or not, a row at a time."""

import gzip
import io
import json
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from gistline import GistlineError
from gistline.text.parsed import LARGEST_TEXT

FORMAT = "jsonl"
STANDARD_INPUT = Path("-")
_SUFFIXES = (".jsonl", ".jsonl.gz", ".ndjson", ".ndjson.gz")
_LONGEST_LINE = 8 * LARGEST_TEXT  # an escaped character takes six


class Row(NamedTuple):
    """A line that is not yet decoded, which leaves that work to whichever process takes it."""

    path: str
    number: int
    line: str

    def fields(self) -> "Fields":
        """The object that it holds."""
        try:
            value = json.loads(self.line.encode())
        except UnicodeError:
            raise GistlineError("it is not UTF-8") from None
        except (ValueError, RecursionError) as error:
            raise GistlineError(f"it is not JSON: {getattr(error, 'msg', error)}") from None
        if not isinstance(value, dict):
            raise GistlineError("it is not a JSON object")
        return Fields(value)


class Fields(dict[str, Any]):
    """A row's fields. A null counts as absent."""

    def text(self, name: str) -> str | None:
        """A field that must be a string."""
        if not isinstance(value := self.get(name), str | None):
            raise GistlineError(f"its {name} must be a string")
        return value

    def count(self, name: str) -> int | None:
        """A field that must be a whole number. Tables export 100 as 100.0 or "100" too."""
        if (value := self.get(name)) is None:
            return None
        if not re.fullmatch(r"\d{1,9}(?:\.0*)?", str(value).strip()):
            raise GistlineError(f"its {name} must be a whole number, not {value!r}")
        return int(float(value))

    def texts(self, *names: str) -> list[str]:
        """The first of some fields that it has: a text or a list of them."""
        if not (name := next((each for each in names if self.get(each) is not None), None)):
            raise GistlineError(f"it has no {' or '.join(names)}")
        value = self[name] if isinstance(self[name], list) else [self[name]]
        if not all(isinstance(each, str) for each in value):
            raise GistlineError(f"its {name} must be a string or a list of strings")
        return value


def holds_rows(path: Path, format: str | None) -> bool:
    """Whether an input is JSON Lines, by its name unless a format is given."""
    return format == FORMAT if format else path.name.lower().endswith(_SUFFIXES)


def rows_in(path: Path) -> Iterator[Row]:
    """The lines that are not blank."""
    name = "<stdin>" if path == STANDARD_INPUT else path.as_posix()
    try:
        with ExitStack() as stack:
            opener = gzip.open if path.suffix.lower() == ".gz" else open
            data: Any = (
                sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(opener(path, "rb"))
            )
            lines = io.TextIOWrapper(data, json.detect_encoding(data.peek(4)[:4]), "surrogateescape")
            for number, line in enumerate(iter(lambda: lines.readline(_LONGEST_LINE), ""), 1):
                if len(line) == _LONGEST_LINE:
                    raise GistlineError(f"line {number} is longer than {_LONGEST_LINE // 10**6} MB")
                if not line.isspace():
                    yield Row(name, number, line)
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise GistlineError(f"cannot read {name}: {getattr(error, 'strerror', None) or error}") from error
