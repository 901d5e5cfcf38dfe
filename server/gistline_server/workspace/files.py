"""Reading users' files."""

from pathlib import Path

from gistline import GistlineError
from gistline.text.parsed import ParsedText

FORMAT_OF_SUFFIX = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdown": "markdown",
    ".mkd": "markdown",
    ".txt": "text",
    ".text": "text",
}


def format_of(path: Path) -> str:
    """The markup format that a file's name implies. Anything unknown is plain text."""
    return FORMAT_OF_SUFFIX.get(path.suffix.lower(), "text")


def read_text(path: Path) -> str:
    """A file's text, with its line ends as they are."""
    try:
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise GistlineError(f"cannot read {path}: {(error.strerror or str(error)).lower()}") from error


def decode(data: bytes, name: str) -> str:
    """Bytes in UTF-8, UTF-16 or Windows-1252 as text."""
    from charset_normalizer import from_bytes

    # Prose can look like noise to the library (tables, emoji), so no amount of it rules an encoding out.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100).best()
    if match is None or "\0" in str(match):
        raise GistlineError(f"cannot read {name}: it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(match)


def parse_file(path: Path, language: str | None = None) -> ParsedText:
    """A file, read in the format that its name implies."""
    return ParsedText.parse(read_text(path), format_of(path), language)
