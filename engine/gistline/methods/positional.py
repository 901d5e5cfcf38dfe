"""Methods that go by where a sentence stands."""

import numpy as np

from gistline.methods.options import Choice, Task
from gistline.selection.ranked import top_ranked
from gistline.text.arrays import Floats


def _earliest(task: Task, rank: Floats) -> Choice:
    """In order of rank, then of place. Sentences that match the query come before all others."""
    documents = task.excerpt.documents
    scores = rank + 1 / (2.0 + np.arange(len(documents)) - documents.searchsorted(documents))
    if task.relevance is not None:
        scores += (task.relevance > 0) * (np.ptp(rank) + 1)
    return scores, top_ranked(scores, task.costs, task.budget, fill_gap=False)


def lead(task: Task) -> Choice:
    """The opening sentences, taking the documents in turn."""
    return _earliest(task, np.zeros(len(task.excerpt)))


def paragraphs(task: Task) -> Choice:
    """The first sentence of each paragraph."""
    return _earliest(task, task.excerpt.segments.opens_block[task.excerpt.rows].astype(np.float64))


def outline(task: Task) -> Choice:
    """The headings, dropping the deepest first. Its excerpt holds headings in place of sentences."""
    return _earliest(task, -task.excerpt.segments.level[task.excerpt.rows].astype(np.float64))
