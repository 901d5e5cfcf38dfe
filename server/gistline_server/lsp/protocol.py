"""Where Gistline departs from pygls's handling of the protocol."""

from collections.abc import Generator
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.protocol import LanguageServerProtocol, lsp_method

from gistline import GistlineError
from gistline_server.lsp import capabilities


class Protocol(LanguageServerProtocol):
    """Keeps no copy of documents, answers every request, and lets commands be cancelled."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        # pygls's store ends lines at form feeds and U+2028, and splits the whole text for each position.
        for method in (
            types.TEXT_DOCUMENT_DID_OPEN,
            types.TEXT_DOCUMENT_DID_CHANGE,
            types.TEXT_DOCUMENT_DID_CLOSE,
        ):
            del self.fm.builtin_features[method]

    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls drops a request that it cannot read, which leaves the client waiting for ever."""
        try:
            return super().structure_message(data)  # type: ignore[no-untyped-call,unused-ignore]
        except JsonRpcException:
            if "method" in data and isinstance(data.get("id"), int | str):
                error = JsonRpcInvalidParams(f"invalid parameters for {data['method']}")
                self._send_response(data["id"], error=error.to_response_error())
            raise

    @lsp_method(types.INITIALIZE)
    def lsp_initialize(self, params: types.InitializeParams) -> Generator[Any, Any, types.InitializeResult]:
        """pygls would offer only the features that are registered by now."""
        result = yield from super().lsp_initialize(params)
        capabilities.declare(result.capabilities)
        return result

    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(self, params: types.ExecuteCommandParams) -> Any:  # type: ignore[override]
        """One task for the whole command, so that cancelling the request reaches the work."""
        if params.command not in self.fm.commands:
            raise JsonRpcInvalidParams(f"unknown command {params.command}")
        argument = next(iter(params.arguments or ()), None) or {}
        if not isinstance(argument, dict):
            raise JsonRpcInvalidParams(f"{params.command} takes one argument, an object")
        try:
            return await self.fm.commands[params.command](argument)
        except GistlineError as error:
            raise JsonRpcException(f"Gistline: {error}", types.LSPErrorCodes.RequestFailed) from None
