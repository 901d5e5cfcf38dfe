"""Key sentences: as semantic tokens, as ranges for a client that draws them, or as hints."""

import asyncio
from typing import Any

import numpy as np
from lsprotocol import types

from gistline import GistlineError
from gistline.text.arrays import Ints, Span
from gistline.text.layout import Kind
from gistline_server.lsp import convert
from gistline_server.lsp.capabilities import TOGGLE
from gistline_server.lsp.documents import OpenDocument, Snapshot
from gistline_server.lsp.server import Server

_LONGEST_QUICK_RANKING = 2_000_000  # characters; a longer text would hold up requests on other files
_HINT_DELAY = 0.1  # seconds


class Highlights:
    """The toggle holds for every document."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.toggled: bool | None = None
        self._hinting: dict[str, asyncio.Task[None]] = {}
        self._settings_seen: dict[str, object] = {}
        server.events.changed.append(self._changed)
        server.events.closed.append(self._closed)

        @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL)
        async def full(params: types.SemanticTokensParams) -> types.SemanticTokens:
            return await self._tokens(params.text_document.uri, None)

        @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE)
        async def in_range(params: types.SemanticTokensRangeParams) -> types.SemanticTokens:
            return await self._tokens(params.text_document.uri, params.range)

        @server.feature("gistline/keySentences")
        async def key_sentences(params: Any) -> dict[str, Any] | None:
            if not (found := await self._readable(params.uri)):
                return None
            document, snapshot = found
            spans = self._spans(document, snapshot, None, always=getattr(params, "always", False))
            return {"version": snapshot.version, "ranges": convert.to_json_ranges(snapshot.lines, *spans)}

        @server.command(TOGGLE)
        async def toggle(argument: dict[str, Any]) -> dict[str, bool]:
            uri = argument.get("uri") or next(reversed(server.documents), None)
            if isinstance(argument.get("enabled"), bool):
                self.toggled = argument["enabled"]
            elif uri:
                self.toggled = not self.are_shown(server.document(uri), await server.document(uri).snapshot())
            else:
                self.toggled = not self.toggled
            self._redraw()
            return {"enabled": bool(self.toggled)}

    def are_shown(self, document: OpenDocument, snapshot: Snapshot) -> bool:
        """Hints underline whole sentences, so they wait to be asked for."""
        if self.toggled is not None or self._uses_hints:
            return bool(self.toggled)
        segments, settings = snapshot.parsed.segments, document.settings.highlights
        words = int(segments.words @ (segments.kind <= Kind.ITEM))
        return settings.enabled and not snapshot.links.is_off and words > settings.min_words

    async def _readable(self, uri: str) -> tuple[OpenDocument, Snapshot] | None:
        """These requests come at every keystroke, and a failed one would be a pop-up."""
        try:
            document = self.server.document(uri)
            snapshot = await document.snapshot()
        except GistlineError:
            return None
        if len(snapshot.parsed.text) > _LONGEST_QUICK_RANKING and self.are_shown(document, snapshot):
            await asyncio.to_thread(getattr, snapshot, "ranking")
        return document, snapshot

    @property
    def _uses_hints(self) -> bool:
        return not (self.server.client.has_tokens or self.server.client.has_extensions)

    def _spans(
        self, document: OpenDocument, snapshot: Snapshot, view: Span | None, always: bool = False
    ) -> tuple[Ints, Ints]:
        if not (always or self.are_shown(document, snapshot)):
            return np.empty(0, np.int32), np.empty(0, np.int32)
        rows = snapshot.ranking.excerpt.rows[
            snapshot.ranking.key_sentences(document.settings.highlights.density, view)
        ]
        starts, ends = snapshot.parsed.segments.start[rows], snapshot.parsed.segments.end[rows]
        visible = (ends > view[0]) & (starts < view[1]) if view else slice(None)
        return starts[visible], ends[visible]

    async def _tokens(self, uri: str, view: types.Range | None) -> types.SemanticTokens:
        if self.server.client.has_extensions or not (found := await self._readable(uri)):
            return types.SemanticTokens(data=[])
        document, snapshot = found
        spans = self._spans(document, snapshot, convert.to_span(snapshot.lines, view) if view else None)
        return types.SemanticTokens(data=convert.to_tokens(snapshot.lines, *spans))

    def _changed(self, document: OpenDocument) -> None:
        if self._settings_seen.setdefault(document.uri, document.settings) != document.settings:
            self._settings_seen[document.uri] = document.settings
            self._redraw()
        elif self._uses_hints and self.toggled:
            self._hint(document)

    def _closed(self, document: OpenDocument) -> None:
        self._settings_seen.pop(document.uri, None)
        if task := self._hinting.pop(document.uri, None):
            task.cancel()

    def _redraw(self) -> None:
        if self.server.client.has_extensions:
            self.server.protocol.notify("gistline/highlightsChanged", {"enabled": self.toggled})
        elif self._uses_hints:
            for document in self.server.documents.values():
                self._hint(document)
        elif self.server.client.refreshes_tokens:
            self.server.workspace_semantic_tokens_refresh(None)

    def _hint(self, document: OpenDocument) -> None:
        async def publish() -> None:
            await asyncio.sleep(_HINT_DELAY)
            snapshot = await document.snapshot()
            hints = [
                types.Diagnostic(
                    range=convert.to_range(snapshot.lines, span),
                    message="Key sentence",
                    severity=types.DiagnosticSeverity.Hint,
                    code="key-sentence",
                    source="gistline",
                )
                for span in zip(*self._spans(document, snapshot, None), strict=True)
            ]
            self.server.publish(snapshot, "highlights", hints)

        if task := self._hinting.get(document.uri):
            task.cancel()
        self._hinting[document.uri] = self.server.spawn(publish())
