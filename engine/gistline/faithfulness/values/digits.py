"""Numbers in digits: grouped, with decimals, with a fraction or with an exponent."""

import re
import unicodedata

from gistline.faithfulness.values.number_words import POINT

_DECIMAL_POINT_LANGUAGES = frozenset({"en", "ar", "he", "hi", "ja", "ko", "th", "zh"})
_FRACTION_SIGN = "[¼½¾⅓⅔⅛⅜⅝⅞]"
_FRACTION = rf"{_FRACTION_SIGN}|(?:1/[2348]|2/3|3/[48]|[57]/8)(?![\d/])"  # not 9/11 or 24/7
_EXPONENT = r"(?:e\+?| ?[×x] ?10\^)([-−]?\d\d?)"
_WITH_FRACTION = re.compile(rf"(\d*?) ?({_FRACTION})")
_WITH_EXPONENT = re.compile(rf"(.+?){_EXPONENT}", re.IGNORECASE)

IN_DIGITS = (
    rf"(?:\d{{1,3}} )?(?<![/.])(?:{_FRACTION})|\d{{1,3}}{_FRACTION_SIGN}"
    rf"|\d(?:\.\d{{1,9}})?{_EXPONENT}"
    r"|\d{1,3}(?: \d{3})+(?![\d.,]\d|\d)"
    r"|\d{1,9} (?:point|dot) \d{1,9}"
    r"|\d{1,30}(?:[.,'’]\d{1,30}){0,9}"
    r"|(?<![^\s$])\.\d{1,30}"
)
"""A pattern for one number in digits."""


def value_of_digits(digits: str, language: str) -> tuple[float, int] | None:
    """The value of a match of `IN_DIGITS`, and its decimal places. None for a version number or a list."""
    if mixed := _WITH_FRACTION.fullmatch(digits):
        above, _, below = mixed[2].partition("/")
        return int(mixed[1] or 0) + unicodedata.numeric(above) / int(below or 1), 2
    if scientific := _WITH_EXPONENT.fullmatch(digits):
        power = int(scientific[2].replace("−", "-"))
        return float(f"{scientific[1]}e{power}"), max(0, len(scientific[1].partition(".")[2]) - power)
    return _decimal(POINT.sub(".", digits), language)


def significant_digits(written: str) -> str:
    """`18400`, `18.4k` and `0.0184` all give `184`."""
    return "".join(str(int(character)) for character in written if character.isdecimal()).strip("0")


def _decimal(digits: str, language: str) -> tuple[float, int] | None:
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
