"""How long a summary may be."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from numbers import Integral, Real

import numpy as np

from gistline.errors import GistlineError
from gistline.text.arrays import Ints
from gistline.text.excerpt import Excerpt
from gistline.text.lexicon import count_words

_DEFAULT_WORDS = 100
_DEFAULT_RATIO = 1 / 3
_WORDS_A_SENTENCE = 22
_CHARACTERS_A_WORD = 7


@dataclass(frozen=True)
class Budget:
    """At most one limit. With none, it is the lesser of 100 words and a third of the input."""

    words: int | None = None
    sentences: int | None = None
    characters: int | None = None
    ratio: float | None = None  # of the input's words

    def __post_init__(self) -> None:
        given = {unit: amount for unit, amount in asdict(self).items() if amount is not None}
        if len(given) > 1:
            raise GistlineError(f"give one budget, not {' and '.join(given)}")
        for unit, amount in given.items():
            if unit == "ratio":
                if not (isinstance(amount, Real) and 0 < float(amount) <= 1):
                    raise GistlineError(f"ratio must be above 0 and at most 1, not {amount!r}")
            elif not isinstance(amount, Integral) or int(amount) < 1:
                raise GistlineError(f"{unit} must be a whole number of at least 1, not {amount!r}")

    def absolute(self, excerpt: Excerpt) -> "Budget":
        """In words, sentences or characters. A ratio or the default allows at least one sentence."""
        if self.words or self.sentences or self.characters:
            return self
        total = int(excerpt.words.sum())
        limit = int(total * self.ratio) if self.ratio else min(_DEFAULT_WORDS, int(total * _DEFAULT_RATIO))
        return Budget(words=limit) if limit >= excerpt.words.min() else Budget(sentences=1)

    def price(self, excerpt: Excerpt) -> tuple[Ints, int]:
        """Each sentence's cost, and a total that at least one of them fits."""
        limit = self.absolute(excerpt)
        if limit.words:
            return excerpt.words, _checked(excerpt.words, limit.words, "words")
        if limit.characters:
            # All but the last sentence are followed by a separator.
            lengths = excerpt.segments.characters.take(excerpt.rows)
            return lengths + 1, _checked(lengths, limit.characters, "characters") + 1
        return np.ones(len(excerpt), np.int32), min(limit.sentences or 1, len(excerpt))

    @property
    def about_words(self) -> int:
        """An absolute budget in the unit that a language model understands."""
        by_sentences = (self.sentences or 0) * _WORDS_A_SENTENCE
        return self.words or by_sentences or (self.characters or 0) // _CHARACTERS_A_WORD + 1

    def holds(self, sentences: Sequence[str]) -> bool:
        """Whether sentences from outside the text keep to an absolute budget."""
        if self.words:
            return sum(map(count_words, sentences)) <= self.words
        return (
            len(" ".join(sentences)) <= self.characters
            if self.characters
            else len(sentences) <= (self.sentences or 1)
        )


def _checked(lengths: Ints, limit: int, unit: str) -> int:
    if limit < lengths.min():
        raise GistlineError(f"no sentence fits in {limit} {unit}; the shortest has {lengths.min()}")
    return min(limit, int(lengths.sum()) + len(lengths))
