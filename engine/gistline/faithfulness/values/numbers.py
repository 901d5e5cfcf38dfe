"""Finding every figure in a sentence."""

import re
from collections.abc import Iterable
from dataclasses import replace

from gistline.faithfulness.values.dates import find_dates
from gistline.faithfulness.values.digits import IN_DIGITS, value_of_digits
from gistline.faithfulness.values.figure import Figure
from gistline.faithfulness.values.hedges import hedged
from gistline.faithfulness.values.number_words import (
    ANY_SCALE,
    CARDINAL_WORDS,
    FRACTION_WORDS,
    IN_WORDS,
    NUMBER_WORDS,
    ORDINAL_WORDS,
    SCALE_WORDS,
    SPOKEN_YEAR,
    TWO_DIGITS,
    spoken_digits,
    value_of_words,
)
from gistline.faithfulness.values.second_readings import with_second_readings
from gistline.faithfulness.values.units import ANY_UNIT, CURRENCIES, ORDINAL, UNITS, YEAR

_SCALES = SCALE_WORDS | {"k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9, "tn": 10**12}
_SCALES |= dict.fromkeys(("mm", "mil", "mln"), 10**6) | {"bln": 10**9, "t": 10**12, "trn": 10**12}
_SCALES |= {"万": 10**4, "萬": 10**4, "億": 10**8, "亿": 10**8}
_PERIODS = {"a fortnight": (2, "week"), "a decade": (1, "decade"), "half an hour": (0.5, "hour")}
_PERIODS |= {f"{one} and a half": (1.5, one.split()[1]) for one in ("an hour", "a day", "a month", "a year")}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_LATIN = r"[a-zà-ÿ\d_]"
_SCALE = rf"[ -]?(?:{_any_of(_SCALES.keys() - {*'kmbt', 'mm'})})|(?(currency)(?:mm|t)|(?!))|[kmb]| m"
_AFTER_MONEY = "|".join(f"(?<={name})" for name in ("dollar", "dollars", "euro", "euros", "pound", "pounds"))
_SMALL_CHANGE = (  # "twelve euros fifty", "12 dollars and five cents"
    rf"(?:{_AFTER_MONEY})(?: and(?= [\w -]{{1,13}} (?:cents|pence)))?"
    rf" (?P<cents>{TWO_DIGITS}|\d\d|(?:{_any_of(CARDINAL_WORDS)}|\d)(?= (?:cents|pence)))"
    r"(?: cents| pence|(?= ?[.,;!?]|$| (?:a|per|for|each)\b))"
)
_FIGURE = re.compile(
    rf"(?<!{_LATIN})(?<![\d][.,])(?=[-−+$€£¥₹₽.\w])(?:"
    rf"(?P<numerator>a|one|two|three|four)[- ](?P<fraction>{_any_of(FRACTION_WORDS)})s?"
    rf"(?= of(?! an? (?:{ANY_SCALE}))|[,.]|$)"
    rf"|(?P<year>{SPOKEN_YEAR})(?! (?:{ANY_UNIT})\b)"
    r"|FY[ '’]?(?P<fiscal>(?:20)?\d\d)"
    rf"|(?P<period>{_any_of(_PERIODS)})(?! and a half)"
    r"|(?P<sign>(?<![^\s(])[-−]|minus |negative )?"
    rf"(?:(?P<currency>[$€£¥₹₽]|us\$|usd|eur|gbp|jpy|chf|inr) ?(?P<inner_sign>[-−])?)?"
    rf"(?:(?<![a-z]-)(?P<digits>{IN_DIGITS})(?:(?P<rank>st|nd|rd|th)|(?P<scale>{_SCALE}))?"
    rf"|(?P<words>{IN_WORDS})|(?P<half>half))"
    rf"(?:[ -]?(?P<unit>{ANY_UNIT})(?:{_SMALL_CHANGE})?"
    r"|(?P<coins> cents?| pence|(?<=\d)p))?"
    rf")(?!{_LATIN}|[.,]\d)",
    re.IGNORECASE,
)
_RANGE_LINK = re.compile(r" ?[-–—] ?| to | and ")
_NOT_AN_I = str.maketrans("ıİ", "ïÏ")  # a pattern that ignores case takes these for i; no table does
_YEARS = range(1500, 2101)


def find_figures(text: str, language: str) -> list[Figure]:
    """Numbers, amounts and dates, in order."""
    text = text.translate(_NOT_AN_I)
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
    return sorted(dates + with_second_readings(figures, text), key=lambda figure: figure.start)


def _figure(match: re.Match[str], language: str) -> Figure | None:
    figure = hedged(Figure(*match.span(), 0.0), match.string)
    if match["year"]:
        return replace(figure, value=int(spoken_digits(match["year"])), unit=YEAR)
    if match["fiscal"]:
        return replace(figure, value=2000 + int(match["fiscal"][-2:]), unit=YEAR)
    if match["period"]:
        count, period = _PERIODS[match["period"].casefold()]
        return replace(figure, value=count, unit=UNITS[period], step=1, is_casual=True)
    if match["fraction"] or match["half"]:
        parts = NUMBER_WORDS.get((match["numerator"] or "").casefold(), 1)
        share = parts / FRACTION_WORDS[(match["fraction"] or "half").casefold()]
        return replace(figure, value=100 * share, unit=UNITS["%"], step=10, is_casual=True)
    written_unit, written_scale = (match["unit"] or "").casefold(), _written_scale(match)
    unit = CURRENCIES[match["currency"].casefold()] if match["currency"] else UNITS.get(written_unit)
    if match["words"]:
        value, decimals = value_of_words(match["words"])
        is_rank = re.split("[- ]", match["words"].casefold())[-1] in ORDINAL_WORDS
        figure = replace(figure, is_casual=is_rank or (value <= 10 and not decimals))
    elif (number := value_of_digits(match["digits"], language)) is not None:
        (value, decimals), is_rank = number, bool(match["rank"])
    else:
        return None
    if match["digits"] == match[0] and len(match[0]) == 4 and value in _YEARS:
        return replace(figure, value=value, unit=YEAR)
    if match["cents"]:
        value, decimals = value + int(spoken_digits(match["cents"])) / 100, 2
        figure = replace(figure, is_casual=False)
    whole = str(int(value))
    step = 10.0**-decimals if decimals else 10.0 ** (len(whole) - len(whole.rstrip("0")))
    value *= -1 if match["sign"] or match["inner_sign"] else 1
    plain = replace(figure, value=value, step=step, unit=ORDINAL if is_rank else unit)
    scale = _SCALES.get(written_scale, 1)
    figure = replace(plain, value=value * scale, step=step * scale)
    if written_scale == "m" and not unit:
        return replace(figure, other_reading=replace(plain, unit=UNITS["metre"]))
    if match["coins"]:
        return replace(figure, other_reading=replace(figure, value=figure.value / 100))
    if written_unit.startswith("pound"):
        return replace(figure, other_reading=replace(figure, unit=UNITS["lb"]))
    return figure


def _written_scale(match: re.Match[str]) -> str:
    return (match["scale"] or "").strip(" -").casefold()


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
