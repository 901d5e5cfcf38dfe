"""The server's state, and the services that every feature uses."""

from __future__ import annotations

import asyncio
import logging
import os
from collections.abc import Callable, Coroutine, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from gistline import GistlineError, __version__
from gistline_server.lsp import convert
from gistline_server.lsp.client import Client
from gistline_server.lsp.protocol import Protocol
from gistline_server.lsp.scratch import Scratch

if TYPE_CHECKING:  # `initialize` is answered before the engine loads
    from gistline_server.lsp.documents import OpenDocument, Snapshot
    from gistline_server.workspace.edits import Edit

logger = logging.getLogger(__name__)

Listener = Callable[["OpenDocument"], None]


@dataclass
class Events:
    """Lets features hear of documents without knowing one another."""

    changed: list[Listener] = field(default_factory=list)  # opened, edited or given new settings
    closed: list[Listener] = field(default_factory=list)
    tick: list[Callable[[], Coroutine[Any, Any, None]]] = field(
        default_factory=list
    )  # time to look at the disk


class Server(LanguageServer):
    """State changes on the event loop. Slow work reads a snapshot in a thread."""

    def __init__(self) -> None:
        super().__init__("gistline", __version__, protocol_cls=Protocol)
        self.client = Client()
        self.documents: dict[str, OpenDocument] = {}
        self.events = Events()
        self.scratch = Scratch()
        self.was_shut_down = False
        self._tasks: set[asyncio.Task[Any]] = set()
        self._diagnostics: dict[str, dict[str, tuple[int, list[types.Diagnostic]]]] = {}

    @property
    def folders(self) -> list[Path]:
        """The workspace's folders."""
        uris = [*self.workspace.folders] or [self.workspace.root_uri or ""]
        return [path for path in map(convert.to_path, uris) if path]

    def document(self, uri: object) -> OpenDocument:
        """The open document that a command names."""
        if not isinstance(uri, str) or uri not in self.documents:
            raise GistlineError(f"{uri} is not open" if uri else "the command needs a uri")
        return self.documents[uri]

    def changed(self, document: OpenDocument) -> None:
        """Tells the features."""
        for listener in self.events.changed:
            listener(document)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Starts background work, holds on to it, and logs its failure."""

        def finished(task: asyncio.Task[Any]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and task.exception():
                logger.error("background work failed", exc_info=task.exception())

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finished)
        return task

    def publish(self, snapshot: Snapshot, feature: str, diagnostics: list[types.Diagnostic]) -> None:
        """Replaces one feature's diagnostics. Nothing that is out of date is ever sent."""
        if not self.is_current(snapshot):
            return
        by_feature = self._diagnostics.setdefault(snapshot.uri, {})
        by_feature[feature] = snapshot.version, diagnostics
        current = [
            each for version, group in by_feature.values() if version == snapshot.version for each in group
        ]
        params = types.PublishDiagnosticsParams(
            uri=snapshot.uri, diagnostics=current, version=snapshot.version
        )
        self.text_document_publish_diagnostics(params)

    def refuse(self, document: OpenDocument, cause: str) -> None:
        """Says, at the top of a document, why nothing is done with it."""
        severity, top = types.DiagnosticSeverity.Information, convert.to_range(document.lines, (0, 0))
        notice = types.Diagnostic(top, f"Not analysed: {cause}", severity, "too-large", source="gistline")
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, [notice], document.version)
        )

    def withdraw(self, uri: str) -> None:
        """Clears a closed document's diagnostics."""
        self._diagnostics.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri=uri, diagnostics=[]))

    def is_current(self, snapshot: Snapshot) -> bool:
        """Whether the document is still open, and as it was."""
        document = self.documents.get(snapshot.uri)
        return (
            document is not None and document.lines is snapshot.lines and document.version == snapshot.version
        )

    def workspace_edit(self, snapshot: Snapshot, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        """An edit of exactly this version, where the client can tell."""
        version = snapshot.version if self.client.has_versioned_edits else None
        return convert.to_workspace_edit(snapshot.uri, version, snapshot.lines, edits)

    async def apply(self, snapshot: Snapshot, label: str, edits: Iterable[Edit]) -> None:
        """Has the editor make an edit that the user can undo."""
        if not self.is_current(snapshot):
            raise GistlineError("the document changed meanwhile; try again")
        params = types.ApplyWorkspaceEditParams(edit=self.workspace_edit(snapshot, edits), label=label)
        if not (result := await self.workspace_apply_edit_async(params)).applied:
            raise GistlineError(
                f"the editor refused the edit: {result.failure_reason or 'the document may have changed'}"
            )

    def tell(self, message: str, type: types.MessageType = types.MessageType.Info) -> None:
        """Shows a message."""
        self.window_show_message(
            types.ShowMessageParams(type=type, message=_unlinked(f"Gistline: {message}"))
        )

    async def ask(self, question: str, choices: list[str]) -> str | None:
        """The user's choice. None if the question is dismissed, or the client cannot ask."""
        actions = [types.MessageActionItem(title=choice) for choice in choices]
        params = types.ShowMessageRequestParams(
            type=types.MessageType.Info, message=_unlinked(question), actions=actions
        )
        try:
            answer = await self.window_show_message_request_async(params)
        except JsonRpcException:
            return None
        return answer.title if answer else None

    def shutdown(self) -> None:
        """Ends the process at once. Python would wait for a download, or for a read of standard input."""
        self.scratch.clean_up()
        os._exit(0 if self.was_shut_down else 1)

    def report_server_error(self, error: Exception, source: Any) -> None:
        """pygls would raise a pop-up. The log is the place for a fault that the user cannot act on."""
        if not (isinstance(error, JsonRpcException) and error.code == types.LSPErrorCodes.RequestFailed):
            logger.error("%s", getattr(error, "data", None) or error)


def _unlinked(message: str) -> str:
    """VS Code turns `[words](command:...)` in a message into a link that runs a command."""
    return message.replace("](", "] (")
