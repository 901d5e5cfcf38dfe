"""What a markup format yields: prose blocks and marks over the untouched text."""

from collections.abc import Callable, Hashable
from enum import IntEnum
from typing import NamedTuple

from gistline.text.arrays import Ints


class Kind(IntEnum):
    """What a block is. The first two are running prose, and are split into sentences."""

    PARAGRAPH = 0
    ITEM = 1
    HEADING = 2
    TABLE_HEAD = 3
    TABLE_ROW = 4


class Mark(IntEnum):
    """How a span reads as prose. Any other value is the one code point that the span stands for."""

    HIDDEN = -1
    BLANK = -2
    LITERAL = -3  # code and math: the words count, but the punctuation ends no sentence


class Layout(NamedTuple):
    """Tables in text order, whose first two columns are a start and an end offset."""

    blocks: Ints  # start, end, kind, level (of a heading, or a list's depth)
    marks: Ints  # start, end, mark
    comments: Ints  # start, end
    anchors: Ints  # start, start: places from which parsing can begin afresh

    def shifted(self, distance: int) -> "Layout":
        """The same layout, `distance` characters later."""
        tables = [table.copy() for table in self]
        for table in tables:
            table[:, :2] += distance
        return Layout(*tables)


class Format(NamedTuple):
    """A markup language."""

    parse: Callable[[str, int, int], Layout]
    """Lays out `text[start:end]`, which runs from one anchor to another, in offsets from `start`."""

    context: Callable[[str], Hashable]
    """Whatever in a text can change how distant blocks parse. When it changes, all are parsed again."""
