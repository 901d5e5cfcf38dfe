"""A quotation must be in the source word for word. Case and punctuation may differ."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from gistline.faithfulness.evidence import Place
from gistline.faithfulness.reading import Word
from gistline.faithfulness.rules.case import Case, Objection

# A quotation that runs on into the next sentence has no closing mark in this one.
_QUOTATION = re.compile(
    r"(?:^|(?<=[\s(:—]))(?:[\"“„](?=\S)([^\"“”]+)(?:[\"”“]|$)|«([^»]+)|['‘](?=\w)((?:[^'‘’]|(?<=\w)['’](?=\w))+)['’](?!\w))"
    r"|[「『]([^」』]+)"
)
_LEFT_OUT = re.compile(r"\.\s?\.\s?\.|…|\[[^\]]*\]")
_SAME_WORDING = 0.6


def check(case: Case) -> Iterator[Objection]:
    """Looks for each quoted stretch between ellipses and editorial brackets."""
    text = case.reading.text
    for match in _QUOTATION.finditer(text):
        start, end = match.span(match.lastindex or 0)
        cuts = [start, *(at for gap in _LEFT_OUT.finditer(text, start, end) for at in gap.span()), end]
        for first, last in zip(cuts[::2], cuts[1::2], strict=True):
            words = [word for word in case.reading.words if first <= word.start < last]
            if words and not _is_in_source(case, words):
                yield _objection(case, words)


def _is_in_source(case: Case, words: list[Word]) -> bool:
    stems = [word.stem for word in words if word.stem]
    rarest = sorted(stems, key=lambda stem: sum(len(source.holders(stem)) for source in case.sources))[:1]
    wanted = _joined(words)
    for source, segment in (*case.retrieved.places, *case.places_with(rarest)):
        around = range(max(0, segment - 1), min(segment + 2, len(case.sources[source])))
        if wanted in _joined(
            [word for each in around for word in case.read(Place(source, each), alone=True).words]
        ):
            return True
    return False


def _joined(words: list[Word]) -> str:
    return f" {' '.join(word.form for word in words)} ".replace("'s ", " 's ")


def _objection(case: Case, words: list[Word]) -> Objection:
    span = words[0].start, words[-1].end
    for place, reading in case.evidence:
        matcher = SequenceMatcher(
            None, [w.form for w in words], [w.form for w in reading.words], autojunk=False
        )
        *blocks, _ = matcher.get_matching_blocks()
        if len(words) > 2 and sum(block.size for block in blocks) >= _SAME_WORDING * len(words):
            first = max(0, blocks[0].b - blocks[0].a)
            last = min(len(reading.words), blocks[-1].b + len(words) - blocks[-1].a)
            if last - first <= 2 * len(words):
                said = reading.text[reading.words[first].start : reading.words[last - 1].end]
                return Objection("quotation-conflict", span, f'The source\'s words are "{said}"', place, said)
    return Objection("quotation-missing", span, "The source does not have these words as quoted")
