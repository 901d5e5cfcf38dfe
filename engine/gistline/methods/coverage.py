"""The occams summary: the sentences that cover the most term weight."""

import numpy as np

from gistline.methods.options import Choice, Task
from gistline.scoring.term_weights import SCHEMES, scaled
from gistline.selection.coverage import cover
from gistline.selection.exact import cover_exactly
from gistline.selection.ranked import top_ranked
from gistline.text.arrays import Floats, Ints


def occams(task: Task) -> Choice:
    """With a query, a term weighs as much as its sentences are relevant."""
    options = task.options
    counts = task.excerpt.bigrams if options.terms == "bigrams" else task.counts
    incidence = counts.with_values(np.ones(len(counts.terms)))
    if options.term_weights is not None and task.own_terms:
        weights = np.array([options.term_weights.get(term, 0) for term in task.own_terms[1]], np.float64)
    else:
        weights = SCHEMES[options.scheme](incidence, task.excerpt.documents)
    weights = scaled(weights) if options.scale else weights
    if task.relevance is not None:
        weights = (
            weights
            * incidence.with_values(incidence.spread(task.emphasis)).totals
            / np.maximum(incidence.frequencies, 1)
        )
    scores = incidence.row_sums(weights.take(incidence.terms)) / max(weights.sum(), 1e-12)
    if options.exact and weights.any():
        return scores, topped_up(
            task, scores, cover_exactly(incidence, weights, task.costs, task.budget, options.time_limit)
        )
    return scores, topped_up(task, scores, cover(incidence, weights, task.costs, task.budget))


def topped_up(task: Task, scores: Floats, picks: Ints) -> Ints:
    """Asked for so many sentences, give them even when all is covered; and never give none."""
    if not (task.costs[picks] == 1).all():
        return picks
    return top_ranked(
        scores + (scores.max() + 1) * np.bincount(picks, minlength=len(scores)), task.costs, task.budget
    )
