"""The sentences that a summary is chosen from."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from gistline.text import _matrix
from gistline.text.arrays import Flags, Floats, Ints
from gistline.text.layout import Kind
from gistline.text.lexicon import content_terms
from gistline.text.matrix import Matrix, starts_of
from gistline.text.parsed import ParsedText
from gistline.text.segments import Segments

_UNSPACED = frozenset({"ja", "th", "zh"})
_THAI_LETTERS_A_WORD = 3


class Excerpt:
    """Running prose from texts that share a lexicon, numbered from 0 in reading order."""

    def __init__(
        self, texts: Sequence[ParsedText], rows: Sequence[Ints] | None = None, headings: bool = False
    ) -> None:
        """`rows` narrows each text to some of its segments. `headings` takes those for sentences."""
        self.texts, self._chosen = texts, rows
        self.lexicon = texts[0].lexicon
        self.segments = Segments.joined([text.segments for text in texts])
        self._first_rows = starts_of(np.array([len(text.segments.start) for text in texts], np.int32))
        wanted = self.segments.kind == Kind.HEADING if headings else self.segments.kind <= Kind.ITEM
        if rows is not None:
            chosen = np.zeros_like(wanted)
            chosen[
                np.concatenate([own + first for own, first in zip(rows, self._first_rows, strict=False)])
            ] = True
            wanted &= chosen
        self.rows: Ints = np.flatnonzero(wanted).astype(np.int32)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def scope(self) -> Sequence[Ints]:
        """Each text's segments of every kind, in the stretch that the sentences come from."""
        return self._chosen or [text.rows_in() for text in self.texts]

    def outline(self) -> "Excerpt":
        """The headings of the same stretch of text."""
        return Excerpt(self.texts, self._chosen, headings=True)

    def texts_of(self, sentences: Ints | None = None) -> list[str]:
        """How some sentences read, or all of them."""
        places = map(self.locate, range(len(self)) if sentences is None else sentences.tolist())
        return [self.texts[document].passage(row).text for document, row in places]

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
        words = self.segments.words.take(self.rows)
        return -(-words // _THAI_LETTERS_A_WORD) if self.lexicon.language.code == "th" else words

    @cached_property
    def word_counts(self) -> Matrix:
        """Counts of stemmed content words."""
        return self.segments.matrix(len(self.lexicon.is_content)).take(self.rows)

    @property
    def unigrams(self) -> Matrix:
        """The same; but where no spaces part words, pairs of characters stand in for them."""
        return self.bigrams if self.lexicon.language.code in _UNSPACED else self.word_counts

    @cached_property
    def tokens(self) -> tuple[Ints, Ints]:
        """Where each sentence's words begin, and every word's term."""
        sizes = self.segments.token_count
        return starts_of(sizes.take(self.rows)), _matrix.take_rows(
            starts_of(sizes), self.rows, self.segments.tokens
        )

    @cached_property
    def _pairs(self) -> tuple[Ints, int]:
        return _matrix.pair_up(*self.tokens)

    @cached_property
    def bigrams(self) -> Matrix:
        """Which stemmed bigrams each sentence holds, stop words included."""
        counted = Matrix.counting(self.tokens[0], self._pairs[0], np.ones(self._pairs[1], np.bool_))
        return counted.with_values(np.ones(len(counted.terms)))

    @cached_property
    def bigram_parts(self) -> tuple[Ints, Ints]:
        """The first and second term of each bigram."""
        (starts, tokens), (pairs, count) = self.tokens, self._pairs
        ends = np.empty(count, np.intp)
        ends[pairs] = np.arange(len(pairs))  # the last place wins, and so not a row's first token
        opens_row = np.zeros(len(tokens), np.bool_)
        opens_row[starts[:-1]] = True
        return tokens.take(ends - ~opens_row.take(ends)), tokens.take(ends)

    @cached_property
    def heading_flags(self) -> tuple[Floats, Floats]:
        """1 for each term that some heading holds, and for each that a text's title does."""
        counts, is_heading = self.segments.matrix(self.word_counts.width), self.segments.kind == Kind.HEADING
        headings = np.flatnonzero(is_heading).astype(np.int32)
        titles = headings[self._first_rows[self._first_rows.searchsorted(headings)] == headings]
        return np.sign(counts.take(headings).frequencies), np.sign(counts.take(titles).frequencies)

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
        flags = np.zeros(self.word_counts.width)
        ids = map(self.lexicon.find, content_terms(query, self.lexicon.language))
        flags[[term for term in ids if term is not None and term < len(flags)]] = 1
        return flags
