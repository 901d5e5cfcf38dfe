"""Check summaries against their sources."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from gistline import GistlineError, ModelUnavailableError
from gistline.checking import verdicts
from gistline.faithfulness.model.judge import Judge
from gistline.omissions import omitted_points
from gistline.text.parsed import ParsedText
from gistline_server.cli import inputs, reports
from gistline_server.cli.outcome import NamedText, Outcome
from gistline_server.cli.terminal import warn
from gistline_server.workspace.discovery import documents_in, is_excluded
from gistline_server.workspace.library import Library, LinkedSummary
from gistline_server.workspace.links import Link, Links, Way
from gistline_server.workspace.schema import Settings
from gistline_server.workspace.shelf import Shelf

_HOW_TO_LINK = "pass --source FILE, or mark one with <!-- gistline: summary of FILE -->"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declares the flags."""
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="Files or folders; - is standard input."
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
    inputs.add_common(parser, list(reports.WRITERS))


def run(arguments: argparse.Namespace) -> int:
    """Exits 1 if a claim fails, and 2 if some summary could not be checked."""
    outcomes: list[Outcome] = []

    def recorded() -> Iterator[Outcome]:
        for outcome in _Run(arguments).outcomes():
            outcomes.append(outcome)
            yield outcome

    reports.WRITERS[arguments.output_format](recorded())
    if not outcomes and not arguments.changed:
        raise GistlineError(f"no summary found; {_HOW_TO_LINK}")
    if any(outcome.problem for outcome in outcomes):
        return 2
    return int(any(outcome.fails for outcome in outcomes))


class _Run:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.picked = tuple(
            path if path == inputs.STANDARD_INPUT else path.resolve() for path in arguments.source
        )
        self.changed = {path.resolve() for path in arguments.paths} if arguments.changed else None
        self.piped_source: ParsedText | None = None
        self.unavailable: dict[Judge, str] = {}

    def outcomes(self) -> Iterator[Outcome]:
        here = Path.cwd()
        for path in (
            [inputs.root_of(here) or here] if self.changed is not None else self.arguments.paths or [here]
        ):
            settings = inputs.settings_for(path, self.arguments)
            if not path.is_dir():
                yield from self._file(path, settings, was_named=True)
                continue
            for found in documents_in(inputs.absolute(path), inputs.root_of(path), settings.exclude):
                own = inputs.settings_for(found, self.arguments)
                if found.resolve() not in self.picked and not is_excluded(
                    found, inputs.root_of(found) or found, own.exclude
                ):
                    yield from self._file(found, own, was_named=False)

    def _file(self, path: Path, settings: Settings, was_named: bool) -> Iterator[Outcome]:
        is_piped = path == inputs.STANDARD_INPUT
        name = "<stdin>" if is_piped else inputs.shown(inputs.absolute(path))
        try:
            # What is piped in is most often a chat model's answer.
            text, format, landmarks = inputs.read_input(
                path, self.arguments.format or ("markdown" if is_piped else None)
            )
            links = Links(ParsedText.parse(text, format, settings.language), inputs.absolute(path))
        except GistlineError as error:
            if self.changed is None or path.resolve() in self.changed:
                yield Outcome.unreadable(name, str(error))
            return
        piped = {source: self._piped(settings) for source in self.picked if source == inputs.STANDARD_INPUT}
        library = Library(Shelf(settings.language, parsed=piped))
        whole = [links.covering(Way.COMMAND, (0, len(text)), self.picked)] if self.picked else []
        for link in whole or library.links_in(links, settings.check.headings):
            if self._is_affected(library, links, link):
                summary = library.follow(links, link)
                if summary.sources or summary.problem:
                    yield self._judged(
                        Outcome.of(NamedText(name, text, landmarks), summary), summary, settings, was_named
                    )

    def _piped(self, settings: Settings) -> ParsedText:
        if self.piped_source is None:
            self.piped_source = ParsedText.parse(
                inputs.read_input(inputs.STANDARD_INPUT, None).text, "text", settings.language
            )
        return self.piped_source

    def _is_affected(self, library: Library, links: Links, link: Link) -> bool:
        if self.changed is None or (links.path and links.path.resolve() in self.changed):
            return True
        sources = library.watched(links, link)
        # A deleted source is not among the changed files, so a link that leads nowhere counts as affected.
        is_broken = not all(map(Path.exists, sources)) or (
            not sources and (link.written or link.way == Way.FILE_NAME)
        )
        return bool(is_broken) or not self.changed.isdisjoint(sources)

    def _judged(
        self, outcome: Outcome, summary: LinkedSummary, settings: Settings, was_named: bool
    ) -> Outcome:
        if summary.problem:
            return outcome
        is_titled = summary.link.way == Way.HEADING
        is_quiet = is_titled and not was_named
        judge = None if is_quiet else summary.judge(settings.check.model)
        problem = (
            self._load(judge)
            if judge and not all(each.is_verbatim for each in summary.examinations)
            else None
        )
        examinations = (
            [each.conflicts_only() for each in summary.examinations] if is_quiet else summary.examinations
        )
        return replace(
            outcome,
            claims=list(verdicts(examinations, None if problem else judge)),
            omissions=omitted_points(summary.examinations, summary.sources)
            if self.arguments.omissions
            else [],
            fail_on="conflict" if is_titled else settings.check.fail_on,
            problem=problem,
        )

    def _load(self, judge: Judge) -> str | None:
        """Why the model cannot be had, if so. The rules' results are still worth printing."""
        if judge not in self.unavailable:
            try:
                if not judge.is_on_disk():
                    warn(f"downloading {judge.description}, once; --model none checks with the rules alone")
                judge.load()
            except ModelUnavailableError as error:
                self.unavailable[judge] = f"{error} (--model none checks with the rules alone)"
        return self.unavailable.get(judge)
