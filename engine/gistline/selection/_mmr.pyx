"""Maximal marginal relevance (Carbonell and Goldstein, 1998)."""

import numpy as np

from libc.math cimport INFINITY, sqrt
from libc.stdint cimport uint8_t


def pick(
    const int[::1] starts, const int[::1] terms, const double[::1] values, int width,
    const double[::1] scores, const int[::1] costs, const int[::1] groups, const int[::1] budgets,
    double relevance_weight,
):
    """Flags the picks of each group of rows. `groups` holds their starts, then the last one's end."""
    picks = np.zeros(scores.shape[0], np.bool_)
    cdef uint8_t[::1] picked = picks.view(np.uint8)
    cdef double[::1] redundancy = np.zeros(scores.shape[0]), latest = np.zeros(width)
    cdef int group, first, last, row, at, best, room
    cdef double top, merit, best_merit, dot, square, best_square
    with nogil:
        for group in range(budgets.shape[0]):
            first, last, room, top = groups[group], groups[group + 1], budgets[group], 1e-300
            for row in range(first, last):
                top = max(top, scores[row])
            while room > 0:
                best, best_merit = -1, -INFINITY
                for row in range(first, last):
                    merit = relevance_weight * scores[row] / top - (1 - relevance_weight) * redundancy[row]
                    if merit > best_merit and not picked[row] and costs[row] <= room:
                        best, best_merit = row, merit
                if best < 0:
                    break
                picked[best] = True
                room -= costs[best]
                if room == 0:
                    break
                best_square = 0
                for at in range(starts[best], starts[best + 1]):
                    latest[terms[at]] = values[at]
                    best_square += values[at] * values[at]
                for row in range(first, last):
                    dot = square = 0
                    for at in range(starts[row], starts[row + 1]):
                        dot += values[at] * latest[terms[at]]
                        square += values[at] * values[at]
                    if dot > 0:
                        redundancy[row] = max(redundancy[row], dot / sqrt(square * best_square))
                for at in range(starts[best], starts[best + 1]):
                    latest[terms[at]] = 0
    return picks
