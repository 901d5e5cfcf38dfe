"""The learned methods: trees that predict which terms, or which sentences, a person's summary would have."""

from dataclasses import replace

import numpy as np

from gistline.methods.coverage import topped_up
from gistline.methods.options import Choice, Task
from gistline.scoring import weights as stored
from gistline.scoring.features import Features
from gistline.scoring.readability import stands_alone
from gistline.selection.coverage import best_buys, cover
from gistline.selection.ranked import top_ranked
from gistline.text.arrays import Floats, Ints

_STEM_SHARE = 0.25  # of a bigram's weight
_SENTENCE_PRICE = 10  # words, added to its own
_ANSWERS = 0.5  # a summary that reads well is no use if it misses the best matches for the query
_ENOUGH_CHOICE = 1.5  # budgets' worth of sentences that stand alone; with less, all may be picked
_AMPLE_CHOICE = 8  # reading more of them costs more than all the rest, and changes little


def _predict(task: Task) -> tuple[Features, Floats, Floats]:
    weights = stored.load(task.options.weights)
    affordable = np.sort(task.costs[task.costs <= task.budget])
    wanted = task.budget // int(affordable[len(affordable) // 2])
    features = Features(task.excerpt, weights.priors, task.relevance, task.options.query, wanted)
    term_chances = weights.terms.chances(features.of_terms())
    scores = np.zeros(len(task.excerpt))
    scores[features.rows] = weights.sentences.chances(features.of_sentences(term_chances))
    return features, term_chances, scores


def _readable(task: Task, rows: Ints, promise: Floats) -> Task:
    """Prices out all but the most promising rows that would read well, if there are enough of those."""
    excerpt, costs, spent = task.excerpt, np.full_like(task.costs, task.budget + 1), 0
    answers = np.zeros(len(rows), np.bool_) if task.relevance is None else task.relevance[rows] >= _ANSWERS
    order = rows[np.lexsort((-promise, ~answers))]
    for place, row in enumerate(order.tolist()):
        if spent >= _AMPLE_CHOICE * task.budget and place >= answers.sum():
            break
        (text,) = excerpt.texts_of(order[place : place + 1])
        if task.costs[row] <= task.budget and stands_alone(text, int(excerpt.word_counts.sizes[row])):
            costs[row] = task.costs[row]
            spent += int(costs[row])
    misses_the_query = task.relevance is not None and not (costs[rows[answers]] <= task.budget).any()
    return task if misses_the_query or spent < _ENOUGH_CHOICE * task.budget else replace(task, costs=costs)


def _best_answer(task: Task, scores: Floats) -> Floats:
    """1 for the sentence that best matches the query. Whatever the model thinks, whoever asked expects it."""
    merit = (task.emphasis + scores / 10) * (task.costs <= task.budget)
    return np.asarray(np.arange(len(merit)) == merit.argmax(), np.float64)


def by_terms(task: Task) -> Choice:
    """Coverage of the stems and bigrams that a reference is likely to have, as the occams paper proposes."""
    features, chances, scores = _predict(task)
    rows, incidence = features.rows, features.incidence
    weights = chances * np.where(features.is_bigram, 1, _STEM_SHARE)
    # Each sentence also holds a term of its own, worth what the sentence model makes of it.
    own = scores[rows] * np.sqrt(task.excerpt.words[rows])
    if task.relevance is not None:
        own += task.relevance[rows] * weights.max()
    # Counted by sentences alone, the longest would always cover the most.
    by_count = task.costs[task.costs <= task.budget].max() == 1
    prices = (task.excerpt.words + _SENTENCE_PRICE if by_count else task.costs)[rows]
    worth = (incidence.row_sums(weights.take(incidence.terms)) + own) / prices
    task = _readable(task, rows, worth)
    if task.relevance is not None:
        own += _best_answer(task, scores)[rows] * worth.max() * prices
    problem = incidence.beside(incidence.identity()), np.concatenate([weights, own])
    if by_count:
        picks = best_buys(*problem, prices, task.costs[rows] <= task.budget, task.budget)
    else:
        picks = cover(*problem, task.costs[rows], task.budget, exhaustive=False)
    return scores, topped_up(task, scores, rows[picks])


def by_sentences(task: Task) -> Choice:
    """Keep or drop, learned from the sentences that align best with references."""
    features, _, scores = _predict(task)
    scores = scores if task.relevance is None else scores * (1 + task.relevance)
    task = _readable(task, features.rows, scores[features.rows])
    scores = scores if task.relevance is None else scores + 2 * _best_answer(task, scores)
    return scores, top_ranked(scores, task.costs, task.budget)
