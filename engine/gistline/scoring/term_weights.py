"""The nine term weights of occams (White, Molino, Yang and Conroy, 2023).

Where the paper is brief, the positional mean, maximum and minimum are taken over the documents' dense counts,
and the core schemes skip its smoothing constant, which would make the matrix dense.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from gistline.scoring.classic import main_topics
from gistline.text.arrays import Flags, Floats, Ints
from gistline.text.matrix import Matrix

_DENSE_QUANTILE = 0.1


def _first_of_each(documents: Ints, eligible: Flags) -> Flags:
    rows, flags = np.flatnonzero(eligible), np.zeros(len(documents), np.bool_)
    flags[rows[np.diff(documents[rows], prepend=-1) > 0]] = True
    return flags


def _dense(incidence: Matrix, documents: Ints) -> Flags:
    """Each document's first sentence that is not among the emptiest tenth."""
    counts = incidence.frequencies
    likelihoods = np.log(np.count_nonzero(counts) * np.maximum(counts, 1) / max(counts.sum(), 1) + 1e-300)
    density = incidence.row_sums(likelihoods.take(incidence.terms)) / np.maximum(incidence.sizes, 1)
    return _first_of_each(documents, density > np.quantile(density, _DENSE_QUANTILE))


def _doubling(incidence: Matrix, doubled: Flags) -> Floats:
    return np.log1p(
        incidence.frequencies + incidence.take(np.flatnonzero(doubled).astype(np.int32)).frequencies
    )


def positional_dense(incidence: Matrix, documents: Ints) -> Floats:
    """Log counts, doubling each document's first sentence with content."""
    return _doubling(incidence, _dense(incidence, documents))


def _across_documents(statistic: str, incidence: Matrix, documents: Ints) -> Floats:
    weights, count = (
        incidence.spread(np.where(_dense(incidence, documents), 2.0, 1.0)),
        len(np.unique(documents)),
    )
    pairs, places = np.unique(
        incidence.spread(documents.astype(np.float64)) * incidence.width + incidence.terms,
        return_inverse=True,
    )
    terms, counts = (
        (pairs % max(incidence.width, 1)).astype(np.intp),
        np.bincount(places, weights, len(pairs)),
    )
    if statistic == "mean":
        return np.bincount(terms, counts, incidence.width) / count
    result = np.full(incidence.width, 0.0 if statistic == "max" else np.inf)
    (np.maximum if statistic == "max" else np.minimum).at(result, terms, counts)
    return (
        result
        if statistic == "max"
        else np.where(np.bincount(terms, minlength=len(result)) == count, result, 0)
    )


def _core_terms(incidence: Matrix, documents: Ints) -> Floats:
    core, counts = abs(main_topics(incidence, 1)[2]).sum(0), incidence.frequencies
    return np.asarray(np.log1p(counts + core * counts.max(initial=0) / max(core.max(initial=0), 1e-12)))


def _core_sentences(incidence: Matrix, documents: Ints) -> Floats:
    core = abs(main_topics(incidence, 1)[0]).sum(1).round(9)
    return _doubling(incidence, core > np.median(core))


SCHEMES: dict[str, Callable[[Matrix, Ints], Floats]] = {
    "log_counts": lambda incidence, _: np.log1p(incidence.frequencies),
    "entropy": lambda incidence, _: incidence.frequencies * np.log1p(incidence.frequencies),
    "positional_first": lambda incidence, documents: _doubling(
        incidence, _first_of_each(documents, documents >= 0)
    ),
    "positional_dense": positional_dense,
    **{f"positional_{name}": partial(_across_documents, name) for name in ("mean", "max", "min")},
    "core_terms": _core_terms,
    "core_sentences": _core_sentences,
}


def scaled(weights: Floats) -> Floats:
    """Mapped affinely onto 1 to 100."""
    return np.interp(weights, (weights.min(), weights.max()), (1, 100)) if len(weights) else weights
