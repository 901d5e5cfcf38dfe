"""Builds sparse rows from runs of term ids."""

import numpy as np

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from gistline.text._characters cimport mix

ctypedef fused entry:
    int
    double


def count_terms(const int[::1] starts, const int[::1] tokens, const uint8_t[::1] wanted):
    """Row starts, each row's distinct wanted terms in order of appearance, and their counts."""
    cdef int row, at, term, size = 0, row_start
    arrays = np.zeros(starts.shape[0], np.int32), np.empty(len(tokens), np.int32), np.empty(len(tokens))
    cdef int[::1] out_starts = arrays[0], terms = arrays[1]
    cdef double[::1] counts = arrays[2]
    cdef int[::1] last_place = np.full(wanted.shape[0], -1, np.int32)
    with nogil:
        for row in range(starts.shape[0] - 1):
            row_start = size
            for at in range(starts[row], starts[row + 1]):
                term = tokens[at]
                if last_place[term] >= row_start:
                    counts[last_place[term]] += 1
                else:  # no branch on `wanted`, which no predictor can guess
                    last_place[term], terms[size], counts[size] = wanted[term] * (size + 1) - 1, term, 1
                    size += wanted[term]
            out_starts[row + 1] = size
    return arrays[0], arrays[1][:size], arrays[2][:size]


def pair_up(const int[::1] starts, const int[::1] tokens):
    """Numbers the bigram that each token ends, in order of first sight. Also returns how many there are.

    A row's first token repeats the row's first bigram, and a lone token pairs with itself.
    """
    cdef int bits = max(4, int(2 * len(tokens)).bit_length()), row, at, count = 0
    cdef int[::1] slots = np.zeros(1 << bits, np.int32)
    cdef uint64_t[::1] keys = np.empty(len(tokens) + 1, np.uint64)
    result = np.empty(len(tokens), np.int32)
    cdef int[::1] out = result
    cdef uint64_t key
    cdef int slot, first, last
    with nogil:
        for row in range(starts.shape[0] - 1):
            first, last = starts[row], starts[row + 1] - 1
            for at in range(first, last + 1):
                key = <uint64_t>tokens[max(at - 1, first)] << 32 | tokens[min(max(at, first + 1), last)]
                slot = mix(0, key) >> (64 - bits)
                while slots[slot] and keys[slots[slot]] != key:
                    slot = (slot + 1) & ((1 << bits) - 1)
                if not slots[slot]:
                    count += 1
                    slots[slot], keys[count] = count, key
                out[at] = slots[slot] - 1
    return result, count


def take_rows(const int[::1] starts, const int[::1] rows, const entry[::1] entries):
    """The entries of some distinct rows, end to end. Runs of adjacent rows are copied in one go."""
    cdef int first = 0, last, size = 0, length
    result = np.empty_like(entries)
    cdef entry[::1] out = result
    with nogil:
        for last in range(rows.shape[0]):
            if last + 1 == rows.shape[0] or rows[last + 1] != rows[last] + 1:
                length = starts[rows[last] + 1] - starts[rows[first]]
                if length:
                    memcpy(&out[size], &entries[starts[rows[first]]], length * sizeof(entry))
                first, size = last + 1, size + length
    return result[:size]


def transpose(const int[::1] starts, const int[::1] terms, int width):
    """Column starts, and the rows that hold each term, in order."""
    columns, holders = np.zeros(width + 2, np.int32), np.empty(len(terms), np.int32)
    cdef int[::1] cursor = columns, out = holders
    cdef int row, at
    with nogil:
        for at in range(terms.shape[0]):
            cursor[terms[at] + 2] += 1
        for at in range(2, width + 2):
            cursor[at] += cursor[at - 1]
        for row in range(starts.shape[0] - 1):
            for at in range(starts[row], starts[row + 1]):
                out[cursor[terms[at] + 1]] = row
                cursor[terms[at] + 1] += 1
    return columns[:width + 1], holders


def fold_columns(const int[::1] starts, const int[::1] terms, const double[:, ::1] figures, int width):
    """Takes some figures for each row. For each term, gives the sums and the maxima over its rows."""
    sums, maxima = np.zeros((width, figures.shape[1])), np.full((width, figures.shape[1]), -np.inf)
    cdef double[:, ::1] total = sums, most = maxima
    cdef int row, at, figure
    with nogil:
        for row in range(starts.shape[0] - 1):
            for at in range(starts[row], starts[row + 1]):
                for figure in range(figures.shape[1]):
                    total[terms[at], figure] += figures[row, figure]
                    most[terms[at], figure] = max(most[terms[at], figure], figures[row, figure])
    return sums, maxima


def count_groups(const int[::1] starts, const int[::1] terms, const int[::1] groups, int width):
    """In how many groups each term stands. A group is a run of rows."""
    counts = np.zeros(width, np.int32)
    cdef int[::1] out = counts, latest = np.full(width, -1, np.int32)
    cdef int row, at
    with nogil:
        for row in range(starts.shape[0] - 1):
            for at in range(starts[row], starts[row + 1]):
                out[terms[at]] += latest[terms[at]] != groups[row]
                latest[terms[at]] = groups[row]
    return counts


def keep_columns(const int[::1] starts, const int[::1] terms, const int[::1] numbers):
    """Row starts, new terms and old places of the entries whose term's new number is not -1."""
    arrays = np.zeros(len(starts), np.int32), *np.empty((2, len(terms) + 1), np.int32)
    cdef int[::1] out_starts = arrays[0], out = arrays[1], places = arrays[2]
    cdef int row, at, size = 0
    with nogil:
        for row in range(starts.shape[0] - 1):
            for at in range(starts[row], starts[row + 1]):
                out[size], places[size] = numbers[terms[at]], at
                size += out[size] >= 0
            out_starts[row + 1] = size
    return arrays[0], arrays[1][:size], arrays[2][:size]
