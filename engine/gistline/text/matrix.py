"""The sparse sentence-term matrix."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from gistline.text import _matrix
from gistline.text.arrays import Flags, Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array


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

    @classmethod
    def from_dense(cls, table: Floats) -> "Matrix":
        """The entries of a table that are not zero."""
        sizes = np.count_nonzero(table, axis=1).astype(np.int32)
        return cls(starts_of(sizes), np.nonzero(table)[1].astype(np.int32), table[table != 0], table.shape[1])

    def to_scipy(self) -> "csr_array[np.float64]":
        """A copy, since SciPy sorts rows in place."""
        from scipy.sparse import csr_array  # slow to import

        return csr_array((self.values, self.terms, self.starts), (len(self), self.width), copy=True)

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
    def totals(self) -> Floats:
        """The sum of each column."""
        return np.bincount(self.terms, self.values, self.width).astype(np.float64)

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

    def restricted(self, columns: Ints) -> "Matrix":
        """The chosen columns alone, numbered in the order given."""
        numbers = np.full(self.width, -1, np.int32)
        numbers[columns] = np.arange(len(columns))
        starts, terms, places = _matrix.keep_columns(self.starts, self.terms, numbers)
        return Matrix(starts, terms, self.values.take(places), len(columns))

    def compacted(self) -> tuple["Matrix", Ints]:
        """Without its empty columns, and which columns are left."""
        columns = np.flatnonzero(self.frequencies).astype(np.int32)
        return self.restricted(columns), columns

    def beside(self, other: "Matrix") -> "Matrix":
        """Its columns, then those of a matrix with the same rows."""
        places = np.repeat(self.starts[1:], other.sizes) + np.arange(len(other.terms))
        is_own = np.ones(len(self.terms) + len(other.terms), np.bool_)
        is_own[places] = False
        terms, values = np.empty(len(is_own), np.int32), np.empty(len(is_own))
        terms[is_own], values[is_own] = self.terms, self.values
        terms[places], values[places] = other.terms + self.width, other.values
        return Matrix(self.starts + other.starts, terms, values, self.width + other.width)

    def identity(self) -> "Matrix":
        """A column for each of its rows."""
        starts = np.arange(len(self) + 1, dtype=np.int32)
        return Matrix(starts, starts[:-1], np.ones(len(self)), len(self))

    def with_values(self, values: Floats) -> "Matrix":
        """The same entries with other values."""
        return replace(self, values=values)

    def spread(self, per_row: Floats) -> Floats:
        """Repeats a row's value for each of its entries."""
        return np.repeat(per_row, self.sizes)

    def fold_columns(self, per_row: Sequence[Floats | Flags | Ints]) -> tuple[Floats, Floats]:
        """For each of some figures and each term, the sum and the maximum over the rows that hold it."""
        figures = np.stack(per_row, 1, dtype=np.float64)
        sums, maxima = _matrix.fold_columns(self.starts, self.terms, figures, self.width)
        return sums.T, maxima.T

    def group_counts(self, groups: Ints) -> Ints:
        """How many groups hold each term, given each row's group in rising order."""
        return _matrix.count_groups(self.starts, self.terms, groups.astype(np.int32), self.width)

    def row_sums(self, per_entry: Floats) -> Floats:
        """Adds up a value for each entry, row by row."""
        sums = np.zeros(len(self))
        filled = self.sizes > 0
        sums[filled] = np.add.reduceat(per_entry, self.starts[:-1][filled])
        return sums
