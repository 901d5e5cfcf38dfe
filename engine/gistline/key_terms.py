"""A text's keywords."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gistline.scoring import weights
from gistline.scoring.features import Features
from gistline.summary import as_list
from gistline.text.excerpt import Excerpt
from gistline.text.lexicon import word_spans
from gistline.text.parsed import ParsedText

_PHRASE_BONUS = 2.5


class Keyword(NamedTuple):
    """A word or a pair of words, as the text first writes it."""

    text: str
    score: float


def keywords(
    documents: str | Sequence[str], count: int = 10, language: str | None = None, format: str = "text"
) -> list[Keyword]:
    """The words and phrases that a summary is most likely to have, and that other texts seldom do."""
    texts = as_list(documents) or [""]
    return keywords_of(Excerpt(ParsedText.parse_together(texts, [format] * len(texts), language)), count)


def keywords_of(excerpt: Excerpt, count: int) -> list[Keyword]:
    """The same for text that is already parsed. No word is given twice."""
    if not len(excerpt):
        return []
    fitted = weights.load(None)
    features = Features(excerpt, fitted.priors, None, None)
    scores = fitted.terms.chances(features.of_terms()) * (1 - fitted.priors.of(features.hashes)[0]) ** 2
    (left, right), (starts, tokens) = features.parts, excerpt.tokens
    scores *= excerpt.lexicon.is_content[left] & excerpt.lexicon.is_content[right]
    scores *= np.where(features.is_bigram, _PHRASE_BONUS * (features.incidence.frequencies > 1), 1)
    found: list[Keyword] = []
    used: set[int] = set()
    for term in np.argsort(-scores, kind="stable"):
        if len(found) >= count or not scores[term]:
            break
        row, is_pair = features.rows[features.incidence.holders(term)[:1]], int(features.is_bigram[term])
        own, (text,) = tokens[starts[row[0]] : starts[row[0] + 1]], excerpt.texts_of(row)
        places, spans = (
            np.flatnonzero((own == left[term]) & (np.roll(own, -is_pair) == right[term])),
            word_spans(text),
        )
        if used.isdisjoint((left[term], right[term])) and len(spans) == len(own) > places[0] + is_pair:
            written = text[spans[places[0]][0] : spans[places[0] + is_pair][1]]
            if (
                all(any(map(str.isalpha, word)) for word in written.split())
                and written.count(" ") <= 1
                and "," not in written
            ):
                used |= {left[term], right[term]}
                found.append(Keyword(written, float(scores[term])))
    return found
