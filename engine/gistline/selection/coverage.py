"""Picking the sentences that cover the most term weight within a budget.

This is the solver of occams (White, Molino, Yang and Conroy, 2023): the better of an affordable-only
greedy and a cost-indexed knapsack. It departs from the paper by then improving that choice locally.
"""

import numpy as np

from gistline.selection._coverage import Cover, knapsack
from gistline.text.arrays import Flags, Floats, Ints, Longs
from gistline.text.matrix import Matrix

_WEIGHT_STEPS = 1 << 24
_KNAPSACK_REACH = 5  # the knapsack chooses among what a greedy picks with this many budgets
_LARGEST_KNAPSACK = 20_000_000  # table cells. Budgets that large leave the greedy next to nothing to lose
_SHORTLIST = 150
_EFFORT = 450_000  # counted in steps, not seconds, so that every machine gives the same answer


def cover(incidence: Matrix, weights: Floats, costs: Ints, budget: int, exhaustive: bool = True) -> Ints:
    """The chosen rows, in order; the greedy's alone unless `exhaustive`. Each adds some weight."""
    if not weights.any():
        return np.empty(0, np.int32)
    steps = _in_steps(weights)
    whole = Cover(incidence, steps, costs)
    greedy, _ = whole.fill(budget)
    if not exhaustive or _KNAPSACK_REACH * len(greedy) * budget > _LARGEST_KNAPSACK:
        return whole.choice()
    whole.reset(np.empty(0, np.int32))
    wide, gains = whole.fill(_KNAPSACK_REACH * budget)
    packed = wide[knapsack(gains, costs[wide], budget)]

    density = incidence.row_sums(weights.take(incidence.terms)) / costs
    promising = np.argsort(-density * (costs <= budget), kind="stable")[:_SHORTLIST]
    shortlist = np.unique(np.concatenate([greedy, wide, promising])).astype(np.int32)
    candidates = np.argsort(-density[shortlist], kind="stable").astype(np.int32)
    local = Cover(*_condensed(incidence.take(shortlist), steps), costs[shortlist])
    outcomes = []
    for start in dict.fromkeys(tuple(sorted(each.tolist())) for each in (greedy, packed)):
        local.reset(shortlist.searchsorted(start).astype(np.int32))
        local.fill(budget)
        local.improve(budget, candidates, _EFFORT)
        outcomes.append((local.value, local.choice()))
    return shortlist[max(outcomes, key=lambda outcome: outcome[0])[1]]


def best_buys(incidence: Matrix, weights: Floats, costs: Ints, allowed: Flags, count: int) -> Ints:
    """The greedy's first `count` picks among the allowed rows, in order, with no limit on their cost."""
    rows = np.flatnonzero(allowed).astype(np.int32)
    ample = int(np.sort(costs[rows])[-count:].sum())
    picks, _ = Cover(incidence.take(rows), _in_steps(weights), costs[rows]).fill(ample)
    return np.sort(rows[picks[:count]])


def _condensed(incidence: Matrix, steps: Longs) -> tuple[Matrix, Longs]:
    """The same problem, with one term for all those that only one row has. Most bigrams are such."""
    is_shared = incidence.frequencies > 1
    own = incidence.row_sums((steps * ~is_shared).take(incidence.terms).astype(np.float64))
    shared = incidence.restricted(np.flatnonzero(is_shared).astype(np.int32))
    return shared.beside(incidence.identity()), np.concatenate([steps[is_shared], own.astype(np.int64)])


def _in_steps(weights: Floats) -> Longs:
    return np.asarray(np.ceil(weights * (_WEIGHT_STEPS / weights.max())), np.int64)
