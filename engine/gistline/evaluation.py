"""ROUGE (Lin, 2004), for any script. On English it gives what the `rouge-score` package gives."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from gistline.text.language import detect_language, language_named, normalize
from gistline.text.lexicon import word_spans


class Score(NamedTuple):
    """Each from 0 to 1."""

    precision: float
    recall: float
    f1: float


def rouge(
    summary: str, references: str | Sequence[str], language: str | None = None, words: int | None = None
) -> dict[str, Score]:
    """`rouge1`, `rouge2` and `rougeL`, averaged over the references. `words` cuts the summary short."""
    texts = [references] if isinstance(references, str) else list(references)
    code = (language_named(language) if language else detect_language(" ".join(texts)[:1000])).code
    own = _tokens(" ".join(summary.split()[:words]), code)
    scores: dict[str, list[Score]] = {"rouge1": [], "rouge2": [], "rougeL": []}
    for theirs in (_tokens(text, code) for text in texts or [""]):
        for size in (1, 2):
            mine, other = _grams(own, size), _grams(theirs, size)
            scores[f"rouge{size}"].append(_score((mine & other).total(), mine.total(), other.total()))
        scores["rougeL"].append(_score(_longest_common(own, theirs), len(own), len(theirs)))
    return {
        name: Score(*(sum(part) / len(each) for part in zip(*each, strict=True)))
        for name, each in scores.items()
    }


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer  # slow to import

    return lru_cache(maxsize=50_000)(PorterStemmer().stem)


def _tokens(text: str, code: str) -> list[str]:
    if code == "en":
        return [_porter()(word) if len(word) > 3 else word for word in re.findall("[a-z0-9]+", text.lower())]
    return language_named(code).stems([normalize(text[start:end]) for start, end in word_spans(text)])


def _grams(tokens: list[str], size: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(tokens[shift:] for shift in range(size)), strict=False))


def _score(shared: int, own: int, theirs: int) -> Score:
    return Score(shared / max(own, 1), shared / max(theirs, 1), 2 * shared / max(own + theirs, 1))


def _longest_common(first: list[str], second: list[str]) -> int:
    """The longest common subsequence, a row of the table at a time as the bits of an integer."""
    places: dict[str, int] = {}
    for place, token in enumerate(first):
        places[token] = places.get(token, 0) | 1 << place
    row = full = (1 << len(first)) - 1
    for token in second:
        matches = row & places.get(token, 0)
        row = ((row + matches) | (row - matches)) & full
    return len(first) - row.bit_count()
