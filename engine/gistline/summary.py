"""Sentences and summaries, as callers see them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gistline.budget import Budget
from gistline.errors import GistlineError
from gistline.methods import METHODS
from gistline.methods.options import Options, Task, require_choice
from gistline.text.arrays import Floats, Ints
from gistline.text.characters import is_finished
from gistline.text.excerpt import Excerpt
from gistline.text.parsed import ParsedText
from gistline.text.segmenters import Segmenter

WINDOW = 1500
"""The most words that a rewriting model reads. With its reply, they fit a context of 4,096 tokens."""
TIMEOUT = 180.0
_QUOTED = 60  # characters


@dataclass(frozen=True, slots=True)
class Sentence:
    """A span of a document. `text` is how it reads: without markup, and with single spaces."""

    start: int
    end: int
    text: str
    score: float = 0.0
    document: int = 0  # an index into the documents that were passed

    @property
    def is_finished(self) -> bool:
        """Whether it ends in a stop, as a bullet fragment does not."""
        return is_finished(self.text)


@dataclass(frozen=True, slots=True)
class Change:
    """What the check did to a sentence of a language model's draft."""

    action: str  # marked, replaced or dropped; cut, with all that follows; or discarded, for the whole draft
    text: str
    reason: str
    replacement: str | None = None

    def __str__(self) -> str:
        instead = f' with "{self.replacement}"' if self.replacement else ""
        is_long = self.action in ("cut", "discarded") and len(self.text) > _QUOTED
        quoted = f"{self.text[:_QUOTED].rsplit(' ', 1)[0]}…" if is_long else self.text
        return f'{self.action} "{quoted}"{instead}: {self.reason}'


@dataclass(frozen=True, slots=True)
class Summary:
    """Sentences in document order. If they are rewritten, each one's span is that of its best evidence."""

    sentences: list[Sentence]
    changes: list[Change] = field(default_factory=list)
    draft: str | None = None  # what the language model wrote, unchecked

    @property
    def text(self) -> str:
        """The sentences, joined by spaces. A line break follows one that has no stop of its own."""
        return "".join(each.text + (" " if each.is_finished else "\n") for each in self.sentences)[:-1]


def sentences(text: str, format: str = "text", language: str | None = None) -> list[Sentence]:
    """The sentences of a text. Headings, code, tables and front matter are not among them."""
    excerpt = Excerpt([ParsedText.parse(text, format, language)])
    return sentences_of(excerpt, np.arange(len(excerpt), dtype=np.int32), np.zeros(len(excerpt)))


def summarize(
    documents: str | Sequence[str],
    *,
    words: int | None = None,
    sentences: int | None = None,
    characters: int | None = None,
    ratio: float | None = None,
    language: str | None = None,
    format: str = "text",
    segmenter: str | Segmenter = "builtin",
    rewrite: str | None = None,
    endpoint: str | None = None,
    window: int = WINDOW,
    timeout: float = TIMEOUT,
    check_model: str | os.PathLike[str] = "auto",
    **options: Any,
) -> Summary:
    """Picks the sentences that best stand for one document or several, within one budget.

    `options` are the fields of `Options`, such as `method` and `query`. Raises `GistlineError` for a bad
    one, or if no sentence fits a word or character budget.

    With `rewrite`, that language model writes the summary, on this machine or at `endpoint`, and each of its
    sentences is checked against the documents.
    """
    budget, chosen = Budget(words, sentences, characters, ratio), Options(**options)
    texts = as_list(documents) or [""]
    parsed = ParsedText.parse_together(texts, [format] * len(texts), language)
    excerpt = Excerpt([each.resegmented(segmenter) for each in parsed])
    if not rewrite:
        if endpoint:
            raise GistlineError("an endpoint needs the name of a model to rewrite with")
        return summarize_excerpt(excerpt, budget, chosen)

    from gistline.faithfulness.model.judge import judge_for  # slow to import
    from gistline.rewriting.rewriter import Rewriter

    judge = judge_for(check_model, [excerpt.lexicon.language.code])
    return Rewriter(rewrite, endpoint, window, timeout).summarize(excerpt, budget, chosen, judge)


def as_list(documents: str | Sequence[str]) -> list[str]:
    """One document or several, as several."""
    return [documents] if isinstance(documents, str | bytes) else list(documents)


def summarize_excerpt(excerpt: Excerpt, budget: Budget, options: Options) -> Summary:
    """Summarizes text that is already parsed."""
    require_choice("method", options.method, METHODS)
    if not len(excerpt):
        return Summary([])
    if options.method == "headings":
        if not len(excerpt := excerpt.outline()):
            raise GistlineError("the text has no headings; choose another method")
        budget = Budget(sentences=len(excerpt)) if budget == Budget() else budget
    costs, limit = budget.price(excerpt)
    # A repeat still votes, but only its cheapest, earliest copy is affordable.
    costs = np.where(excerpt.repeats(costs), np.int32(limit + 1), costs)
    scores, picks = METHODS[options.method](Task(excerpt, costs, limit, options))
    return Summary(sentences_of(excerpt, picks, scores))


def sentences_of(excerpt: Excerpt, picks: Ints, scores: Floats) -> list[Sentence]:
    """Makes objects of the picked sentences. Until here, none exists."""
    found = []
    for pick in picks.tolist():
        document, row = excerpt.locate(pick)
        text = excerpt.texts[document]
        found.append(Sentence(*text.span(row), text.passage(row).text, float(scores[pick]), document))
    return found
