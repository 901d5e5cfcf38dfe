"""Findings as a linter prints them."""

import textwrap
import unicodedata
from collections.abc import Iterable

from gistline import CheckedClaim, Evidence, Finding, Verdict
from gistline_server.cli.outcome import Outcome
from gistline_server.cli.terminal import safe, styled

_WIDTH = 100
_CONTEXT = 45  # characters shown before the finding, on a line too long to show whole
_LONGEST_QUOTE = 400


def write(outcomes: Iterable[Outcome]) -> None:
    """Prints each summary's findings as soon as they are known."""
    for outcome in outcomes:
        for claim in outcome.claims:
            for finding in claim.findings:
                print(_finding(outcome, claim, finding), end="\n\n", flush=True)
        if outcome.omissions:
            print(styled(f"{outcome.document.name} leaves out:", "bold"))
            print("\n".join(_quoted(outcome, point, "  ") for point in outcome.omissions), end="\n\n")


def _finding(outcome: Outcome, claim: CheckedClaim, finding: Finding) -> str:
    place = outcome.document.locate(finding.start, finding.end)
    colour = "red" if claim.verdict == Verdict.UNSUPPORTED else "yellow"
    start, end = outcome.document.lines.line_span(place.line - 1)
    first = start if end - start <= _WIDTH else max(start, finding.start - _CONTEXT)
    last = min(end, first + _WIDTH)
    text, gutter = outcome.document.text, " " * len(str(place.line))
    before = "…" * (first > start) + text[first : finding.start]
    marked = text[finding.start : min(finding.end, last)]
    line = (before + text[finding.start : last] + "…" * (last < end)).replace("\t", " ")
    code = "" if finding.code == claim.verdict else f" [{finding.code}]"
    where = styled(f"{place.path}:{place.line}:{place.column}:", "bold")
    lines = [
        f"{where} {styled(f'{claim.verdict}:', colour)} {safe(finding.message)}{styled(code, 'dim')}",
        f"  {styled(f'{place.line} |', 'dim')} {safe(line)}",
        f"  {styled(f'{gutter} |', 'dim')} {' ' * _columns(before)}{styled('^' * _columns(marked), colour)}",
    ]
    evidence = [finding.evidence] if finding.evidence else claim.evidence[:1]
    return "\n".join(lines + [_quoted(outcome, each, f"  {gutter} = ") for each in evidence])


def _quoted(outcome: Outcome, evidence: Evidence, lead: str) -> str:
    place = outcome.locate(evidence)
    words = evidence.text[:_LONGEST_QUOTE] + "…" * (len(evidence.text) > _LONGEST_QUOTE)
    indents = {"initial_indent": lead, "subsequent_indent": " " * len(lead)}
    return safe(textwrap.fill(f"{place}: {words}", _WIDTH + len(lead), **indents))  # type: ignore[arg-type]


def _columns(text: str) -> int:
    return sum(
        0 if unicodedata.combining(each) else 1 + (unicodedata.east_asian_width(each) in "WF")
        for each in text
    )
