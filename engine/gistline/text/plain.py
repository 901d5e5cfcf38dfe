"""Plain text, hard-wrapped or not, with title lines and lists."""

import numpy as np

from gistline.text import _plain
from gistline.text.characters import code_points
from gistline.text.layout import Layout


def parse(text: str, start: int, end: int) -> Layout:
    """Lays out `text[start:end]`."""
    blocks, comments, anchors = _plain.lay_out(code_points(text[start:end]), end == len(text))
    return Layout(blocks, np.empty((0, 3), np.int32), comments, anchors)
