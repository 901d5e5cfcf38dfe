"""The counts that every format prints."""

from collections.abc import Iterable, Sequence

from gistline import Report, Verdict
from gistline_server.cli.outcome import Outcome
from gistline_server.cli.terminal import warn


def counts(outcomes: Sequence[Outcome]) -> dict[Verdict, int]:
    """How many claims have each verdict."""
    return Report([claim for outcome in outcomes for claim in outcome.claims]).counts


def tally(outcomes: Sequence[Outcome]) -> str:
    """`9 claims in 1 summary: 7 supported, 0 doubtful, 2 unsupported`."""
    found, summaries = counts(outcomes), sum(bool(outcome.sources) for outcome in outcomes)
    total = sum(found.values())
    parts = (
        f"{count} {verdict}" for verdict, count in found.items() if count or verdict != Verdict.UNCHECKED
    )
    claims, within = "claim" + "s" * (total != 1), "summary" if summaries == 1 else "summaries"
    return f"{total} {claims} in {summaries} {within}: {', '.join(parts)}"


def warn_of_problem(outcome: Outcome) -> None:
    """Says on standard error why a summary could not be checked in full."""
    if outcome.problem and outcome.anchor:
        place = outcome.document.locate(*outcome.anchor)
        warn(f"{place.path}:{place.line}: {outcome.problem}")
    elif outcome.problem:
        warn(outcome.problem)


def collected(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """For formats that machines read: problems and counts go to standard error, where a person looks."""
    found = list(outcomes)
    for outcome in found:
        warn_of_problem(outcome)
    warn(tally(found))
    return found
