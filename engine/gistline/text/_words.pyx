"""Scans words and interns their spellings, with no Python object for any of them."""

import numpy as np

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from gistline.text._characters cimport (
    CASELESS, DIGIT, IDEOGRAPH, IGNORED, LITERAL, SPACE, class_of, hash_of, mix,
)


cdef class Spellings:
    """Numbers each distinct spelling in order of first sight. Spellings are told apart by a 64-bit hash."""

    cdef uint64_t[::1] hashes
    cdef int[::1] numbers
    cdef int shift
    cdef readonly int count

    def __init__(self):
        self.hashes, self.numbers, self.shift = np.zeros(256, np.uint64), np.empty(256, np.int32), 56

    cdef inline Py_ssize_t slot_of(self, uint64_t digest) noexcept nogil:
        cdef Py_ssize_t slot = digest >> self.shift
        while self.hashes[slot] != digest and self.hashes[slot]:
            slot = (slot + 1) & (self.hashes.shape[0] - 1)
        return slot

    cdef int grow(self) except -1:
        cdef uint64_t[::1] hashes = self.hashes
        cdef int[::1] numbers = self.numbers
        cdef Py_ssize_t old, slot, size = 4 * hashes.shape[0]
        self.hashes, self.numbers = np.zeros(size, np.uint64), np.empty(size, np.int32)
        self.shift -= 2
        for old in range(hashes.shape[0]):
            if hashes[old]:
                slot = self.slot_of(hashes[old])
                self.hashes[slot], self.numbers[slot] = hashes[old], numbers[old]
        return 0

    def scan(self, const uint32_t[::1] text, const int[:, ::1] spans):
        """Reads the words of each span.

        Returns their spelling numbers; rows of tokens, words and characters for each span; and the
        new spellings, each followed by a space. Words are counted as a budget counts them: runs between
        spaces, and single ideographs.
        """
        cdef int row, at, end, token_count = 0, pool_size = 0, first_token, words, characters, length
        cdef uint8_t kind
        cdef bint spaced
        cdef uint64_t digest
        cdef Py_ssize_t slot
        found = np.empty(text.shape[0], np.int32)
        sizes = np.empty((spans.shape[0], 3), np.int32)
        fresh = np.empty(2 * text.shape[0] + 1, np.uint32)
        cdef int[::1] tokens = found
        cdef int[:, ::1] size = sizes
        cdef uint32_t[::1] pool = fresh
        with nogil:
            for row in range(spans.shape[0]):
                at, end = spans[row, 0], spans[row, 1]
                first_token, words, characters, spaced = token_count, 0, 0, True
                while at < end:
                    kind = class_of(text[at])
                    if kind == IGNORED or kind == SPACE:
                        spaced |= kind == SPACE
                        at += 1
                        continue
                    characters += spaced and words > 0
                    words += spaced or kind == IDEOGRAPH
                    spaced = False
                    if kind > IDEOGRAPH:
                        characters += 1
                        at += 1
                        continue
                    at = read_word(text, at, end, &pool[pool_size], &length, &digest)
                    characters += length
                    slot = self.slot_of(digest)
                    if not self.hashes[slot]:
                        self.hashes[slot], self.numbers[slot] = digest, self.count
                        self.count += 1
                        pool[pool_size + length] = c" "
                        pool_size += length + 1
                    tokens[token_count] = self.numbers[slot]
                    token_count += 1
                    if 2 * self.count > self.hashes.shape[0]:
                        with gil:
                            self.grow()
                size[row, 0], size[row, 1], size[row, 2] = token_count - first_token, words, characters
        return found[:token_count], sizes, fresh[:pool_size]


cdef inline int read_word(
    const uint32_t[::1] text, int at, int end, uint32_t *spelling, int *length, uint64_t *hashed
) noexcept nogil:
    """Copies the word at `at`, ASCII capitals lowered, and returns where it ends."""
    cdef int count = 0
    cdef uint64_t digest = 0
    cdef uint32_t point
    cdef uint8_t kind
    while at < end:
        point, kind = text[at] & ~LITERAL, class_of(text[at])
        if kind > DIGIT:
            if kind == SPACE:
                break
            if kind == IGNORED:
                at += 1
                continue
            if kind == IDEOGRAPH and count == 0:
                end = at + 1
            elif at + 1 == end or not joins(point, class_of(text[at - 1]), class_of(text[at + 1])):
                break
        point |= (point - <uint32_t>c"A" < 26) << 5
        spelling[count] = point
        digest = mix(digest, point)
        count += 1
        at += 1
    length[0], hashed[0] = count, digest | 1
    return at


cdef inline bint joins(uint32_t point, uint8_t before, uint8_t after) noexcept nogil:
    """Whether this punctuation is inside a word, as in `can't` and `18,400.5`."""
    if <Py_UCS4>point in "'’":
        return before <= CASELESS and after <= CASELESS
    return <Py_UCS4>point in ".," and before == DIGIT and after == DIGIT


def word_spans(const uint32_t[::1] text):
    """Where each word starts and ends, for the few sentences that are read closely."""
    cdef uint32_t[::1] spelling = np.empty(text.shape[0] + 1, np.uint32)
    cdef int at = 0, end, length
    cdef uint64_t digest
    spans = []
    while at < text.shape[0]:
        end = at + 1
        if class_of(text[at]) <= IDEOGRAPH:
            end = read_word(text, at, text.shape[0], &spelling[0], &length, &digest)
            spans.append((at, end))
        at = end
    return spans


def number_terms(list words, list stems, frozenset stop_words, dict ids):
    """Gives each word the id of its term, adding new terms to `ids`.

    Also returns whether each new term is a content word, and its hash, the same in every process.
    """
    cdef Py_ssize_t index, known = len(ids), count = 0
    cdef bint is_stop
    arrays = [np.empty(len(words), kind) for kind in (np.int32, np.bool_, np.uint64)]
    cdef int[::1] numbers = arrays[0]
    cdef uint8_t[::1] is_content = arrays[1].view(np.uint8)
    cdef uint64_t[::1] hashes = arrays[2]
    for index in range(len(words)):
        is_stop = words[index] in stop_words
        # The space keeps a stop word apart from a stem that is spelled like it.
        term = " " + words[index] if is_stop else stems[index]
        number = ids.get(term)
        if number is None:
            number = ids[term] = known + count
            is_content[count], hashes[count] = not is_stop, hash_of(term)
            count += 1
        numbers[index] = number
    return arrays[0], arrays[1][:count], arrays[2][:count]


def fingerprints(const int[::1] tokens, const int[::1] sizes, const uint64_t[::1] term_hashes):
    """A hash of each row of tokens that does not depend on how terms are numbered."""
    result = np.zeros(sizes.shape[0], np.uint64)
    cdef uint64_t[::1] out = result
    cdef int row, at, start = 0
    with nogil:
        for row in range(sizes.shape[0]):
            for at in range(start, start + sizes[row]):
                out[row] = mix(out[row], term_hashes[tokens[at]])
            start += sizes[row]
    return result
