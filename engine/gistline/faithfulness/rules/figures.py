"""Numbers and dates must be borne out by value, and must belong to the same thing."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from gistline.faithfulness.rules.case import Case, Mention, Objection
from gistline.faithfulness.values.dates import MONTHS, WEEKDAYS
from gistline.faithfulness.values.digits import significant_digits
from gistline.faithfulness.values.figure import Figure, Hedge
from gistline.faithfulness.values.number_words import NUMBER_WORDS
from gistline.faithfulness.values.units import CALENDAR, CLOCK, DAY, MONTH, ORDINAL, WEEKDAY, YEAR
from gistline.text.arrays import Span

_SAME_PLACE = 0.7  # the fit at which another value contradicts one that the source lacks
_CLEARLY_SAME_PLACE = 1.0  # and one that the source has elsewhere
_SAME_FACT = 0.5  # the share of the claim's other words that the contradicting sentence must have
_POORER = 0.5
_NEXT_WORDS = 0.6  # in nearness: the two content words after a figure, within its clause
_ADDED = (2, 3, 4)  # figures in a row; sums of more, or of any few, would match by chance
_NUMBERED_LABEL = re.compile(r"(?:\w+ )?(?P<word>\w+ #?)(?P<number>\d+): ")
_OF_A_SERIES = re.compile(r"\b(?:first|last|other|next|top) $", re.IGNORECASE)


def check(case: Case) -> Iterator[Objection]:
    """Objects to each figure that the source contradicts or lacks."""
    if not case.reading.figures:
        return
    nearby = [
        (figure, Mention(place, reading, (figure.start, figure.end)))
        for place, reading in case.evidence
        for figure in reading.figures
    ]
    for figure in case.reading.figures:
        if not figure.is_pronoun and (objection := _objection(case, figure, nearby)):
            yield objection


def _objection(case: Case, figure: Figure, nearby: list[tuple[Figure, Mention]]) -> Objection | None:
    span = figure.start, figure.end
    agreeing = [mention for other, mention in nearby if figure.equals(other) or figure.is_fair_to(other)]
    rivals = {
        mention: other
        for other, mention in nearby
        if mention not in agreeing
        and figure.is_comparable(other)
        and not other.is_pronoun
        and not _is_part_of_a_label(case, span, other, mention)
        and case.overlap(mention.reading, span) >= _SAME_FACT
        and not _is_accounted_for(case, other, mention, span)
        and not (figure.is_casual and not figure.unit and _counts_something_else(case, span, mention))
    }
    if not agreeing and _is_a_total(figure, nearby, _closest(case, span, rivals)):
        return None
    fit, rival = case.best_fit(span, rivals)
    agreeing += _elsewhere(case, figure) if not agreeing or fit >= _CLEARLY_SAME_PLACE else []
    kind, written = "date" if figure.unit in CALENDAR else "number", case.reading.text[slice(*span)]
    if agreeing:
        if (
            not rival
            or fit < _CLEARLY_SAME_PLACE
            or not all(_outdoes(case, span, rival, each) for each in agreeing)
        ):
            return None
    elif fit < (_CLEARLY_SAME_PLACE if figure.is_casual else _SAME_PLACE) and not _is_the_only_one(
        case, figure, rivals
    ):
        message = f"The source does not give the {kind} {written}"
        return None if figure.is_casual else Objection(f"{kind}-missing", span, message)
    assert rival is not None
    is_hedged = figure.hedge != Hedge.NONE or rivals[rival].hedge not in (Hedge.NONE, Hedge.ABOUT)
    if is_hedged and figure.hedge != Hedge.DENIED:
        span, written = (figure.hedge_start, figure.end), case.reading.text[figure.hedge_start : figure.end]
        rival = rival._replace(span=(rivals[rival].hedge_start, rival.span[1]))
    message = f'The source says "{_with_its_noun(case, rival)}", not {written}'
    return Objection(f"{kind}-conflict", span, message, rival.place, rival.text)


def _outdoes(case: Case, span: Span, rival: Mention, agreeing: Mention) -> bool:
    """Whether the claim is plainly about the rival, although the source has the claimed value too."""
    fit, own_fit = case.fit(span, rival), case.fit(span, agreeing)
    # Rows of a table read alike but for one word, which may stand far from the figure.
    is_the_row = case.overlap(rival.reading, span) == 1 > case.overlap(agreeing.reading, span)
    return own_fit <= (fit if is_the_row else _POORER * fit)


def _closest(case: Case, span: Span, rivals: dict[Mention, Figure]) -> list[Figure]:
    """The rivals whose sentences are most like the claim. A value that is said twice counts once."""
    overlaps = {mention: case.overlap(mention.reading, span) for mention in rivals}
    most = max(overlaps.values(), default=0.0)
    closest = (rivals[mention] for mention in rivals if overlaps[mention] == most)
    return [*{each.value: each for each in closest}.values()]


def _is_a_total(figure: Figure, nearby: list[tuple[Figure, Mention]], rivals: list[Figure]) -> bool:
    """Whether it adds up its rivals, or a run of a sentence's figures. The model judges if it should."""
    parts = [(other, mention.place) for other, mention in nearby if figure.is_comparable(other)]
    sentences = [[other for other, _ in group] for _, group in groupby(parts, key=lambda part: part[1])]
    runs = [each[at : at + size] for each in sentences for at in range(len(each)) for size in _ADDED]
    totals = (replace(run[0], value=sum(each.value for each in run)) for run in (*runs, rivals) if run[1:])
    leeway = 0 if figure.hedge == Hedge.NONE else figure.step
    return figure.unit not in (*CALENDAR, ORDINAL) and any(
        figure.equals(total) or (abs(total.value - figure.value) < leeway and figure.is_fair_to(total))
        for total in totals
    )


def _is_part_of_a_label(case: Case, span: Span, other: Figure, mention: Mention) -> bool:
    """The 3 of "Speaker 3:" is a rival of "Speaker 4", and of nothing that is counted."""
    label = _NUMBERED_LABEL.match(mention.reading.text)
    if not label or other.unit or label.start("number") != other.start:
        return False
    return not case.reading.text[: span[0]].casefold().endswith(label["word"].casefold())


def _is_accounted_for(case: Case, other: Figure, mention: Mention, span: Span) -> bool:
    """Whether the claim has this source figure too, in a place that fits it as well."""
    twins = [
        (own.start, own.end) for own in case.reading.figures if own.equals(other) or own.is_fair_to(other)
    ]
    return any(case.fit(twin, mention) >= 0.7 * case.fit(span, mention) for twin in twins)


def _counts_something_else(case: Case, span: Span, mention: Mention) -> bool:
    """Small numbers are everywhere: "two initiatives" is no rival of "item four Resolution"."""
    if _OF_A_SERIES.search(case.reading.text, 0, span[0]):
        return True
    own, theirs = (
        {stem for stem, nearness in reading.around(place).items() if nearness >= _NEXT_WORDS}
        for reading, place in ((case.reading, span), (mention.reading, mention.span))
    )
    return bool(own and theirs) and own.isdisjoint(theirs)


def _is_the_only_one(case: Case, figure: Figure, rivals: dict[Mention, Figure]) -> bool:
    """A sentence that says all that the claim does, with one figure of its kind, is about the same thing."""
    if len(rivals) != 1 or figure.is_casual or len(case.reading.stems) < 4:
        return False
    return case.overlap(next(iter(rivals)).reading, (figure.start, figure.end)) >= (
        0.7 if figure.unit else 0.9
    )


def _elsewhere(case: Case, figure: Figure) -> list[Mention]:
    """The same value anywhere in the sources, found through the words that could spell it."""
    value = int(figure.value)
    if figure.unit in (MONTH, DAY):
        name = MONTHS[(value // 100 if figure.unit == DAY else value) % 12 - 1]
        words, digits = [name, name[:3], name[:4]], {significant_digits(str(value % 100))}
    elif figure.unit == WEEKDAY:
        words, digits = [WEEKDAYS[value]], set()
    elif figure.unit == CLOCK:
        hours = value // 60, value // 60 % 12 or 12
        words = [word for word, size in NUMBER_WORDS.items() if size in hours]
        digits = {significant_digits(f"{hour}{end}") for hour in hours for end in ("", f"{value % 60:02}")}
    else:
        own = significant_digits(f"{figure.value:.12g}".partition("e")[0])
        words = [
            word
            for word, size in NUMBER_WORDS.items()
            if own.startswith(significant_digits(str(size)) or "0")
        ]
        words += [f"fy{value}", f"fy{value % 100:02}"] * (figure.unit == YEAR)
        digits = {own, significant_digits(str(value % 100))} if figure.unit == YEAR else {own}
    stems = case.reading.language.stems(words)
    stems += [term for source in case.sources for each in digits for term in source.numerals.get(each, [])]
    return [
        Mention(place, case.read(place), (other.start, other.end))
        for place in dict.fromkeys(case.places_with(stems))
        for other in case.read(place).figures
        if figure.equals(other)
    ]


def _with_its_noun(case: Case, mention: Mention) -> str:
    """`21 wounded`, if the claim speaks of the wounded too."""
    start, end = mention.span
    nouns = (
        word for word in mention.reading.words if word.start == end + 1 and word.stem in case.reading.stems
    )
    noun = next(nouns, None) if mention.reading.text[end : end + 1] == " " else None
    return mention.reading.text[start : noun.end if noun else end]
