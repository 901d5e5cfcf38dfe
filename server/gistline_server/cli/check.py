"""Check summaries against their sources."""

import argparse
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from itertools import chain
from pathlib import Path

from gistline import CheckedClaim, GistlineError, ModelUnavailableError
from gistline.checking import verdicts
from gistline.faithfulness.model.judge import Judge, judge_for
from gistline_server.cli import inputs, reports, rows
from gistline_server.cli.collection import work_through
from gistline_server.cli.examining import Examined, Examiner
from gistline_server.cli.outcome import Outcome
from gistline_server.cli.reports.tally import Tally
from gistline_server.cli.terminal import warn
from gistline_server.workspace.files import FORMAT_OF_SUFFIX

_HOW_TO_LINK = "pass --source FILE, or mark one with <!-- gistline: summary of FILE -->"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declares the flags."""
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="Files, folders or JSON Lines; - is standard input.",
    )
    how = parser.add_mutually_exclusive_group()
    how.add_argument(
        "--source",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="Check each whole file against this.",
    )
    how.add_argument(
        "--changed",
        action="store_true",
        help="The paths are changed files: check the project's summaries that they hold or are sources of.",
    )
    parser.add_argument(
        "--omissions", action="store_true", help="Also list the key points that a summary leaves out."
    )
    inputs.add_setting(parser, "check.fail_on")
    inputs.add_setting(parser, "check.model")
    inputs.add_common(parser, list(reports.WRITERS), takes_collections=True)


def run(arguments: argparse.Namespace) -> int:
    """Exits 1 if a claim fails, and 2 if some summary could not be checked."""
    tally, pool = Tally(), ThreadPoolExecutor(arguments.jobs)
    try:
        outcomes = _Judging(pool, arguments.jobs).outcomes(_examined(arguments))
        reports.WRITERS[arguments.output_format](map(tally.noted, outcomes))
    finally:
        pool.shutdown(cancel_futures=True)
    if arguments.output_format != "text":
        warn(str(tally))
    elif tally.summaries or not tally.problems:
        print(tally)
    if not (tally.summaries or tally.problems or arguments.changed):
        raise GistlineError(f"no summary found; {_HOW_TO_LINK}")
    return 2 if tally.problems else int(tally.fails)


def _examined(arguments: argparse.Namespace) -> Iterator[Examined]:
    here, stdin = Path.cwd(), inputs.STANDARD_INPUT
    paths = [inputs.root_of(here) or here] if arguments.changed else arguments.paths or [here]
    is_piped = stdin in arguments.source or (stdin in paths and not rows.holds_rows(stdin, arguments.format))
    examiner = Examiner(
        arguments,
        picked=tuple(path if path == stdin else path.resolve() for path in arguments.source),
        changed=frozenset(map(Path.resolve, arguments.paths)) if arguments.changed else None,
        piped=inputs.read_input(stdin, None) if is_piped else None,
    )
    for item, result in work_through(examiner, paths, arguments, FORMAT_OF_SUFFIX, arguments.jobs):
        found = [Examined.failed(item, str(result))] if isinstance(result, GistlineError) else result
        yield from (each._replace(outcome=replace(each.outcome, id=item.id)) for each in found)


class _Judging:
    """One copy of the model serves all cores. It starts on the next summaries before the last is done."""

    def __init__(self, pool: Executor, jobs: int) -> None:
        self._pool, self._ahead = pool, 2 * (jobs - 1)
        self._unavailable: dict[Judge, str] = {}

    def outcomes(self, summaries: Iterable[Examined]) -> Iterator[Outcome]:
        waiting: deque[tuple[Outcome, Iterator[CheckedClaim]]] = deque()
        for summary in chain(summaries, [None]):
            waiting += [self._started(summary)] if summary else []
            while len(waiting) > (self._ahead if summary else 0):
                outcome, claims = waiting.popleft()
                yield replace(outcome, claims=[*claims])

    def _started(self, summary: Examined) -> tuple[Outcome, Iterator[CheckedClaim]]:
        outcome, examinations, model, languages = summary
        judge = judge_for(model, languages)
        if judge and not all(each.is_verbatim for each in examinations) and (problem := self._load(judge)):
            outcome, judge = replace(outcome, problem=problem), None
        return outcome, verdicts(examinations, judge, self._pool)

    def _load(self, judge: Judge) -> str | None:
        """Why the model cannot be had, if so. The rules' results are still worth printing."""
        if judge not in self._unavailable and not judge.is_loaded:
            try:
                if not judge.is_on_disk():
                    warn(f"downloading {judge.description}, once; --model none checks with the rules alone")
                judge.load()
            except ModelUnavailableError as error:
                self._unavailable[judge] = f"{error} (--model none checks with the rules alone)"
        return self._unavailable.get(judge)
