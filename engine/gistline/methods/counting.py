"""Methods that go by how often words occur."""

import numpy as np

from gistline.methods.options import Choice, Task
from gistline.scoring import classic
from gistline.selection import distribution
from gistline.selection.ranked import top_ranked
from gistline.text.arrays import Floats
from gistline.text.lexicon import content_terms


def ranked(task: Task, scores: Floats) -> Choice:
    """The best scores that fit."""
    scores = (scores + 1e-12) * task.emphasis
    return scores, top_ranked(scores, task.costs, task.budget)


def tfidf(task: Task) -> Choice:
    """A word's rarity comes from a background corpus if there is one, else from the text's sentences."""
    if (corpus := task.options.background) is None:
        return ranked(task, classic.tfidf(task.counts))
    lexicon, holders, own = task.excerpt.lexicon, np.zeros(task.counts.width), task.options.terms
    ids = {term: number for number, term in enumerate(task.own_terms[1])} if task.own_terms else {}
    for text in corpus:
        found = (
            map(ids.get, own(text))
            if callable(own)
            else map(lexicon.find, content_terms(text, lexicon.language))
        )
        holders[[term for term in found if term is not None and term < len(holders)]] += 1
    return ranked(task, classic.tfidf(task.counts, np.log((1 + len(corpus)) / (0.5 + holders))))


def sumbasic(task: Task) -> Choice:
    """SumBasic."""
    return classic.frequency(task.counts), distribution.sumbasic(
        task.counts, task.emphasis, task.costs, task.budget
    )


def kl_sum(task: Task) -> Choice:
    """KL-sum."""
    return classic.frequency(task.counts), distribution.kl_sum(
        task.counts, task.emphasis, task.costs, task.budget
    )
