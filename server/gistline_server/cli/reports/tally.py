"""The counts that every run prints."""

from collections import Counter

from gistline import Verdict
from gistline_server.cli.outcome import Outcome
from gistline_server.cli.terminal import warn


class Tally:
    """Counts outcomes as they go by, and keeps none."""

    def __init__(self) -> None:
        self.counts = Counter(dict.fromkeys(Verdict, 0))
        self.summaries = self.problems = 0
        self.fails = False

    def add(self, outcome: Outcome) -> Outcome:
        """Counts an outcome, and passes it on."""
        self.counts.update(claim.verdict for claim in outcome.claims)
        self.summaries += bool(outcome.sources)
        self.problems += bool(outcome.problem)
        self.fails |= outcome.fails
        return outcome

    def noted(self, outcome: Outcome) -> Outcome:
        """Also says on standard error why a summary could not be checked in full."""
        if outcome.problem and outcome.anchor:
            place = outcome.document.locate(*outcome.anchor)
            warn(f"{place.path}:{place.line}: {outcome.problem}")
        elif outcome.problem:
            warn(outcome.problem)
        return self.add(outcome)

    def __str__(self) -> str:
        """`9 claims in 1 summary: 7 supported, 0 doubtful, 2 unsupported`."""
        total = self.counts.total()
        parts = (
            f"{count} {each}" for each, count in self.counts.items() if count or each != Verdict.UNCHECKED
        )
        claims, within = "claim" + "s" * (total != 1), "summary" if self.summaries == 1 else "summaries"
        return f"{total} {claims} in {self.summaries} {within}: {', '.join(parts)}"
