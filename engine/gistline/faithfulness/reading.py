"""A sentence taken apart for the rules, and how alike two places in two sentences are."""

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from gistline.faithfulness.values.figure import Figure
from gistline.faithfulness.values.numbers import find_figures
from gistline.text.arrays import Span
from gistline.text.language import Language, normalize
from gistline.text.lexicon import word_spans

_NEARNESS = (1.0, 0.7, 0.5, 0.35, 0.25)
_OTHER_SIDE = 0.5  # a shared word counts this much if it stands before in one and after in the other
_COUNTED = 1.2
_PAST_A_BREAK = 0.5
_BREAK = re.compile(r"[,;()—]| (?:and|but|while|whereas) ")


class Word(NamedTuple):
    """A word of a sentence."""

    start: int
    end: int
    form: str  # normalized
    stem: str  # empty for a stop word


@dataclass(frozen=True, eq=False)
class Reading:
    """Get one from `read`, which remembers recent sentences."""

    text: str
    language: Language
    _surroundings: dict[Span, dict[str, float]] = field(default_factory=dict)

    @cached_property
    def words(self) -> list[Word]:
        """The same words that the lexicon finds."""
        spans = word_spans(self.text)
        forms = [normalize(self.text[start:end]) for start, end in spans]
        return [
            Word(*span, form, "" if form in self.language.stop_words else stem)
            for span, form, stem in zip(spans, forms, self.language.stems(forms), strict=True)
        ]

    @cached_property
    def stems(self) -> frozenset[str]:
        """The stems of its content words."""
        return frozenset(word.stem for word in self.words if word.stem)

    @cached_property
    def figures(self) -> list[Figure]:
        """Its numbers, amounts and dates."""
        return find_figures(self.text, self.language.code)

    @cached_property
    def plain_words(self) -> list[Word]:
        """The words that are no part of a figure."""
        taken = {at for figure in self.figures for at in range(figure.start, figure.end)}
        return [word for word in self.words if word.start not in taken]

    def around(self, span: Span) -> dict[str, float]:
        """The nearest stems on each side of a span, by nearness. Those before it are negative."""
        if span not in self._surroundings:
            self._surroundings[span] = self._weigh_around(span)
        return self._surroundings[span]

    def _weigh_around(self, span: Span) -> dict[str, float]:
        # The word right after a figure is what it counts, and says nothing of the other figures.
        counted = {figure.end + 1 for figure in self.figures if self.text[figure.end : figure.end + 1] == " "}
        is_figure = any((figure.start, figure.end) == span for figure in self.figures)
        free = [
            word
            for word in self.plain_words
            if word.stem and (word.start == span[1] + 1 or not is_figure or word.start not in counted)
        ]
        before = [word for word in reversed(free) if word.end <= span[0]]
        after = [word for word in free if word.start >= span[1]]
        weights: dict[str, float] = {}
        for sign, words in ((-1, before), (1, after)):
            for word, nearness in zip(words, _NEARNESS, strict=False):
                between = self.text[word.end : span[0]] if sign < 0 else self.text[span[1] : word.start]
                weight = nearness * _PAST_A_BREAK ** len(_BREAK.findall(between))
                weight *= _COUNTED if is_figure and word.start in counted else 1
                if weight > abs(weights.get(word.stem, 0)):
                    weights[word.stem] = sign * weight
        return weights


@lru_cache(maxsize=2048)
def read(text: str, language: Language) -> Reading:
    """A sentence, taken apart as far as it is asked to be."""
    return Reading(text, language)


def likeness(one: dict[str, float], other: dict[str, float]) -> float:
    """How far two results of `Reading.around` agree: 1 for the same adjacent word."""
    products = (weight * other.get(stem, 0) for stem, weight in one.items())
    return sum(product if product > 0 else -product * _OTHER_SIDE for product in products)
