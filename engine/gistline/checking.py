"""Checking a summary against its sources."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor

from gistline.faithfulness.examination import Examination, examine_summary
from gistline.faithfulness.inquiry import inquire
from gistline.faithfulness.model.judge import AUTOMATIC, WORKERS, Judge, judge_for
from gistline.faithfulness.report import CheckedClaim, Report
from gistline.faithfulness.source import Source
from gistline.faithfulness.verdicts import conclude
from gistline.summary import as_list
from gistline.text.parsed import ParsedText


def check(
    summary: str,
    sources: str | Sequence[str],
    *,
    model: str | os.PathLike[str] = AUTOMATIC,
    language: str | None = None,
    format: str = "markdown",
    source_format: str = "text",
) -> Report:
    """Judges each claim of a summary by what the sources say.

    `model` is `auto`, `multilingual`, a folder, or `none` for the rules alone. A model is downloaded
    the first time that a claim needs it; `ModelUnavailableError` says if it cannot be.
    """
    parsed = ParsedText.parse(summary, format, language)
    indexed = [Source(ParsedText.parse(text, source_format, language)) for text in as_list(sources)]
    judge = judge_for(model, (source.parsed.language.code for source in indexed))
    return Report(list(verdicts(examine_summary(parsed, parsed.rows_in(), indexed), judge)))


def verdicts(
    examinations: Sequence[Examination], judge: Judge | None, pool: Executor | None = None
) -> Iterator[CheckedClaim]:
    """Starts on all the claims. Each verdict comes as soon as it and those before it are known."""

    def decide(examination: Examination) -> CheckedClaim:
        return conclude(examination, inquire(examination, judge.answer) if judge else None)

    if not judge or all(examination.is_verbatim for examination in examinations):
        return map(decide, examinations)
    judge.load()  # here, so that a failed download is tried once and can be interrupted
    if pool:
        return pool.map(decide, examinations)
    own = ThreadPoolExecutor(WORKERS)
    try:
        return own.map(decide, examinations)  # dropping it cancels what has not begun
    finally:
        own.shutdown(wait=False)
