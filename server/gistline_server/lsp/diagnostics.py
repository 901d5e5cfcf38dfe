"""Findings as diagnostics."""

from collections.abc import Iterator

from lsprotocol import types

from gistline import CheckedClaim, Evidence, Finding, Verdict
from gistline.text.arrays import Span
from gistline_server.lsp.convert import to_range
from gistline_server.lsp.results import Results, SummaryResult

SHOWN_EVIDENCE = 3
_WARNING, _INFORMATION = types.DiagnosticSeverity.Warning, types.DiagnosticSeverity.Information
_WHY_UNCHECKED = {"absent": "the entailment model is not downloaded", "off": "check.model is none"}


def diagnostics_of(results: Results) -> list[types.Diagnostic]:
    """Each link's own messages, then its findings."""
    found: list[types.Diagnostic] = []
    for result in results.summaries:
        found += of_link(result)
        found += [of_finding(result, claim, finding) for claim in result.claims for finding in claim.findings]
    return found


def of_finding(result: SummaryResult, claim: CheckedClaim, finding: Finding) -> types.Diagnostic:
    """The evidence that the finding speaks of comes first."""
    evidence = [*dict.fromkeys(filter(None, [finding.evidence, *claim.evidence]))][:SHOWN_EVIDENCE]
    severity = _WARNING if claim.verdict == Verdict.UNSUPPORTED else _INFORMATION
    return _diagnostic(
        result, (finding.start, finding.end), finding.code, finding.message, severity, evidence
    )


def of_link(result: SummaryResult) -> Iterator[types.Diagnostic]:
    """What concerns a summary as a whole."""
    anchor, unchecked = result.summary.link.anchor, result.counts[Verdict.UNCHECKED]
    if problem := result.summary.problem:
        yield _diagnostic(result, anchor, "broken-link", f"Not checked: {problem}", _WARNING, [])
    elif unchecked and not result.is_quiet and result.model in _WHY_UNCHECKED:
        share = f"{unchecked} of {len(result.claims)} claims {'is' if unchecked == 1 else 'are'}"
        yield _diagnostic(
            result,
            anchor,
            "unchecked",
            f"{share} unchecked: {_WHY_UNCHECKED[result.model]}",
            _INFORMATION,
            [],
        )
    for point in result.omissions or ():
        yield _diagnostic(result, anchor, "omitted", f"Left out: {point.text}", _INFORMATION, [point])


def _diagnostic(
    result: SummaryResult,
    span: Span,
    code: str,
    message: str,
    severity: types.DiagnosticSeverity,
    evidence: list[Evidence],
) -> types.Diagnostic:
    related = [
        types.DiagnosticRelatedInformation(
            location=result.locate(each), message=": ".join(filter(None, [result.landmark(each), each.text]))
        )
        for each in evidence
    ]
    return types.Diagnostic(
        range=to_range(result.snapshot.lines, span),
        message=message,
        severity=severity,
        code=code,
        source="gistline",
        related_information=related or None,
    )
