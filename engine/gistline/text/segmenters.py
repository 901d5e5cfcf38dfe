"""Sentence boundaries from outside: NLTK's Punkt, or the caller's function."""

from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from gistline.errors import GistlineError
from gistline.text._characters import to_text, visible
from gistline.text.arrays import CodePoints, Ints, Span
from gistline.text.layout import Kind
from gistline.text.lexicon import word_spans

Segmenter = Callable[[str], Iterable[Span]]
"""From a paragraph's prose to the spans of its sentences, in order."""

SEGMENTERS = ("builtin", "punkt")
_PUNKT_NAMES = (
    "cs czech da danish nl dutch en english et estonian fi finnish fr french de german el greek it italian"
)
_PUNKT_NAMES += " no norwegian pl polish pt portuguese ru russian sl slovene es spanish sv swedish tr turkish"


def segmenter_named(choice: str | Segmenter, language: str) -> Segmenter | None:
    """None for Gistline's own."""
    if callable(choice):
        return choice
    if choice not in SEGMENTERS:
        raise GistlineError(f"unknown segmenter {choice!r}; choose from {', '.join(SEGMENTERS)}")
    return _punkt(language) if choice == "punkt" else None


@cache
def _punkt(language: str) -> Segmenter:
    from nltk.tokenize import PunktTokenizer  # slow to import

    names = _PUNKT_NAMES.split()
    if language not in names[::2]:
        raise GistlineError(f"Punkt has no model for the language {language}")
    try:
        segmenter: Segmenter = PunktTokenizer(names[names.index(language) + 1]).span_tokenize
    except LookupError as error:
        raise GistlineError(
            "Punkt's data is not installed; run `python -m nltk.downloader punkt_tab`"
        ) from error
    return segmenter


def split_with(segmenter: Segmenter, prose: CodePoints, blocks: Ints) -> Ints:
    """Does what `Splitter.split` does."""
    rows = []
    for number, (start, end, kind, _) in enumerate(blocks.tolist()):
        points, indices, _ = visible(prose[start:end])
        text, reached = to_text(points), 0
        for first, last in segmenter(text) if kind <= Kind.ITEM else [(0, len(text))]:
            if not reached <= first <= last <= len(text):
                raise GistlineError(
                    f"the segmenter's span {first}..{last} is out of order or outside its paragraph"
                )
            reached, words = last, text[first:last]
            if word_spans(words):
                first, last = last - len(words.lstrip()), first + len(words.rstrip())
                rows.append((start + indices[first], start + indices[last - 1] + 1, number))
    return np.array(rows, np.int32).reshape(-1, 3)
