"""English numbers in words, as they are written and as transcripts have them."""

import math
import re

_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TEENS = "sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)

CARDINAL_WORDS = {word: value for value, word in enumerate(f"{_ONES} {_TEENS}".split())}
CARDINAL_WORDS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
ORDINAL_WORDS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}
SCALE_WORDS = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "lakh": 10**5,
    "million": 10**6,
    "crore": 10**7,
}
SCALE_WORDS |= {"billion": 10**9, "trillion": 10**12}
FRACTION_WORDS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
NUMBER_WORDS = CARDINAL_WORDS | ORDINAL_WORDS | SCALE_WORDS

_DIGIT = "|".join(_ONES.split()[1:10])
ANY_SCALE = "|".join(SCALE_WORDS)
_TEN = _TENS.replace(" ", "|")
_DASH = "(?:[- ]| - )"
_BELOW_100 = (
    rf"(?:(?:{_TEN}){_DASH}(?:{_DIGIT}|{'|'.join(_ORDINALS.split()[:9])})"
    rf"|{'|'.join(CARDINAL_WORDS | ORDINAL_WORDS)})\b"
)
_PART = r"half an?|(?:an? |one )?quarter(?: of an?)?|three[- ]quarters of an?"
# Repeats are bounded, or a run of "hundred" would overflow.
_SCALED = rf"(?: (?:{ANY_SCALE})\b){{1,3}}"
_WHOLE = (
    rf"(?:(?:{_BELOW_100}(?: and a half)?|{_PART}|an?){_SCALED}"
    rf"(?: and a half\b|(?:(?: and)? {_BELOW_100}(?:{_SCALED})?){{0,9}})|{_BELOW_100}(?: and a half)?)"
)

HOUR = "|".join(_ONES.split()[1:13])
TWO_DIGITS = (
    rf"(?:(?:{_TEN})(?:[- ](?:{_DIGIT}))?|{'|'.join([*CARDINAL_WORDS][10:20])}|oh[- ](?:{_DIGIT}))\b(?!-)"
)
"""The second half of a year, a time or a price: "oh five", "ninety-five"."""
SPOKEN_YEAR = rf"(?:eighteen|nineteen|twenty)[- ]{TWO_DIGITS}(?! (?:{ANY_SCALE}))"

POINT = re.compile(r" ?\b(?:point|dot) ", re.IGNORECASE)
_DECIMALS = rf"(?: (?:{_DIGIT}|zero|oh)\b(?!-)){{1,9}}| {TWO_DIGITS}"
_NOT_A_MOMENT = "".join(f"(?<!{word} )" for word in ("this", "that", "some", "which", "one", "any"))
IN_WORDS = (
    rf"(?:(?!(?<=\bat )one point)(?:{_WHOLE}|nought) (?:point|dot)(?:{_DECIMALS})(?:{_SCALED})?"
    rf"|{_NOT_A_MOMENT}point(?:{_DECIMALS})(?= per ?cent)|{_WHOLE})"
)
"""A pattern for one number in words."""


def value_of_words(words: str) -> tuple[float, int]:
    """The value of a match of `IN_WORDS`, and how many decimal places it has."""
    whole, *decimals = POINT.split(words.casefold())
    if not decimals:
        return _whole_value(whole), 0
    parts = decimals[0].split()
    scales = [SCALE_WORDS[word] for word in parts if word in SCALE_WORDS]
    digits = spoken_digits(" ".join(parts[: len(parts) - len(scales)]))
    value = float(f"{_whole_value(whole):.0f}.{digits}")
    return (round(value * math.prod(scales)), 0) if scales else (value, len(digits))


def spoken_digits(words: str) -> str:
    """`nineteen oh five` gives `1905`, and `two five` gives `25`."""
    groups = re.findall(rf"(?:{_TEN})[- ](?:{_DIGIT})\b|\w+", words.casefold())
    return "".join(group if group.isdecimal() else f"{_whole_value(group):.0f}" for group in groups)


def _whole_value(words: str) -> float:
    total = group = 0.0
    scale = 1
    for word in re.split("[- ]", words):
        if word in SCALE_WORDS:
            scale = SCALE_WORDS[word]
            group = (group or 1) * scale
            if scale >= 1000:
                total, group = total + group, 0
        elif word.startswith("quarter"):
            group = (group or 1) / 4
        else:
            group += scale / 2 if word == "half" else NUMBER_WORDS.get(word, 0)
    return total + group
