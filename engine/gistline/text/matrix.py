"""The sparse sentence-term matrix."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gistline.text import _matrix
from gistline.text.arrays import Flags, Floats, Ints


def starts_of(sizes: Ints) -> Ints:
    """Where each row begins, then where the last one ends."""
    starts = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, out=starts[1:])
    return starts


@dataclass(frozen=True)
class Matrix:
    """Compressed sparse rows.

    A row's terms stand in order of appearance, not of id. Sums therefore come out the same, to the
    bit, however a run of edits has numbered the terms.
    """

    starts: Ints
    terms: Ints
    values: Floats
    width: int

    @classmethod
    def counting(cls, starts: Ints, tokens: Ints, wanted: Flags) -> "Matrix":
        """Counts the wanted terms in each run of tokens."""
        return cls(*_matrix.count_terms(starts, tokens, wanted.view(np.uint8)), len(wanted))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def sizes(self) -> Ints:
        """How many distinct terms each row has."""
        return self.starts[1:] - self.starts[:-1]

    @cached_property
    def frequencies(self) -> Floats:
        """How many rows hold each term."""
        return np.bincount(self.terms, minlength=self.width).astype(np.float64)

    @cached_property
    def columns(self) -> tuple[Ints, Ints]:
        """The transpose: column starts, and the rows that hold each term."""
        return _matrix.transpose(self.starts, self.terms, self.width)

    def row(self, index: int) -> Ints:
        """The terms of one row."""
        return self.terms[self.starts[index] : self.starts[index + 1]]

    def holders(self, term: int) -> Ints:
        """The rows that hold a term, in order."""
        starts, rows = self.columns
        return rows[starts[term] : starts[term + 1]]

    def take(self, rows: Ints) -> "Matrix":
        """The chosen rows alone."""
        terms = _matrix.take_rows(self.starts, rows, self.terms)
        values = _matrix.take_rows(self.starts, rows, self.values)
        return Matrix(starts_of(self.sizes.take(rows)), terms, values, self.width)

    def with_values(self, values: Floats) -> "Matrix":
        """The same entries with other values."""
        return replace(self, values=values)

    def spread(self, per_row: Floats) -> Floats:
        """Repeats a row's value for each of its entries."""
        return np.repeat(per_row, self.sizes)

    def row_sums(self, per_entry: Floats) -> Floats:
        """Adds up a value for each entry, row by row."""
        sums = np.zeros(len(self))
        filled = self.sizes > 0
        sums[filled] = np.add.reduceat(per_entry, self.starts[:-1][filled])
        return sums


def bigrams(starts: Ints, tokens: Ints) -> Matrix:
    """Which pairs of adjacent terms each run of tokens holds."""
    pairs, count = _matrix.pair_up(starts, tokens)
    counted = Matrix.counting(starts, pairs, np.ones(count, np.bool_))
    return counted.with_values(np.ones(len(counted.terms)))
