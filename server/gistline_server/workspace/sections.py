"""The outline that headings give a document."""

from typing import NamedTuple

import numpy as np

from gistline.text.arrays import Span
from gistline.text.formats.latex_macros import ABSTRACT_LEVEL
from gistline.text.layout import Kind
from gistline.text.parsed import ParsedText


class Section(NamedTuple):
    """A heading and all under it, subsections included."""

    heading: Span
    level: int
    start: int  # of the heading's line
    end: int

    @property
    def body(self) -> Span:
        """All but the heading."""
        return self.heading[1], self.end


def sections(parsed: ParsedText) -> list[Section]:
    """In order of their headings."""
    segments = parsed.segments
    rows = np.flatnonzero(segments.kind == Kind.HEADING)
    found: list[Section] = []
    unclosed: list[int] = []
    for start, end, level in zip(
        *(column[rows].tolist() for column in (segments.start, segments.end, segments.level)), strict=True
    ):
        line = line_start(parsed.text, start)
        while unclosed and found[unclosed[-1]].level >= level:
            closed = unclosed.pop()
            found[closed] = found[closed]._replace(end=line)
        if level == ABSTRACT_LEVEL and parsed.format == "latex":
            closing = parsed.text.find("\\end{abstract}", end)
            found.append(Section((start, end), level, line, closing if closing >= 0 else len(parsed.text)))
            continue
        unclosed.append(len(found))
        found.append(Section((start, end), level, line, len(parsed.text)))
    return found


def section_at(outline: list[Section], offset: int, above_level: int = 99) -> Section | None:
    """The innermost section around an offset, of a level less than `above_level`."""
    around = (each for each in reversed(outline) if each.start <= offset <= each.end)
    return next((each for each in around if each.level < above_level), None)


def line_start(text: str, offset: int) -> int:
    """Where the line around an offset begins, after any byte order mark."""
    feed = text.rfind("\n", 0, offset)
    return max(feed + 1, text.rfind("\r", feed + 1, offset) + 1, text.startswith("\ufeff", 0, offset))
