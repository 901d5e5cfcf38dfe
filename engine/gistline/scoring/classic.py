"""Sentence scores from the literature that need nothing but term counts."""

import numpy as np

from gistline.scoring.vectors import inverse_frequencies, tfidf_vectors
from gistline.text.arrays import Floats
from gistline.text.excerpt import Excerpt
from gistline.text.matrix import Matrix

_LUHN_GAP = 4
_LUHN_SHARE = 0.1  # of the distinct terms count as significant
_LSA_TOPICS = 5


def frequency(counts: Matrix) -> Floats:
    """The summed frequency of a sentence's keywords."""
    return counts.row_sums(counts.totals.take(counts.terms)) / max(counts.values.sum(), 1)


def tfidf(counts: Matrix, rarity: Floats | None = None) -> Floats:
    """The text's TF-IDF weight that a sentence holds, over the root of its length."""
    weights = np.log1p(counts.totals) * (inverse_frequencies(counts) if rarity is None else rarity)
    return counts.row_sums(weights.take(counts.terms)) / np.sqrt(np.maximum(counts.sizes, 1))


def centroid(counts: Matrix) -> Floats:
    """Radev et al., 2004: similarity to the mean TF-IDF vector, without MEAD's position features."""
    vectors = tfidf_vectors(counts)
    return vectors.row_sums(vectors.values * vectors.totals.take(vectors.terms)) / len(counts)


def luhn(excerpt: Excerpt) -> Floats:
    """Luhn, 1958: the densest cluster of significant words, as their number squared over its length."""
    totals, (starts, tokens) = excerpt.word_counts.totals, excerpt.tokens
    floor = max(2.0, np.quantile(totals[totals > 0], 1 - _LUHN_SHARE)) if totals.any() else 2.0
    places = np.flatnonzero(totals.take(tokens) >= floor)
    rows = starts.searchsorted(places, "right") - 1
    firsts = np.flatnonzero((np.diff(places, prepend=0) > _LUHN_GAP + 1) | (np.diff(rows, prepend=-1) > 0))
    sizes = np.diff(firsts, append=len(places))
    scores = np.zeros(len(excerpt))
    np.maximum.at(scores, rows[firsts], sizes**2 / (places[firsts + sizes - 1] - places[firsts] + 1))
    return scores


def lsa(counts: Matrix) -> Floats:
    """Steinberger and Ježek, 2004: a sentence's length in the space of the main topics."""
    weights = counts.with_values(np.log1p(counts.values) * inverse_frequencies(counts).take(counts.terms))
    by_sentence, strengths, _ = main_topics(weights, _LSA_TOPICS)
    return np.asarray(np.linalg.norm(by_sentence * strengths, axis=1).round(9))


def main_topics(matrix: Matrix, count: int) -> tuple[Floats, Floats, Floats]:
    """The largest singular triplets, the same in every process."""
    from scipy.sparse.linalg import svds  # slow to import

    rows = matrix.to_scipy()
    if not rows.nnz:
        return np.zeros((len(matrix), 1)), np.zeros(1), np.zeros((1, matrix.width))
    is_tiny = min(rows.shape) <= count + 1  # too small for the iterative solver
    found = (
        np.linalg.svd(rows.toarray(), False) if is_tiny else svds(rows, count, v0=np.ones(min(rows.shape)))
    )
    left, strengths, right = (np.asarray(each, np.float64) for each in found)
    return left[:, :count], strengths[:count], right[:count]
