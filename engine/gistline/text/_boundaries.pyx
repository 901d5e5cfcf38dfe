"""Splits blocks into sentences in one pass.

Each decision reads only the words on either side of a stop. Quotation marks are never paired, so a
stray one costs nothing and a long quotation splits like any other text.
"""

import numpy as np

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from gistline.text._characters cimport (
    CASELESS, CLOSER, DIGIT, FULL_WIDTH_STOP, IDEOGRAPH, IGNORED, ITEM, LITERAL, LOWER, OPENER, QUOTE, SPACE,
    STOP, SYMBOL, UPPER, class_of, classes, hash_of, mix,
)

cdef enum:
    LONGEST_SENTENCE = 2000  # characters; text without stops is cut at the next space
    LONGEST_LOOKUP = 16
    SHORTEST_THAI_SENTENCE = 50
    SLOT_BITS = 13

cdef enum Usage:
    LEADING = 1
    NUMBERING = 2
    TRAILING = 4
    FUNCTION_WORD = 8

cdef struct Word:
    int letters, digits, dots
    uint8_t first_class, usage


cdef class Splitter:
    """The sentence rules of one language. See `abbreviations.Abbreviations` for the three lists."""

    cdef uint64_t[::1] hashes
    cdef uint8_t[::1] usages
    cdef bint dotted_ordinals
    cdef uint32_t own_stop

    def __init__(self, abbreviations, function_words, bint dotted_ordinals, str own_stop):
        self.hashes = np.zeros(1 << SLOT_BITS, np.uint64)
        self.usages = np.zeros(1 << SLOT_BITS, np.uint8)
        self.dotted_ordinals, self.own_stop = dotted_ordinals, ord(own_stop)
        for usage, words in zip((LEADING, NUMBERING, TRAILING), abbreviations):
            self.remember(words.split(), usage)
        self.remember(function_words, FUNCTION_WORD)

    cdef remember(self, words, uint8_t usage):
        cdef uint64_t digest
        for word in words:
            for spelling in (word, word[0].upper() + word[1:]):
                digest = hash_of(spelling)
                self.usages[self.slot_of(digest)] |= usage
                self.hashes[self.slot_of(digest)] = digest

    cdef int slot_of(self, uint64_t digest) noexcept nogil:
        cdef int slot = digest >> (64 - SLOT_BITS)
        while self.hashes[slot] and self.hashes[slot] != digest:
            slot = (slot + 1) & ((1 << SLOT_BITS) - 1)
        return slot

    cdef Word read_word(self, const uint32_t[::1] text, int start, int end) noexcept nogil:
        """The run of letters, digits and dots at `start`."""
        cdef Word word = Word(0, 0, 0, class_of(text[start]), 0)
        cdef uint64_t digest = 0
        cdef int at
        for at in range(start, min(end, start + LONGEST_LOOKUP)):
            if class_of(text[at]) > DIGIT and text[at] != c".":
                break
            word.letters += class_of(text[at]) < DIGIT
            word.digits += class_of(text[at]) == DIGIT
            word.dots += text[at] == c"."
            digest = mix(digest, text[at])
        word.usage = self.usages[self.slot_of(digest)]
        return word

    cdef bint dot_ends(self, const uint32_t[::1] text, int start, int dot, Word after) noexcept nogil:
        """Whether a lone dot ends the sentence that began at `start`."""
        cdef int at = dot
        while at > start and class_of(text[at - 1]) == IGNORED:
            at -= 1
        if at > start and not text[at - 1] & LITERAL:
            dot = at  # markup may close between a word and its dot
        at = dot
        cdef int earliest = max(start, dot - LONGEST_LOOKUP)
        while at > earliest and (class_of(text[at - 1]) <= DIGIT or text[at - 1] == c"."):
            at -= 1
        cdef Word word = self.read_word(text, at, dot)
        cdef bint opens = after.first_class == UPPER and after.usage & FUNCTION_WORD
        if at > start + 1 and <Py_UCS4>text[at - 1] in "'’" and class_of(text[at - 2]) <= DIGIT:
            return True  # the end of "can't" is not an initial
        if word.usage & LEADING:
            return False
        if word.usage & NUMBERING and after.first_class != UPPER:
            return False
        if word.digits and not word.letters:
            if not has_word(text, start, at):
                return False
            if self.dotted_ordinals and word.digits <= 2:
                return opens
        if word.usage & TRAILING or (word.dots and not word.digits and word.letters <= 2 * (word.dots + 1)):
            return opens
        if word.letters == 1 and not word.digits and word.first_class != CASELESS:
            return opens or (word.first_class == LOWER and after.first_class == UPPER)
        if after.first_class == LOWER:
            # Short unknown words are mostly abbreviations; the rest is writing without capitals.
            return word.letters > 3 or word.usage & FUNCTION_WORD or not word.letters
        return True

    cdef int boundary(self, const uint32_t[::1] text, int start, int stop, int end) noexcept nogil:
        """Where the sentence ends if it does at this stop; else minus where to read on."""
        cdef int run_end = stop + 1, close, at
        cdef bint closed = False, full_width = class_of(text[stop]) == FULL_WIDTH_STOP
        while run_end < end and class_of(text[run_end]) >= STOP:
            run_end += 1
        close = run_end
        while close < end and (class_of(text[close]) == IGNORED or CLOSER <= class_of(text[close]) <= QUOTE):
            if full_width and <Py_UCS4>text[close] in "“‘":
                break
            closed |= class_of(text[close]) != IGNORED
            close += 1
        close = after_spaced_guillemet(text, after_citations(text, close, end), end)
        if close == end:
            return end
        if text[stop] == c" ":  # Thai has no stop, and parts both clauses and sentences by a space
            return close if stop - start >= SHORTEST_THAI_SENTENCE and is_thai(text[close]) else -close
        if full_width or (<Py_UCS4>text[stop] in "!?" and class_of(text[close]) == IDEOGRAPH):
            return -close if closed and <Py_UCS4>text[close] in "とっ、，" else close
        if class_of(text[close]) != SPACE:
            return -close
        at = close
        while at < end - 1 and (IGNORED <= class_of(text[at]) <= OPENER or class_of(text[at]) == QUOTE):
            at += 1
        if class_of(text[at]) >= STOP or <Py_UCS4>text[at] in ",;:)":
            return -at
        cdef Word after = self.read_word(text, at, end)
        if text[at] & LITERAL or after.first_class == SYMBOL:
            after.first_class = CASELESS
        if text[stop] == c"." and run_end == stop + 1 and not closed:
            return close if self.dot_ends(text, start, stop, after) else -close
        if after.first_class == LOWER and (closed or text[run_end - 1] != c"?"):
            return -close
        return close

    def split(self, const uint32_t[::1] text, const int[:, ::1] blocks):
        """Rows of start, end and block index. A heading or a table row is never split."""
        cdef int block, start, end, at, cut, count = 0
        cdef Py_ssize_t most = blocks.shape[0] + text.shape[0] // 2 + 1
        spans = np.empty((most, 3), np.int32)
        cdef int[:, ::1] out = spans
        with nogil:
            for block in range(blocks.shape[0]):
                at, end = blocks[block, 0], blocks[block, 1]
                while end > at and class_of(text[end - 1]) == SPACE:
                    end -= 1
                while at < end:
                    while class_of(text[at]) == SPACE:
                        at += 1
                    start = at
                    cut = self.sentence_end(text, start, end) if blocks[block, 2] <= ITEM else end
                    at = cut
                    while cut > start and class_of(text[cut - 1]) == SPACE:
                        cut -= 1
                    if has_word(text, start, cut):
                        out[count, 0], out[count, 1], out[count, 2] = start, cut, block
                        count += 1
        return spans[:count].copy()

    cdef int sentence_end(self, const uint32_t[::1] text, int start, int end) noexcept nogil:
        cdef int at = start, limit = min(end, start + LONGEST_SENTENCE)
        cdef uint32_t own_stop = self.own_stop
        while at < limit:
            while own_stop == c"." and at + 4 < limit and has_no_stop(&text[at]):
                at += 4
            if class_of(text[at]) < STOP and text[at] != own_stop:
                at += 1
                continue
            at = self.boundary(text, start, at, end)
            if at > 0 and has_word(text, start, at):
                return at
            at = abs(at)
        while at < min(end, start + 2 * LONGEST_SENTENCE) and class_of(text[at]) != SPACE:
            at += 1
        return at


cdef inline bint has_no_stop(const uint32_t *four) noexcept nogil:
    """One branch for four characters. A class that is not yet known wraps round to the largest."""
    cdef uint8_t a = classes[four[0]] - 1, b = classes[four[1]] - 1
    cdef uint8_t c = classes[four[2]] - 1, d = classes[four[3]] - 1
    return max(a, b, c, d) < STOP - 1


cdef inline bint is_thai(uint32_t point) noexcept nogil:
    return 0xE01 <= point <= 0xE44


cdef inline bint has_word(const uint32_t[::1] text, int start, int end) noexcept nogil:
    cdef int at
    for at in range(start, end):
        if class_of(text[at]) <= IDEOGRAPH:
            # Variation selectors and joiners also follow emoji.
            if text[at] != 0xFE0F and text[at] != 0x200D:
                return True
    return False


cdef int after_citations(const uint32_t[::1] text, int close, int end) noexcept nogil:
    """Skips the note numbers in `It sank.[3][4]`."""
    cdef int at
    while close < end and text[close] == c"[":
        at = close + 1
        while at < end and class_of(text[at]) == DIGIT:
            at += 1
        if at == end or text[at] != c"]":
            break
        close = at + 1
    return close


cdef int after_spaced_guillemet(const uint32_t[::1] text, int close, int end) noexcept nogil:
    """Skips the end of a French quotation, which stands between spaces."""
    if close + 1 < end and class_of(text[close]) == SPACE and text[close + 1] == 0xBB:
        if close + 2 == end or class_of(text[close + 2]) >= SPACE:
            return close + 2
    return close
