"""Spells evidence as its claim does where only the spelling differs, which the model would take amiss."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise

from gistline.faithfulness.reading import Reading
from gistline.faithfulness.values.figure import Figure
from gistline.faithfulness.values.units import CALENDAR
from gistline.text.arrays import Span

_SOUNDS_ALIKE = 0.7
_SHORTEST_NAME = 5  # letters; shorter names resemble too much
_SOUNDS = str.maketrans("cqzyj", "kksig")


def respelled(sentence: Reading, claim: Reading, is_spoken: bool) -> str:
    """A source's sentence with the claim's way of writing its figures, and of a transcript's names."""
    text, limit = sentence.text, len(sentence.text)
    swaps = dict(_figures(sentence, claim)) | (dict(_names(sentence, claim)) if is_spoken else {})
    for (start, end), written in sorted(swaps.items(), reverse=True):
        if end <= limit:
            text, limit = text[:start] + written + text[end:], start
    return text


def _figures(sentence: Reading, claim: Reading) -> Iterator[tuple[Span, str]]:
    """`184,300` becomes `about 184,000`, and `£2.4 million` becomes `£2.4m`."""
    for own in (_as_written(each) for each in claim.figures if not each.range and not each.is_casual):
        alike = (each for each in sentence.figures if each.unit == own.unit and not each.range)
        for other in map(_as_written, alike):
            if own.equals(other):
                yield (other.start, other.end), claim.text[own.start : own.end]
            elif own.is_fair_to(other) and not any(each.equals(other) for each in claim.figures):
                yield (other.hedge_start, other.end), claim.text[own.hedge_start : own.end]


def _as_written(figure: Figure) -> Figure:
    """An amount's second reading rests on the words around it, which a swap would leave as they are."""
    return figure if figure.unit in CALENDAR else replace(figure, other_reading=None)


def _names(spoken: Reading, claim: Reading) -> Iterator[tuple[Span, str]]:
    """Transcripts spell names by ear. A summary that spells one properly is not unfaithful for that."""
    for name in claim.plain_words[1:]:
        written = claim.text[name.start : name.end]
        if (
            name.stem
            and written[0].isupper()
            and len(written) >= _SHORTEST_NAME
            and name.stem not in spoken.stems
        ):
            likeness, span = max(_candidates(spoken, claim, name.form), default=(0.0, (0, 0)))
            if likeness >= _SOUNDS_ALIKE:
                yield span, written


def _candidates(spoken: Reading, claim: Reading, name: str) -> list[tuple[float, Span]]:
    """Capitalized words, and pairs of any words, that the claim does not use itself."""
    free = [word for word in spoken.plain_words if word.stem and word.stem not in claim.stems]
    heard = [(word.form, (word.start, word.end)) for word in free if spoken.text[word.start].isupper()]
    heard += [(a.form + b.form, (a.start, b.end)) for a, b in pairwise(free) if a.end + 1 == b.start]
    sound = name.translate(_SOUNDS)
    return [(SequenceMatcher(None, form.translate(_SOUNDS), sound).ratio(), span) for form, span in heard]
