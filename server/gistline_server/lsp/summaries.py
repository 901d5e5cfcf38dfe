"""Commands that summarize, and that refresh an inserted summary."""

import asyncio
import threading
from dataclasses import asdict, replace
from typing import Any

from lsprotocol import types

from gistline import GistlineError, Summary
from gistline.faithfulness.model.judge import judge_for
from gistline.summary import summarize_excerpt
from gistline.text.excerpt import Excerpt
from gistline_server.lsp import convert, progress
from gistline_server.lsp.capabilities import REFRESH, SUMMARIZE
from gistline_server.lsp.check_commands import paths_of
from gistline_server.lsp.configuration import Configuration
from gistline_server.lsp.models import Models
from gistline_server.lsp.server import Server
from gistline_server.workspace import summary_blocks
from gistline_server.workspace.excerpts import excerpt_of_all
from gistline_server.workspace.files import format_of, read_content
from gistline_server.workspace.lines import LineIndex
from gistline_server.workspace.readers.content import Content
from gistline_server.workspace.schema import Settings
from gistline_server.workspace.settings import Layer
from gistline_server.workspace.summary_blocks import Request

_OUTPUTS = ("insert", "show", "none")
_NOT_SETTINGS = ("uri", "uris", "range", "query", "output", "rewrite")
_REPLACE = "Replace"

_Texts = list[tuple[str, LineIndex]]
"""The URI and lines of each summarized document."""


class Summaries:
    """Summaries are made in a thread, from a snapshot."""

    def __init__(self, server: Server, configuration: Configuration, models: Models) -> None:
        self.server, self._configuration, self._models = server, configuration, models
        # A model never writes the same twice, and what the user inserts must be what the user has read.
        self._last_shown: tuple[object, Summary] | None = None

        @server.command(SUMMARIZE)
        async def summarize(argument: dict[str, Any]) -> dict[str, Any]:
            output = argument.get("output") or "show"
            outputs = _OUTPUTS[1:] if argument.get("uris") else _OUTPUTS
            if output not in outputs:
                raise GistlineError(f"output must be one of {', '.join(outputs)}, not {output!r}")
            for name, kind, wanted in (("query", str, "a string"), ("rewrite", bool, "true or false")):
                if not isinstance(argument.get(name), kind | None):
                    raise GistlineError(f"{name} must be {wanted}, not {argument[name]!r}")
            summary, texts = await (self._of_files if argument.get("uris") else self._of_document)(argument)
            if not summary.sentences and output != "none":
                server.tell("there is no prose to summarize here")
            elif output == "show":
                await self._show(summary)
            return _result(summary, texts)

        @server.command(REFRESH)
        async def refresh(argument: dict[str, Any]) -> None:
            document = server.document(argument.get("uri"))
            snapshot = await document.snapshot()
            span = convert.span_of_json(snapshot.lines, argument.get("range"))
            inserted = [link for link in snapshot.links.marked if summary_blocks.can_refresh(link)]
            if not (link := next((each for each in inserted if not span or each.holds(span[0])), None)):
                raise GistlineError("there is no inserted summary here")
            weights = document.settings.summary.weights
            request = await asyncio.to_thread(Request.recorded, snapshot.links, link, weights)
            question = "This summary was edited after Gistline inserted it. Replace it?"
            if (
                not summary_blocks.was_edited(snapshot.parsed, link)
                or await server.ask(question, [_REPLACE, "Keep"]) == _REPLACE
            ):
                summary = await self._answer(request, document.settings)
                await server.apply(
                    snapshot, "Refresh summary", [summary_blocks.replacement(request, link, summary)]
                )
                self._tell_of_changes(summary)

    async def _of_document(self, argument: dict[str, Any]) -> tuple[Summary, _Texts]:
        document, inserts = self.server.document(argument.get("uri")), argument.get("output") == "insert"
        snapshot, settings = await document.snapshot(), _chosen(argument, document.settings)
        span = convert.span_of_json(snapshot.lines, argument.get("range"))
        request = Request.of(snapshot.links, span, settings.summary, argument.get("query"))
        request = replace(request, rewrites=bool(argument.get("rewrite")))
        key = (
            snapshot.uri,
            hash(snapshot.parsed.text),
            request.span,
            request.query,
            request.rewrites,
            settings,
        )
        if inserts and self._last_shown and self._last_shown[0] == key:
            summary = self._last_shown[1]
        else:
            summary = await self._answer(request, settings)
            self._last_shown = (key, summary) if request.rewrites else self._last_shown
        if summary.sentences and inserts:
            await self.server.apply(snapshot, "Insert summary", [summary_blocks.insertion(request, summary)])
            self._tell_of_changes(summary)
        return summary, [(snapshot.uri, snapshot.lines)]

    async def _of_files(self, argument: dict[str, Any]) -> tuple[Summary, _Texts]:
        paths, client = paths_of(argument["uris"]), self.server.client
        settings = _chosen(argument, self._configuration.settings_for(paths[0]))
        unsaved = {each.real_path: each.lines.text for each in self.server.documents.values()}

        def read() -> tuple[Excerpt, list[Content]]:
            contents = [
                Content(unsaved[path], format_of(path)) if path in unsaved else read_content(path)
                for path in paths
            ]
            return excerpt_of_all(contents, settings), contents

        excerpt, contents = await asyncio.to_thread(read)
        summary = await self._made(excerpt, settings, argument.get("query"), bool(argument.get("rewrite")))
        texts = []
        for uri, path, content in zip(argument["uris"], paths, contents, strict=True):
            shown = (
                uri
                if content.landmarks is None
                else self.server.scratch.holding(f"{path.name}.txt", content.text).as_uri()
            )
            texts.append((shown, LineIndex.of(content.text, client.encoding, client.lone_cr_ends_line)))
        return summary, texts

    async def _answer(self, request: Request, settings: Settings) -> Summary:
        excerpt = await asyncio.to_thread(getattr, request, "excerpt")
        return await self._made(
            excerpt, replace(settings, summary=request.settings), request.query, request.rewrites
        )

    async def _made(self, excerpt: Excerpt, settings: Settings, query: str | None, rewrites: bool) -> Summary:
        task = excerpt, settings.summary.budget, settings.summary.options(query)
        if not rewrites:
            return await asyncio.to_thread(summarize_excerpt, *task)
        rewriter, stop = settings.rewrite.rewriter(), threading.Event()
        if judge := judge_for(settings.check.model, [excerpt.lexicon.language.code]):
            await self._models.require(judge)
        try:
            async with progress.until_cancelled(self.server, f"Rewriting with {rewriter.model}", stop):
                return await asyncio.to_thread(rewriter.summarize, *task, judge, stop)
        finally:
            stop.set()

    def _tell_of_changes(self, summary: Summary) -> None:
        if summary.changes:
            self.server.tell(f"the check {'; '.join(map(str, summary.changes))}")

    async def _show(self, summary: Summary) -> None:
        """A message is clipped to one line in most editors, so a file is used where one can be opened."""
        if self.server.client.shows_documents:
            notes = "".join(f"\nThe check {change}\n" for change in summary.changes)
            path = self.server.scratch.holding("summary.txt", f"{summary.text}\n{notes}")
            params = types.ShowDocumentParams(uri=path.as_uri(), take_focus=True)
            if (await self.server.window_show_document_async(params)).success:
                return
        self.server.tell(summary.text)
        self._tell_of_changes(summary)


def _chosen(argument: dict[str, Any], settings: Settings) -> Settings:
    chosen = {name: value for name, value in argument.items() if name not in _NOT_SETTINGS}
    return Layer.of({"summary": chosen}, SUMMARIZE).strictly_over(settings)


def _result(summary: Summary, texts: _Texts) -> dict[str, Any]:
    sentences = [
        {"text": each.text, "score": each.score, "start": each.start, "end": each.end, "uri": uri}
        | {"range": convert.to_range(lines, (each.start, each.end))}
        for each in summary.sentences
        for uri, lines in [texts[each.document]]
    ]
    changes = [asdict(each) | {"message": str(each)} for each in summary.changes]
    return {"text": summary.text, "sentences": sentences, "changes": changes}
