"""Words as integers."""

import numpy as np

from gistline.text import _words
from gistline.text.arrays import CodePoints, Flags, Hashes, Ints, Span
from gistline.text.characters import code_points, to_text
from gistline.text.language import Language, normalize


class Lexicon:
    """Numbers terms: the stems of content words, and stop words as they are.

    It only grows, so older versions of a text can go on sharing it.
    """

    def __init__(self, language: Language) -> None:
        self.language = language
        self.ids: dict[str, int] = {}
        self.is_content: Flags = np.empty(0, np.bool_)
        self.hashes: Hashes = np.empty(0, np.uint64)
        self._spellings = _words.Spellings()
        self._term_of_spelling: Ints = np.empty(0, np.int32)

    @property
    def spelling_count(self) -> int:
        """How many distinct spellings it has met."""
        return self._spellings.count

    def read(self, text: CodePoints, spans: Ints) -> tuple[Ints, Ints]:
        """The term ids of the spans' words, and rows of token, word and character counts."""
        spellings, sizes, fresh = self._spellings.scan(text, spans)
        if len(fresh):
            self._learn(normalize(to_text(fresh)).split(" ")[:-1])
        return self._term_of_spelling.take(spellings), sizes

    def _learn(self, words: list[str]) -> None:
        stems = self.language.stems(words)
        numbers, is_content, hashes = _words.number_terms(words, stems, self.language.stop_words, self.ids)
        self.is_content, self.hashes = np.append(self.is_content, is_content), np.append(self.hashes, hashes)
        self._term_of_spelling = np.append(self._term_of_spelling, numbers)


def word_spans(text: str) -> list[Span]:
    """Where the words of a short text stand."""
    return _words.word_spans(code_points(text))


def content_terms(text: str, language: Language) -> list[str]:
    """The distinct stems of a short text's content words, in order."""
    words = [normalize(text[start:end]) for start, end in word_spans(text)]
    return list(dict.fromkeys(language.stems([word for word in words if word not in language.stop_words])))
