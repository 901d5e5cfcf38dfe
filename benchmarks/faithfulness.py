"""Accuracy of `gistline.check` on the `dev` rows, by sentence where the faults' places are known."""

import random
from contextlib import nullcontext
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.data import data_parser, first_words, rows, set_name
from benchmarks.remembered import remembered_judge
from gistline import Verdict
from gistline.checking import verdicts
from gistline.faithfulness.examination import examine_summary
from gistline.faithfulness.model.judge import Judge
from gistline.faithfulness.source import Source
from gistline.text.parsed import ParsedText

MAIN_SETS = ("ragtruth", "bump", "tofueval-meetingbank")
HAYSTACK_WORDS = 100_000


class Outcome(NamedTuple):
    """A sentence, or a whole summary where the place of its fault is unknown."""

    faithful: bool
    support: float
    flagged: bool
    warned: bool
    summary: int


@lru_cache(maxsize=4)
def indexed(text: str) -> Source:
    return Source(ParsedText.parse(text, "text", "en"))


def buried(source: str, others: list[str]) -> str:
    """The source in the middle of other texts."""
    hay = first_words("\n\n".join(others), HAYSTACK_WORDS).split("\n\n")
    return "\n\n".join([*hay[: len(hay) // 2], source, *hay[len(hay) // 2 :]])


def outcomes(summaries: list[dict[str, Any]], judge: Judge | None, hay: list[str]) -> list[Outcome]:
    """A sentence that is not taken for a claim counts as passed."""
    parsed = [ParsedText.parse(row["summary"], "markdown", "en") for row in summaries]
    examined = []
    for row, text in zip(summaries, parsed, strict=True):
        source = indexed(buried(row["source"], hay) if hay else row["source"])
        examined.append(examine_summary(text, text.rows_in(), [source]))
    judged = verdicts([each for group in examined for each in group], judge)
    passes = (Verdict.SUPPORTED,) if judge else (Verdict.SUPPORTED, Verdict.UNCHECKED)
    by_sentence = all(row["unfaithful_spans"] is not None for row in summaries if row["faithful"])
    found = []
    for number, (row, text, group) in enumerate(zip(summaries, parsed, examined, strict=True)):
        claims = [next(judged) for _ in group]
        if by_sentence and not (row["faithful"] or row["unfaithful_spans"]):
            continue
        for start, end in map(text.span, text.rows_in()) if by_sentence else [(0, len(text.text))]:
            faults = [a < end and b > start for a, b in row["unfaithful_spans"] or []]
            own = [claim for claim in claims if start <= claim.start < end]
            support = min((claim.support for claim in own), default=1.0)
            flagged = any(claim.verdict not in passes for claim in own)
            warned = any(claim.verdict == Verdict.UNSUPPORTED for claim in own)
            found.append(
                Outcome(not any(faults) if by_sentence else row["faithful"], support, flagged, warned, number)
            )
    return found


def line(name: str, found: list[Outcome]) -> str:
    faithful, support, flagged, warned, summary = map(np.array, zip(*found, strict=True))
    balanced = (flagged[~faithful].mean() + 1 - flagged[faithful].mean()) / 2
    sound = set(summary) - set(summary[~faithful])
    shares = (
        balanced,
        warned[faithful].mean(),
        warned[~faithful].mean(),
        len(sound & set(summary[warned])) / len(sound),
    )
    cells = [name, len(found), (~faithful).sum(), f"{roc_auc_score(faithful, support):.3f}"]
    return f"| {' | '.join(map(str, cells + [f'{100 * share:.1f}' for share in shares]))} |"


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--sets", nargs="+", help="by default, all")
    parser.add_argument("--model", default="english", choices=["english", "multilingual", "none"])
    parser.add_argument("--adapter", type=Path, help="another adapter to merge")
    parser.add_argument("--most", type=int, help="a seeded sample of so many summaries from each set")
    parser.add_argument(
        "--buried", action="store_true", help="hide each source in 100,000 words of other news"
    )
    parser.add_argument("--answers", help="a file in which to keep the model's answers between runs")
    arguments = parser.parse_args()
    folder = arguments.data / "faithfulness"
    hay = (
        [row["source"] for row in rows(folder / "defacto.jsonl.gz", "train")[:500]]
        if arguments.buried
        else []
    )
    print("| Set | Units | Unfaithful | AUC | Balanced accuracy | False warnings | Caught | Sound, failed |")
    pooled: list[Outcome] = []
    no_model = arguments.model == "none"
    with (
        nullcontext()
        if no_model
        else remembered_judge(arguments.model, arguments.answers, arguments.adapter) as judge
    ):
        for name in arguments.sets or map(set_name, sorted(folder.glob("*.jsonl.gz"))):
            summaries = rows(folder / f"{name}.jsonl.gz", "dev")
            random.Random(0).shuffle(summaries)
            found = outcomes(sorted(summaries[: arguments.most], key=lambda row: row["source"]), judge, hay)
            print(line(name, found), flush=True)
            pooled += [
                each._replace(summary=len(pooled) + each.summary) for each in found if name in MAIN_SETS
            ]
    if pooled:
        print(line("pooled: " + ", ".join(MAIN_SETS), pooled))


if __name__ == "__main__":
    main()
