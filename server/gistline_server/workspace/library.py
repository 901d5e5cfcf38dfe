"""Following links to their sources, and examining summaries against them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from gistline import GistlineError
from gistline.faithfulness.examination import Examination, Memory, examine_summary
from gistline.faithfulness.source import Source
from gistline.text.parsed import ParsedText
from gistline_server.workspace.files import format_of
from gistline_server.workspace.links import TIMES_AS_LONG, Link, Links, Way
from gistline_server.workspace.papers import Paper
from gistline_server.workspace.paths import Boundary
from gistline_server.workspace.readers.content import Landmarks
from gistline_server.workspace.shelf import Shelf


@dataclass(frozen=True)
class LinkedSummary:
    """A link, followed. If it has a problem, it has no sources."""

    link: Link
    paths: list[Path | None] = field(default_factory=list)  # None for the summary's own document
    sources: list[Source] = field(default_factory=list)
    landmarks: list[Landmarks | None] = field(default_factory=list)
    examinations: list[Examination] = field(default_factory=list)
    problem: str | None = None

    @property
    def languages(self) -> list[str]:
        """Those of its sources, which decide the model."""
        return [source.parsed.language.code for source in self.sources if len(source)]


@dataclass(frozen=True)
class Library:
    """Finds summaries' sources."""

    shelf: Shelf
    workspace_folders: Sequence[Path] = ()
    memory: Memory | None = None

    def links_in(self, links: Links, headings: bool) -> list[Link]:
        """A document's own links, and the one that makes it a paper's abstract."""
        found = links.all(headings)
        try:
            paper = self._paper_around(links) if headings and not found and not links.is_off else None
        except GistlineError:
            return found
        is_abstract = paper and links.path and links.path.resolve() in paper.abstracts
        return [links.covering(Way.HEADING, (0, len(links.parsed.text)))] if is_abstract else found

    def follow(self, links: Links, link: Link) -> LinkedSummary:
        """Examines a summary, or says why it cannot be."""
        try:
            return LinkedSummary(link, problem=link.problem) if link.problem else self._follow(links, link)
        except GistlineError as error:
            # Nobody asked for a heading link, so one that leads nowhere is simply not a link.
            return LinkedSummary(link, problem=None if link.way == Way.HEADING else str(error))

    def watched(self, links: Links, link: Link) -> list[Path]:
        """The files whose change could alter a summary's verdicts. Only LaTeX is read to find them."""
        try:
            named = [path for found, _ in self._resolved(links, link) for path in found]
        except GistlineError:
            return []
        try:
            papers = [self._paper_around(links), *map(self._paper_under, named)]
        except GistlineError:
            papers = []
        return list(dict.fromkeys(named + [path for paper in papers if paper for path in paper.files]))

    def _follow(self, links: Links, link: Link) -> LinkedSummary:
        own, paper = links.path.resolve() if links.path else None, self._paper_around(links)
        if paper and paper.definitions and len(paper.files) > 1:
            parsed = links.parsed
            links = Links(
                ParsedText.parse(parsed.text, parsed.format, parsed.recipe.language, paper.definitions),
                links.path,
            )
        files: dict[Path, str] = {}  # each with the macros that apply in it
        for path in (named := self._named(links, link)):
            included = self._paper_under(path)
            files |= dict.fromkeys(included.files, included.definitions) if included else {path: ""}
        if paper and not named and link.scope in (None, (0, len(links.parsed.text))):
            files = {path: paper.definitions for path in paper.files if path not in paper.abstracts}
        taken = {path: self.shelf.take(path, macros) for path, macros in files.items() if path != own}
        paths: list[Path | None] = [*taken]
        sources, landmarks = (
            [each.source for each in taken.values()],
            [each.landmarks for each in taken.values()],
        )
        if not named:
            summaries = [each.extent for each in (*links.all(), link)]
            rest = Source(links.parsed, links.parsed.rows_in(link.scope, summaries))
            paths, sources, landmarks = [None, *paths], [rest, *sources], [None, *landmarks]
        if link.way == Way.HEADING and sum(each.words.sum() for each in sources) < (
            TIMES_AS_LONG - 1
        ) * links.words_in(link.summary):
            return LinkedSummary(link)
        examinations = examine_summary(links.parsed, links.rows_of(link), sources, self.memory)
        return LinkedSummary(link, paths, sources, landmarks, examinations)

    def _named(self, links: Links, link: Link) -> list[Path]:
        """The files that a link names. A pattern passes over summaries."""
        paths, own = [], links.path.resolve() if links.path else None
        for found, pattern in self._resolved(links, link):
            if pattern and not (
                found := [path for path in found if path != own and not self.shelf.take(path).is_a_summary]
            ):
                raise GistlineError(f"no source matches {pattern}")
            paths += found
        if own in paths:
            raise GistlineError("a summary cannot be its own source")
        return paths

    def _resolved(self, links: Links, link: Link) -> list[tuple[list[Path], str | None]]:
        """Groups of files, each with the pattern that matched them, if one did."""
        if not (link.written or link.way == Way.FILE_NAME):
            return [(list(link.picked), None)]
        if links.path is None:
            raise GistlineError("save this document first: its sources' paths are relative to it")
        boundary = Boundary(links.path, self.workspace_folders)
        return [*map(boundary.resolve, link.written)] or [([boundary.namesake()], None)]

    def _paper_under(self, path: Path) -> Paper | None:
        return (
            Paper.under(path, self.shelf.text, self.workspace_folders) if format_of(path) == "latex" else None
        )

    def _paper_around(self, links: Links) -> Paper | None:
        if links.parsed.format != "latex" or links.path is None:
            return None
        own = links.path.resolve()
        return Paper.around(
            links.path,
            lambda path: links.parsed.text if path == own else self.shelf.text(path),
            self.workspace_folders,
        )
