"""What the client can do, read once."""

from dataclasses import dataclass
from functools import reduce
from typing import Any, cast

from lsprotocol import types


@dataclass(frozen=True)
class Client:
    """The defaults are those of a client that declares nothing."""

    encoding: str = "utf-16"
    lone_cr_ends_line: bool = True
    has_tokens: bool = False
    refreshes_tokens: bool = False
    refreshes_lenses: bool = False
    has_configuration: bool = False
    registers_configuration: bool = False
    has_versioned_edits: bool = False
    shows_documents: bool = False
    shows_progress: bool = False
    has_markdown_hover: bool = False
    has_extensions: bool = False  # it draws highlights and status itself; see docs/editors.md

    @classmethod
    def of(cls, params: types.InitializeParams, encoding: str | None) -> "Client":
        """Reads the `initialize` request."""

        def has(name: str) -> Any:
            return reduce(
                lambda part, key: getattr(part, key, None), name.split("."), cast(Any, params.capabilities)
            )

        experimental = params.capabilities.experimental
        return cls(
            encoding=str(getattr(encoding, "value", encoding or cls.encoding)),
            lone_cr_ends_line=not (params.client_info and params.client_info.name == "Neovim"),
            has_tokens=bool(has("text_document.semantic_tokens")),
            refreshes_tokens=bool(has("workspace.semantic_tokens.refresh_support")),
            refreshes_lenses=bool(has("workspace.code_lens.refresh_support")),
            has_configuration=bool(has("workspace.configuration")),
            registers_configuration=bool(has("workspace.did_change_configuration.dynamic_registration")),
            has_versioned_edits=bool(has("workspace.workspace_edit.document_changes")),
            shows_documents=bool(has("window.show_document.support")),
            shows_progress=bool(has("window.work_done_progress")),
            has_markdown_hover=types.MarkupKind.Markdown in (has("text_document.hover.content_format") or ()),
            has_extensions=isinstance(experimental, dict) and bool(experimental.get("gistline")),
        )
