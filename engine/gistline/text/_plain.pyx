"""Finds the blocks of plain text.

Whether a line break ends a block depends only on the two lines around it, so every block is an anchor.
"""

import numpy as np

from libc.stdint cimport uint8_t, uint32_t

from gistline.text._characters cimport (
    CASELESS, CLOSER, DIGIT, HEADING, IDEOGRAPH, IGNORED, ITEM, LOWER, PARAGRAPH, QUOTE, SPACE, STOP,
    TABLE_ROW, UPPER, class_of,
)

cdef enum:
    NARROWEST_WRAP = 30
    WIDEST_WRAP = 130
    LONGEST_TITLE = 80
    MOST_TITLE_WORDS = 10
    LONGEST_LABEL = 30

cdef enum Role:
    EMPTY
    RULE
    DIRECTIVE
    HASH_TITLE
    PIPE_ROW
    BULLET
    NUMBERED
    TEXT

cdef struct Line:
    int origin  # where the line begins
    int start, end  # its content, less white space and any marker
    int following  # where the next line begins
    int depth
    Role role

cdef const char *DIRECTIVE_PREFIX = b"gistline:"


cdef inline bint is_blank(uint32_t point) noexcept nogil:
    return IGNORED <= class_of(point) <= SPACE


cdef Role role_of(const uint32_t[::1] text, Line *line) noexcept nogil:
    """Recognizes a marker at the start of the line, and moves `line.start` past it."""
    cdef int at = line.start, end = line.end
    cdef uint32_t first = text[at]
    cdef Role role = TEXT
    if first == c"g":
        while at < end and at - line.start < 9 and text[at] == <uint32_t>DIRECTIVE_PREFIX[at - line.start]:
            at += 1
        return DIRECTIVE if at - line.start == 9 else TEXT
    if <Py_UCS4>first in "=-~_*|+":
        while at < end and <Py_UCS4>text[at] in "=-~_*|+: ":
            at += 1
        if at == end and end - line.start >= 3:
            return RULE
        at = line.start
    if first == c"|":
        return PIPE_ROW
    if first == c"#":
        while at < end and text[at] == c"#":
            at += 1
        role, line.depth = HASH_TITLE, at - line.start
    elif <Py_UCS4>first in "-*+•◦▪‣·":
        role, at = BULLET, at + 1
    elif class_of(first) == DIGIT:
        while at < end and class_of(text[at]) == DIGIT:
            at += 1
        if at < end and at - line.start <= 3 and <Py_UCS4>text[at] in ".)":
            role, at = NUMBERED, at + 1
    if role == TEXT or at >= end or not is_blank(text[at]):
        return TEXT
    while is_blank(text[at]):
        at += 1
    line.start = at
    return role


cdef Line read_line(const uint32_t[::1] text, int origin) noexcept nogil:
    cdef Line line
    cdef int size = text.shape[0], start = origin, end = origin
    while end + 4 <= size and min(text[end], text[end + 1], text[end + 2], text[end + 3]) > 13:
        end += 4
    while end < size and (text[end] > 13 or (text[end] != c"\n" and text[end] != c"\r")):
        end += 1
    line.origin = origin
    line.following = end + 1 + (end + 1 < size and text[end] == c"\r" and text[end + 1] == c"\n")
    while start < end and is_blank(text[start]):
        start += 1
    while start < end and is_blank(text[end - 1]):
        end -= 1
    line.start, line.end, line.depth = start, end, 1 + (start - origin) // 2
    line.role = role_of(text, &line) if start < end else EMPTY
    return line


cdef bint ends_with_stop(const uint32_t[::1] text, Line line) noexcept nogil:
    cdef int at = line.end - 1
    while at > line.start and CLOSER <= class_of(text[at]) <= QUOTE:
        at -= 1
    return class_of(text[at]) >= STOP or text[at] == c":"


cdef bint has_label(const uint32_t[::1] text, Line line) noexcept nogil:
    """Whether the line opens as a turn in a transcript does: `Speaker 2: `."""
    cdef int at, spaces = 0
    if not UPPER <= class_of(text[line.start]) <= CASELESS and text[line.start] != c"#":
        return False
    for at in range(line.start, min(line.end - 1, line.start + LONGEST_LABEL)):
        if text[at] == c":":
            return spaces <= 2 and is_blank(text[at + 1])
        spaces += is_blank(text[at])
    return False


cdef bint continues(const uint32_t[::1] text, Line line, Line below) noexcept nogil:
    """Whether `below` goes on with the paragraph of `line`."""
    cdef int word_end = below.start, length = line.end - line.origin, below_length = below.end - below.origin
    if below.role == NUMBERED:
        # Wrapping can put a number that ends a sentence at the start of a line.
        return line.role == TEXT and length >= 2 * NARROWEST_WRAP and below.depth == 1 and line.depth == 1 \
            and not ends_with_stop(text, line)
    if below.role != TEXT:
        return False
    if class_of(text[below.start]) == LOWER or text[line.end - 1] == c",":
        return True
    if length > WIDEST_WRAP:
        return False
    if has_label(text, below) and (ends_with_stop(text, line) or has_label(text, line)):
        return False
    if class_of(text[line.end - 1]) == IDEOGRAPH:
        return 2 * length >= below_length
    while word_end < below.end and not is_blank(text[word_end]):
        word_end += 1
    # A line that had room for the next word was ended on purpose.
    length += 1 + word_end - below.start
    return length >= NARROWEST_WRAP and 10 * length >= 7 * below_length


cdef bint is_title(const uint32_t[::1] text, Line line, Line below) noexcept nogil:
    cdef int at, words = 1
    cdef uint8_t first = class_of(text[line.start]), last = class_of(text[line.end - 1])
    if line.end - line.start > LONGEST_TITLE or not UPPER <= first <= IDEOGRAPH:
        return False
    if ends_with_stop(text, line) or last > CLOSER or (below.role != EMPTY and has_label(text, line)):
        return False
    for at in range(line.start + 1, line.end):
        if is_blank(text[at]) and not is_blank(text[at - 1]):
            words += 1
            if class_of(text[at - 1]) >= STOP and words > 3:
                return False
    return words <= MOST_TITLE_WORDS


def lay_out(const uint32_t[::1] text, bint ends_document):
    """The blocks, comments and anchors of `layout.Layout`."""
    cdef int size = text.shape[0], kind, level, content_end = size
    tables = [np.empty((size // 2 + 1, columns), np.int32) for columns in (4, 2, 2)]
    cdef int[:, ::1] blocks = tables[0], comments = tables[1], anchors = tables[2]
    cdef int block_count = 0, comment_count = 0
    cdef Line first, last, below
    with nogil:
        while content_end and is_blank(text[content_end - 1]):
            content_end -= 1
        below = read_line(text, 0)
        while below.origin < size:
            first = last = below
            below = read_line(text, last.following)
            if first.role == DIRECTIVE:
                comments[comment_count, 0], comments[comment_count, 1] = first.start, first.end
                comment_count += 1
            if first.role <= DIRECTIVE:
                continue
            while first.role >= BULLET and continues(text, last, below):
                last = below
                below = read_line(text, last.following)
            kind, level = PARAGRAPH, 0
            if first.role == HASH_TITLE:
                kind, level = HEADING, first.depth
            elif first.role == PIPE_ROW:
                kind = TABLE_ROW
            elif first.role != TEXT:
                kind, level = ITEM, first.depth
            if first.origin == last.origin and first.role >= NUMBERED:
                if below.role == RULE and class_of(text[first.end - 1]) < STOP:
                    kind, level = HEADING, 1 if text[below.start] == c"=" else 2
                elif first.role == TEXT and is_title(text, first, below):
                    # A title needs something under it: a last line is a sentence without its stop.
                    if first.end < content_end or not ends_document:
                        kind, level = HEADING, 2
            blocks[block_count, 0], blocks[block_count, 1] = first.start, last.end
            blocks[block_count, 2], blocks[block_count, 3] = kind, level
            anchors[block_count, 0] = anchors[block_count, 1] = first.origin
            block_count += 1
    return tables[0][:block_count].copy(), tables[1][:comment_count].copy(), tables[2][:block_count].copy()
