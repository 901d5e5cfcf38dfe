"""Dates and times of day, each part a figure of its own."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gistline.faithfulness.values.figure import Figure
from gistline.faithfulness.values.number_words import (
    ANY_SCALE,
    HOUR,
    ORDINAL_WORDS,
    TWO_DIGITS,
    spoken_digits,
    value_of_words,
)
from gistline.faithfulness.values.units import ANY_UNIT, CLOCK, DAY, MONTH, WEEKDAY, YEAR

MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]

_MONTH = "|".join([*MONTHS, *(rf"{name[:3]}\.?" for name in MONTHS), r"sept\.?"])
_DAY = rf"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?|(?:twenty[- ]|thirty[- ])?(?:{'|'.join(ORDINAL_WORDS)})"
_BEFORE_A_TIME = "|".join(rf"(?<=\b{word} )" for word in ("at", "by", "until", "before", "after"))
_COUNTED = f"{ANY_UNIT}|{ANY_SCALE}"
_DATE = re.compile(
    rf"\b(?:(?P<day_first>{_DAY})\.?(?: of)? (?P<month_last>{_MONTH})(?!\w)"
    rf"|(?P<month>{_MONTH})(?!\w)(?: (?:the )?(?P<day>{_DAY})\b(?![.,:]\d))?"
    rf"|(?P<weekday>{'|'.join(WEEKDAYS)})s?\b"
    r"|(?P<noon>(?:12 )?(?:noon|midday))\b"
    r"|(?P<iso>\d{4}-[01]\d-[0-3]\d)"
    r"|(?P<slashed>[0-3]?\d[/.][0-3]?\d)[/.](?P<year>[12]\d{3})\b"
    rf"|(?P<hour>[012]?\d|{HOUR})(?:[:. ](?P<minute>(?<! )[0-5]\d|{TWO_DIGITS}))?"
    r" ?(?:(?P<half>[ap])(?:\.m\.|m\b(?! I\b))|o['’]clock)"
    rf"|(?P<clock>[012]?\d:[0-5]\d(?!\d)|(?:{_BEFORE_A_TIME})(?:{HOUR}) {TWO_DIGITS}(?! (?:{_COUNTED})\b)))",
    re.IGNORECASE,
)
_BEFORE_A_MONTH = re.compile(
    r"\b(?:in|of|since|until|by|from|to|and|last|next|this|early|late|mid)[ -]$", re.I
)
_ALSO_WORDS = ("may", "march", "april", "june", "august")
_HALF_DAY = 720


def find_dates(text: str) -> Iterator[Figure]:
    """A year beside a month is left for the reader of numbers."""
    for match in _DATE.finditer(text):
        start, end = match.span()
        if name := match["month"] or match["month_last"]:
            month = 1 + [each[:3] for each in MONTHS].index(name[:3].casefold())
            end -= name.endswith(".") and end == len(text)
            if (day := match["day"] or match["day_first"]) and (name[0].isupper() or name not in _ALSO_WORDS):
                number = int(day.rstrip("stndrhSTNDRH")) if day[0].isdigit() else value_of_words(day)[0]
                yield Figure(start, end, 100 * month + number, DAY)
            elif _is_month_alone(text, match):
                yield Figure(start, end, month, MONTH)
        elif match["weekday"]:
            yield Figure(start, end, WEEKDAYS.index(match["weekday"].casefold()), WEEKDAY)
        elif match["noon"]:
            yield Figure(start, end, _HALF_DAY, CLOCK, is_casual=True)
        elif match["iso"]:
            yield Figure(start, start + 4, int(text[start : start + 4]), YEAR)
            yield Figure(start + 5, end, int(text[start + 5 : end].replace("-", "")), DAY)
        elif match["slashed"]:
            first, second = map(int, re.split("[/.]", match["slashed"]))
            date = Figure(*match.span("slashed"), 100 * first + second, DAY)
            yield replace(date, other_reading=replace(date, value=100 * second + first))
            yield Figure(*match.span("year"), int(match["year"]), YEAR)
        else:
            yield _time(match)


def _time(match: re.Match[str]) -> Figure:
    parts = re.split("[: ]", match["clock"], maxsplit=1) if match["clock"] else match.group("hour", "minute")
    hour, minute = (int(spoken_digits(part or "0")) for part in parts)
    if match["half"]:
        return Figure(*match.span(), hour % 12 * 60 + minute + _HALF_DAY * (match["half"] in "pP"), CLOCK)
    time = Figure(*match.span(), 60 * hour + minute, CLOCK)
    return replace(time, other_reading=replace(time, value=time.value + _HALF_DAY)) if hour < 12 else time


def _is_month_alone(text: str, match: re.Match[str]) -> bool:
    name = match["month"]
    if not name or not name[0].isupper():
        return False
    if name.lower() in MONTHS and name.lower() not in _ALSO_WORDS:
        return True
    is_dated = re.match(r",? [12]\d{3}", text[match.end() : match.end() + 6])
    return bool(is_dated or (name.lower() in MONTHS and _BEFORE_A_MONTH.search(text[: match.start()])))
