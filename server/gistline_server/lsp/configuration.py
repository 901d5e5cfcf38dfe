"""Keeps each document's settings up to date with the files and the editor."""

import contextlib
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from gistline_server.lsp.server import Server
from gistline_server.workspace.schema import Settings
from gistline_server.workspace.settings import FILE_NAME, Layer, file_layers, project_root, user_file
from gistline_server.workspace.shelf import stamp

_SECTION = "gistline"


class Configuration:
    """A bad setting is named once and passed over; the others still apply."""

    def __init__(self, server: Server, initialization_options: object) -> None:
        self.server = server
        self._at_start, self._from_editor = _layer(initialization_options), Layer({})
        self._reported: set[str] = set()
        self._stamps: dict[Path, object] = {}
        server.events.tick.append(self._notice_files)

        @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
        def changed(params: types.DidChangeConfigurationParams) -> None:
            pushed = params.settings if isinstance(params.settings, dict) else {}
            if pushed and (_SECTION in pushed or not server.client.has_configuration):
                self._take(params.settings)
            else:
                server.spawn(self._pull())

    async def start(self) -> None:
        """Asks the editor for its settings, and to say when they change."""
        self.settings_for(None)
        await self._pull()
        if self.server.client.registers_configuration:
            registration = types.Registration(id=_SECTION, method=types.WORKSPACE_DID_CHANGE_CONFIGURATION)
            with contextlib.suppress(JsonRpcException):
                await self.server.client_register_capability_async(types.RegistrationParams([registration]))

    def root_of(self, path: Path | None) -> Path | None:
        """The project of a document. One that is not a file belongs to the workspace."""
        folders = [folder for folder in self.server.folders if path is None or path.is_relative_to(folder)]
        return (project_root(path.parent) if path else None) or next(iter(folders), None)

    def settings_for(self, path: Path | None) -> Settings:
        """The layers, weakest first."""
        root, settings = self.root_of(path), Settings()
        nearer = (
            [folder for folder in path.parents if not root or folder.is_relative_to(root)] if path else []
        )
        for file in (user_file(), *(folder / FILE_NAME for folder in (*nearer, root) if folder)):
            self._stamps.setdefault(file, stamp(file))
        for layer in (*file_layers(root), self._at_start, self._from_editor):
            settings = layer.over(settings)
            for problem in set(layer.problems) - self._reported:
                self._reported.add(problem)
                self.server.tell(problem, types.MessageType.Warning)
        return settings

    async def _pull(self) -> None:
        if self.server.client.has_configuration:
            params = types.ConfigurationParams(items=[types.ConfigurationItem(section=_SECTION)])
            with contextlib.suppress(JsonRpcException):
                self._take(next(iter(await self.server.workspace_configuration_async(params) or ()), None))

    def _take(self, settings: Any) -> None:
        layer = _layer(settings)
        self._reported -= set(self._from_editor.problems) - set(layer.problems)
        self._from_editor = layer
        self._apply()

    async def _notice_files(self) -> None:
        if any(stamp(file) != seen for file, seen in self._stamps.items()):
            self._stamps.clear()
            self._apply()

    def _apply(self) -> None:
        self.settings_for(None)
        for document in self.server.documents.values():
            if (settings := self.settings_for(document.path)) != document.settings:
                document.configure(settings)
                self.server.changed(document)


def _layer(settings: Any) -> Layer:
    """Clients send the table either bare or under its section's name."""
    return Layer.of(
        settings.get(_SECTION, settings) if isinstance(settings, dict) else settings, "editor settings"
    )
