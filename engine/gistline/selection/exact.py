"""Budgeted coverage as an integer program."""

import numpy as np

from gistline.selection.coverage import cover
from gistline.text.arrays import Floats, Ints
from gistline.text.matrix import Matrix


def covered_weight(incidence: Matrix, weights: Floats, picks: Ints) -> float:
    """The objective."""
    return float(weights[np.unique(incidence.take(picks).terms)].sum())


def cover_exactly(incidence: Matrix, weights: Floats, costs: Ints, budget: int, seconds: float) -> Ints:
    """The optimum. If time runs out, the better of the best found and the fast solver's choice."""
    from scipy import optimize, sparse  # slow to import

    needs_a_sentence = sparse.hstack([-incidence.to_scipy().T, sparse.eye_array(len(weights))])
    result = optimize.milp(
        np.concatenate([np.zeros(len(costs)), -weights]),
        constraints=[
            optimize.LinearConstraint(needs_a_sentence, ub=0),
            optimize.LinearConstraint(np.concatenate([costs, 0 * weights]), ub=budget),
        ],
        integrality=np.repeat([1, 0], [len(costs), len(weights)]),
        bounds=optimize.Bounds(0, 1),
        options={"time_limit": seconds},
    )
    choices = [cover(incidence, weights, costs, budget)]
    if result.x is not None:
        choices.append(np.flatnonzero(result.x[: len(costs)] > 0.5).astype(np.int32))
    return max(choices, key=lambda picks: covered_weight(incidence, weights, picks))
