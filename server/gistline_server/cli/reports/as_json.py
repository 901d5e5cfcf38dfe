"""Every claim, with its findings and evidence, as JSON."""

from collections.abc import Iterable
from typing import Any

from gistline import CheckedClaim, Evidence, Finding
from gistline_server.cli.outcome import Location, Outcome
from gistline_server.cli.reports.tally import Tally
from gistline_server.cli.terminal import print_json


def write(outcomes: Iterable[Outcome]) -> None:
    """Prints one object."""
    tally = Tally()
    summaries = [_summary(tally.add(outcome)) for outcome in outcomes]
    print_json({"counts": tally.counts, "summaries": summaries})


def write_lines(outcomes: Iterable[Outcome]) -> None:
    """Prints a line for each summary, as soon as it is known."""
    for outcome in outcomes:
        print_json(_summary(outcome), on_one_line=True)


def _summary(outcome: Outcome) -> dict[str, Any]:
    def placed(part: CheckedClaim | Finding | Evidence, place: Location | None = None) -> dict[str, Any]:
        place = place or outcome.document.locate(part.start, part.end)
        return {
            "start": part.start,
            "end": part.end,
            "line": place.line,
            "column": place.column,
            "place": place.landmark,
        }

    def evidence(each: Evidence) -> dict[str, Any]:
        return {
            "path": outcome.sources[each.source].name,
            **placed(each, outcome.locate(each)),
            "text": each.text,
        }

    def finding(each: Finding) -> dict[str, Any]:
        details = {"replacement": each.replacement, "evidence": each.evidence and evidence(each.evidence)}
        return {"code": each.code, "message": each.message, **placed(each), **details}

    def claim(each: CheckedClaim) -> dict[str, Any]:
        details = {"findings": [*map(finding, each.findings)], "evidence": [*map(evidence, each.evidence)]}
        return {
            "text": each.text,
            **placed(each),
            "verdict": each.verdict,
            "support": round(each.support, 4),
            **details,
        }

    return {
        "path": outcome.document.name,
        "id": outcome.id,
        "link": outcome.way or None,
        "sources": [source.name for source in outcome.sources],
        "problem": outcome.problem,
        "claims": [*map(claim, outcome.claims)],
        "omissions": [*map(evidence, outcome.omissions)],
    }
