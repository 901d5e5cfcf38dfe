"""One version of a text with everything read from it, and the step to the next version."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from gistline.errors import GistlineError
from gistline.text import _characters
from gistline.text._characters import to_text
from gistline.text.arrays import Flags, Ints, Span
from gistline.text.formats import format_named
from gistline.text.language import Language, detect_language, language_named
from gistline.text.layout import DEFINITION_REACH, Context, Layout
from gistline.text.lexicon import Lexicon
from gistline.text.segmenters import Segmenter, segmenter_named
from gistline.text.segments import Segments

LARGEST_TEXT = 32_000_000
"""In characters."""

_SAMPLED_BLOCKS = 4
_SAMPLE_CHARACTERS = 900
_SPARE_SPELLINGS = 1000
_PIECES = 4  # few, since an allocator may copy a text each time that it grows


class Recipe(NamedTuple):
    """How a text is read."""

    format: str
    language: str | None  # None to detect it
    definitions: str  # macros from other files


class Passage(NamedTuple):
    """A span as it reads: no markup, and single spaces."""

    text: str
    offsets: Ints  # of each character in the original text
    literal: Flags  # which characters are code or math

    @classmethod
    def of(cls, words: str) -> "Passage":
        """Plain words that stand in no text."""
        return cls(words, np.full(len(words), -1, np.int32), np.zeros(len(words), np.bool_))


@dataclass(frozen=True, eq=False)
class ParsedText:
    """Immutable, so slow work can go on reading it while the user types."""

    text: str
    recipe: Recipe
    context: Context
    layout: Layout
    lexicon: Lexicon
    segments: Segments
    spelling_limit: int  # past it, the lexicon is mostly words that were typed and deleted

    @classmethod
    def parse(
        cls, text: str, format: str = "text", language: str | None = None, definitions: str = ""
    ) -> "ParsedText":
        """Reads a text afresh, detecting its language unless one is given."""
        return cls.parse_together([text], [format], language, definitions)[0]

    @classmethod
    def parse_together(
        cls, texts: Sequence[str], formats: Sequence[str], language: str | None = None, definitions: str = ""
    ) -> list["ParsedText"]:
        """Reads texts with one lexicon, in the language of the longest."""
        laid_out = []
        for text, format in zip(texts, formats, strict=True):
            check_size(text)
            context = format_named(format).context(text, definitions)
            layout = format_named(format).parse(text, 0, len(text), context)
            laid_out.append((text, Recipe(format, language, definitions), context, layout))
        longest, *_, its_layout = max(laid_out, key=lambda each: len(each[0]))
        lexicon = Lexicon(_language_of(longest, its_layout, language))
        segments = [Segments.read(each[0], each[-1], lexicon) for each in laid_out]
        limit = 2 * lexicon.spelling_count + _SPARE_SPELLINGS
        return [cls(*each, lexicon, rows, limit) for each, rows in zip(laid_out, segments, strict=True)]

    def edited(self, start: int, end: int, replacement: str, result: str | None = None) -> "ParsedText":
        """The version in which `text[start:end]` is replaced. It equals a fresh parse, term ids aside.

        A caller that has the new text already can pass it as `result`, which saves a copy.
        """
        if not 0 <= start <= end <= len(self.text):
            raise GistlineError(f"cannot edit {start}..{end} in a text of {len(self.text)} characters")
        text = result or spliced(self.text, start, end, replacement)
        check_size(text)
        if not self._keeps_context(text, start, end) or self.lexicon.spelling_count > self.spelling_limit:
            return self.parse(text, *self.recipe)

        growth, old_size = len(text) - len(self.text), len(self.text)
        first, last, window = self._reparse(text, start, end, growth)
        above, below = self.layout.between(0, first), self.layout.between(last, old_size)
        layout = Layout.joined([above, window.shifted(first), below.shifted(growth)])
        if _language_of(text, layout, self.recipe.language).code != self.language.code:
            return self.parse(text, *self.recipe)

        reread = Segments.read(text[first : last + growth], window, self.lexicon)
        before, after = self.segments.between(0, first), self.segments.between(last, old_size)
        segments = Segments.joined([before, reread.shifted(first), after.shifted(growth)])
        return ParsedText(
            text, self.recipe, self.context, layout, self.lexicon, segments, self.spelling_limit
        )

    def resegmented(self, segmenter: str | Segmenter) -> "ParsedText":
        """With another splitter's sentences, for summarizing. An edit would go back to Gistline's own."""
        split = segmenter_named(segmenter, self.language.code)
        return (
            replace(self, segments=Segments.read(self.text, self.layout, self.lexicon, split))
            if split
            else self
        )

    def _keeps_context(self, text: str, start: int, end: int) -> bool:
        """Looks through the whole text only if the lines around the edit define something else now."""
        format, old = format_named(self.format), self.text
        first = max(0, old.rfind("\n", 0, max(0, start - DEFINITION_REACH)))
        last = old.find("\n", end + DEFINITION_REACH) + 1 or len(old)
        if format.defined(old[first:last]) == format.defined(text[first : last + len(text) - len(old)]):
            return format.body_start(text) == self.context.body_start
        return format.context(text, self.recipe.definitions) == self.context

    def _reparse(self, text: str, start: int, end: int, growth: int) -> tuple[int, int, Layout]:
        """Parses the new text around an edit until its blocks line up with the old ones.

        Returns the span of the old text that this replaces, and its layout.
        """
        anchors = self.layout.anchors[:, 0]
        parse = format_named(self.format).parse
        # An edit can join its block to the one above, so begin one anchor earlier.
        above = int(anchors.searchsorted(start)) - 2
        first = int(anchors[above]) if above > 0 else 0
        below, step = int(anchors.searchsorted(end, "right")), 1
        while below + 1 < len(anchors):
            last = int(anchors[below + 1])
            window = parse(text, first, last + growth, self.context)
            if anchors[below] + growth - first in window.anchors[:, 0]:
                return first, last, window
            below, step = below + step, 4 * step
        return first, len(self.text), parse(text, first, len(text), self.context)

    @property
    def format(self) -> str:
        """The name of its markup format."""
        return self.recipe.format

    @property
    def language(self) -> Language:
        """The language that the text was read in."""
        return self.lexicon.language

    def span(self, row: int) -> Span:
        """Where a segment stands in the text."""
        return int(self.segments.start[row]), int(self.segments.end[row])

    def row_at(self, start: int) -> int:
        """The segment that begins at an offset."""
        return bisect_left(self.segments.start, start)

    def passage(self, row: int) -> Passage:
        """A segment as it reads."""
        return _passage(self.text, self.layout, *self.span(row))

    def rows_in(self, span: Span | None = None, excluded: Sequence[Span] = ()) -> Ints:
        """The segments that overlap `span`, or the whole text, and do not begin in an excluded span."""
        starts, ends = self.segments.start, self.segments.end
        wanted = (ends > span[0]) & (starts < span[1]) if span else np.ones(len(starts), np.bool_)
        for first, last in starts.searchsorted(np.array(excluded, np.int32).reshape(-1, 2)):
            wanted[first:last] = False
        return np.flatnonzero(wanted).astype(np.int32)


def spliced(text: str, start: int, end: int, replacement: str) -> str:
    """`text` with a span replaced. It grows in place, where a join would hold a third copy of a long text."""
    result = text[:start]
    result += replacement
    step = len(text) // _PIECES + 1
    for at in range(end, len(text), step):
        result += text[at : at + step]
    return result


def check_size(text: str) -> None:
    """Refuses what is not a text, or is one past the limit."""
    if not isinstance(text, str):
        raise TypeError(f"a document must be a str, not {type(text).__name__}")
    if len(text) > LARGEST_TEXT:
        raise GistlineError(f"the text has {len(text):,} characters; the limit is {LARGEST_TEXT:,}")


def _passage(text: str, layout: Layout, start: int, end: int) -> Passage:
    prose, origins = layout.masked(text, start, end)
    points, indices, literal = _characters.visible(prose)
    return Passage(to_text(points), (indices if origins is None else origins[indices]) + start, literal)


def _language_of(text: str, layout: Layout, fixed: str | None) -> Language:
    """Detects from the longest block of each stretch of the text, so the answer depends on nothing else."""
    if fixed:
        return language_named(fixed)
    blocks = layout.blocks
    lengths = blocks[:, 1] - blocks[:, 0]
    stretch = len(blocks) // _SAMPLED_BLOCKS + 1
    longest = [first + lengths[first : first + stretch].argmax() for first in range(0, len(blocks), stretch)]
    share = _SAMPLE_CHARACTERS // max(len(longest), 1)
    spans = blocks[longest, :2].tolist()
    return detect_language(" ".join(_passage(text, layout, a, min(b, a + share)).text for a, b in spans))
