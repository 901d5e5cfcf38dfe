"""A text that claims are checked against, indexed for look-up."""

import re
from functools import cached_property

import numpy as np

from gistline.faithfulness import tables
from gistline.faithfulness.values.digits import significant_digits
from gistline.text.arrays import Ints, Span
from gistline.text.layout import Kind
from gistline.text.matrix import Matrix
from gistline.text.parsed import ParsedText

_SPEAKER = re.compile(r"(?:[^\s:.,a-z][^\s:,]* ){0,2}[^\s:.,a-z][^\s:,]*: ")
_SAMPLED_TURNS = 20
_LONGEST_TURN = 50  # sentences


class Source:
    """The segments of a text that count as evidence, numbered from 0. Headings and tables do count."""

    def __init__(self, parsed: ParsedText, rows: Ints | None = None) -> None:
        self.parsed = parsed
        self.rows = parsed.rows_in() if rows is None else rows
        self.words: Ints = parsed.segments.words.take(self.rows)
        self._texts: dict[int, str] = {}

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def written(self) -> str:
        """Its stretches of the text, with their markup. A summary in the same text is not among them."""
        runs = np.split(self.rows, np.flatnonzero(np.diff(self.rows) > 1) + 1) if len(self) else []
        starts, ends = self.parsed.segments.start, self.parsed.segments.end
        return "\n".join([self.parsed.text[starts[run[0]] : ends[run[-1]]] for run in runs])

    @cached_property
    def identity(self) -> int:
        """A hash of how it reads, which an edit to a summary in the same text leaves as it is."""
        segments = self.parsed.segments
        columns = (each.take(self.rows).tobytes() for each in (segments.fingerprint, segments.kind))
        return hash((self.parsed.language.code, self.parsed.recipe, self.written, *columns))

    @cached_property
    def _matrix(self) -> Matrix:
        return self.parsed.segments.matrix(len(self.parsed.lexicon.is_content)).take(self.rows)

    def holders(self, term: str) -> Ints:
        """The segments that hold a stem."""
        number = self.parsed.lexicon.find(term)
        if number is None or number >= self._matrix.width:  # a later version may have added it
            return np.empty(0, np.int32)
        return self._matrix.holders(number)

    @cached_property
    def numerals(self) -> dict[str, list[str]]:
        """The terms that begin with a digit, by their significant digits."""
        table: dict[str, list[str]] = {}
        for term in dict.fromkeys(self.parsed.lexicon.numerals[:]):
            table.setdefault(significant_digits(term), []).append(term)
        return table

    @cached_property
    def is_transcript(self) -> bool:
        """Whether most of its paragraphs open with who is speaking."""
        openings = np.flatnonzero(self.parsed.segments.opens_block.take(self.rows))
        sample = openings[:: len(openings) // _SAMPLED_TURNS + 1].tolist()
        return 2 * sum(bool(_SPEAKER.match(self.text(index))) for index in sample) > max(len(sample), 2)

    def span(self, index: int) -> Span:
        """Where a segment stands in the text."""
        return self.parsed.span(int(self.rows[index]))

    def text(self, index: int) -> str:
        """A segment's own words."""
        if index not in self._texts:
            self._texts[index] = self.parsed.passage(int(self.rows[index])).text
        return self._texts[index]

    def statement(self, index: int, follows_on: bool = False) -> str:
        """A segment as it is to be understood: with its table's header, or with who is speaking.

        `follows_on` says that the reader has just seen the segment before it.
        """
        row, segments = int(self.rows[index]), self.parsed.segments
        if segments.kind[row] == Kind.TABLE_ROW:
            return "".join(words for words, _ in tables.with_header(self.parsed, row))
        text = self.text(index)
        if follows_on or segments.opens_block[row]:
            return text
        opening = row - int(segments.opens_block[max(0, row - _LONGEST_TURN) : row + 1][::-1].argmax())
        speaker = _SPEAKER.match(self.parsed.passage(opening).text) if opening < row else None
        return speaker[0] + text if speaker else text
