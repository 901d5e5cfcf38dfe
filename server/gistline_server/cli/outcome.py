"""What checking one summary came to, ready to be written in any format."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from gistline import CheckedClaim, Evidence, Verdict
from gistline.text.arrays import Span
from gistline_server.cli.inputs import shown
from gistline_server.workspace.library import LinkedSummary
from gistline_server.workspace.lines import LineIndex
from gistline_server.workspace.readers.content import Landmarks, landmark_at


class Location(NamedTuple):
    """Lines and columns count characters, from 1."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    landmark: str | None  # a page or time, which says more than a line of extracted text

    def __str__(self) -> str:
        return f"{self.path}, {self.landmark}" if self.landmark else f"{self.path}:{self.line}"


@dataclass(frozen=True)
class NamedText:
    """A document, by the name that the user knows."""

    name: str
    text: str
    landmarks: Landmarks | None = None

    @cached_property
    def lines(self) -> LineIndex:
        """Made only if something in the document is reported."""
        return LineIndex.of(self.text)

    def locate(self, start: int, end: int) -> Location:
        """Where a span stands."""
        (line, column), (end_line, end_column) = self.lines.position(start), self.lines.position(end)
        return Location(
            self.name, line + 1, column + 1, end_line + 1, end_column + 1, landmark_at(self.landmarks, start)
        )


@dataclass(frozen=True)
class Outcome:
    """One summary's verdicts, or the problem that kept it from being checked in full."""

    document: NamedText
    way: str = ""
    anchor: Span | None = None
    sources: list[NamedText] = field(default_factory=list)
    claims: list[CheckedClaim] = field(default_factory=list)
    omissions: list[Evidence] = field(default_factory=list)
    fail_on: str = "unsupported"
    problem: str | None = None
    id: object = None  # of its row

    @classmethod
    def of(cls, document: NamedText, summary: LinkedSummary) -> "Outcome":
        """A followed link, before any verdict."""
        sources = [
            NamedText(shown(path), source.parsed.text, landmarks) if path else document
            for path, source, landmarks in zip(summary.paths, summary.sources, summary.landmarks, strict=True)
        ]
        return cls(document, summary.link.way, summary.link.anchor, sources, problem=summary.problem)

    @property
    def fails(self) -> bool:
        """Whether some claim is bad enough to fail the run."""
        if self.fail_on == "conflict":
            return any(finding.is_conflict for claim in self.claims for finding in claim.findings)
        return any(claim.verdict in (Verdict.UNSUPPORTED, self.fail_on) for claim in self.claims)

    def locate(self, evidence: Evidence) -> Location:
        """Where a piece of evidence stands."""
        return self.sources[evidence.source].locate(evidence.start, evidence.end)
