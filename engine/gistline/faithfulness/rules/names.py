"""A name must be in the source, and must be the one that the source puts in that place."""

import re
from collections.abc import Iterator

from gistline.faithfulness.reading import Reading, Word
from gistline.faithfulness.rules.case import Case, Mention, Objection
from gistline.text.arrays import Span
from gistline.text.layout import Kind

_SAME_PLACE = 1.0  # the fit at which another name contradicts one that the source lacks
_CLEARLY_SAME_PLACE = 1.4  # and one that the source has elsewhere
_SAME_FACT = 0.8
_POORER = 0.3
_SHARED_ROOT = 4  # letters, as in China and Chinese
_CAPITALIZED_NOUNS = frozenset({"de", "lb"})
_OPENS_A_CLAUSE = re.compile(r"(?:^|[:.!?\"“‘(|•—–] ?| ['-] ?)$")
_COMMON_ENDING = re.compile(r"(?:[^'’]s|ing|ly|ed|ion|ment|ity|ance|ence|ure|al|ive|ple|ff)$")
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "prof", "sir", "st", "jr", "sr", "inc", "ltd", "co", "corp"})


def check(case: Case) -> Iterator[Objection]:
    """Objects to each name that the source contradicts or lacks."""
    reading = case.reading
    if reading.language.code in _CAPITALIZED_NOUNS or _is_title_case(case):
        return
    for name in _names(reading):
        if name[0].start >= case.claim.label_end and (objection := _objection(case, name)):
            yield objection


def _objection(case: Case, name: list[Word]) -> Objection | None:
    reading, span = case.reading, _span(name)
    absent = [] if _is_abbreviated(case, name) else [word for word in name if not _is_known(case, word)]
    fit, rival = case.best_fit(span, _rivals(case, name, bool(absent)))
    if rival and _is_surely_a_name(case, reading, name):
        message = f'The source says "{rival.text}", not {reading.text[slice(*span)]}'
        if absent and fit >= _SAME_PLACE:
            return Objection("name-conflict", span, message, rival.place, rival.text)
        if (
            fit >= _CLEARLY_SAME_PLACE
            and _is_written(case, name)
            and case.best_fit(span, _mentions(case, name))[0] <= _POORER * fit
        ):
            # Not called a conflict: two names can mean one thing, as a spokesman and his office do.
            return Objection("name-misplaced", span, message, rival.place, rival.text)
    if absent := [word for word in absent if not _may_be_common(reading, word)]:
        span = _span(absent)
        return Objection("name-missing", span, f'The source does not mention "{reading.text[slice(*span)]}"')
    return None


def _is_written(case: Case, name: list[Word]) -> bool:
    """Whether the source has the name as such, rather than abbreviated or misheard."""
    return any(len(source.holders(word.stem)) for word in name for source in case.sources)


def _mentions(case: Case, name: list[Word]) -> list[Mention]:
    stems = {word.stem for word in name}
    found = ((place, other, word) for place, other in case.evidence for word in other.words)
    return [
        Mention(place, other, (word.start, word.end)) for place, other, word in found if word.stem in stems
    ]


def _rivals(case: Case, name: list[Word], is_absent: bool) -> Iterator[Mention]:
    """Other names in the sentences that say what the claim does."""
    span, own = _span(name), {word.stem for word in name}
    for place, other in case.evidence:
        for rival in _names(other) if case.overlap(other, span) >= _SAME_FACT else []:
            mention, stems = Mention(place, other, _span(rival)), {word.stem for word in rival}
            is_variant = is_absent and len(rival) == len(name) and stems != own
            is_speaker = other.text[rival[-1].end : rival[-1].end + 1] == ":"
            if (stems & own and not is_variant) or is_speaker or not _is_surely_a_name(case, other, rival):
                continue
            # If the sentence has both names and the claim only one, the claim has merely left one out.
            is_left_out = own & other.stems and not stems & case.reading.stems
            if not is_left_out and not _is_accounted_for(case, stems, mention, span):
                yield mention


def _names(reading: Reading) -> list[list[Word]]:
    """Runs of capitalized content words, and codes such as `3.11.2`."""
    runs: list[list[Word]] = []
    for word in reading.plain_words:
        first = reading.text[word.start]
        is_code = first.isdigit() and word.form.count(".") > 1
        if word.stem and len(word.form) > 1 and word.form not in _TITLES and (first.isupper() or is_code):
            word = word._replace(end=word.end - 2) if word.form.endswith("'s") else word
            if runs and reading.text[runs[-1][-1].end : word.start] in (" ", "-"):
                runs[-1].append(word)
            else:
                runs.append([word])
    return runs


def _span(words: list[Word]) -> Span:
    return words[0].start, words[-1].end


def _is_title_case(case: Case) -> bool:
    lower = [
        word for word in case.reading.plain_words if word.stem and case.reading.text[word.start].islower()
    ]
    return (
        not lower
        and case.claim.kind < Kind.TABLE_HEAD
        and (case.claim.kind == Kind.HEADING or len(case.reading.stems) > 2)
    )


def _may_be_common(reading: Reading, word: Word) -> bool:
    """Whether the word's capital may be due to its position alone."""
    rest_is_lower = reading.text[word.start + 1 : word.end].islower()
    return rest_is_lower and bool(_OPENS_A_CLAUSE.search(reading.text[max(0, word.start - 3) : word.start]))


def _is_surely_a_name(case: Case, reading: Reading, name: list[Word]) -> bool:
    if len(name) > 1 or not _may_be_common(reading, name[0]):
        return True
    word = name[0]
    if _COMMON_ENDING.search(word.form) or reading.text[word.end : word.end + 1] == ",":
        return False
    return not any(f" {word.form} " in source.written for source in case.sources)


def _is_accounted_for(case: Case, stems: set[str], mention: Mention, span: Span) -> bool:
    """Whether the claim has the rival too, in a place that fits it as well."""
    twins = [_span(name) for name in _names(case.reading) if stems & {word.stem for word in name}]
    return any(case.fit(twin, mention) >= _POORER * case.fit(span, mention) for twin in twins if twin != span)


def _is_known(case: Case, word: Word) -> bool:
    """Whether the source has the word, another form of it, or what it is the initials of."""
    written = case.reading.text[word.start : word.end]
    if re.search(rf"\b{re.escape(written)}\b", case.retrieved.premise) or any(
        len(source.holders(word.stem)) for source in case.sources
    ):
        return True
    if written.rstrip("s").isupper():
        between = r"(?:\.|\w* (?:(?:of|the|and|for) )*|\w*-)"
        pattern = re.compile(between.join(map(re.escape, written.rstrip("s"))))
        return any(pattern.search(source.written) for source in case.sources)
    is_demonym = word.form.endswith(("an", "ans", "ish", "ese"))
    root = word.stem[: _SHARED_ROOT if is_demonym else max(_SHARED_ROOT, len(word.stem) - 3)]
    return any(stem.startswith(root) for _, reading in case.evidence for stem in reading.stems)


def _is_abbreviated(case: Case, name: list[Word]) -> bool:
    """Whether the source has the name's initials, as `UN` or `U.N.`"""
    initials = [case.reading.text[word.start] for word in name]
    pattern = re.compile(r"\.?".join(initials) + r"\b")
    return len(name) > 1 and any(pattern.search(reading.text) for _, reading in case.evidence)
