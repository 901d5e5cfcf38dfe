"""Finding every figure in a sentence."""

import re
from collections.abc import Iterable
from dataclasses import replace

from gistline.faithfulness.values.dates import find_dates
from gistline.faithfulness.values.figure import Figure, Hedge
from gistline.faithfulness.values.number_words import (
    FRACTION_WORDS,
    IN_WORDS,
    ORDINAL_WORDS,
    SCALE_WORDS,
    value_of_words,
)
from gistline.faithfulness.values.units import CURRENCIES, ORDINAL, UNITS, YEAR

_DECIMAL_POINT_LANGUAGES = frozenset({"en", "ar", "he", "hi", "ja", "ko", "th", "zh"})
_SCALES = SCALE_WORDS | {"k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9, "tn": 10**12}
_SCALES |= {"万": 10**4, "萬": 10**4, "億": 10**8, "亿": 10**8}
_HEDGES = {
    Hedge.ABOUT: "about|around|roughly|approximately|approx\\.|some|circa|estimated|close to|near|~|≈",
    Hedge.NEARLY: "nearly|almost|just under",
    Hedge.OVER: "over|more than|at least|above|exceed(?:s|ed|ing)?|upwards of|"
    "in excess of|no (?:less|fewer) than|>",
    Hedge.UNDER: "under|less than|fewer than|up to|at most|below|no more than|within|<",
}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_HEDGE = re.compile(
    rf"(?<!\w)(?:{'|'.join(f'(?P<{hedge.name}>{words})' for hedge, words in _HEDGES.items())}) ?$",
    re.IGNORECASE,
)
_LATIN = r"[a-zà-ÿ\d_]"
_FIGURE = re.compile(
    rf"(?<!{_LATIN})(?<![\d][.,])(?=[-−+$€£¥₹₽.\w])(?:"
    rf"(?P<numerator>a|one|two|three|four)[- ](?P<fraction>{_any_of(FRACTION_WORDS)})s?(?= of|[,.]|$)"
    r"|(?P<sign>(?<![^\s(])[-−]|minus |negative )?"
    rf"(?:(?P<currency>[$€£¥₹₽]|us\$|usd|eur|gbp|jpy|chf|inr) ?(?P<inner_sign>[-−])?)?"
    r"(?:(?<![a-z]-)(?P<digits>\d{1,3}(?: \d{3})+(?![\d.,]\d|\d)"
    r"|\d{1,30}(?:[.,'’]\d{1,30}){0,9}|(?<![^\s$])\.\d{1,30})"
    rf"(?:(?P<rank>st|nd|rd|th)|(?P<scale>[ -]?(?:{_any_of(set(_SCALES) - set('kmb'))})|[kmb]| m))?"
    rf"|(?P<words>{IN_WORDS})|(?P<half>half))"
    rf"(?:[ -]?(?P<unit>{_any_of(UNITS)}))?)(?!{_LATIN}|[.,]\d)",
    re.IGNORECASE,
)
_RANGE_LINK = re.compile(r" ?[-–—] ?| to | and ")
_YEARS = range(1500, 2101)


def find_figures(text: str, language: str) -> list[Figure]:
    """Numbers, amounts and dates, in order."""
    dates = list(find_dates(text))
    undated = text
    for date in dates:
        undated = undated[: date.start] + "§" * (date.end - date.start) + undated[date.end :]
    figures: list[Figure] = []
    previous = None
    for match in _FIGURE.finditer(undated):
        if (figure := _figure(match, language)) is None:
            continue
        if previous and _is_range(previous, match):
            figures[-1], figure = _as_range(figures[-1], previous, figure, match)
        figures.append(figure)
        previous = match
    return sorted(dates + figures, key=lambda figure: figure.start)


def significant_digits(written: str) -> str:
    """`18400`, `18.4k` and `0.0184` all give `184`."""
    return "".join(str(int(character)) for character in written if character.isdecimal()).strip("0")


def _figure(match: re.Match[str], language: str) -> Figure | None:
    hedged = _HEDGE.search(match.string, max(0, match.start() - 16), match.start())
    figure = Figure(*match.span(), 0.0)
    if hedged:
        figure = replace(figure, hedge=Hedge[hedged.lastgroup or ""], hedge_length=len(hedged[0]))
    if match["fraction"] or match["half"]:
        share = (value_of_words(match["numerator"] or "") or 1) / FRACTION_WORDS[
            (match["fraction"] or "half").casefold()
        ]
        return replace(figure, value=100 * share, unit=UNITS["%"], step=10, is_casual=True)
    written_unit, written_scale = (match["unit"] or "").casefold(), _written_scale(match)
    unit = CURRENCIES[match["currency"].casefold()] if match["currency"] else UNITS.get(written_unit)
    if match["words"]:
        value, decimals = value_of_words(match["words"]), 0
        is_rank = re.split("[- ]", match["words"].casefold())[-1] in ORDINAL_WORDS
        figure = replace(figure, is_casual=is_rank or value <= 10)
    elif (number := _decimal(match["digits"], language)) is not None:
        (value, decimals), is_rank = number, bool(match["rank"])
    else:
        return None
    if match["digits"] == match[0] and len(match[0]) == 4 and value in _YEARS:
        return replace(figure, value=value, unit=YEAR)
    whole = str(int(value))
    step = 10.0**-decimals if decimals else 10.0 ** (len(whole) - len(whole.rstrip("0")))
    value *= -1 if match["sign"] or match["inner_sign"] else 1
    plain = replace(figure, value=value, step=step, unit=ORDINAL if is_rank else unit)
    scale = _SCALES.get(written_scale, 1)
    figure = replace(plain, value=value * scale, step=step * scale)
    if written_scale == "m" and not unit:
        return replace(figure, other_reading=replace(plain, unit=UNITS["metre"]))
    if written_unit.startswith("pound"):
        return replace(figure, other_reading=replace(figure, unit=UNITS["lb"]))
    return figure


def _written_scale(match: re.Match[str]) -> str:
    return (match["scale"] or "").strip(" -").casefold()


def _decimal(digits: str, language: str) -> tuple[float, int] | None:
    """The value and its decimal places. None for a version number or a list."""
    point = "." if language in _DECIMAL_POINT_LANGUAGES else ","
    *groups, last = re.split("[.,'’ ]", digits)
    # Whatever the language, a last group of other than three digits is a fraction.
    has_fraction = bool(groups) and (
        digits[-len(last) - 1] == point or len(last) != 3 or groups[0] in ("", "0")
    )
    whole = groups if has_fraction else [*groups, last]
    if any(len(group) not in (2, 3) for group in whole[1:]) or (
        has_fraction and digits.count(digits[-len(last) - 1]) > 1
    ):
        return None
    return float(f"0{''.join(whole)}.{last if has_fraction else 0}"), len(last) * has_fraction


def _is_range(low: re.Match[str], high: re.Match[str]) -> bool:
    link, before = low.string[low.end() : high.start()], low.string[: low.start()].casefold()
    if not _RANGE_LINK.fullmatch(link):
        return False
    return before.endswith("between ") if link == " and " else True


def _as_range(
    low: Figure, low_match: re.Match[str], high: Figure, high_match: re.Match[str]
) -> tuple[Figure, Figure]:
    """In `$2-3 million`, each end lends the other what it lacks."""
    if low.unit == YEAR and high.unit is None and len(high_match[0]) == 2:
        return low, replace(high, value=low.value // 100 * 100 + high.value, unit=YEAR)
    if YEAR in (low.unit, high.unit) or (low.unit and high.unit and low.unit != high.unit):
        return low, high
    scale = 1 if low_match["scale"] else _SCALES.get(_written_scale(high_match), 1)
    scale = scale if low.value * scale <= high.value else 1
    # "From 10 to 20" may be a change, which says nothing of the values between.
    is_change = low_match.string[: low.start].casefold().endswith("from ")
    ends = (low.value * scale, high.value) if low.value * scale < high.value and not is_change else None
    low = replace(low, value=low.value * scale, step=low.step * scale, unit=low.unit or high.unit, range=ends)
    return low, replace(high, unit=low.unit, range=ends)
