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


def sort_out(const uint32_t[::1] words, str text, const uint8_t[:, ::1] stemmable):
    """Hashes some space-ended words, which `text` holds too, and picks out those that need more work.

    Returns the hashes; the index and text of each word whose last two letters `stemmable` flags, or that
    has more than ASCII lower-case letters; and which of those are of the second kind.
    """
    cdef uint64_t[::1] hashes = np.empty(words.shape[0] // 2, np.uint64)
    cdef int[::1] indices = np.empty(words.shape[0] // 2, np.int32)
    cdef int start = 0, at, index = 0
    cdef bint is_irregular
    cdef list picked = [], irregular = []
    while start < words.shape[0]:
        at, hashes[index], is_irregular = start, 0, False
        while words[at] != c" ":
            hashes[index] = mix(hashes[index], words[at])
            is_irregular |= words[at] - <uint32_t>c"a" >= 26
            at += 1
        if is_irregular:
            irregular.append(len(picked))
        if is_irregular or stemmable[words[max(at - 2, start)] - c"a", words[at - 1] - c"a"]:
            indices[len(picked)] = index
            picked.append(text[start:at])
        start, index = at + 1, index + 1
    return np.asarray(hashes)[:index], np.asarray(indices)[:len(picked)], picked, irregular


def hashes_of(list words):
    """The hash of each string."""
    cdef uint64_t[::1] hashes = np.empty(len(words), np.uint64)
    cdef int at
    for at in range(len(words)):
        hashes[at] = hash_of(words[at])
    return np.asarray(hashes)


def number_terms(const uint64_t[::1] words, const uint64_t[::1] stems, Numbering stop_words, Numbering terms):
    """Numbers each word's term, given the hashes of words and of their stems.

    Also returns, for each new term, whether it is a content word, and a hash that is the same in every
    process.
    """
    cdef int index, count = 0, known = terms.count
    cdef uint64_t stem
    cdef bint is_stop
    arrays = [np.empty(words.shape[0], kind) for kind in (np.int32, np.bool_, np.uint64)]
    cdef int[::1] numbers = arrays[0]
    cdef uint8_t[::1] is_content = arrays[1].view(np.uint8)
    cdef uint64_t[::1] hashes = arrays[2]
    for index in range(words.shape[0]):
        is_stop = stop_words.slot_of(words[index] | 1).digest != 0
        # A stop word is no stem, even one spelled like it.
        stem = mix(words[index], c" ") if is_stop else stems[index]
        numbers[index] = terms.number(stem)
        if terms.count > known + count:
            is_content[count], hashes[count] = not is_stop, stem
            count += 1
    return arrays[0], arrays[1][:count], arrays[2][:count]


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
