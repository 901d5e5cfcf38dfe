"""Evaluates boosted trees on many columns at once, in loops over bytes that the compiler vectorizes."""

import numpy as np

from libc.stdint cimport uint8_t

cdef enum:
    BLOCK = 256  # columns; their bins and choices stay in the first-level cache


def predict(
    const float[:, ::1] table, const int[::1] cut_features, const float[::1] cuts,
    const int[:, ::1] features, const uint8_t[:, ::1] ranks, const float[:, ::1] leaves,
):
    """The sum of the trees for each column of `table`, which has a row for each feature.

    A value's bin is how many of its feature's `cuts` it exceeds. It goes right if that exceeds the rank
    of the node's own cut.
    """
    result = np.zeros(table.shape[1])
    cdef double[::1] out = result
    cdef int tree, block, first, count, at, node, cut, inner = features.shape[1]
    cdef uint8_t[:, ::1] bins = np.empty((table.shape[0], BLOCK), np.uint8)
    # The leaf that each column would reach from each node.
    cdef uint8_t[:, ::1] reached = np.arange(-inner, inner + 1).astype(np.uint8)[:, None].repeat(BLOCK, 1)
    with nogil:
        for block in range((table.shape[1] + BLOCK - 1) // BLOCK):
            first = block * BLOCK
            count = min(BLOCK, table.shape[1] - first)
            bins[:] = 0
            for cut in range(cuts.shape[0]):
                count_above(&table[cut_features[cut], first], cuts[cut], &bins[cut_features[cut], 0], count)
            for tree in range(features.shape[0]):
                for node in range(inner - 1, -1, -1):
                    choose(&bins[features[tree, node], 0], ranks[tree, node], &reached[node, 0], node)
                for at in range(count):
                    out[first + at] += leaves[tree, reached[0, at]]
    return result


cdef inline void count_above(const float *values, float cut, uint8_t *bins, int count) noexcept nogil:
    cdef int at
    for at in range(count):
        bins[at] += values[at] > cut


cdef inline void choose(const uint8_t *bins, uint8_t rank, uint8_t *own, int node) noexcept nogil:
    """Fills a node's row from those of its two children, which stand `node + 1` rows further on."""
    cdef const uint8_t *children = own + (node + 1) * BLOCK
    cdef uint8_t left, right
    cdef int at
    for at in range(BLOCK):
        left, right = children[at], children[BLOCK + at]
        own[at] = right if bins[at] > rank else left
