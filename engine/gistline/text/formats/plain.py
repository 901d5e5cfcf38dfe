"""Plain text, hard-wrapped or not, with title lines and lists."""

import re

import numpy as np

from gistline.text import _plain
from gistline.text._characters import code_points
from gistline.text.characters import PIECE
from gistline.text.layout import Context, Format, Layout

_BLANK_LINE = re.compile(r"\n\r?\n(?=\w)")


def parse(text: str, start: int, end: int, context: Context) -> Layout:
    """Lays out `text[start:end]`."""
    parts: list[Layout] = []
    first = start
    while not parts or first < end:
        gap = _BLANK_LINE.search(text, first + PIECE, end) if first + PIECE < end else None
        last = gap.end() if gap else end
        blocks, comments, anchors = _plain.lay_out(code_points(text[first:last]), last == len(text))
        parts.append(Layout(blocks, np.empty((0, 3), np.int32), comments, anchors).shifted(first - start))
        first = last
    return Layout.joined(parts)


FORMAT = Format(parse)
