"""Evaluates boosted trees. All are complete and equally deep, so a row's path needs no branch."""

import numpy as np


def predict(
    const float[:, ::1] table, const int[:, ::1] features, const float[:, ::1] cuts,
    const float[:, ::1] leaves,
):
    """The sum of the trees for each column of `table`, which has a row for each feature."""
    result = np.zeros(table.shape[1])
    cdef double[::1] out = result
    cdef int[::1] nodes = np.empty(256, np.int32)
    cdef int tree, first, count, at, node, inner = features.shape[1]
    cdef int depth = int(features.shape[1]).bit_length()
    cdef bint goes_right
    with nogil:
        for first in range(0, table.shape[1], 256):
            count = min(256, table.shape[1] - first)
            for tree in range(features.shape[0]):
                nodes[:] = 0
                for _ in range(depth):
                    for at in range(count):
                        node = nodes[at]
                        goes_right = table[features[tree, node], first + at] > cuts[tree, node]
                        nodes[at] = 2 * node + 1 + goes_right
                for at in range(count):
                    out[first + at] += leaves[tree, nodes[at] - inner]
    return result
