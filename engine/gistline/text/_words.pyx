"""Scans words and interns them, with no Python object for any occurrence."""

import numpy as np

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from gistline.text._characters cimport (
    CASELESS, DIGIT, IDEOGRAPH, IGNORED, LITERAL, SPACE, class_of, hash_of, mix,
)

cdef struct Slot:
    uint64_t digest
    int number

SLOT = np.dtype([("digest", np.uint64), ("number", np.int32)], align=True)


cdef class Numbering:
    """Numbers strings in order of first sight. They are told apart by a 64-bit hash, and not kept."""

    cdef Slot[::1] slots
    cdef int shift
    cdef readonly int count

    def __init__(self, words=()):
        self.slots, self.shift = np.zeros(256, SLOT), 56
        for word in words:
            self.number(hash_of(word))

    cdef inline Slot *slot_of(self, uint64_t digest) noexcept nogil:
        cdef Py_ssize_t at = digest >> self.shift
        while self.slots[at].digest != digest and self.slots[at].digest:
            at = (at + 1) & (self.slots.shape[0] - 1)
        return &self.slots[at]

    cdef inline int number(self, uint64_t digest) except -1 nogil:
        """The string's number. It is `count - 1` if the string is new."""
        cdef Slot *slot = self.slot_of(digest | 1)
        if slot.digest:
            return slot.number
        slot[0] = Slot(digest | 1, self.count)
        self.count += 1
        if 2 * self.count > self.slots.shape[0]:
            with gil:
                self.grow()
        return self.count - 1

    cdef int grow(self) except -1:
        cdef Slot[::1] old = self.slots
        cdef Py_ssize_t at
        self.slots, self.shift = np.zeros(4 * old.shape[0], SLOT), self.shift - 2
        for at in range(old.shape[0]):
            if old[at].digest:
                self.slot_of(old[at].digest)[0] = old[at]
        return 0

    def find(self, str word):
        """A string's number, or None."""
        cdef Slot *slot = self.slot_of(hash_of(word) | 1)
        return slot.number if slot.digest else None


def scan(const uint32_t[::1] text, const int[:, ::1] spans, Numbering spellings):
    """Reads the words of each span.

    Returns their spellings' numbers; rows of tokens, words and characters for each span; and the new
    spellings, each followed by a space. Words are counted as a budget counts them: runs between spaces,
    and single ideographs.
    """
    cdef int row, at, end, token_count = 0, pool_size = 0, first_token, words, characters, length, known
    cdef uint8_t kind
    cdef bint spaced
    cdef uint64_t digest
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
                characters += spaced & (words > 0)
                words += spaced | (kind == IDEOGRAPH)
                spaced = False
                if kind > IDEOGRAPH:
                    characters += 1
                    at += 1
                    continue
                at = read_word(text, at, end, &pool[pool_size], &length, &digest)
                characters += length
                known = spellings.count
                tokens[token_count] = spellings.number(digest)
                token_count += 1
                if spellings.count > known:
                    pool[pool_size + length] = c" "
                    pool_size += length + 1
                spaced = at < end and text[at] == c" "
                at += spaced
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
        point = text[at] | 0x20
        if point - <uint32_t>c"a" >= 26:
            if text[at] == c" ":
                break
            point, kind = text[at] & ~LITERAL, class_of(text[at])
            if kind == IGNORED:
                at += 1
                continue
            if kind == IDEOGRAPH and count == 0:
                end = at + 1
            elif kind > DIGIT and not (at + 1 < end and joins(point, text[at - 1], text[at + 1])):
                break
        spelling[count] = point
        digest = mix(digest, point)
        count += 1
        at += 1
    length[0], hashed[0] = count, digest
    return at


cdef inline bint joins(uint32_t point, uint32_t before, uint32_t after) noexcept nogil:
    """Whether this punctuation is inside a word, as in `can't` and `18,400.5`."""
    if <Py_UCS4>point in "'’":
        return class_of(before) <= CASELESS and class_of(after) <= CASELESS
    return <Py_UCS4>point in ".," and class_of(before) == DIGIT and class_of(after) == DIGIT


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


def irregular(const uint32_t[::1] words):
    """Which of some space-ended words are more than lower-case ASCII letters and digits."""
    cdef int at, index = 0
    found = set()
    for at in range(words.shape[0]):
        if words[at] > c"z" or words[at] == c"," or words[at] - <uint32_t>c"A" < 26:
            found.add(index)
        index += words[at] == c" "
    return found


def number_terms(const uint32_t[::1] words, const uint32_t[::1] stems, Numbering stop_words, Numbering terms):
    """Numbers each word's term, given words and their stems with a space after each.

    Also returns, for each new term, the first word that had it, whether it is a content word, and a hash
    that is the same in every process.
    """
    cdef int size = words.shape[0], word_at = 0, stem_at = 0, index = 0, count = 0, known = terms.count
    cdef uint64_t word, stem
    cdef bint is_stop
    arrays = [np.empty(size, kind) for kind in (np.int32, np.int32, np.bool_, np.uint64)]
    cdef int[::1] numbers = arrays[0], firsts = arrays[1]
    cdef uint8_t[::1] is_content = arrays[2].view(np.uint8)
    cdef uint64_t[::1] hashes = arrays[3]
    while word_at < size:
        word, stem = hash_to_space(words, &word_at), hash_to_space(stems, &stem_at)
        is_stop = stop_words.slot_of(word | 1).digest != 0
        stem = mix(word, c" ") if is_stop else stem  # a stop word is no stem, even one spelled like it
        numbers[index] = terms.number(stem)
        if terms.count > known + count:
            firsts[count], is_content[count], hashes[count] = index, not is_stop, stem
            count += 1
        index += 1
    return arrays[0][:index], arrays[1][:count], arrays[2][:count], arrays[3][:count]


cdef inline uint64_t hash_to_space(const uint32_t[::1] text, int *at) noexcept nogil:
    cdef uint64_t digest = 0
    while text[at[0]] != c" ":
        digest = mix(digest, text[at[0]])
        at[0] += 1
    at[0] += 1
    return digest


def fingerprints(const int[::1] tokens, const int[::1] sizes, const uint64_t[::1] term_hashes):
    """A hash of each row of tokens that does not depend on how terms are numbered."""
    result = np.zeros(sizes.shape[0], np.uint64)
    cdef uint64_t[::1] out = result
    cdef uint64_t digest
    cdef int row, at, start = 0
    with nogil:
        for row in range(sizes.shape[0]):
            digest = 0
            for at in range(start, start + sizes[row]):
                digest = mix(digest, term_hashes[tokens[at]])
            out[row] = digest
            start += sizes[row]
    return result
