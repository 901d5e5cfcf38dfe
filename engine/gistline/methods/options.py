"""What a caller can ask of a method, and what a method is given."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from gistline.errors import GistlineError
from gistline.scoring.query import query_relevance
from gistline.scoring.term_weights import SCHEMES
from gistline.selection.mmr import RELEVANCE_WEIGHT
from gistline.text.arrays import Floats, Ints
from gistline.text.excerpt import Excerpt
from gistline.text.matrix import Matrix, starts_of

TERM_KINDS = ("bigrams", "unigrams")
OFF_TOPIC = 0.02
"""What a sentence without the query's words keeps, against 1 for the best match."""


@dataclass(frozen=True)
class Options:
    """How to choose sentences. docs/summarizing.md says which method reads which."""

    method: str = "learned"
    query: str | None = None
    damping: float | None = None
    threshold: float = 0.0
    mmr_lambda: float = RELEVANCE_WEIGHT
    scheme: str = "positional_dense"
    scale: bool = False
    terms: str | Callable[[str], Iterable[Hashable]] = "bigrams"
    exact: bool = False
    time_limit: float = 10.0
    weights: str | os.PathLike[str] | None = None
    term_weights: Mapping[Hashable, float] | None = None
    vectors: Callable[[list[str]], ArrayLike] | None = None
    background: Sequence[str] | None = None

    def __post_init__(self) -> None:
        require_choice("scheme", self.scheme, SCHEMES)
        if not callable(self.terms):
            require_choice("terms", self.terms, TERM_KINDS)
        elif self.method in ("learned", "supervised", "luhn"):
            raise GistlineError(
                f"the method {self.method} reads words itself; use your own terms with another"
            )
        for name, method in (("term_weights", "coverage"), ("vectors", "lexrank"), ("background", "tfidf")):
            if getattr(self, name) is not None and self.method != method:
                raise GistlineError(f'{name} needs method="{method}"')
        if self.term_weights is not None and not (
            callable(self.terms) and min(self.term_weights.values(), default=0) >= 0
        ):
            raise GistlineError(
                "term_weights must not be negative, and need the `terms` function that makes their keys"
            )
        if self.damping is not None and not 0 <= self.damping < 1:
            raise GistlineError(f"damping must be at least 0 and below 1, not {self.damping}")
        if not (self.threshold >= 0 and self.time_limit >= 0):
            raise GistlineError("threshold and time_limit must be at least 0")
        if not 0 <= self.mmr_lambda <= 1:
            raise GistlineError(f"mmr_lambda must be from 0 to 1, not {self.mmr_lambda}")


def require_choice(name: str, value: str, choices: Iterable[str]) -> None:
    """Refuses a value, naming those that would do."""
    if value not in choices:
        raise GistlineError(f"unknown {name} {value!r}; choose from {', '.join(choices)}")


@dataclass(frozen=True)
class Task:
    """Sentences to choose from, what each costs, and how much may be spent."""

    excerpt: Excerpt
    costs: Ints
    budget: int
    options: Options

    @cached_property
    def relevance(self) -> Floats | None:
        """How well each sentence answers the query, if any does."""
        return query_relevance(self.excerpt, self.options.query)

    @property
    def emphasis(self) -> Floats:
        """What the query makes of each sentence's score."""
        return np.ones(len(self.excerpt)) if self.relevance is None else self.relevance + OFF_TOPIC

    @cached_property
    def own_terms(self) -> tuple[Matrix, list[Hashable]] | None:
        """The counts of the caller's terms, and those terms by id."""
        if not callable(self.options.terms):
            return None
        ids: dict[Hashable, int] = {}
        rows = [
            [ids.setdefault(term, len(ids)) for term in self.options.terms(text)]
            for text in self.excerpt.texts_of()
        ]
        tokens = np.array([term for row in rows for term in row], np.int32)
        starts = starts_of(np.array([len(row) for row in rows], np.int32))
        return Matrix.counting(starts, tokens, np.ones(len(ids), np.bool_)), list(ids)

    @property
    def counts(self) -> Matrix:
        """The caller's terms, or else stemmed content words."""
        return self.own_terms[0] if self.own_terms else self.excerpt.unigrams


Choice = tuple[Floats, Ints]
"""Every sentence's score, and the picks in order."""
