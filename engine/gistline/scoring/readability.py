"""Whether a sentence makes sense when it is lifted out of its document. The cue words are English."""

import re

from gistline.text.characters import is_finished

_FEWEST_TERMS = 4
_THE_DOCUMENT = "paper|pep|rfc|document|proposal|work|article|report|study|book|chapter|guide|year|week"
_LEANS = re.compile(
    rf"\W*(?:(?:(?:in|with|for|at) )?(?:this|that|these|those)\b(?! (?:\w+ )?(?:{_THE_DOCUMENT})\b)"
    r"|it (?!is \w+ (?:to|that))|(?:he|she|they|his|her|their|such|but|and|or|so|then|yet|here"
    r"|another|also)\b|however|thus|therefore|hence|instead|otherwise|furthermore|moreover|similarly|likewise|finally"
    r"|(?:first|second|third|e\.g\.),"
    r"|in (?:addition|contrast|other words|particular|the meantime)"
    r"|(?:for|an) (?:example|instance)"
    r"|on the other hand|as (?:a result|such)|the (?:former|latter|other|second)\b|see\b|note\b)",
    re.IGNORECASE,
)
_POINTS_AWAY = re.compile(
    r"\b(?:(?:fig(?:ure|\.)|table|listing|section|appendix|equation) \d|as follows|the following"
    r"|above\b|below\b|https?://|all rights reserved|public domain|copyright|we thank)|©|#(?![\w\[!])",
    re.IGNORECASE,
)
_ONLY_A_QUOTE_OR_ASIDE = re.compile(r"[\"“(][^\"”)]*[\"”)]\.?")


def stands_alone(text: str, terms: int) -> bool:
    """False for fragments, questions, captions, boilerplate, lead-ins, and what leans on its context."""
    if (
        terms < _FEWEST_TERMS
        or not is_finished(text)
        or text.endswith("?")
        or _ONLY_A_QUOTE_OR_ASIDE.fullmatch(text)
    ):
        return False
    if text.count("(") != text.count(")") or text.count("“") != text.count("”") or text.count('"') % 2:
        return False
    starts_mid_sentence = text[0].islower() and text.partition(" ")[0].isalpha()
    return not (starts_mid_sentence or _LEANS.match(text) or _POINTS_AWAY.search(text))
