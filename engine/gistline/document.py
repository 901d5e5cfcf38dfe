"""A document that stays analysed while it is edited."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np

from gistline.errors import GistlineError
from gistline.scoring.centrality import centrality
from gistline.scoring.vectors import overlap_vectors
from gistline.selection.highlights import DENSITY, key_sentences
from gistline.summary import Sentence, sentences_of
from gistline.text.arrays import Floats, Ints, Span
from gistline.text.excerpt import Excerpt
from gistline.text.parsed import ParsedText


class Ranking:
    """The TextRank scores of one version of a text."""

    def __init__(self, parsed: ParsedText, excluded: Sequence[Span] = ()) -> None:
        self.excerpt = Excerpt([parsed], [parsed.rows_in(excluded=excluded)] if excluded else None)
        self._vectors = overlap_vectors(self.excerpt.unigrams)
        self.scores = centrality(self._vectors)

    def key_sentences(self, density: float = DENSITY, view: Span | None = None) -> Ints:
        """The key sentences, as indices into the excerpt: all of them, or at least those in a span."""
        if not 0 < density <= 1:
            raise GistlineError(f"density must be above 0 and at most 1, not {density}")
        segments, rows = self.excerpt.segments, self.excerpt.rows
        start, end = view or (0, len(self.excerpt.texts[0].text))
        edges = np.array([bisect_right(segments.end, start), bisect_left(segments.start, end)], np.int32)
        return key_sentences(
            self.excerpt, self._vectors, self.scores, density, slice(*rows.searchsorted(edges))
        )


class Document:
    """An edit re-reads only the blocks that it touches, and every result equals that of a fresh document."""

    def __init__(self, text: str, format: str = "text", language: str | None = None) -> None:
        self._parsed = ParsedText.parse(text, format, language)
        self._ranking: Ranking | None = None

    def __reduce__(self) -> tuple[type["Document"], tuple[str, str, str | None]]:
        """Pickles as its text, which is quicker to read again than its analysis is to send."""
        return Document, (self.text, self._parsed.format, self._parsed.recipe.language)

    @property
    def text(self) -> str:
        """The current text."""
        return self._parsed.text

    @property
    def language(self) -> str:
        """The ISO 639-1 code of the language, as given or detected."""
        return self._parsed.language.code

    def edit(self, start: int, end: int, replacement: str) -> None:
        """Replaces `text[start:end]`."""
        self._parsed, self._ranking = self._parsed.edited(start, end, replacement), None

    def scores(self) -> Floats:
        """The TextRank score of each sentence. They sum to 1."""
        return self._ranked().scores

    def sentences(self) -> list[Sentence]:
        """Every sentence, with its score."""
        return self._sentences(np.arange(len(self.scores()), dtype=np.int32))

    def highlights(self, density: float = DENSITY) -> list[Sentence]:
        """The key sentences: about `density` of those in each section."""
        return self._sentences(self._ranked().key_sentences(density))

    def _sentences(self, picks: Ints) -> list[Sentence]:
        return sentences_of(self._ranked().excerpt, picks, self.scores())

    def _ranked(self) -> Ranking:
        if self._ranking is None:
            self._ranking = Ranking(self._parsed)
        return self._ranking
