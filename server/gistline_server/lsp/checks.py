"""Keeps each document's verdicts current: the rules at once, then the model in the background."""

import asyncio
import contextlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from gistline import GistlineError
from gistline.faithfulness.examination import Examination, Memory, borne_out
from gistline.faithfulness.inquiry import inquire
from gistline.faithfulness.model.judge import judge_for
from gistline.text.parsed import ParsedText
from gistline_server.lsp.configuration import Configuration
from gistline_server.lsp.diagnostics import diagnostics_of
from gistline_server.lsp.documents import OpenDocument, Snapshot
from gistline_server.lsp.models import Models
from gistline_server.lsp.results import Results, SummaryResult
from gistline_server.lsp.server import Server
from gistline_server.workspace.discovery import is_excluded
from gistline_server.workspace.library import Library, LinkedSummary
from gistline_server.workspace.links import Link, Way
from gistline_server.workspace.readers import READERS
from gistline_server.workspace.readers.content import Content
from gistline_server.workspace.shelf import Shelf, stamp

_COALESCING = 0.001  # seconds; lets the highlights of a keystroke go first
_POLLING = 0.02
_TYPING_PAUSE = 0.7


@dataclass
class _Run:
    """One check of one version."""

    task: "asyncio.Task[None] | None" = None
    examined: asyncio.Event = field(default_factory=asyncio.Event)
    wanted: asyncio.Event = field(default_factory=asyncio.Event)  # a request is waiting for it
    results: Results | None = None
    on_disk: list[tuple[Path, object]] = field(default_factory=list)  # the files that its links led to


class Checks:
    """A new version of a document, or of one of its sources, cancels the check of the old one."""

    def __init__(self, server: Server, configuration: Configuration) -> None:
        self.server, self._configuration = server, configuration
        self.models = Models(server, self._restart_waiting)
        self._pool = ThreadPoolExecutor(1, "rules")
        self._memory = Memory()
        self._runs: dict[str, _Run] = {}
        self._sources: dict[str, set[Path]] = {}
        server.events.changed.append(self._changed)
        server.events.closed.append(self._changed)
        server.events.tick.append(self._notice_files)

    def restart(self, document: OpenDocument) -> None:
        """Checks a document again, or stops if it has closed."""
        if old := self._runs.pop(document.uri, None):
            old.examined.set()
            if old.task:
                old.task.cancel()
            old.task = None  # its frames refer to the run, and a cycle would keep that whole version alive
        if document.uri in self.server.documents:
            run = self._runs[document.uri] = _Run()
            run.task = self.server.spawn(self._check(document, run))
        else:
            self._sources.pop(document.uri, None)

    async def results(self, uri: str) -> Results | None:
        """The current version's results, once the rules have run."""
        while (run := self._runs.get(uri)) and not run.examined.is_set():
            run.wanted.set()
            await run.examined.wait()
        return run.results if run else None

    async def settled(self, uri: str) -> Results | None:
        """The results once the model has answered, or proved absent. Cancelling this stops the model."""
        while (results := await self.results(uri)) and any(
            each.model in ("loading", "working") for each in results.summaries
        ):
            task = self._runs[uri].task
            try:
                await (asyncio.wait([task]) if task and not task.done() else asyncio.sleep(_POLLING))
            except asyncio.CancelledError:
                if task:
                    task.cancel()
                self._stop(results)
                raise
        return results

    def publish(self, results: Results) -> None:
        """Sends the diagnostics, and has the counts redrawn."""
        if not self.server.is_current(results.snapshot):
            return
        self.server.publish(results.snapshot, "checks", diagnostics_of(results))
        if self.server.client.has_extensions:
            self.server.protocol.notify("gistline/status", results.status())
        if self.server.client.refreshes_lenses and results.summaries:
            self.server.workspace_code_lens_refresh(None)

    def _stop(self, results: Results) -> None:
        for result in results.summaries:
            result.model = "ready" if result.model == "working" else result.model
        self.publish(results)

    def _changed(self, document: OpenDocument) -> None:
        self.restart(document)
        for uri, sources in list(self._sources.items()):
            if document.real_path in sources and uri != document.uri:
                self.restart(self.server.documents[uri])

    def _restart_waiting(self) -> None:
        for uri, run in list(self._runs.items()):
            if not run.results or any(each.model in ("loading", "absent") for each in run.results.summaries):
                self.restart(self.server.documents[uri])

    async def _notice_files(self) -> None:
        """Polling works in every client, and for sources outside the workspace."""
        for uri, run in list(self._runs.items()):
            if run.results and run.results.summaries:
                links = [each.summary.link for each in run.results.summaries]
                now = await asyncio.get_running_loop().run_in_executor(
                    self._pool, self._on_disk, run.results.snapshot, links
                )
                if now != run.on_disk and self._runs.get(uri) is run:
                    self.restart(self.server.documents[uri])

    async def _check(self, document: OpenDocument, run: _Run) -> None:
        try:
            await asyncio.sleep(_COALESCING)
            run.results = results = await self._examine(document, run)
            waiting = [(result, each) for result in results.summaries for each in self._unanswered(result)]
            self.publish(results)
        except GistlineError as error:  # the document itself cannot be read
            self.server.refuse(document, str(error))
            return
        finally:
            run.examined.set()
        typing_at, document.typing_at = document.typing_at, None
        try:
            await asyncio.gather(*(self._answer(results, *pair, typing_at) for pair in waiting))
        except Exception:
            self._stop(results)
            raise

    async def _examine(self, document: OpenDocument, run: _Run) -> Results:
        snapshot, settings, loop = await document.snapshot(), document.settings, asyncio.get_running_loop()
        is_asked = document.is_checked_in_full or snapshot.picked or snapshot.links.all(headings=False)
        if document.typing_at is not None and not is_asked:
            # Nobody waits for heading links, and a book has dozens.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_TYPING_PAUSE):
                    await run.wanted.wait()

        def find_links() -> tuple[list[Link], list[tuple[Path, object]]]:
            links = self._links_of(document, snapshot)
            return links, self._on_disk(snapshot, links)

        links, run.on_disk = await loop.run_in_executor(self._pool, find_links)
        paths = self._sources[document.uri] = {path for path, _ in run.on_disk}
        opened = {
            each.real_path: each
            for each in self.server.documents.values()
            if each.real_path and each.real_path in paths and each.real_path.suffix.lower() not in READERS
        }
        texts = {path: (await each.snapshot()).parsed for path, each in opened.items()}
        library = Library(Shelf(settings.language, texts), self.server.folders, self._memory)
        found = []
        for link in links:
            summary = await loop.run_in_executor(self._pool, library.follow, snapshot.links, link)
            is_quiet = link.way == Way.HEADING and not document.is_checked_in_full
            try:
                judge = (
                    None
                    if is_quiet or not summary.sources
                    else judge_for(settings.check.model, summary.languages)
                )
            except GistlineError as error:
                judge, summary = None, LinkedSummary(link, problem=str(error))
            uris = [
                self._uri_of(path, source.parsed, landmarks is not None, opened) if path else document.uri
                for path, source, landmarks in zip(
                    summary.paths, summary.sources, summary.landmarks, strict=True
                )
            ]
            if summary.sources or summary.problem:
                found.append(SummaryResult(snapshot, summary, uris, judge, is_quiet, document.borne_out))
        if any(result.is_quiet for result in found):  # nothing else reads it, and this runs on each keystroke
            document.borne_out |= borne_out(each for result in found for each in result.summary.examinations)
        return Results(snapshot, found)

    def _uri_of(
        self, path: Path, parsed: ParsedText, is_extracted: bool, opened: dict[Path, OpenDocument]
    ) -> str:
        """An editor cannot jump into a PDF, so it gets a copy of the text."""
        if is_extracted:
            return self.server.scratch.holding(f"{path.name}.txt", parsed.text).as_uri()
        return opened[path].uri if path in opened else path.as_uri()

    def _links_of(self, document: OpenDocument, snapshot: Snapshot) -> list[Link]:
        """A link that the user has just made takes over from any that it overlaps."""
        settings, root = document.settings, self._configuration.root_of(document.path)
        is_skipped = document.path and root and is_excluded(document.path, root, settings.exclude)
        is_asked = document.is_checked_in_full
        declared = (
            []
            if is_skipped and not is_asked
            else self._unparsed_library().links_in(snapshot.links, settings.check.headings or is_asked)
        )
        spans = [link.summary for link in snapshot.picked]
        apart = [
            link
            for link in declared
            if all(end <= link.summary[0] or link.summary[1] <= start for start, end in spans)
        ]
        return [*snapshot.picked, *apart]

    def _unparsed_library(self) -> Library:
        """Enough to find which files a link leads to."""
        documents = [*self.server.documents.values()]
        unsaved = {
            each.real_path: Content(each.lines.text, each.format) for each in documents if each.real_path
        }
        return Library(Shelf(unsaved=unsaved), self.server.folders)

    def _on_disk(self, snapshot: Snapshot, links: list[Link]) -> list[tuple[Path, object]]:
        library = self._unparsed_library()
        return [(path, stamp(path)) for link in links for path in library.watched(snapshot.links, link)]

    def _unanswered(self, result: SummaryResult) -> list[Examination]:
        """The claims to put to the model now. Also notes the model's state."""
        if not (judge := result.judge):
            return []
        needed = [
            each
            for each in result.summary.examinations
            if not each.is_verbatim and not inquire(each, judge.recall)
        ]
        result.model = self.models.state(judge) if needed else "ready"
        if result.model != "ready" or not needed:
            return []
        result.model, result.pending = "working", len(needed)
        return needed

    async def _answer(
        self, results: Results, result: SummaryResult, examination: Examination, typing_at: int | None
    ) -> None:
        assert result.judge is not None
        if typing_at is not None and examination.claim.start <= typing_at <= examination.claim.end + 1:
            await asyncio.sleep(_TYPING_PAUSE)
        await self.models.answer(result.judge, examination)
        result.note_answer()
        self.publish(results)
