"""Turns summaries labelled by people into labelled claims."""

import difflib
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from benchmarks.data import rows
from gistline.faithfulness.claims import Claim, find_claims
from gistline.faithfulness.source import Source
from gistline.text.arrays import Span
from gistline.text.parsed import ParsedText

# TofuEval is for evaluation only, so it is not here.
SETS = ("bump", "cliff", "defacto", "diasumfact", "ragtruth", "storysumm", "summedits", "wice")


@dataclass(frozen=True)
class Example:
    """A claim with its label."""

    set: str
    claim: Claim
    source: Source
    faithful: bool
    faults: list[Span]  # in the claim's statement; empty if there are none, or their place is unknown


def examples(data: Path, name: str, held_out: bool) -> Iterator[Example]:
    """Those of a set's `train` rows. A fifth of the sources is held out for calibration."""
    train = rows(data / "faithfulness" / f"{name}.jsonl.gz", "train")
    return examples_in(
        name, [row for row in train if (zlib.crc32(row["source"].encode()) % 5 == 0) == held_out]
    )


def examples_in(name: str, summaries: list[dict[str, Any]]) -> Iterator[Example]:
    """Each distinct claim of some rows."""
    sound: dict[str, list[str]] = defaultdict(list)
    for row in summaries:
        sound[row["source"]] += [claim.text for claim in _claims(row)] if row["faithful"] else []
    seen = set()
    for row in summaries:
        for claim, faithful, faults in _labelled(row, sound[row["source"]]):
            if (row["source"], claim.text) not in seen:
                seen.add((row["source"], claim.text))
                yield Example(name, claim, _source(row["source"]), faithful, faults)


@lru_cache(maxsize=64)
def _source(text: str) -> Source:
    return Source(ParsedText.parse(text, "text", "en"))


def _claims(row: dict[str, Any]) -> list[Claim]:
    parsed = ParsedText.parse(row["summary"], "markdown", "en")
    return list(find_claims(parsed, parsed.rows_in()))


def _labelled(row: dict[str, Any], sound: list[str]) -> Iterator[tuple[Claim, bool, list[Span]]]:
    claims = _claims(row)
    if row["faithful"] or row["unfaithful_spans"]:
        for claim in claims:
            spans = [(a, b) for a, b in row["unfaithful_spans"] or [] if a < claim.end and b > claim.start]
            yield claim, not spans, [tuple(claim.offsets.searchsorted(span).tolist()) for span in spans]
        return
    # With no spans, the fault can be placed only if a single claim differs from the faithful summaries.
    suspects = [claim for claim in claims if claim.text not in sound]
    if len(suspects) == 1:
        yield suspects[0], False, _changed_words(suspects[0].statement, sound)


def _changed_words(text: str, originals: list[str]) -> list[Span]:
    words = list(re.finditer(r"\w+", text))
    for original in difflib.get_close_matches(text, originals, n=1, cutoff=0.75):
        edits = difflib.SequenceMatcher(None, re.findall(r"\w+", original), [word[0] for word in words])
        changed = [
            (first, last) for tag, _, _, first, last in edits.get_opcodes() if tag in ("replace", "insert")
        ]
        return [(words[first].start(), words[last - 1].end()) for first, last in changed]
    return []
