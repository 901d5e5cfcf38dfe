"""The class of each character, and the marks that change how one reads."""

import unicodedata
from enum import IntEnum

PIECE = 200_000
"""How many characters to hold as code points at a time."""


class Class(IntEnum):
    """Mirrors the enum in `_characters.pxd`."""

    LOWER = 1
    UPPER = 2
    CASELESS = 3
    DIGIT = 4
    IDEOGRAPH = 5
    IGNORED = 6
    SPACE = 7
    OPENER = 8
    CLOSER = 9
    QUOTE = 10
    SYMBOL = 11
    STOP = 12
    FULL_WIDTH_STOP = 13


class Mark(IntEnum):
    """How a span reads as prose. Any other value is the one code point that the span stands for."""

    HIDDEN = -1
    BLANK = -2
    LITERAL = -3  # code: the words count, but the punctuation ends no sentence
    MATH = -4  # shown, but it has no words


_BY_CATEGORY = {
    "Ll": Class.LOWER,
    "Lu": Class.UPPER,
    "Lt": Class.UPPER,
    "Nd": Class.DIGIT,
    "Ps": Class.OPENER,
    "Pe": Class.CLOSER,
    "Pi": Class.QUOTE,
    "Pf": Class.QUOTE,
}
_BY_CHARACTER = {
    **dict.fromkeys(".!?…‼⁇⁈⁉؟۔։።\u037e", Class.STOP),
    **dict.fromkeys("。！？｡।॥။។", Class.FULL_WIDTH_STOP),
    **dict.fromkeys("\"'", Class.QUOTE),
    **dict.fromkeys("¿¡", Class.OPENER),
    **dict.fromkeys("\ufeff\u00ad\u200b\u200e\u200f\u2060", Class.IGNORED),
    **dict.fromkeys("\u200c\u200d", Class.CASELESS),  # joiners spell Persian and Indic words
}


def classify(code_point: int) -> Class:
    """The kernels ask this once for each distinct character."""
    character = chr(code_point)
    category = unicodedata.category(character)
    if character.isspace():
        return Class.SPACE
    if character in _BY_CHARACTER:
        return _BY_CHARACTER[character]
    if category in _BY_CATEGORY:
        return _BY_CATEGORY[category]
    if category[0] == "L" and unicodedata.name(character, "").startswith(
        ("CJK", "HIRAGANA", "KATAKANA", "THAI")
    ):
        return Class.IDEOGRAPH
    return Class.CASELESS if category[0] in "LM" else Class.SYMBOL


def is_finished(text: str) -> bool:
    """Whether prose ends in a stop, as a bullet fragment or a lead-in does not."""
    return classify(ord(text.rstrip("\"'”’»)]」』 ")[-1:] or " ")) >= Class.STOP
