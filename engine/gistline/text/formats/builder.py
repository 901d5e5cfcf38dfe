"""Collects a layout from a reader that goes through the text in order."""

import re

import numpy as np

from gistline.text.characters import Mark
from gistline.text.layout import Kind, Layout

_MATH_SYMBOLS = {
    r"\%": "%",
    r"\$": "$",
    r"\times": "×",
    r"\pm": "±",
    r"\sim": "~",
    r"\approx": "≈",
    "{,}": ",",
}
_MATH_SYMBOLS |= {r"\le": "≤", r"\leq": "≤", r"\ge": "≥", r"\geq": "≥", r"\,": "", r"\!": "", r"^\circ": "°"}
_MATH_TOKEN = re.compile(r"\^?\\[a-zA-Z]+|\\.|\{,\}|.", re.DOTALL)
_MATH_TEXT = re.compile(r"\\(?:text(?:bf|rm)?|math(?:bf|rm))\{([^{}]*)\}")
_LONGEST_FIGURE = 60


class Builder:
    """Whatever a block spans is hidden, unless it is shown or marked otherwise."""

    def __init__(self) -> None:
        self.kind, self.level = Kind.PARAGRAPH, 0  # of the open block, or the next one
        self.comments: list[int] = []
        self.anchors: list[int] = []
        self.cursor = 0  # up to where the open block is accounted for
        self._blocks: list[int] = []
        self._marks: list[int] = []
        self._start, self._end = -1, 0

    @property
    def is_open(self) -> bool:
        """Whether a block has begun."""
        return self._start >= 0

    def extend(self, start: int, end: int) -> None:
        """Takes a span into the open block, or begins one with it."""
        if self._start < 0:
            self._start = self.cursor = start
        if end > self._end:
            self._end = end

    def show(self, start: int, end: int) -> None:
        """Takes a span in as it is written."""
        self.extend(start, end)
        if self.cursor < start:
            self._marks += (self.cursor, start, Mark.HIDDEN)
        if end > self.cursor:
            self.cursor = end

    def mark(self, start: int, end: int, mark: int) -> None:
        """Takes a span in with a `Mark`, or as one code point."""
        self.show(start, start)
        if self.cursor < end:
            self._marks += (self.cursor, end, mark)
            self.cursor, self._end = end, max(self._end, end)

    def replace(self, start: int, end: int, words: str) -> None:
        """Has a span of two characters or more read as other words, which keep its two ends."""
        if len(words) < 2:
            return self.mark(start, end, ord(words) if words else Mark.HIDDEN)
        self.mark(start, start + 1, ord(words[0]))
        for character in words[1:-1]:
            self._marks += (start + 1, start + 1, ord(character))
        return self.mark(end - 1, end, ord(words[-1]))

    def math(self, start: int, end: int, formula: str) -> None:
        """A figure such as `92.4\\%` reads as prose. Other math shows as written, and has no words."""
        if len(formula) <= _LONGEST_FIGURE:
            tokens = _MATH_TOKEN.findall(_MATH_TEXT.sub(r"\1", formula))
            plain = "".join(_MATH_SYMBOLS.get(token, token) for token in tokens).strip()
            if re.search(r"\d", plain) and not re.search(r"[\\{}^_]|\.(?!\d)|[!?]", plain):
                return self.replace(start, end, plain)
        return self.mark(start, end, Mark.MATH)

    def finish(self) -> None:
        """Ends the open block, if there is one."""
        if self._start >= 0:
            self.show(self._end, self._end)
            self._blocks += (self._start, self._end, self.kind, self.level)
        self._start, self.kind, self.level = -1, Kind.PARAGRAPH, 0

    def layout(self) -> Layout:
        """The tables."""
        self.finish()
        tables = (self._blocks, 4), (self._marks, 3), (self.comments, 2), (self.anchors, 2)
        return Layout(*(np.array(values, np.int32).reshape(-1, columns) for values, columns in tables))
