"""English numbers in words."""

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
_SCALE = "|".join(SCALE_WORDS)
_BELOW_100 = (
    rf"(?:(?:{_TENS.replace(' ', '|')})[- ](?:{_DIGIT}|{'|'.join(_ORDINALS.split()[:9])})"
    rf"|{'|'.join(CARDINAL_WORDS | ORDINAL_WORDS)})\b"
)
IN_WORDS = (
    rf"(?:(?:{_BELOW_100}(?: and a half)?|half an?|an?)(?: (?:{_SCALE})\b)+"
    rf"(?:(?: and)? {_BELOW_100}(?: (?:{_SCALE})\b)*)*|{_BELOW_100}(?: and a half)?)"
)
"""A pattern for one number in words."""


def value_of_words(words: str) -> float:
    """The value of a match of `IN_WORDS`."""
    total = group = 0.0
    for word in re.split("[- ]", words.casefold()):
        if word in SCALE_WORDS:
            group = (group or 1) * SCALE_WORDS[word]
            if SCALE_WORDS[word] >= 1000:
                total, group = total + group, 0
        else:
            group += 0.5 if word == "half" else NUMBER_WORDS.get(word, 0)
    return total + group
