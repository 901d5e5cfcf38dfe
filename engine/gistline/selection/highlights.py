"""Picking key sentences: scores are global, but each stretch of a section gets its own share."""

import numpy as np

from gistline.selection.mmr import RELEVANCE_WEIGHT, mmr
from gistline.text.arrays import Flags, Floats, Ints
from gistline.text.excerpt import Excerpt
from gistline.text.layout import Kind
from gistline.text.matrix import Matrix

DENSITY = 0.125
_REACH = 8  # stretches are longer than this many sentences, and about twice as long on average
_LONGEST_STRETCH = 80  # a sentence repeated has no minimum, and picking within a stretch is quadratic
_FRAGMENT_WORDS = 5


def key_sentences(
    excerpt: Excerpt, vectors: Matrix, scores: Floats, density: float, view: slice = slice(None)
) -> Ints:
    """About `density` of the sentences, spread so that every screen has some.

    Stretches that lie wholly outside the `view` are left out.
    """
    if not len(excerpt):
        return np.empty(0, np.int32)
    segments, rows = excerpt.segments, excerpt.rows
    chance = (segments.fingerprint.take(rows) >> np.uint64(40)) / float(1 << 24)
    section = np.cumsum(segments.kind == Kind.HEADING).take(rows)
    cuts = _local_minima(chance + ~segments.opens_block.take(rows))
    cuts[0] = True
    cuts[1:] |= section[1:] != section[:-1]
    places = np.arange(len(rows))
    cuts |= (places - np.maximum.accumulate(places * cuts)) % _LONGEST_STRETCH == 0
    groups = np.append(np.flatnonzero(cuts), len(rows)).astype(np.int32)
    shares = np.diff(groups) * density
    # A section too short for a pick gets one by hash: that keeps the density, and depends on nothing distant.
    quotas = (shares + np.where(shares < 0.5, chance[groups[1:] - 1], 0.5)).astype(np.int32)
    if not quotas.any():
        groups, quotas = groups[[0, -1]], np.ones(1, np.int32)
    first, end, _ = view.indices(len(rows))
    quotas *= (groups[1:] > first) & (groups[:-1] < end)
    merit = np.where(excerpt.words < _FRAGMENT_WORDS, scores / 100, scores)
    return mmr(vectors, merit, np.ones(len(rows), np.int32), groups, quotas, RELEVANCE_WEIGHT)


def _local_minima(values: Floats) -> Flags:
    """Cutting here, rather than every so many sentences, keeps an edit from moving distant cuts."""
    padded = np.concatenate([np.full(_REACH, np.inf), values, np.full(_REACH, np.inf)])
    lowest, width = padded, 1
    while width < _REACH:
        lowest, width = np.minimum(lowest[:-width], lowest[width:]), 2 * width
    return (values < lowest[: len(values)]) & (values <= lowest[_REACH + 1 :])
