"""Everything that can be learned about a claim without the model."""

import math
import re
from collections import OrderedDict
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from gistline.errors import GistlineError
from gistline.faithfulness.claims import Claim, find_claims
from gistline.faithfulness.evidence import SECOND_LOOK, Place, Retrieved, best_match, retrieve
from gistline.faithfulness.focus import LONG_SOURCE, focus_of
from gistline.faithfulness.reading import read
from gistline.faithfulness.report import Evidence, Finding
from gistline.faithfulness.rules import RULES
from gistline.faithfulness.rules.case import Case, Objection
from gistline.faithfulness.source import Source
from gistline.text.arrays import Ints
from gistline.text.language import detect_language, normalize
from gistline.text.parsed import ParsedText

_TYPOGRAPHY = re.compile(r"[\s\"'“”‘’«»„]+|[.!。]\W*$")
_DASHES = str.maketrans("–—−‐‑", "-----")
_PLAINLY_THE_SAME = {
    "number-conflict": 0.65,
    "date-conflict": 0.65,
    "name-conflict": 0.5,
    "negation-conflict": 0.9,
}
"""The share of a claim's words that the conflicting sentence must have."""
_SHARED_VOCABULARY = 0.3
_ENOUGH_TO_DETECT = 30  # characters
_REMEMBERED = 2048

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Examination:
    """A claim, its evidence and the rules' findings."""

    claim: Claim
    sources: Sequence[Source]
    focus: range | None
    retrieved: Retrieved
    evidence: list[Evidence]
    findings: list[Finding]
    is_verbatim: bool

    @property
    def question(self) -> tuple[str, str]:
        """The premise and hypothesis for the model. While they stay the same, so does its answer."""
        return self.retrieved.premise, self.claim.statement

    @cached_property
    def second_question(self) -> tuple[str, str]:
        """The same, with more of the passage around the best match."""
        return retrieve(self.claim, self.sources, SECOND_LOOK, self.focus).premise, self.claim.statement

    def detached(self, for_the_model: bool) -> "Examination":
        """Without its sources, so that it can go to another process."""
        copy = replace(self, sources=())
        if for_the_model and not self.is_verbatim:
            vars(copy)["second_question"] = self.second_question
        return copy

    @cached_property
    def figures(self) -> list[tuple[str, Finding | None]]:
        """Each number and date of the claim, as it is written, with any finding against it."""
        statement = self.claim.statement
        against = {each.end: each for each in self.findings if each.code.startswith(("number", "date"))}
        return [
            (statement[figure.start : figure.end], against.get(span[1]))
            for figure in read(statement, self.sources[0].parsed.language).figures
            if (span := self.claim.original_span(figure.start, figure.end))
        ]

    def plain_faults_only(self, once_borne_out: Container[str] = ()) -> "Examination":
        """For a summary that nobody asked about: only conflicts with what is plainly the same fact.

        A figure that an earlier version of the source bore out, and this one does not, is a plain fault too.
        """
        language = self.sources[0].parsed.language
        own = {word.stem for word in read(self.claim.statement, language).plain_words if word.stem}
        outdated = [finding for written, finding in self.figures if written in once_borne_out]

        def is_plain(finding: Finding) -> bool:
            shared = own & read(finding.evidence.text, language).stems if finding.evidence else ()
            return len(shared) >= _PLAINLY_THE_SAME.get(finding.code, math.inf) * max(len(own), 1)

        return replace(self, findings=[each for each in self.findings if each in outdated or is_plain(each)])


def borne_out(examinations: Iterable[Examination]) -> set[str]:
    """The figures against which nothing was found, wherever they stand."""
    figures = [figure for each in examinations for figure in each.figures]
    return {written for written, _ in figures} - {written for written, finding in figures if finding}


class _Reasoning(NamedTuple):
    """What an examination finds, apart from where in their texts the claim and the evidence stand."""

    retrieved: Retrieved
    places: list[Place]
    objections: list[Objection]
    is_verbatim: bool


class Memory:
    """Recent reasoning, so that an edit costs only the claims that it changes. For one thread."""

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, Any] = OrderedDict()

    def run(
        self, work: Callable[..., _Result], claim: Claim, sources: Sequence[Source], *rest: Hashable
    ) -> _Result:
        """What the work gave before, if the claim and its sources still read the same."""
        reading = claim.text, claim.statement, claim.kind, claim.topic, *(each.identity for each in sources)
        if (key := (work, reading, rest)) not in self._kept:
            self._kept[key] = work(claim, sources, *rest)
        self._kept.move_to_end(key)
        if len(self._kept) > _REMEMBERED:
            self._kept.popitem(last=False)
        result: _Result = self._kept[key]
        return result


def _run(memory: Memory | None, work: Callable[..., _Result], *arguments: Any) -> _Result:
    """Without a memory, the sources need no hashing."""
    return memory.run(work, *arguments) if memory else work(*arguments)


def examine_summary(
    summary: ParsedText, rows: Ints, sources: Sequence[Source], memory: Memory | None = None
) -> list[Examination]:
    """Examines the claims among some segments of a text."""
    if not any(len(source) for source in sources):
        raise GistlineError("the source has no text to check against")
    claims = [*find_claims(summary, rows)]
    focus = _focus(claims, sources, memory)
    examined = [examine(claim, sources, focus, memory) for claim in claims]
    prose = " ".join(each.claim.text for each in examined)
    coverage = sum(each.retrieved.coverage for each in examined)
    if len(prose) >= _ENOUGH_TO_DETECT and coverage < _SHARED_VOCABULARY * len(examined):
        own, theirs = detect_language(prose[:1000]).code, sources[0].parsed.language.code
        if all(source.parsed.language.code != own for source in sources) and not summary.recipe.language:
            raise GistlineError(
                f"cannot check a summary in one language ({own}) against a source in another ({theirs})"
            )
    return examined


def _focus(claims: Sequence[Claim], sources: Sequence[Source], memory: Memory | None) -> range | None:
    if sum(map(len, sources)) < LONG_SOURCE:
        return None
    matches = (_run(memory, best_match, claim, sources) for claim in claims)
    return focus_of([match for match in matches if match is not None])


def examine(
    claim: Claim, sources: Sequence[Source], focus: range | None = None, memory: Memory | None = None
) -> Examination:
    """Retrieves a claim's evidence and runs the rules."""
    retrieved, places, objections, is_verbatim = _run(memory, _reason, claim, sources, focus)

    def evidence(place: Place) -> Evidence:
        source = sources[place.source]
        return Evidence(place.source, *source.span(place.segment), source.text(place.segment))

    def finding(objection: Objection) -> Finding | None:
        span = claim.original_span(*objection.span)
        place = evidence(objection.place) if objection.place else None
        return (
            Finding(objection.code, *span, objection.message, place, objection.replacement) if span else None
        )

    findings = [found for found in map(finding, objections) if found]
    return Examination(claim, sources, focus, retrieved, [*map(evidence, places)], findings, is_verbatim)


def _reason(claim: Claim, sources: Sequence[Source], focus: range | None) -> _Reasoning:
    case = Case(claim, sources, retrieve(claim, sources, focus=focus))
    if original := _copied_from(case):
        return _Reasoning(case.retrieved, [original], [], True)
    objections = sorted((objection for rule in RULES for objection in rule(case)), key=lambda each: each.span)
    # The model needs a heading that covers one word; a reader wants the fullest matches first.
    best, *others = case.retrieved.places
    others.sort(key=lambda place: -len(case.read(place).stems & case.reading.stems))
    places = dict.fromkeys([*(each.place for each in objections if each.place), best, *others])
    return _Reasoning(case.retrieved, [*places], objections, False)


def _copied_from(case: Case) -> Place | None:
    """The source sentence that the claim repeats whole. A part of one could drop a "not" or an "if"."""
    claim = case.reading
    wanted = {_bare(claim.text), _bare(max(claim.text, case.claim.text, key=len))}  # with any "Note:" too
    stems = sorted(
        claim.stems, key=lambda stem: (sum(len(each.holders(stem)) for each in case.sources), stem)
    )
    for place in (*case.retrieved.places, *case.places_with(stems[:1], nearest=8)):
        source = case.sources[place.source]
        if wanted & {_bare(source.text(place.segment)), _bare(source.statement(place.segment))}:
            return place
    return None


def _bare(text: str) -> str:
    return _TYPOGRAPHY.sub("", normalize(text).translate(_DASHES))
