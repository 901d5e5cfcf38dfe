"""Reading users' files."""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from gistline import GistlineError
from gistline.text.parsed import LARGEST_TEXT
from gistline_server.workspace.readers import READERS
from gistline_server.workspace.readers.content import Content, decode

FORMAT_OF_SUFFIX = {
    **dict.fromkeys([".md", ".markdown", ".mdown", ".mkd"], "markdown"),
    **dict.fromkeys([".txt", ".text"], "text"),
    **dict.fromkeys([".rst", ".rest"], "rst"),
    **dict.fromkeys([".tex", ".ltx"], "latex"),
    ".mdx": "mdx",
}
"""The formats that can be edited, and so can hold a summary."""

LARGEST_CONTAINER = 256_000_000  # bytes; a PDF or Word file is mostly pictures


def format_of(path: Path) -> str:
    """The markup format that a file's name implies. Anything unknown is plain text."""
    return FORMAT_OF_SUFFIX.get(path.suffix.lower(), "text")


def read_text(path: Path) -> str:
    """A file's text, with its line ends as they are."""
    return read_content(path).text


def read_content(path: Path) -> Content:
    """A file's own text, or the text extracted from it."""
    return read_stream(lambda: path.open("rb"), path, str(path))


def read_stream(open: Callable[[], BinaryIO], path: Path, name: str) -> Content:
    """Reads no further than the limit, so that an endless stream is refused too."""
    reader = READERS.get(path.suffix.lower())
    limit = LARGEST_CONTAINER if path.suffix.lower() in (".pdf", ".docx") else LARGEST_TEXT
    try:
        with open() as stream:
            if len(data := stream.read(limit + 1)) > limit:
                raise GistlineError(f"it is larger than the limit of {limit // 10**6} MB")
        return reader(data) if reader else Content(decode(data), format_of(path))
    except (OSError, GistlineError) as error:
        cause = (error.strerror or str(error)).lower() if isinstance(error, OSError) else error
        raise GistlineError(f"cannot read {name}: {cause}") from error
