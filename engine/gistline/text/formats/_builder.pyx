"""Collects a layout from a reader that goes through the text in order."""

import re

import numpy as np

from gistline.text.layout import Layout

from gistline.text._characters cimport MARK_HIDDEN, MARK_MATH, PARAGRAPH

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
_DIGIT = re.compile(r"\d")
_NOT_A_FIGURE = re.compile(r"[\\{}^_!?]|\.(?!\d)")
_LONGEST_FIGURE = 60


cdef class Table:
    """Rows of three or four integers. A list would make an object of each."""

    def __init__(self, int width):
        self.values, self.width = np.empty(1024, np.int32), width

    cdef int add(self, int start, int end, int third, int fourth=0) except -1:
        if self.size + 4 > self.values.shape[0]:
            self.values = np.tile(self.values, 2)
        cdef int *row = &self.values[self.size]
        row[0], row[1], row[2], row[3] = start, end, third, fourth
        self.size += self.width
        return 0

    cdef rows(self):
        return np.array(self.values[:self.size]).reshape(-1, self.width)


cdef class Builder:
    """Whatever a block spans is hidden, unless it is shown or marked otherwise."""

    def __init__(self):
        self.blocks, self.marks, self.comments, self.anchors = Table(4), Table(3), [], []
        self.kind, self.start = PARAGRAPH, -1

    @property
    def is_open(self):
        """Whether a block has begun."""
        return self.start >= 0

    cpdef extend(self, int start, int end):
        """Takes a span into the open block, or begins one with it."""
        if self.start < 0:
            self.start = self.cursor = start
        self.end = max(self.end, end)

    cpdef show(self, int start, int end):
        """Takes a span in as it is written."""
        Builder.extend(self, start, end)
        if self.cursor < start:
            self.marks.add(self.cursor, start, MARK_HIDDEN)
        self.cursor = max(self.cursor, end)

    cpdef mark(self, int start, int end, int mark):
        """Takes a span in with a `Mark`, or as one code point."""
        Builder.show(self, start, start)
        if self.cursor < end:
            self.marks.add(self.cursor, end, mark)
            self.cursor, self.end = end, max(self.end, end)

    def replace(self, int start, int end, str words):
        """Has a span of two characters or more read as other words, which keep its two ends."""
        if len(words) < 2:
            return self.mark(start, end, ord(words) if words else MARK_HIDDEN)
        self.mark(start, start + 1, words[0])
        for character in words[1:len(words) - 1]:
            self.marks.add(start + 1, start + 1, ord(character))
        return self.mark(end - 1, end, words[len(words) - 1])

    def math(self, int start, int end, str formula):
        """A figure such as `92.4\\%` reads as prose. Other math shows as written, and has no words."""
        if len(formula) <= _LONGEST_FIGURE and _DIGIT.search(formula):
            tokens = _MATH_TOKEN.findall(_MATH_TEXT.sub(r"\1", formula))
            plain = "".join([_MATH_SYMBOLS.get(token, token) for token in tokens]).strip()
            if not _NOT_A_FIGURE.search(plain):
                return self.replace(start, end, plain)
        return self.mark(start, end, MARK_MATH)

    cpdef finish(self):
        """Ends the open block, if there is one."""
        if self.start >= 0:
            Builder.show(self, self.end, self.end)
            self.blocks.add(self.start, self.end, self.kind, self.level)
        self.start, self.kind, self.level = -1, PARAGRAPH, 0

    def layout(self):
        """The tables."""
        self.finish()
        spans = [np.fromiter(each, np.int32).reshape(-1, 2) for each in (self.comments, self.anchors)]
        return Layout(self.blocks.rows(), self.marks.rows(), *spans)
