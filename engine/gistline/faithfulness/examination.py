"""Everything that can be learned about a claim without the model."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gistline.errors import GistlineError
from gistline.faithfulness.claims import Claim, find_claims
from gistline.faithfulness.evidence import SECOND_LOOK, Place, Retrieved, retrieve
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


@dataclass(frozen=True)
class Examination:
    """A claim, its evidence and the rules' findings."""

    claim: Claim
    sources: Sequence[Source]
    retrieved: Retrieved
    evidence: list[Evidence]
    findings: list[Finding]
    is_verbatim: bool

    @property
    def question(self) -> tuple[str, str]:
        """The premise and hypothesis for the model. While they stay the same, so does its answer."""
        return self.retrieved.premise, self.claim.statement

    @cached_property
    def wider_question(self) -> tuple[str, str]:
        """The same with twice the evidence."""
        return retrieve(self.claim, self.sources, SECOND_LOOK).premise, self.claim.statement

    def conflicts_only(self) -> "Examination":
        """For a summary that nobody asked about: only conflicts with what is plainly the same fact."""
        language = self.sources[0].parsed.language
        own = {word.stem for word in read(self.claim.statement, language).plain_words if word.stem}

        def is_plain(finding: Finding) -> bool:
            shared = own & read(finding.evidence.text, language).stems if finding.evidence else ()
            return len(shared) >= _PLAINLY_THE_SAME.get(finding.code, math.inf) * max(len(own), 1)

        return replace(self, findings=[*filter(is_plain, self.findings)])


def examine_summary(summary: ParsedText, rows: Ints, sources: Sequence[Source]) -> list[Examination]:
    """Examines the claims among some segments of a text."""
    if not any(len(source) for source in sources):
        raise GistlineError("the source has no text to check against")
    examined = [examine(claim, sources) for claim in find_claims(summary, rows)]
    prose = " ".join(each.claim.text for each in examined)
    coverage = sum(each.retrieved.coverage for each in examined)
    if len(prose) >= _ENOUGH_TO_DETECT and coverage < _SHARED_VOCABULARY * len(examined):
        own, theirs = detect_language(prose[:1000]).code, sources[0].parsed.language.code
        if all(source.parsed.language.code != own for source in sources) and not summary.recipe.language:
            raise GistlineError(
                f"cannot check a summary in one language ({own}) against a source in another ({theirs})"
            )
    return examined


def examine(claim: Claim, sources: Sequence[Source]) -> Examination:
    """Retrieves a claim's evidence and runs the rules."""
    case = Case(claim, sources, retrieve(claim, sources))

    def evidence(place: Place) -> Evidence:
        source = sources[place.source]
        return Evidence(place.source, *source.span(place.segment), source.text(place.segment))

    def finding(objection: Objection) -> Finding | None:
        span = claim.original_span(*objection.span)
        place = evidence(objection.place) if objection.place else None
        return (
            Finding(objection.code, *span, objection.message, place, objection.replacement) if span else None
        )

    if original := _copied_from(case):
        return Examination(claim, sources, case.retrieved, [evidence(original)], [], True)
    objections = sorted((objection for rule in RULES for objection in rule(case)), key=lambda each: each.span)
    # The model needs a heading that covers one word; a reader wants the fullest matches first.
    best, *others = case.retrieved.places
    others.sort(key=lambda place: -len(case.read(place).stems & case.reading.stems))
    places = dict.fromkeys([*(each.place for each in objections if each.place), best, *others])
    findings = [found for found in map(finding, objections) if found]
    return Examination(claim, sources, case.retrieved, [*map(evidence, places)], findings, False)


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
