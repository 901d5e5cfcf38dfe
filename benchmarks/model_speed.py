"""Times the entailment model beside `transformers`, and a whole check."""

import statistics
import time
from collections.abc import Callable
from functools import partial

import numpy as np

import gistline
from benchmarks.data import data_parser, first_words, rows
from gistline.checking import verdicts
from gistline.faithfulness.examination import Examination, examine_summary
from gistline.faithfulness.model import catalog
from gistline.faithfulness.model.judge import Judge
from gistline.faithfulness.model.network import Network
from gistline.faithfulness.source import Source
from gistline.text.parsed import ParsedText

CHECKS = 6


def examined(summary: str, source: str) -> list[Examination]:
    parsed = ParsedText.parse(summary, "markdown")
    return examine_summary(parsed, parsed.rows_in(), [Source(ParsedText.parse(source))])


def timed(work: Callable[[], object]) -> tuple[float, object]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def beside_transformers(questions: list[tuple[str, str]]) -> None:
    """The published weights on one core each, taking turns pair by pair."""
    import torch
    from transformers import AutoModelForSequenceClassification

    torch.set_num_threads(1)
    ours = Network(Judge(catalog.ENGLISH._replace(adapter=None)).prepare())
    theirs = AutoModelForSequenceClassification.from_pretrained(
        catalog.fetch(catalog.ENGLISH), dtype=torch.float32
    )
    own_time, their_time, errors = 0.0, 0.0, []
    for question in questions:
        own, answer = timed(partial(ours.judge, *question))
        ids = torch.tensor([ours.encode(*question).ids])
        with torch.inference_mode():
            their, output = timed(partial(theirs, ids))
        own_time, their_time = own_time + own, their_time + their
        errors.append(
            answer.margin - output.logits.double().softmax(1)[0, ours.entailment_index].logit().item()
        )
    own_time, their_time = (1000 * each / len(questions) for each in (own_time, their_time))
    print(f"a claim: {own_time:.0f} ms, transformers {their_time:.0f} ms, {their_time / own_time:.2f}x")
    print(
        f"difference in log odds: {np.abs(errors).mean():.2f} on average, {np.abs(errors).max():.2f} at most"
    )


def whole_checks(cases: list[tuple[str, str]], padding: str) -> None:
    """From text to verdicts, with the model loaded and no answer remembered."""
    judge = Judge(catalog.ENGLISH)
    judge.load()
    firsts, totals = [], []
    for summary, source in cases:
        start = time.perf_counter()
        times = [
            time.perf_counter() - start for _ in verdicts(examined(summary, f"{source}\n\n{padding}"), judge)
        ]
        firsts.append(times[0])
        totals.append(times[-1])
    medians = f"first verdict {statistics.median(firsts):.2f} s, all {statistics.median(totals):.2f} s"
    print(f"10 sentences, source padded by {len(padding.split()):,} words: {medians}")


def main() -> None:
    data = data_parser(__doc__).parse_args().data
    by_source: dict[str, list[str]] = {}
    for row in rows(data / "faithfulness" / "ragtruth.jsonl.gz", "dev"):
        by_source.setdefault(row["source"], []).extend(
            each.text for each in gistline.sentences(row["summary"])
        )
    cases = [(" ".join([*dict.fromkeys(said)][-10:]), source) for source, said in by_source.items()][:CHECKS]
    novel = (data / "documents" / "war-and-peace.txt").read_text(encoding="utf-8")
    for words in (0, 100_000):
        whole_checks(cases, first_words(novel, words))
    beside_transformers([each.question for case in cases[:2] for each in examined(*case)])


if __name__ == "__main__":
    main()
