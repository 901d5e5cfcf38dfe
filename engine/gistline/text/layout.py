"""What a markup format yields: prose blocks and marks over the untouched text."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from gistline.text import _characters
from gistline.text._characters import code_points
from gistline.text.arrays import CodePoints, Ints

DEFINITION_REACH = 1000  # characters


class Kind(IntEnum):
    """What a block is. The first two are running prose, and are split into sentences."""

    PARAGRAPH = 0
    ITEM = 1
    HEADING = 2
    TABLE_HEAD = 3
    TABLE_ROW = 4


class Layout(NamedTuple):
    """Tables in text order, whose first two columns are a start and an end offset."""

    blocks: Ints  # start, end, kind, level (of a heading, or a list's depth)
    marks: Ints  # start, end, mark; an empty span inserts a code point
    comments: Ints  # start, end
    anchors: Ints  # start, start: places from which parsing can begin afresh

    def shifted(self, distance: int) -> "Layout":
        """The same layout, `distance` characters later."""
        if not distance:
            return self
        tables = [table.copy() for table in self]
        for table in tables:
            table[:, :2] += distance
        return Layout(*tables)

    @classmethod
    def joined(cls, parts: Sequence["Layout"]) -> "Layout":
        """The parts' rows, one after another."""
        return parts[0] if len(parts) == 1 else cls(*map(np.concatenate, zip(*parts, strict=True)))

    def between(self, start: int, end: int) -> "Layout":
        """The rows that begin in this span of the text."""
        return Layout(
            *(table[bisect_left(table[:, 0], start) : bisect_left(table[:, 0], end)] for table in self)
        )

    def masked(self, text: str, start: int, end: int) -> tuple[CodePoints, Ints | None]:
        """`text[start:end]` with the marks applied. If that is longer, also each character's index in it."""
        marks = self.marks[bisect_right(self.marks[:, 1], start) : bisect_left(self.marks[:, 0], end)]
        points = code_points(text[start:end])
        if not len(marks):
            return points, None
        points, inserted = _characters.masked(points, marks, start), marks[marks[:, 0] == marks[:, 1]]
        if not len(inserted):
            return points, None
        places, indices = inserted[:, 0] - start, np.arange(len(points) + 1, dtype=np.int32)
        return np.insert(points, places, inserted[:, 2]), np.insert(indices, places, places)


class Context(NamedTuple):
    """What can change how distant blocks parse. When it changes, the whole text is parsed again."""

    body_start: int
    defined: Any


class Format(NamedTuple):
    """A markup language."""

    parse: Callable[[str, int, int, Context], Layout]
    """Lays out `text[start:end]`, which runs from one anchor to another, in offsets from `start`."""

    defined: Callable[[str], object] = lambda text: None
    """What a text defines, such as macros. No definition's lines lie `DEFINITION_REACH` apart."""

    body_start: Callable[[str], int] = lambda text: 0
    """Where any front matter or preamble ends."""

    def context(self, text: str, definitions: str) -> Context:
        """That of a text that follows some definitions from other files."""
        return Context(self.body_start(text), self.defined(f"{definitions}\n{text}" if definitions else text))
