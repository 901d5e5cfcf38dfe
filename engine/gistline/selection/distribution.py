"""Picking sentences so that the summary's words are distributed as the text's are."""

from collections.abc import Callable

import numpy as np

from gistline.text.arrays import Floats, Ints
from gistline.text.matrix import Matrix

_SMOOTHING = 0.1


def _greedy(merit: Callable[[], Floats], take: Callable[[int], None], costs: Ints, budget: int) -> Ints:
    is_open = np.ones(len(costs), np.bool_)
    while (affordable := is_open & (costs <= budget)).any():
        best = int(np.where(affordable, merit(), -np.inf).argmax())
        is_open[best], budget = False, budget - costs[best]
        take(best)
    return np.flatnonzero(~is_open).astype(np.int32)


def sumbasic(counts: Matrix, emphasis: Floats, costs: Ints, budget: int) -> Ints:
    """Nenkova and Vanderwende, 2005: the best mean word probability, squaring each word's once it is used."""
    chances = counts.totals / max(counts.values.sum(), 1)

    def merit() -> Floats:
        held = chances.take(counts.terms)
        has_the_best = counts.row_sums(1.0 * (held == held.max(initial=0))) > 0
        return emphasis * (has_the_best + counts.row_sums(held) / np.maximum(counts.sizes, 1))

    def take(row: int) -> None:
        chances[counts.row(row)] **= 2

    return _greedy(merit, take, costs, budget)


def kl_sum(counts: Matrix, emphasis: Floats, costs: Ints, budget: int) -> Ints:
    """Haghighi and Vanderwende, 2009: whichever sentence most lowers the divergence from the text."""
    target = counts.with_values(counts.values * counts.spread(emphasis)).totals
    target, lengths = target / max(target.sum(), 1e-9), counts.row_sums(counts.values)
    chosen = np.where(target > 0, _SMOOTHING, 1e-9)

    def merit() -> Floats:
        gains = target.take(counts.terms) * np.log1p(counts.values / chosen.take(counts.terms))
        return counts.row_sums(gains) - np.log1p(lengths / max(chosen.sum(), 1e-9))

    def take(row: int) -> None:
        chosen[counts.row(row)] += counts.values[counts.starts[row] : counts.starts[row + 1]]

    return _greedy(merit, take, costs, budget)
