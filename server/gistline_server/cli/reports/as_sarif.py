"""Findings as SARIF 2.1.0, which code-scanning services read."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from gistline import Verdict, __version__
from gistline_server.cli.outcome import Location, Outcome
from gistline_server.cli.terminal import print_json

_RELATED = 3


def write(outcomes: Iterable[Outcome]) -> None:
    """Prints one log with one run."""
    found = [*outcomes]
    results = [result for outcome in found for result in _results(outcome)]
    problems = [{"level": "error", "message": _message(each.problem)} for each in found if each.problem]
    rules = [{"id": code} for code in sorted({result["ruleId"] for result in results})]
    run = {
        "tool": {"driver": {"name": "Gistline", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": not problems, "toolExecutionNotifications": problems}],
        "results": results,
    }
    print_json(
        {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    )


def _results(outcome: Outcome) -> Iterator[dict[str, Any]]:
    for claim in outcome.claims:
        for finding in claim.findings:
            yield {
                "ruleId": finding.code,
                "level": "warning" if claim.verdict == Verdict.UNSUPPORTED else "note",
                "message": _message(finding.message),
                "locations": [_location(outcome.document.locate(finding.start, finding.end))],
                "relatedLocations": [
                    {"id": number, **_location(outcome.locate(each)), "message": _message(each.text)}
                    for number, each in enumerate(claim.evidence[:_RELATED])
                ],
            }


def _message(text: str) -> dict[str, str]:
    """SARIF reads square brackets as links, and braces as placeholders."""
    return {"text": re.sub(r"[\[\]\\]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")}


def _location(place: Location) -> dict[str, Any]:
    uri = (
        Path(place.path).as_uri()
        if Path(place.path).is_absolute()
        else quote(place.path, errors="surrogateescape")
    )
    region = dict(zip(("startLine", "startColumn", "endLine", "endColumn"), place[1:5], strict=True))
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}
