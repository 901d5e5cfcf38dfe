"""Words as integers."""

import numpy as np

from gistline.text import _words
from gistline.text._characters import code_points, to_text
from gistline.text.arrays import CodePoints, Flags, Hashes, Ints, Span
from gistline.text.language import Language, normalize


class Lexicon:
    """Numbers terms: the stems of content words, and stop words as they are.

    It only grows, so older versions of a text can go on sharing it.
    """

    def __init__(self, language: Language) -> None:
        self.language = language
        self.is_content: Flags = np.empty(0, np.bool_)
        self.hashes: Hashes = np.empty(0, np.uint64)
        self.numerals: list[str] = []  # the stems that begin with a digit; no other is kept as text
        self._spellings, self._terms = _words.Numbering(), _words.Numbering()
        self._term_of_spelling: Ints = np.empty(0, np.int32)
        self._unlearned: list[CodePoints] = []

    @property
    def spelling_count(self) -> int:
        """How many distinct spellings it has met."""
        return self._spellings.count

    def find(self, stem: str) -> int | None:
        """The id of a content word's stem."""
        return self._terms.find(stem)

    def scan(self, text: CodePoints, spans: Ints) -> tuple[Ints, Ints]:
        """The spelling of each word in the spans, and rows of token, word and character counts."""
        spellings, sizes, fresh = _words.scan(text, spans, self._spellings)
        self._unlearned += [fresh.copy()] * bool(len(fresh))
        return spellings.copy(), sizes

    def terms_of(self, spellings: Ints) -> Ints:
        """The term of each spelling. All new spellings are stemmed in one go."""
        if self._unlearned:
            self._learn(np.concatenate(self._unlearned))
            self._unlearned = []
        return self._term_of_spelling.take(spellings)

    def _learn(self, fresh: CodePoints) -> None:
        language = self.language
        word_hashes, indices, words, irregular = _words.sort_out(fresh, to_text(fresh), language.stemmable)
        if irregular:
            normalized = normalize(" ".join([words[at] for at in irregular])).split(" ")
            word_hashes[indices.take(irregular)] = _words.hashes_of(normalized)
            for at, word in zip(irregular, normalized, strict=True):
                words[at] = word
        stems, stem_hashes = language.stems(words), word_hashes.copy()
        stem_hashes[indices] = _words.hashes_of(stems)
        numbers, is_content, hashes = _words.number_terms(
            word_hashes, stem_hashes, language.numbered_stop_words, self._terms
        )
        self.is_content, self.hashes = np.append(self.is_content, is_content), np.append(self.hashes, hashes)
        self._term_of_spelling = np.append(self._term_of_spelling, numbers)
        self.numerals += [stems[at] for at in irregular if stems[at][:1].isdecimal()]


def count_words(text: str) -> int:
    """As a budget counts them: runs between spaces, and single ideographs."""
    sizes = _words.scan(code_points(text), np.array([[0, len(text)]], np.int32), _words.Numbering())[1]
    return int(sizes[0, 1])


def word_spans(text: str) -> list[Span]:
    """Where the words of a short text stand."""
    return _words.word_spans(code_points(text))


def content_terms(text: str, language: Language) -> list[str]:
    """The distinct stems of a short text's content words, in order."""
    words = [normalize(text[start:end]) for start, end in word_spans(text)]
    return list(dict.fromkeys(language.stems([word for word in words if word not in language.stop_words])))
