"""What checking one version of a document has found so far."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from lsprotocol import types

from gistline import CheckedClaim, Evidence, Report, Verdict
from gistline.faithfulness.inquiry import inquire
from gistline.faithfulness.model.judge import Judge
from gistline.faithfulness.verdicts import conclude
from gistline_server.lsp.convert import to_range
from gistline_server.lsp.documents import Snapshot
from gistline_server.workspace.library import LinkedSummary
from gistline_server.workspace.lines import LineIndex
from gistline_server.workspace.readers.content import landmark_at

ModelState = Literal["ready", "working", "loading", "absent", "off"]


@dataclass
class SummaryResult:
    """One summary's verdicts. They firm up as the model answers."""

    snapshot: Snapshot
    summary: LinkedSummary
    uris: list[str]  # of its sources
    judge: Judge | None
    is_quiet: bool  # linked by its heading alone, so only plain faults are reported
    once_borne_out: frozenset[str]
    model: ModelState = "off"
    pending: int = 0  # questions that the model has yet to answer
    omissions: list[Evidence] | None = None
    _lines: dict[int, LineIndex] = field(default_factory=dict)

    @cached_property
    def claims(self) -> list[CheckedClaim]:
        """Each claim as the rules, and any answer that the model has already given, leave it."""
        return [
            conclude(
                each.plain_faults_only(self.once_borne_out) if self.is_quiet else each,
                inquire(each, self.judge.recall) if self.judge else None,
            )
            for each in self.summary.examinations
        ]

    def note_answer(self) -> None:
        """Takes in an answer that the model has just given."""
        self.pending -= 1
        self.model = "working" if self.pending else "ready"
        vars(self).pop("claims", None)

    @property
    def counts(self) -> dict[Verdict, int]:
        """How many claims have each verdict."""
        return Report(self.claims).counts

    def landmark(self, evidence: Evidence) -> str | None:
        """The page or time of a piece of evidence, if its source has them."""
        return landmark_at(self.summary.landmarks[evidence.source], evidence.start)

    def locate(self, evidence: Evidence) -> types.Location:
        """Where a piece of evidence stands."""
        if evidence.source not in self._lines:
            own, text = self.snapshot.lines, self.summary.sources[evidence.source].parsed.text
            is_own = self.summary.paths[evidence.source] is None
            self._lines[evidence.source] = (
                own if is_own else LineIndex.of(text, own.encoding, own.lone_cr_ends_line)
            )
        span = evidence.start, evidence.end
        return types.Location(
            uri=self.uris[evidence.source], range=to_range(self._lines[evidence.source], span)
        )


@dataclass
class Results:
    """All of a document's summaries."""

    snapshot: Snapshot
    summaries: list[SummaryResult]

    def claim_at(self, offset: int) -> tuple[SummaryResult, CheckedClaim] | None:
        """The claim around an offset."""
        pairs = ((result, claim) for result in self.summaries for claim in result.claims)
        return next(((result, claim) for result, claim in pairs if claim.start <= offset <= claim.end), None)

    def status(self) -> dict[str, object]:
        """Counts over the summaries that were asked for, and what the model is doing."""
        asked = [result for result in self.summaries if not result.is_quiet]
        states = [result.model for result in asked if result.summary.sources]
        model = next((state for state in ("loading", "working", "absent", "off") if state in states), "ready")
        counts = Report([claim for result in asked for claim in result.claims]).counts
        problems = [result.summary.problem for result in asked if result.summary.problem]
        return {
            "uri": self.snapshot.uri,
            "summaries": len(asked),
            "counts": counts,
            "model": model,
            "problems": problems,
        }
