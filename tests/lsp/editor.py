"""An editor for tests: a pytest-lsp client with buffers, talking to a real server process."""

import asyncio
import re
import sys

from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities
from pytest_lsp.client import make_test_lsp_client

PATIENCE = 60  # seconds; a test that passes never waits this long
UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor:
    def __init__(self, root):
        self.root, self.texts, self.versions, self.published = root, {}, {}, {}
        self.settings, self.answer, self.questions, self.statuses = None, None, [], []

    async def start(
        self,
        profile,
        encoding=None,
        options=None,
        environment=None,
        command=("-m", "gistline_server", "serve"),
    ):
        config = ClientServerConfig(
            [sys.executable, *command], client_factory=self._client, server_env=environment
        )
        self.client = await config.start()
        capabilities = client_capabilities(profile) if profile else types.ClientCapabilities()
        if encoding:
            capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
        result = await self.client.initialize_session(
            types.InitializeParams(
                capabilities=capabilities,
                root_uri=self.root.as_uri(),
                initialization_options={"check": {"model": "none"}} if options is None else options,
            )
        )
        self.encoding = getattr(
            result.capabilities.position_encoding, "value", result.capabilities.position_encoding
        )
        return self

    def _client(self):
        client = make_test_lsp_client()
        # lsprotocol takes any action that has a command for a bare command.
        converter = client.protocol._converter
        converter.register_structure_hook(
            types.Command | types.CodeAction, lambda value, _: converter.structure(value, types.CodeAction)
        )
        for method in (types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, types.WORKSPACE_CONFIGURATION):
            del client.protocol.fm.features[method]
        handlers = {
            types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: lambda params: self.published.update(
                {params.uri: params}
            ),
            types.WORKSPACE_CONFIGURATION: lambda params: [self.settings],
            types.WORKSPACE_APPLY_EDIT: lambda params: types.ApplyWorkspaceEditResult(
                self.apply(params.edit)
            ),
            types.WINDOW_SHOW_MESSAGE_REQUEST: lambda params: self._reply(params),
            types.CLIENT_REGISTER_CAPABILITY: lambda params: None,
            types.WORKSPACE_SEMANTIC_TOKENS_REFRESH: lambda params: None,
            types.WORKSPACE_CODE_LENS_REFRESH: lambda params: None,
        }
        for method, handler in handlers.items():
            client.protocol.fm.features.pop(method, None)
            client.feature(method)(handler)
        return client

    def _reply(self, params):
        self.questions.append(params.message)
        return next((action for action in params.actions if action.title == self.answer), None)

    def open(self, name, text, language="markdown"):
        uri = name if ":" in name else (self.root / name).as_uri()
        self.texts[uri], self.versions[uri] = text, 1
        self.client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, language, 1, text))
        )
        return uri

    def close(self, uri):
        self.client.text_document_did_close(
            types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
        )

    def _units(self, text):
        codec, size = UNITS[self.encoding]
        return len(text.encode(codec, "surrogatepass")) // size

    def position(self, uri, offset):
        lines = re.split(r"\r\n|\r|\n", self.texts[uri][:offset])
        return types.Position(len(lines) - 1, self._units(lines[-1]))

    def offset(self, uri, position):
        text = self.texts[uri]
        start = at = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text))][position.line]
        while self._units(text[start:at]) < position.character:
            at += 1
            assert at <= len(text)
        return at

    def range(self, uri, words, empty=False):
        start = self.texts[uri].index(words)
        return types.Range(self.position(uri, start), self.position(uri, start + len(words) * (not empty)))

    def text_at(self, uri, range):
        return self.texts[uri][self.offset(uri, range.start) : self.offset(uri, range.end)]

    def change(self, uri, range, new):
        text = self.texts[uri]
        self.texts[uri] = text[: self.offset(uri, range.start)] + new + text[self.offset(uri, range.end) :]
        self.versions[uri] += 1
        document = types.VersionedTextDocumentIdentifier(uri=uri, version=self.versions[uri])
        change = types.TextDocumentContentChangePartial(range=range, text=new)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def replace(self, uri, old, new):
        self.change(uri, self.range(uri, old), new)

    def apply(self, edit):
        groups = dict(edit.changes or {})
        for each in edit.document_changes or ():
            assert each.text_document.version == self.versions[each.text_document.uri]
            groups[each.text_document.uri] = each.edits
        for uri, edits in groups.items():
            for each in reversed(edits):
                self.change(uri, each.range, each.new_text)
        return True

    def configure(self, settings):
        self.settings = settings
        self.client.workspace_did_change_configuration(
            types.DidChangeConfigurationParams({"gistline": settings})
        )

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (outcome := condition()):
                await asyncio.sleep(0.01)
        return outcome

    async def diagnostics(self, uri, codes=None):
        """The current version's diagnostics, once their codes are as expected."""

        def ready():
            latest = self.published.get(uri)
            is_current = latest and latest.version == self.versions[uri]
            return (
                is_current
                and (codes is None or [each.code for each in latest.diagnostics] == codes)
                and latest
            )

        try:
            return list((await self.until(ready)).diagnostics)
        except TimeoutError:
            raise AssertionError(f"expected {codes}, have {self.published.get(uri)}") from None

    async def command(self, name, **argument):
        return await self.client.workspace_execute_command_async(types.ExecuteCommandParams(name, [argument]))

    async def actions(self, uri, range, trigger=None):
        context = types.CodeActionContext(diagnostics=[], trigger_kind=trigger)
        params = types.CodeActionParams(types.TextDocumentIdentifier(uri), range, context)
        return {action.title: action for action in await self.client.text_document_code_action_async(params)}

    async def act(self, uri, range, title):
        action = (await self.actions(uri, range))[title]
        return (
            self.apply(action.edit)
            if action.edit
            else await self.command(action.command.command, **action.command.arguments[0])
        )

    async def tokens(self, uri, range=None):
        """The text of each semantic token."""
        document = types.TextDocumentIdentifier(uri)
        if range:
            result = await self.client.text_document_semantic_tokens_range_async(
                types.SemanticTokensRangeParams(document, range)
            )
        else:
            result = await self.client.text_document_semantic_tokens_full_async(
                types.SemanticTokensParams(document)
            )
        found, line, column = [], 0, 0
        for down, across, length, *_ in zip(*[iter(result.data)] * 5, strict=True):
            line, column = line + down, across + column * (not down)
            found.append(
                self.text_at(
                    uri, types.Range(types.Position(line, column), types.Position(line, column + length))
                )
            )
        return found

    async def lenses(self, uri):
        params = types.CodeLensParams(types.TextDocumentIdentifier(uri))
        return [lens.command.title for lens in await self.client.text_document_code_lens_async(params)]

    async def message(self, words):
        return await self.until(
            lambda: next((each.message for each in self.client.messages if words in each.message), None)
        )
