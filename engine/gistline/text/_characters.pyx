"""Turns text into code points, applies a format's marks, and reads the prose that is left."""

import numpy as np

from gistline.text.characters import classify

cdef extern from "Python.h":
    Py_UCS4 *PyUnicode_AsUCS4(object text, Py_UCS4 *buffer, Py_ssize_t size, int copy_null) except NULL


cdef uint8_t learn_class(uint32_t point) noexcept nogil:
    cdef uint8_t found
    with gil:
        found = classify(point & (LITERAL - 1))
    if (point & LITERAL and found >= STOP) or (point & MATH and found != SPACE):
        found = SYMBOL
    classes[point] = found
    return classes[point]


def code_points(str text):
    """One element for each index of `text`, lone surrogates included."""
    result = np.empty(len(text) + 1, np.uint32)
    cdef uint32_t[::1] out = result
    PyUnicode_AsUCS4(text, <Py_UCS4 *>&out[0], out.shape[0], False)
    return result[:len(text)]


def to_text(points):
    """The inverse of `code_points`."""
    return points.tobytes().decode("utf-32-le", "surrogatepass")


def masked(const uint32_t[::1] points, const int[:, ::1] marks, int origin):
    """A copy of `points`, which start at offset `origin`, with the marks applied."""
    result = np.array(points)
    cdef uint32_t[::1] out = result
    cdef int row, at, start, mark
    with nogil:
        for row in range(marks.shape[0]):
            start, mark = marks[row, 0] - origin, marks[row, 2]
            for at in range(max(start, 0), min(marks[row, 1] - origin, out.shape[0])):
                if mark == MARK_LITERAL:
                    out[at] |= LITERAL
                elif mark == MARK_MATH:
                    out[at] |= LITERAL | MATH
                elif mark == MARK_BLANK:
                    out[at] = c" "
                else:
                    out[at] = mark if mark >= 0 and at == start else HIDDEN
    return result


def visible(const uint32_t[::1] points):
    """Masked text as it reads, white space collapsed: code points, their indices, and which are literal."""
    kept, indices = np.empty(points.shape[0], np.uint32), np.empty(points.shape[0], np.int32)
    literal = np.empty(points.shape[0], np.bool_)
    cdef uint32_t[::1] out = kept
    cdef int[::1] index = indices
    cdef uint8_t[::1] is_literal = literal.view(np.uint8)
    cdef int at, count = 0
    cdef uint8_t kind
    with nogil:
        for at in range(points.shape[0]):
            kind = class_of(points[at])
            if kind == IGNORED or (kind == SPACE and (count == 0 or out[count - 1] == c" ")):
                continue
            out[count] = c" " if kind == SPACE else points[at] & (LITERAL - 1)
            index[count] = at
            is_literal[count] = (points[at] & LITERAL) != 0
            count += 1
        if count and out[count - 1] == c" ":
            count -= 1
    return kept[:count], indices[:count], literal[:count]
