"""Decides what of a model's draft a reader may see."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from gistline.budget import Budget
from gistline.faithfulness.examination import Examination
from gistline.faithfulness.reading import read
from gistline.faithfulness.report import CheckedClaim, Evidence, Verdict
from gistline.faithfulness.source import Source
from gistline.scoring.readability import stands_alone
from gistline.summary import Change, Sentence, Summary
from gistline.text.layout import Kind

MARK = " (?)"
"""Stands at the end of a sentence that the checker could not confirm."""

_FINAL_STOP = re.compile(r"(?:[.。!]+|)$")
_OVER_BUDGET = "It does not fit the budget"
_SAME_POINT = 0.4  # the share of a sentence's words that its evidence must have, to stand in for it
_NOTHING_NEW = 0.8  # and that a kept sentence must have, to make it a repeat


def verified(
    draft: str, examinations: Sequence[Examination], claims: Iterable[CheckedClaim], budget: Budget
) -> Summary:
    """Keeps, marks, replaces or drops each claim. Greetings and the like are no claims, and go unseen."""
    kept: list[Sentence] = []
    changes: list[Change] = []
    lost = ""
    for place, (examination, claim) in enumerate(zip(examinations, claims, strict=True)):
        statement, sources = examination.claim.statement, examination.sources
        is_orphaned = bool(lost) and examination.claim.topic == lost
        sentence, change = _decided(statement, claim, sources, is_orphaned)
        if sentence and _repeats(sentence, kept, sources[0]):
            sentence, change = None, _dropped(statement, change, "It repeats an earlier sentence")
        if sentence and not budget.holds([each.text for each in (*kept, sentence)]):
            if kept and claim.verdict != Verdict.UNSUPPORTED:  # what follows may lean on it, so that goes too
                rest = " ".join(each.claim.statement for each in examinations[place:])
                return Summary(kept, [*changes, Change("cut", rest, _OVER_BUDGET)], draft)
            sentence, change = None, _dropped(statement, change, _OVER_BUDGET)
        kept += [sentence] if sentence else []
        changes += [change] if change else []
        lost = claim.text if change and change.action != "marked" else ""
    return Summary(kept, changes, draft)


def _decided(
    statement: str, claim: CheckedClaim, sources: Sequence[Source], is_orphaned: bool
) -> tuple[Sentence | None, Change | None]:
    best = next((each.evidence for each in claim.findings if each.evidence), claim.evidence[0])
    sentence = Sentence(best.start, best.end, statement, claim.support, best.source)
    reason = claim.findings[0].message if claim.findings else "No entailment model has checked it"
    if claim.verdict == Verdict.UNSUPPORTED:
        if not _can_stand_in(best, statement, sources[best.source]):
            return None, Change("dropped", statement, reason)
        return replace(sentence, text=best.text, score=1.0), Change("replaced", statement, reason, best.text)
    if claim.verdict == Verdict.SUPPORTED:
        if not is_orphaned:
            return sentence, None
        reason = "It refers to a sentence that is gone"
    marked = _FINAL_STOP.sub(MARK + r"\g<0>", statement, count=1)
    return replace(sentence, text=marked), Change("marked", statement, reason)


def _dropped(statement: str, change: Change | None, reason: str) -> Change:
    """A fault is the better reason, if there was one."""
    return Change("dropped", statement, change.reason if change and change.action == "replaced" else reason)


def _can_stand_in(evidence: Evidence, statement: str, source: Source) -> bool:
    own, theirs = (read(text, source.parsed.language).stems for text in (statement, evidence.text))
    is_prose = source.parsed.segments.kind[source.parsed.row_at(evidence.start)] <= Kind.ITEM
    return (
        is_prose and len(own & theirs) >= _SAME_POINT * len(own) and stands_alone(evidence.text, len(theirs))
    )


def _repeats(sentence: Sentence, kept: list[Sentence], source: Source) -> bool:
    """A sentence with another figure is no repeat, however alike the rest."""
    own = read(sentence.text, source.parsed.language).stems
    news = (own - read(each.text, source.parsed.language).stems for each in kept)
    return any(len(new) <= (1 - _NOTHING_NEW) * len(own) and all(map(str.isalpha, new)) for new in news)
