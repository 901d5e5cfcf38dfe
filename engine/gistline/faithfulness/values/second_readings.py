"""What else a figure says, given the words around it: "one in five" is 20%, and "fell 4%" is -4%."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from gistline.faithfulness.values.figure import Figure
from gistline.faithfulness.values.units import UNITS

_PERCENT = UNITS["%"]
_OUT_OF = re.compile(r"[ -](?:in|out of)(?: every)?[ -]", re.IGNORECASE)
_AND_SO_MANY = re.compile(r",? (?:and )?")
_FALL = re.compile(
    r"\b(?:fell|fallen|falls?|down|drop(?:s|ped)?|de(?:clin|creas)e[sd]?|shrank|loss)(?: by| of)? $",
    re.IGNORECASE,
)
_LONGEST_FALL = 16  # characters


def with_second_readings(figures: Sequence[Figure], text: str) -> list[Figure]:
    """The same figures. One that already has two readings keeps those."""
    found = {figure: other for figure in figures if (other := _alone(figure, text))}
    for first, second in pairwise(figures):
        found |= _together(first, second, text[first.end : second.start])
    return [
        replace(each, other_reading=found[each]) if each in found and not each.other_reading else each
        for each in figures
    ]


def _alone(figure: Figure, text: str) -> Figure | None:
    if _FALL.search(text, max(0, figure.hedge_start - _LONGEST_FALL), figure.hedge_start):
        return replace(figure, value=-figure.value)
    if text.startswith(" grand", figure.end):
        return replace(figure, value=1000 * figure.value, step=1000 * figure.step)
    if figure.unit is None and 0 < figure.value < 1:
        return replace(figure, value=100 * figure.value, step=100 * figure.step, unit=_PERCENT)
    return None


def _together(first: Figure, second: Figure, link: str) -> Iterator[tuple[Figure, Figure]]:
    """Each of two figures that make up one value can stand for all of it."""
    large, small = first.unit, second.unit
    if large is small is None and _OUT_OF.fullmatch(link) and 0 < first.value < second.value:
        whole = replace(first, value=100 * first.value / second.value, unit=_PERCENT)
    elif large and small and first.is_comparable(second) and _AND_SO_MANY.fullmatch(link):
        if not 0 < second.value * small.size < large.size:
            return
        whole = replace(first, value=first.value + second.value * small.size / large.size)
    else:
        return
    yield from ((first, whole), (second, whole))
