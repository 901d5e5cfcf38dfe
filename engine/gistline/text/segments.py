"""A text's sentences, headings and table rows, as columns of integers."""

import operator
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gistline.text import _characters, _words
from gistline.text.arrays import CodePoints, Flags, Floats, Hashes, Ints
from gistline.text.layout import Layout
from gistline.text.lexicon import Lexicon
from gistline.text.matrix import Matrix, starts_of


class Segments(NamedTuple):
    """One row a segment. The last three columns hold every row's entries end to end."""

    start: Ints
    end: Ints
    kind: Ints
    level: Ints
    opens_block: Flags
    words: Ints
    characters: Ints
    fingerprint: Hashes
    token_count: Ints
    term_count: Ints
    tokens: Ints  # every word's term
    terms: Ints  # distinct content terms
    counts: Floats  # how often each of those occurs

    @classmethod
    def read(cls, text: CodePoints, layout: Layout, lexicon: Lexicon) -> "Segments":
        """Splits the layout's blocks and reads their words."""
        prose = _characters.masked(text, layout.marks, 0) if len(layout.marks) else text
        spans = lexicon.language.splitter.split(prose, layout.blocks)
        tokens, sizes = lexicon.read(prose, spans)
        start, end, block = spans.T.copy()
        token_count, words, characters = sizes.T.copy()
        matrix = Matrix.counting(starts_of(token_count), tokens, lexicon.is_content)
        return cls(
            start=start,
            end=end,
            kind=layout.blocks[block, 2],
            level=layout.blocks[block, 3],
            opens_block=np.diff(block, prepend=-1) > 0,
            words=words,
            characters=characters,
            fingerprint=_words.fingerprints(tokens, token_count, lexicon.hashes),
            token_count=token_count,
            term_count=matrix.sizes,
            tokens=tokens,
            terms=matrix.terms,
            counts=matrix.values,
        )

    @classmethod
    def joined(cls, parts: Sequence["Segments"]) -> "Segments":
        """The parts' rows, one after another."""
        return parts[0] if len(parts) == 1 else cls(*map(np.concatenate, zip(*parts, strict=True)))

    def between(self, start: int, end: int) -> "Segments":
        """The rows that begin in this span of the text."""
        first, last = self.start.searchsorted(np.array([start, end], np.int32))

        def entries(sizes: Ints) -> slice:
            before = sizes[:first].sum()
            return slice(before, before + sizes[first:last].sum())

        terms = entries(self.term_count)
        parts = [slice(first, last)] * (len(self) - 3) + [entries(self.token_count), terms, terms]
        return Segments._make(map(operator.getitem, self, parts))

    def shifted(self, distance: int) -> "Segments":
        """The same rows, `distance` characters later."""
        return self._replace(start=self.start + distance, end=self.end + distance)

    def matrix(self, width: int) -> Matrix:
        """The counts of content terms."""
        return Matrix(starts_of(self.term_count), self.terms, self.counts, width)
