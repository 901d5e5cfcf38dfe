"""The table of summarizing methods: each joins a way of scoring to a way of selecting."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from gistline.errors import GistlineError
from gistline.scoring.centrality import DAMPING, centrality
from gistline.scoring.query import query_relevance
from gistline.scoring.term_weights import SCHEMES
from gistline.scoring.vectors import overlap_vectors, tfidf_vectors
from gistline.selection.coverage import cover
from gistline.selection.mmr import RELEVANCE_WEIGHT, mmr
from gistline.selection.ranked import top_ranked
from gistline.text.arrays import Floats, Ints
from gistline.text.excerpt import Excerpt
from gistline.text.matrix import Matrix

DEFAULT_METHOD = "coverage"
_QUERY_DAMPING = 0.3  # a long walk forgets the query
_OFF_TOPIC = 0.02  # what a sentence without the query's words keeps, against 1 for the best match


@dataclass(frozen=True)
class Options:
    """How to choose sentences. See docs/summarizing.md."""

    method: str = DEFAULT_METHOD
    query: str | None = None
    damping: float | None = None
    threshold: float = 0.0
    mmr_lambda: float = RELEVANCE_WEIGHT
    scheme: str = "positional_dense"

    def __post_init__(self) -> None:
        for name, value, choices in (("method", self.method, METHODS), ("scheme", self.scheme, SCHEMES)):
            if value not in choices:
                raise GistlineError(f"unknown {name} {value!r}; choose from {', '.join(choices)}")
        if self.damping is not None and not 0 <= self.damping < 1:
            raise GistlineError(f"damping must be at least 0 and below 1, not {self.damping}")
        if not self.threshold >= 0:
            raise GistlineError(f"threshold must be at least 0, not {self.threshold}")
        if not 0 <= self.mmr_lambda <= 1:
            raise GistlineError(f"mmr_lambda must be from 0 to 1, not {self.mmr_lambda}")


Method = Callable[[Excerpt, Ints, int, Options], tuple[Floats, Ints]]
"""From sentences, their costs and a budget, to every sentence's score and the picks in order."""


def _lead(excerpt: Excerpt, costs: Ints, budget: int, options: Options) -> tuple[Floats, Ints]:
    place = np.arange(len(excerpt)) - excerpt.documents.searchsorted(excerpt.documents)
    scores = 1 / (1.0 + place)
    if (relevance := query_relevance(excerpt, options.query)) is not None:
        scores += relevance > 0
    return scores, top_ranked(scores, costs, budget, fill_gap=False)


def _central_scores(excerpt: Excerpt, vectors: Matrix, options: Options) -> Floats:
    relevance = query_relevance(excerpt, options.query)
    prior, usual = (None, DAMPING) if relevance is None else (relevance + _OFF_TOPIC, _QUERY_DAMPING)
    return centrality(
        vectors, usual if options.damping is None else options.damping, options.threshold, prior
    )


def _most_central(
    vectorize: Callable[[Matrix], Matrix], excerpt: Excerpt, costs: Ints, budget: int, options: Options
) -> tuple[Floats, Ints]:
    scores = _central_scores(excerpt, vectorize(excerpt.unigrams), options)
    return scores, top_ranked(scores, costs, budget)


def _mmr(excerpt: Excerpt, costs: Ints, budget: int, options: Options) -> tuple[Floats, Ints]:
    vectors = tfidf_vectors(excerpt.unigrams)
    scores = _central_scores(excerpt, vectors, options)
    one_group, budgets = np.array([0, len(excerpt)], np.int32), np.array([budget], np.int32)
    return scores, mmr(vectors, scores, costs, one_group, budgets, options.mmr_lambda)


def _coverage(excerpt: Excerpt, costs: Ints, budget: int, options: Options) -> tuple[Floats, Ints]:
    incidence = excerpt.bigrams
    weights = SCHEMES[options.scheme](incidence, excerpt.documents)
    if (relevance := query_relevance(excerpt, options.query)) is not None:
        on_topic = np.bincount(incidence.terms, incidence.spread(relevance), incidence.width)
        weights = weights * (_OFF_TOPIC + on_topic / incidence.frequencies)
    scores = incidence.row_sums(weights.take(incidence.terms)) / weights.sum()
    picks = cover(incidence, weights, costs, budget)
    if (costs[picks] == 1).all():  # asked for so many sentences, give them even when all is covered
        picks = top_ranked(scores + np.isin(np.arange(len(costs)), picks), costs, budget)
    return scores, picks


METHODS: dict[str, Method] = {
    "lead": _lead,
    "textrank": partial(_most_central, overlap_vectors),
    "lexrank": partial(_most_central, tfidf_vectors),
    "mmr": _mmr,
    "coverage": _coverage,
}
