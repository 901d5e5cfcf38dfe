"""Commands that summarize, and that refresh an inserted summary."""

import asyncio
from dataclasses import replace
from typing import Any

from lsprotocol import types

from gistline import GistlineError, Summary
from gistline.summary import summarize_excerpt
from gistline_server.lsp import convert
from gistline_server.lsp.check_commands import paths_of
from gistline_server.lsp.configuration import Configuration
from gistline_server.lsp.server import Server
from gistline_server.workspace import summary_blocks
from gistline_server.workspace.files import format_of, read_content
from gistline_server.workspace.lines import LineIndex
from gistline_server.workspace.readers.content import Content
from gistline_server.workspace.schema import Settings, SummarySettings
from gistline_server.workspace.settings import Layer

SUMMARIZE = "gistline.summarize"
REFRESH = "gistline.refreshSummary"
_OUTPUTS = ("insert", "show", "none")
_NOT_SETTINGS = ("uri", "uris", "range", "query", "output")
_REPLACE = "Replace"


class Summaries:
    """Summaries are made in a thread, from a snapshot."""

    def __init__(self, server: Server, configuration: Configuration) -> None:
        self.server, self._configuration = server, configuration

        @server.command(SUMMARIZE)
        async def summarize(argument: dict[str, Any]) -> dict[str, Any]:
            output, query = argument.get("output") or "show", argument.get("query")
            outputs = _OUTPUTS[1:] if argument.get("uris") else _OUTPUTS
            if output not in outputs:
                raise GistlineError(f"output must be one of {', '.join(outputs)}, not {output!r}")
            if not isinstance(query, str | None):
                raise GistlineError(f"query must be a string, not {query!r}")
            summary, texts = await (self._of_files if argument.get("uris") else self._of_document)(
                argument, query
            )
            if not summary.sentences and output != "none":
                server.tell("there is no prose to summarize here")
            elif output == "show":
                await self._show(summary)
            sentences = [
                {"text": each.text, "score": each.score, "start": each.start, "end": each.end}
                | {
                    "uri": texts[each.document][0],
                    "range": convert.to_range(texts[each.document][1], (each.start, each.end)),
                }
                for each in summary.sentences
            ]
            return {"text": summary.text, "sentences": sentences}

        @server.command(REFRESH)
        async def refresh(argument: dict[str, Any]) -> None:
            snapshot = await server.document(argument.get("uri")).snapshot()
            span = convert.span_of_json(snapshot.lines, argument.get("range"))
            inserted = [link for link in snapshot.links.marked if summary_blocks.can_refresh(link)]
            if not (link := next((each for each in inserted if not span or each.holds(span[0])), None)):
                raise GistlineError("there is no inserted summary here")
            weights = server.document(snapshot.uri).settings.summary.weights
            edit = await asyncio.to_thread(summary_blocks.refresh, snapshot.links, link, weights)
            question = "This summary was edited after Gistline inserted it. Replace it?"
            if (
                not summary_blocks.was_edited(snapshot.parsed, link)
                or await server.ask(question, [_REPLACE, "Keep"]) == _REPLACE
            ):
                await server.apply(snapshot, "Refresh summary", [edit])

    async def _of_document(
        self, argument: dict[str, Any], query: str | None
    ) -> tuple[Summary, list[tuple[str, LineIndex]]]:
        document = self.server.document(argument.get("uri"))
        snapshot = await document.snapshot()
        span = convert.span_of_json(snapshot.lines, argument.get("range"))
        request = summary_blocks.Request.of(snapshot.links, span, _chosen(argument, document.settings), query)
        summary = await asyncio.to_thread(request.summarize)
        if summary.sentences and argument.get("output") == "insert":
            await self.server.apply(snapshot, "Insert summary", [summary_blocks.insertion(request, summary)])
        return summary, [(snapshot.uri, snapshot.lines)]

    async def _of_files(
        self, argument: dict[str, Any], query: str | None
    ) -> tuple[Summary, list[tuple[str, LineIndex]]]:
        paths, client = paths_of(argument["uris"]), self.server.client
        settings = self._configuration.settings_for(paths[0])
        chosen = _chosen(argument, settings)
        unsaved = {each.real_path: each.lines.text for each in self.server.documents.values()}

        def work() -> tuple[Summary, list[Content]]:
            contents = [
                Content(unsaved[path], format_of(path)) if path in unsaved else read_content(path)
                for path in paths
            ]
            excerpt = summary_blocks.excerpt_of_all(contents, replace(settings, summary=chosen))
            return summarize_excerpt(excerpt, chosen.budget, chosen.options(query)), contents

        summary, contents = await asyncio.to_thread(work)
        texts = []
        for uri, path, content in zip(argument["uris"], paths, contents, strict=True):
            shown = (
                uri
                if content.landmarks is None
                else self.server.scratch.holding(f"{path.name}.txt", content.text).as_uri()
            )
            texts.append((shown, LineIndex.of(content.text, client.encoding, client.lone_cr_ends_line)))
        return summary, texts

    async def _show(self, summary: Summary) -> None:
        """A message is clipped to one line in most editors, so a file is used where one can be opened."""
        if self.server.client.shows_documents:
            path = self.server.scratch.holding("summary.txt", f"{summary.text}\n")
            params = types.ShowDocumentParams(uri=path.as_uri(), take_focus=True)
            if (await self.server.window_show_document_async(params)).success:
                return
        self.server.tell(summary.text)


def _chosen(argument: dict[str, Any], settings: Settings) -> SummarySettings:
    chosen = {name: value for name, value in argument.items() if name not in _NOT_SETTINGS}
    return Layer.of({"summary": chosen}, SUMMARIZE).strictly_over(settings).summary
