"""Keeps the server's copy of each document equal to the editor's."""

from lsprotocol import types

from gistline_server.lsp import convert
from gistline_server.lsp.configuration import Configuration
from gistline_server.lsp.documents import OpenDocument
from gistline_server.lsp.server import Server
from gistline_server.workspace.edits import Edit
from gistline_server.workspace.lines import LineIndex


def register(server: Server, configuration: Configuration) -> None:
    """The handlers are plain functions, so that edits apply in the order they were sent."""

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        item, client = params.text_document, server.client
        lines = LineIndex.of(item.text, client.encoding, client.lone_cr_ends_line)
        settings = configuration.settings_for(convert.to_path(item.uri))
        server.documents[item.uri] = OpenDocument(item.uri, item.version, item.language_id, lines, settings)
        server.changed(server.documents[item.uri])

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def edited(params: types.DidChangeTextDocumentParams) -> None:
        if document := server.documents.get(params.text_document.uri):
            for change in params.content_changes:
                span = 0, len(document.lines.text)
                if isinstance(change, types.TextDocumentContentChangePartial):
                    span = convert.to_span(document.lines, change.range)
                document.edit(Edit(*span, change.text))
            document.advance(params.text_document.version)
            server.changed(document)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        if document := server.documents.pop(params.text_document.uri, None):
            for listener in server.events.closed:
                listener(document)
            server.withdraw(document.uri)
