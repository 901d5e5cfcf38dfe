"""What the learned methods know of terms and sentences. Only the priors are tied to a language."""

from functools import cached_property

import numpy as np

from gistline.scoring.centrality import centrality
from gistline.scoring.vectors import tfidf_vectors
from gistline.scoring.weights import Priors, Table
from gistline.text.arrays import Floats, Hashes, Ints
from gistline.text.excerpt import Excerpt
from gistline.text.layout import Kind

_SHORTLIST = 400  # sentences whose terms are weighed, or more if the budget needs it
_NEIGHBOURHOOD = 15


def term_hashes(excerpt: Excerpt) -> Hashes:
    """Each stem's hash, then each bigram's: the same in every document."""
    hashes, (first, second) = excerpt.lexicon.hashes[: excerpt.word_counts.width], excerpt.bigram_parts
    return np.concatenate([hashes, hashes.take(first) * np.uint64(0x100000001B3) + hashes.take(second)])


class Features:
    """The terms are the stems and then the bigrams of a shortlist of sentences."""

    def __init__(
        self, excerpt: Excerpt, priors: Priors, relevance: Floats | None, query: str | None, wanted: int = 0
    ) -> None:
        """`wanted` is about how many sentences will be picked."""
        self.excerpt, self._query, size = excerpt, query if relevance is not None else None, len(excerpt)
        segments, rows, documents = excerpt.segments, excerpt.rows, excerpt.documents
        self._place = np.arange(size) - documents.searchsorted(documents)
        self._depth = self._place / np.bincount(documents).take(documents)
        self._section = np.cumsum(segments.kind == Kind.HEADING).take(rows) + documents
        self._into_section = np.arange(size) - self._section.searchsorted(self._section)
        self._opens = segments.opens_block.take(rows)
        self._central = centrality(tfidf_vectors(excerpt.word_counts)) * size
        self._relevance = np.zeros(size) if relevance is None else relevance
        near = np.convolve(self._relevance, np.bartlett(2 * _NEIGHBOURHOOD + 1))[
            _NEIGHBOURHOOD:-_NEIGHBOURHOOD
        ]
        self._near = near / max(near.max(), 1e-9)

        promise = (
            self._central
            + 30 / (10 + self._place)
            + 0.7 / (1 + self._into_section)
            + 3 * (self._relevance + self._near)
        )
        promise += 0.5 * (self._depth > 0.9) - 9 * (excerpt.words < 5)
        self.rows: Ints = np.sort(np.argsort(-promise, kind="stable")[: max(_SHORTLIST, 3 * wanted)]).astype(
            np.int32
        )
        self._all = excerpt.word_counts.beside(excerpt.bigrams)
        self.incidence, self._ids = self._all.take(self.rows).compacted()
        self.is_bigram = self._ids >= excerpt.word_counts.width
        self.hashes = term_hashes(excerpt).take(self._ids)
        self._priors = priors.of(self.hashes)

    @cached_property
    def _cue(self) -> Floats:
        """How much each shortlisted sentence's wording is that of references: "we propose", "this paper"."""
        rates = self._priors[1].take(self.incidence.terms).astype(np.float64)
        return self.incidence.row_sums(rates * self.is_bigram.take(self.incidence.terms)) / np.sqrt(
            self.incidence.sizes
        )

    @cached_property
    def parts(self) -> list[Ints]:
        """Each term's first and second stem. A stem is both of its own."""
        stems = np.arange(self.excerpt.word_counts.width, dtype=np.int32)
        return [np.concatenate([stems, part]).take(self._ids) for part in self.excerpt.bigram_parts]

    def of_terms(self) -> Table:
        """A row for each feature, and a column for each term."""
        excerpt, size, local = self.excerpt, len(self.excerpt), self.incidence
        held, depth, into, central = (
            self._all.restricted(self._ids),
            self._depth,
            self._into_section,
            self._central,
        )
        counts, ones = held.frequencies, np.ones(held.width)
        places = [depth < 0.15, depth > 0.9, self._opens, into < 2]
        sums, maxima = held.fold_columns([-self._place, -depth, depth, -into, central, *places])
        answers = np.zeros((3, held.width))
        if self._query:
            near_sums, near_maxima = held.fold_columns([self._relevance, self._near, self._near**2])
            answers = np.array([*near_maxima[:2], near_sums[2]])

        def spread(groups: Ints) -> Floats:
            return held.group_counts(groups) / (np.count_nonzero(np.diff(groups)) + 1)

        left, right = self.parts
        content, frequent = excerpt.lexicon.is_content, excerpt.word_counts.totals
        frequent = np.where(content[: len(frequent)], frequent / max(frequent.max(), 1), 2)
        headed, titled = excerpt.heading_flags
        asked = excerpt.term_flags(self._query or "")
        frequent_left, frequent_right = frequent.take(left), frequent.take(right)
        rows = [
            *(self.is_bigram, content.take(left), content.take(right), counts, counts / size, *self._priors),
            local.fold_columns([self._cue])[1][0],
            np.minimum(frequent_left, frequent_right),
            np.maximum(frequent_left * (frequent_left < 2), frequent_right * (frequent_right < 2)),
            *(spread(self._section), spread(excerpt.documents), ones * (excerpt.documents[-1] + 1)),
            *(-maxima[0], -maxima[1], maxima[2], -maxima[3], *sums[5:]),
            *(maxima[4], sums[4] / counts, ones * size),
            *(flags.take(left) + flags.take(right) for flags in (headed, titled, asked)),
            *(*answers, ones * bool(self._query)),
        ]
        return np.array(rows, np.float32)

    def of_sentences(self, term_chances: Floats) -> Table:
        """A row for each feature, and a column for each shortlisted sentence."""
        local, words = self.incidence, self.excerpt.words
        whole = [
            self._place,
            self._depth,
            self._into_section,
            self._opens,
            self._central,
            self._relevance,
            self._near,
            words,
        ]
        masses = [
            local.row_sums((term_chances * kind).take(local.terms))
            for kind in (self.is_bigram, ~self.is_bigram)
        ]
        densities = [mass / words.take(self.rows) for mass in masses]
        relative = [each / max(each.max(), 1e-9) for each in (*masses, *densities)]
        return np.array([*(each.take(self.rows) for each in whole), self._cue, *relative], np.float32)
