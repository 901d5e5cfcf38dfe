"""What checking one summary came to, ready to be written in any format."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from gistline import CheckedClaim, Evidence, Verdict
from gistline.text.arrays import Span
from gistline_server.cli.inputs import shown
from gistline_server.workspace.library import LinkedSummary
from gistline_server.workspace.lines import LineIndex
from gistline_server.workspace.links import Links


class Location(NamedTuple):
    """Lines and columns count characters, from 1."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int


@dataclass(frozen=True)
class NamedText:
    """A document, by the name that the user knows."""

    name: str
    text: str

    @cached_property
    def lines(self) -> LineIndex:
        """Made only if something in the document is reported."""
        return LineIndex.of(self.text)

    def locate(self, start: int, end: int) -> Location:
        """Where a span stands."""
        return Location(
            self.name, *(count + 1 for offset in (start, end) for count in self.lines.position(offset))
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

    @classmethod
    def unreadable(cls, name: str, problem: str) -> "Outcome":
        """For a file that could not be read at all."""
        return cls(NamedText(name, ""), problem=problem)

    @classmethod
    def of(cls, name: str, links: Links, summary: LinkedSummary) -> "Outcome":
        """A followed link, before any verdict."""
        document = NamedText(name, links.parsed.text)
        sources = [
            NamedText(shown(path), source.parsed.text) if path else document
            for path, source in zip(summary.paths, summary.sources, strict=True)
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
