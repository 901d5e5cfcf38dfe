"""The table of summarizing methods: each joins a way of scoring to a way of selecting."""

from collections.abc import Callable

from gistline.methods import counting, coverage, graph, learned, positional
from gistline.methods.options import Choice, Task
from gistline.scoring import classic

METHODS: dict[str, Callable[[Task], Choice]] = {
    "learned": learned.by_terms,
    "supervised": learned.by_sentences,
    "coverage": coverage.occams,
    "textrank": graph.textrank,
    "lexrank": graph.lexrank,
    "mmr": graph.diverse,
    "lead": positional.lead,
    "paragraphs": positional.paragraphs,
    "headings": positional.outline,
    "frequency": lambda task: counting.ranked(task, classic.frequency(task.counts)),
    "tfidf": counting.tfidf,
    "centroid": lambda task: counting.ranked(task, classic.centroid(task.counts)),
    "luhn": lambda task: counting.ranked(task, classic.luhn(task.excerpt)),
    "lsa": lambda task: counting.ranked(task, classic.lsa(task.counts)),
    "sumbasic": counting.sumbasic,
    "kl": counting.kl_sum,
}
