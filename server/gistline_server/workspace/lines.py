"""Lines and columns, in any of the units that editors and reports count in."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from gistline.text._characters import code_points
from gistline.text.arrays import Longs

# For each encoding, the code points from which a character takes one more unit.
_WIDER_FROM = {"utf-8": (0x80, 0x800, 0x10000), "utf-16": (0x10000,), "utf-32": ()}
_LINE_GAP = re.compile(r"[\r\n][\s>]*")


@dataclass(frozen=True, eq=False)
class LineIndex:
    """Only LF, CRLF and CR end a line; form feeds and U+2028 do not. All counts start at 0."""

    text: str
    encoding: str
    lone_cr_ends_line: bool
    breaks: Longs  # the last character of each line end
    extras: Longs  # a character's offset, once for each unit past its first

    @classmethod
    def of(cls, text: str, encoding: str = "utf-32", lone_cr_ends_line: bool = True) -> "LineIndex":
        """Indexes a text."""
        nothing = np.empty(0, np.int64)
        return cls("", encoding, lone_cr_ends_line, nothing, nothing).edited(0, 0, text)

    def edited(self, start: int, end: int, text: str) -> "LineIndex":
        """The index of `text`, which differs from the old text only in what replaced `start:end`."""
        growth, start = len(text) - len(self.text), max(0, start - 1)  # the edit may split or join a CRLF
        size = end + growth - start
        points = code_points(text[start : end + growth + 1] + " ")
        ends_line = points[:size] == ord("\n")
        if self.lone_cr_ends_line:
            ends_line |= (points[:size] == ord("\r")) & (points[1 : size + 1] != ord("\n"))
        wide = np.flatnonzero(points[:size] >= 0x80)
        extras = np.repeat(wide, np.searchsorted(_WIDER_FROM[self.encoding], points[wide], "right"))

        def spliced(old: Longs, new: Longs) -> Longs:
            return np.concatenate(
                [old[: old.searchsorted(start)], new + start, old[old.searchsorted(end) :] + growth]
            )

        breaks = spliced(self.breaks, np.flatnonzero(ends_line))
        return LineIndex(text, self.encoding, self.lone_cr_ends_line, breaks, spliced(self.extras, extras))

    @cached_property
    def _starts(self) -> Longs:
        return np.concatenate([[0], self.breaks + 1])

    def line_span(self, line: int) -> tuple[int, int]:
        """A line's offsets, less its line end."""
        start = int(self._starts[line])
        if line == len(self.breaks):
            return start, len(self.text)
        end = int(self.breaks[line])
        return start, end - (end > start and self.text[end - 1 : end + 1] == "\r\n")

    def positions(self, offsets: ArrayLike) -> tuple[Longs, Longs]:
        """The line and column of each offset."""
        offsets = np.asarray(offsets, np.int64)
        lines = self.breaks.searchsorted(offsets)
        starts = self._starts[lines]
        return lines, offsets - starts + self.extras.searchsorted(offsets) - self.extras.searchsorted(starts)

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset."""
        line, column = self.positions(offset)
        return int(line), int(column)

    def by_line(self, starts: ArrayLike, ends: ArrayLike) -> tuple[Longs, Longs]:
        """Cuts spans at line ends, leaving out the indent and quotation marker of each later line."""
        begins, finishes = [], []
        for start, end in zip(np.asarray(starts).tolist(), np.asarray(ends).tolist(), strict=True):
            for gap in _LINE_GAP.finditer(self.text, start, end):
                begins.append(start)
                finishes.append(gap.start())
                start = gap.end()
            begins.append(start)
            finishes.append(end)
        pieces = np.array([begins, finishes], np.int64)
        return pieces[0, pieces[0] < pieces[1]], pieces[1, pieces[0] < pieces[1]]

    def offset(self, line: int, column: int) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if line > len(self.breaks):
            return len(self.text)
        start, end = self.line_span(line)
        extras = self.extras[self.extras.searchsorted(start) : self.extras.searchsorted(end)]
        extra_columns = extras - start + np.arange(1, len(extras) + 1)
        return min(end, start + column - int(extra_columns.searchsorted(column, "right")))
