"""Methods that go by how central a sentence is."""

import numpy as np

from gistline.errors import GistlineError
from gistline.methods.options import Choice, Task
from gistline.scoring.centrality import DAMPING, centrality
from gistline.scoring.vectors import overlap_vectors, tfidf_vectors, unit_vectors
from gistline.selection.mmr import mmr
from gistline.selection.ranked import top_ranked
from gistline.text.arrays import Floats
from gistline.text.matrix import Matrix

_QUERY_DAMPING = 0.3  # a long walk forgets the query


def _scores(task: Task, vectors: Matrix) -> Floats:
    options = task.options
    usual = DAMPING if task.relevance is None else _QUERY_DAMPING
    # Embeddings can point apart, and a negative similarity is no edge.
    threshold = max(options.threshold, 1e-9) if options.vectors else options.threshold
    return centrality(
        vectors, usual if options.damping is None else options.damping, threshold, task.emphasis
    )


def _most_central(task: Task, vectors: Matrix) -> Choice:
    scores = _scores(task, vectors)
    return scores, top_ranked(scores, task.costs, task.budget)


def textrank(task: Task) -> Choice:
    """TextRank."""
    return _most_central(task, overlap_vectors(task.counts))


def lexrank(task: Task) -> Choice:
    """LexRank, on TF-IDF or on the caller's sentence vectors."""
    if task.options.vectors is None:
        return _most_central(task, tfidf_vectors(task.counts))
    given = np.asarray(task.options.vectors(task.excerpt.texts_of()), np.float64)
    if given.ndim != 2 or len(given) != len(task.excerpt) or not np.isfinite(given).all():
        raise GistlineError(f"vectors must give one finite row for each of the {len(task.excerpt)} sentences")
    return _most_central(task, unit_vectors(Matrix.from_dense(given)))


def diverse(task: Task) -> Choice:
    """MMR over LexRank's scores."""
    vectors = tfidf_vectors(task.counts)
    scores = _scores(task, vectors)
    one_group, budgets = np.array([0, len(scores)], np.int32), np.array([task.budget], np.int32)
    return scores, mmr(vectors, scores, task.costs, one_group, budgets, task.options.mmr_lambda)
