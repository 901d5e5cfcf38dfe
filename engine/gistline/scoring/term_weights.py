"""The term weights of occams (White, Molino, Yang and Conroy, 2023)."""

from collections.abc import Callable

import numpy as np

from gistline.text.arrays import Floats, Ints
from gistline.text.matrix import Matrix

_DENSE_QUANTILE = 0.1


def positional_dense(incidence: Matrix, documents: Ints) -> Floats:
    """Log counts, doubling each document's first sentence that is not among the emptiest tenth."""
    counts = incidence.frequencies
    likelihoods = np.log(len(counts) * counts / counts.sum())
    density = incidence.row_sums(likelihoods.take(incidence.terms)) / incidence.sizes
    dense = np.flatnonzero(density > np.quantile(density, _DENSE_QUANTILE))
    _, first = np.unique(documents[dense], return_index=True)
    return np.log1p(counts + incidence.take(dense[first].astype(np.int32)).frequencies)


SCHEMES: dict[str, Callable[[Matrix, Ints], Floats]] = {"positional_dense": positional_dense}
