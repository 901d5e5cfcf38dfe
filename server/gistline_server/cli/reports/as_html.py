"""A self-contained page with each claim beside its evidence."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from gistline import CheckedClaim, Evidence
from gistline_server.cli.outcome import Outcome
from gistline_server.cli.reports.tally import Tally
from gistline_server.cli.terminal import safe

_SHOWN = 2  # sentences of evidence; the rest fold away


def write(outcomes: Iterable[Outcome]) -> None:
    """Prints the page. It runs no script and loads nothing."""
    tally = Tally()
    found = [*map(tally.add, outcomes)]
    page = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Gistline check</title>
<style>{Path(__file__).with_name("page.css").read_text(encoding="utf-8")}</style>
<h1>Gistline check</h1>
<p>{tally}</p>
{"".join(map(_summary, found))}</html>"""
    print(safe(page))


def _summary(outcome: Outcome) -> str:
    sources = ", ".join(source.name for source in outcome.sources)
    parts = [
        f"<h2>{escape(outcome.document.name)} <small>{escape(sources and f'against {sources}')}</small></h2>"
    ]
    if outcome.problem:
        parts.append(f'<p class="problem">{escape(outcome.problem)}</p>')
    if outcome.claims:
        rows = "\n".join(_row(outcome, claim) for claim in outcome.claims)
        parts.append(f"<table><tr><th>Claim<th>Evidence\n{rows}</table>")
    if outcome.omissions:
        parts += ["<h3>Left out</h3>", *(_quoted(outcome, point) for point in outcome.omissions)]
    return "\n".join(parts) + "\n"


def _row(outcome: Outcome, claim: CheckedClaim) -> str:
    rest, words = claim.text, ""
    for finding in claim.findings:
        before, wrong, after = rest.partition(
            " ".join(outcome.document.text[finding.start : finding.end].split())
        )
        if wrong:  # else markup stands inside it, and the message must do
            rest, words = after, f"{words}{escape(before)}<mark>{escape(wrong)}</mark>"
    words += escape(rest)
    messages = "".join(f'<p class="message">{escape(finding.message)}</p>' for finding in claim.findings)
    quotes = [_quoted(outcome, each) for each in claim.evidence]
    more = f"<details><summary>{len(quotes) - _SHOWN} more</summary>{''.join(quotes[_SHOWN:])}</details>"
    line = outcome.document.locate(claim.start, claim.end).line
    return (
        f'<tr class="{claim.verdict}"><td><b>{claim.verdict}</b> <small>line {line}</small>'
        f'<p dir="auto">{words}</p>'
        f"{messages}<td>{''.join(quotes[:_SHOWN])}{more * (len(quotes) > _SHOWN)}"
    )


def _quoted(outcome: Outcome, evidence: Evidence) -> str:
    place = outcome.locate(evidence)
    return f'<p dir="auto">{escape(evidence.text)} <small>{escape(str(place))}</small></p>'
