"""Picking sentences in order of score."""

import numpy as np

from gistline.text.arrays import Floats, Ints

_GAP_FILLERS = 20  # further down the ranking, a sentence would be there only because it is short


def top_ranked(scores: Floats, costs: Ints, budget: int, fill_gap: bool = True) -> Ints:
    """The best rows that fit, ties going to the earlier. `fill_gap` looks past the first that does not."""
    order = np.flatnonzero(costs <= budget)
    needed = budget + _GAP_FILLERS  # each costs at least 1, so no more can matter
    if needed < len(order):
        order = order[scores[order] >= np.partition(scores[order], -needed)[-needed]]
    order = order[np.argsort(-scores[order], kind="stable")]
    count = int(np.cumsum(costs[order]).searchsorted(budget, "right"))
    picks = order[:count].tolist()
    room = budget - costs[picks].sum()
    for row in order[count : count + _GAP_FILLERS * fill_gap]:
        if costs[row] <= room:
            picks.append(row)
            room -= costs[row]
    return np.array(sorted(picks), np.int32)
