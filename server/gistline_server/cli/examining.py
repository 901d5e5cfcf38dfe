"""The part of `gistline check` that needs no model, and so can run in other processes."""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from gistline import GistlineError
from gistline.faithfulness.examination import Examination, examine_summary
from gistline.faithfulness.model.judge import NO_MODEL
from gistline.faithfulness.source import Source
from gistline.omissions import omitted_points
from gistline.text.parsed import ParsedText
from gistline_server.cli import inputs
from gistline_server.cli.items import Item
from gistline_server.cli.outcome import NamedText, Outcome
from gistline_server.cli.rows import Fields
from gistline_server.workspace.library import Library, LinkedSummary
from gistline_server.workspace.links import Link, Links, Way
from gistline_server.workspace.readers.content import Content
from gistline_server.workspace.shelf import Shelf

_parsed = lru_cache(maxsize=8)(ParsedText.parse)  # rows side by side often share their source


class Examined(NamedTuple):
    """A summary that awaits its verdicts."""

    outcome: Outcome
    examinations: list[Examination]
    model: str
    languages: list[str]  # of its sources

    @classmethod
    def failed(cls, item: Item, problem: str) -> "Examined":
        """For an item that could not be read at all."""
        return cls(Outcome(NamedText(item.name, ""), problem=problem), [], NO_MODEL, [])


@dataclass(frozen=True)
class Examiner:
    """Finds and examines the summaries of one item."""

    arguments: argparse.Namespace
    picked: tuple[Path, ...]  # sources
    changed: frozenset[Path] | None
    piped: Content | None  # standard input, which only the first process can read

    def __call__(self, item: Item) -> list[Examined]:
        """None for a file that has no summary."""
        if item.row:
            return [self._row(item, item.row.fields())]
        return [] if not item.was_named and item.path.resolve() in self.picked else [*self._file(item)]

    def _row(self, item: Item, fields: Fields) -> Examined:
        if (text := fields.text("summary")) is None:
            raise GistlineError("it has no summary")
        language = fields.text("language") or item.settings.language
        links, document = Links(ParsedText.parse(text, "markdown", language)), NamedText(item.name, text)
        link = links.covering(Way.COMMAND, (0, len(text)), self.picked)
        if self.picked:
            summary = self._library(language).follow(links, link)
            return self._examined(Outcome.of(document, summary), summary, item)
        texts, format = fields.texts("source", "sources", "documents"), fields.text("format") or "text"
        sources = [Source(_parsed(each, format, language)) for each in texts]
        examinations = examine_summary(links.parsed, links.parsed.rows_in(), sources)
        names = [f"source {number + 1}" if len(texts) > 1 else "source" for number in range(len(texts))]
        outcome = Outcome(document, link.way, link.anchor, [*map(NamedText, names, texts)])
        return self._examined(outcome, LinkedSummary(link, sources=sources, examinations=examinations), item)

    def _file(self, item: Item) -> Iterator[Examined]:
        path, settings = item.path, item.settings
        try:
            if path == inputs.STANDARD_INPUT and self.piped:
                # What is piped in is most often a chat model's answer.
                text, format, landmarks = self.piped._replace(format=self.arguments.format or "markdown")
            else:
                text, format, landmarks = inputs.read_input(path, self.arguments.format)
            links = Links(ParsedText.parse(text, format, settings.language), inputs.absolute(path))
        except GistlineError:
            if self.changed is None or path.resolve() in self.changed:
                raise
            return
        library = self._library(settings.language)
        whole = [links.covering(Way.COMMAND, (0, len(text)), self.picked)] if self.picked else []
        for link in whole or library.links_in(links, settings.check.headings):
            if self._is_affected(library, links, link):
                summary = library.follow(links, link)
                if summary.sources or summary.problem:
                    outcome = Outcome.of(NamedText(item.name, text, landmarks), summary)
                    yield self._examined(outcome, summary, item)

    def _library(self, language: str | None) -> Library:
        return Library(Shelf(language, {inputs.STANDARD_INPUT: self.piped} if self.piped else {}))

    def _is_affected(self, library: Library, links: Links, link: Link) -> bool:
        if self.changed is None or (links.path and links.path.resolve() in self.changed):
            return True
        sources = library.watched(links, link)
        # A deleted source is not among the changed files, so a link that leads nowhere counts as affected.
        is_broken = not all(map(Path.exists, sources)) or (
            not sources and (link.written or link.way == Way.FILE_NAME)
        )
        return bool(is_broken) or not self.changed.isdisjoint(sources)

    def _examined(self, outcome: Outcome, summary: LinkedSummary, item: Item) -> Examined:
        if summary.problem:
            return Examined(outcome, [], NO_MODEL, [])
        is_titled, settings = summary.link.way == Way.HEADING, item.settings.check
        is_quiet = is_titled and not item.was_named
        model = NO_MODEL if is_quiet else settings.model
        outcome = replace(
            outcome,
            omissions=omitted_points(summary.examinations, summary.sources)
            if self.arguments.omissions
            else [],
            fail_on="conflict" if is_titled else settings.fail_on,
        )
        examinations = (each.plain_faults_only() if is_quiet else each for each in summary.examinations)
        return Examined(
            outcome, [each.detached(model != NO_MODEL) for each in examinations], model, summary.languages
        )
