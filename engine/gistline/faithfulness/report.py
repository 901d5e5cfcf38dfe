"""The result of a check, as callers see it."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    """How far the source bears a claim out."""

    SUPPORTED = "supported"
    DOUBTFUL = "doubtful"
    UNSUPPORTED = "unsupported"
    UNCHECKED = "unchecked"  # the rules found nothing, and no model has looked


@dataclass(frozen=True, slots=True)
class Evidence:
    """A sentence, heading or table row of a source."""

    source: int  # an index into the sources that were passed
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Finding:
    """What is wrong with `summary[start:end]`. docs/faithfulness.md lists the codes."""

    code: str
    start: int
    end: int
    message: str
    evidence: Evidence | None = None  # where the source says otherwise
    replacement: str | None = None  # the source's words for this span

    @property
    def is_conflict(self) -> bool:
        """Whether the source states the same fact with another value."""
        return self.code.endswith("-conflict")


@dataclass(frozen=True, slots=True)
class CheckedClaim:
    """A claim with its verdict. Only a doubtful or unsupported one has findings, and always at least one."""

    start: int
    end: int
    text: str
    support: float  # the estimated chance that a reader would find it supported
    verdict: Verdict
    findings: list[Finding]
    evidence: list[Evidence]  # the most telling first


@dataclass(frozen=True, slots=True)
class Report:
    """A summary's claims, in order."""

    claims: list[CheckedClaim]

    @property
    def counts(self) -> dict[Verdict, int]:
        """How many claims have each verdict."""
        tally = Counter(claim.verdict for claim in self.claims)
        return {verdict: tally[verdict] for verdict in Verdict}
