"""Picking sentences that score well and differ from one another."""

import numpy as np

from gistline.selection import _mmr
from gistline.text.arrays import Floats, Ints
from gistline.text.matrix import Matrix

RELEVANCE_WEIGHT = 0.7


def mmr(
    vectors: Matrix, scores: Floats, costs: Ints, groups: Ints, budgets: Ints, relevance_weight: float
) -> Ints:
    """Picks within each group of rows, up to that group's budget. Redundancy is cosine similarity.

    `relevance_weight` is the paper's lambda: 1 picks by score alone, 0 by novelty alone.
    """
    arrays = vectors.starts, vectors.terms, vectors.values, vectors.width
    return np.flatnonzero(_mmr.pick(*arrays, scores, costs, groups, budgets, relevance_weight)).astype(
        np.int32
    )
