"""Sentence vectors, whose dot products are the similarities of TextRank and LexRank."""

import numpy as np

from gistline.text.arrays import Floats
from gistline.text.matrix import Matrix


def overlap_vectors(counts: Matrix) -> Matrix:
    """TextRank (Mihalcea and Tarau, 2004): shared words, discounted for length.

    The paper divides by the sum of the two log lengths, which does not factor into one scale a row.
    This divides by their geometric mean.
    """
    scales = 1 / np.sqrt(np.log1p(np.arange(1, counts.sizes.max(initial=0) + 2)))
    return counts.with_values(counts.spread(scales.take(counts.sizes - 1)))


def inverse_frequencies(counts: Matrix) -> Floats:
    """Smoothed, so a term of every sentence still weighs more than nothing."""
    return np.log((1 + len(counts)) / (1 + counts.frequencies)) + 1


def tfidf_vectors(counts: Matrix) -> Matrix:
    """LexRank (Erkan and Radev, 2004): unit TF-IDF vectors, each sentence counting as a document."""
    return unit_vectors(counts.with_values(counts.values * inverse_frequencies(counts).take(counts.terms)))


def unit_vectors(vectors: Matrix) -> Matrix:
    """Each row at length 1."""
    return vectors.with_values(vectors.values / vectors.spread(np.sqrt(vectors.row_sums(vectors.values**2))))
