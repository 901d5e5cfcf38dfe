"""A text's sentences, headings and table rows, as columns of integers."""

import operator
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gistline.text import _words
from gistline.text.arrays import Flags, Floats, Hashes, Ints
from gistline.text.characters import PIECE
from gistline.text.layout import Layout
from gistline.text.lexicon import Lexicon
from gistline.text.matrix import Matrix, starts_of
from gistline.text.segmenters import Segmenter, split_with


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
    def read(
        cls, text: str, layout: Layout, lexicon: Lexicon, segmenter: Segmenter | None = None
    ) -> "Segments":
        """Splits the layout's blocks and reads their words."""
        pieces = [_scan(text, layout, blocks, lexicon, segmenter) for blocks in _batches(layout.blocks)]
        spans, spellings, sizes = (
            pieces[0] if len(pieces) == 1 else map(np.concatenate, zip(*pieces, strict=True))
        )
        tokens = lexicon.terms_of(spellings)
        start, end, block = spans.T.copy()
        token_count, words, characters = sizes.T.copy()
        opens_block = np.ones(len(block), np.bool_)
        opens_block[1:] = block[1:] != block[:-1]
        matrix = Matrix.counting(starts_of(token_count), tokens, lexicon.is_content)
        return cls(
            start=start,
            end=end,
            kind=layout.blocks[block, 2],
            level=layout.blocks[block, 3],
            opens_block=opens_block,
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


def _batches(blocks: Ints) -> list[slice]:
    """Runs of blocks small enough to stay in the processor's cache, and to need no fresh memory."""
    cuts = [0]
    while not cuts[1:] or cuts[-1] < len(blocks):
        reach = blocks[cuts[-1], 0] + PIECE if len(blocks) else 0
        cuts.append(bisect_left(blocks[:, 0], reach, cuts[-1]))
    return [slice(*pair) for pair in pairwise(cuts)]


def _scan(
    text: str, layout: Layout, batch: slice, lexicon: Lexicon, segmenter: Segmenter | None
) -> tuple[Ints, Ints, Ints]:
    blocks = layout.blocks[batch].copy()
    start, end = (int(blocks[0, 0]), int(blocks[-1, 1])) if len(blocks) else (0, 0)
    blocks[:, :2] -= start
    prose, indices = layout.masked(text, start, end)
    if indices is not None:
        blocks[:, :2] = indices.searchsorted(blocks[:, :2])
    spans = (
        split_with(segmenter, prose, blocks) if segmenter else lexicon.language.splitter.split(prose, blocks)
    )
    spellings, sizes = lexicon.scan(prose, spans)
    if indices is not None:
        spans[:, :2] = indices[spans[:, :2]]
    return spans + np.array([start, start, batch.start], np.int32), spellings, sizes
