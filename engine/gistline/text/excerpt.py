"""The sentences that a summary is chosen from."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from gistline.text import _matrix
from gistline.text.arrays import Flags, Floats, Ints
from gistline.text.layout import Kind
from gistline.text.lexicon import content_terms
from gistline.text.matrix import Matrix, bigrams, starts_of
from gistline.text.parsed import ParsedText
from gistline.text.segments import Segments


class Excerpt:
    """Running prose from texts that share a lexicon, numbered from 0 in reading order."""

    def __init__(self, texts: Sequence[ParsedText], rows: Sequence[Ints] | None = None) -> None:
        """`rows` narrows each text to some of its segments."""
        self.texts = texts
        self.lexicon = texts[0].lexicon
        self.segments = Segments.joined([text.segments for text in texts])
        self._first_rows = starts_of(np.array([len(text.segments.start) for text in texts], np.int32))
        wanted = self.segments.kind <= Kind.ITEM
        if rows is not None:
            chosen = np.zeros_like(wanted)
            chosen[
                np.concatenate([own + first for own, first in zip(rows, self._first_rows, strict=False)])
            ] = True
            wanted &= chosen
        self.rows: Ints = np.flatnonzero(wanted).astype(np.int32)

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def documents(self) -> Ints:
        """Which text each sentence is from."""
        return (self._first_rows.searchsorted(self.rows, "right") - 1).astype(np.int32)

    def locate(self, sentence: int) -> tuple[int, int]:
        """A sentence's text, and its row there."""
        document = int(self.documents[sentence])
        return document, int(self.rows[sentence] - self._first_rows[document])

    @cached_property
    def words(self) -> Ints:
        """Each sentence's length in words."""
        return self.segments.words.take(self.rows)

    @cached_property
    def unigrams(self) -> Matrix:
        """Counts of stemmed content words."""
        return self.segments.matrix(len(self.lexicon.is_content)).take(self.rows)

    @cached_property
    def bigrams(self) -> Matrix:
        """Which stemmed bigrams each sentence holds, stop words included."""
        sizes = self.segments.token_count
        tokens = _matrix.take_rows(starts_of(sizes), self.rows, self.segments.tokens)
        return bigrams(starts_of(sizes.take(self.rows)), tokens)

    def repeats(self, costs: Ints) -> Flags:
        """Flags each sentence whose words another has too, sparing the cheapest and earliest copy."""
        fingerprints = self.segments.fingerprint.take(self.rows)
        order = np.argsort(fingerprints)
        firsts = np.flatnonzero(np.diff(fingerprints[order], prepend=~fingerprints[order[:1]]))
        spared = np.minimum.reduceat(costs[order].astype(np.int64) << 32 | order, firsts) & 0xFFFFFFFF
        flags = np.ones(len(self), np.bool_)
        flags[spared] = False
        return flags

    def term_flags(self, query: str) -> Floats:
        """1 for each term that the query holds, else 0."""
        flags = np.zeros(self.unigrams.width)
        ids = map(self.lexicon.find, content_terms(query, self.lexicon.language))
        flags[[term for term in ids if term is not None and term < len(flags)]] = 1
        return flags
