"""Which passage of a long source a summary is about, if its claims agree on one."""

from collections.abc import Sequence
from itertools import pairwise

LONG_SOURCE = 1000
"""In sentences. A shorter source has few that match a claim by chance."""

_WIDEST_GAP = 50  # sentences between the matches of one passage
_MARGIN = 12


def focus_of(best_matches: Sequence[int]) -> range | None:
    """The sentences around a run of the claims' best matches, if most of them are in it."""
    rows = sorted(best_matches)
    cuts = [at for at in range(1, len(rows)) if rows[at] - rows[at - 1] > _WIDEST_GAP]
    run = max((rows[first:end] for first, end in pairwise([0, *cuts, len(rows)])), key=len)
    if len(run) < 2 or 2 * len(run) <= len(rows):
        return None
    return range(run[0] - _MARGIN, run[-1] + _MARGIN + 1)
