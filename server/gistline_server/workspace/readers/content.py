"""The text of a file."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from gistline import GistlineError
from gistline.text.parsed import LARGEST_TEXT

Landmarks = tuple[tuple[int, str], ...]
"""Offsets in order, each with the page or time that begins there."""


class Content(NamedTuple):
    """`landmarks` is None if the text is the file's own, and not extracted from it."""

    text: str
    format: str
    landmarks: Landmarks | None = None


def extracted(pieces: Iterable[tuple[str, str]], format: str = "text") -> Content:
    """Joins pieces of text, each after its page or time."""
    parts, landmarks, size = [], [], 0
    for label, text in pieces:
        landmarks += [(size, label)] * bool(label)
        parts.append(text)
        if (size := size + len(text)) > LARGEST_TEXT:
            raise GistlineError(f"it holds more than {LARGEST_TEXT:,} characters")
    return Content("".join(parts), format, tuple(landmarks))


def landmark_at(landmarks: Landmarks | None, offset: int) -> str | None:
    """The page or time of an offset, if the file has them."""
    index = bisect_right(landmarks or (), offset, key=lambda landmark: landmark[0])
    return landmarks[index - 1][1] if landmarks and index else None


def decode(data: bytes) -> str:
    """Bytes in UTF-8, UTF-16 or Windows-1252 as text."""
    from charset_normalizer import from_bytes

    # Prose can look like noise to the library (tables, emoji), so no amount of it rules an encoding out.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100).best()
    if match is None or "\0" in str(match):
        raise GistlineError("it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(match)
