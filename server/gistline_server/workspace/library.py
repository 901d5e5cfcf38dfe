"""Following links to their sources, and examining summaries against them."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from gistline import GistlineError
from gistline.faithfulness.examination import Examination, examine_summary
from gistline.faithfulness.model.judge import Judge, judge_for
from gistline.faithfulness.source import Source
from gistline.text.parsed import ParsedText
from gistline_server.workspace.files import parse_file
from gistline_server.workspace.links import Link, Links, Way
from gistline_server.workspace.paths import Boundary

_KEPT_SOURCES = 32


@dataclass(frozen=True)
class LinkedSummary:
    """A link, followed. If it has a problem, it has no sources."""

    link: Link
    paths: list[Path | None] = field(default_factory=list)  # None for the summary's own document
    sources: list[Source] = field(default_factory=list)
    examinations: list[Examination] = field(default_factory=list)
    problem: str | None = None

    def judge(self, model: str) -> Judge | None:
        """The model that the setting names for these sources."""
        return judge_for(model, (source.parsed.language.code for source in self.sources))


@dataclass(frozen=True)
class Library:
    """Finds sources. An open, unsaved text wins over the file on disk."""

    language: str | None = None
    workspace_folders: Sequence[Path] = ()
    opened: Callable[[Path], ParsedText | None] = lambda path: None

    def follow(self, links: Links, link: Link) -> LinkedSummary:
        """Examines a summary, or says why it cannot be."""
        if link.problem:
            return LinkedSummary(link, problem=link.problem)
        try:
            paths: list[Path | None] = [*self.paths_of(links, link)] or [None]
            sources = [self.source(path) if path else _rest_of(links, link) for path in paths]
            examinations = examine_summary(links.parsed, links.rows_of(link), sources)
        except GistlineError as error:
            # Nobody asked for a heading link, so one that leads nowhere is simply not a link.
            return LinkedSummary(link, problem=None if link.way == Way.HEADING else str(error))
        return LinkedSummary(link, paths, sources, examinations)

    def paths_of(self, links: Links, link: Link) -> list[Path]:
        """The files that a link names. A pattern passes over summaries."""
        paths, own = [], links.path.resolve() if links.path else None
        for found, pattern in self._resolved(links, link):
            if pattern and not (
                found := [path for path in found if path != own and not self.links(path).is_a_summary]
            ):
                raise GistlineError(f"no source matches {pattern}")
            paths += found
        if own in paths:
            raise GistlineError("a summary cannot be its own source")
        return list(dict.fromkeys(paths))

    def watched(self, links: Links, link: Link) -> list[Path]:
        """The files whose change could alter a summary's verdicts. This reads none of them."""
        try:
            return [path for found, _ in self._resolved(links, link) for path in found]
        except GistlineError:
            return []

    def _resolved(self, links: Links, link: Link) -> list[tuple[list[Path], str | None]]:
        """Groups of files, each with the pattern that matched them, if one did."""
        if not (link.written or link.way == Way.FILE_NAME):
            return [(list(link.picked), None)]
        if links.path is None:
            raise GistlineError("save this document first: its sources' paths are relative to it")
        boundary = Boundary(links.path, self.workspace_folders)
        return [*map(boundary.resolve, link.written)] or [([boundary.namesake()], None)]

    def links(self, path: Path) -> Links:
        """A file as it now stands."""
        return self._load(path)[0]

    def source(self, path: Path) -> Source:
        """A file as evidence, less any summary marked inside it."""
        return self._load(path)[1]

    def _load(self, path: Path) -> tuple[Links, Source]:
        return _indexed(self.opened(path) or _parsed(path, stamp(path), self.language), path)


def stamp(path: Path) -> tuple[int, ...] | None:
    """Changes whenever the file does."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


@lru_cache(maxsize=_KEPT_SOURCES)
def _parsed(path: Path, stamp: object, language: str | None) -> ParsedText:
    return parse_file(path, language)


_latest: dict[Path, tuple[Links, Source]] = {}


def _indexed(parsed: ParsedText, path: Path) -> tuple[Links, Source]:
    """Keeps only a file's latest version, so that typing in a source does not pile copies up."""
    entry = _latest.pop(path, None)
    if entry is None or entry[0].parsed is not parsed:
        links = Links(parsed, path)
        entry = links, Source(parsed, excluded=() if links.is_a_summary else links.blocks)
    _latest[path] = entry
    for oldest in list(_latest)[:-_KEPT_SOURCES]:
        _latest.pop(oldest, None)
    return entry


def _rest_of(links: Links, link: Link) -> Source:
    return Source(links.parsed, link.scope, [each.extent for each in links.all()] + [link.extent])
