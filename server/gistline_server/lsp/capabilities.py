"""What the server offers. It is declared here so that `initialize` need not wait for the engine to load."""

from lsprotocol import types

SUMMARIZE = "gistline.summarize"
REFRESH = "gistline.refreshSummary"
TOGGLE = "gistline.toggleHighlights"
CHECK = "gistline.check"
KEEP_LINK = "gistline.keepLink"
OMISSIONS = "gistline.omissions"
DOWNLOAD_MODEL = "gistline.downloadModel"

FIX, REFACTOR = types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite


def declare(capabilities: types.ServerCapabilities) -> None:
    """Adds the features to what pygls offers by itself."""
    legend = types.SemanticTokensLegend(token_types=["keyword"], token_modifiers=["keySentence"])
    commands = [SUMMARIZE, REFRESH, TOGGLE, CHECK, KEEP_LINK, OMISSIONS, DOWNLOAD_MODEL]
    capabilities.text_document_sync = types.TextDocumentSyncOptions(
        open_close=True, change=types.TextDocumentSyncKind.Incremental
    )
    capabilities.semantic_tokens_provider = types.SemanticTokensOptions(legend, range=True, full=True)
    capabilities.code_action_provider = types.CodeActionOptions(code_action_kinds=[FIX, REFACTOR])
    capabilities.hover_provider = capabilities.definition_provider = True
    capabilities.code_lens_provider = types.CodeLensOptions()
    capabilities.execute_command_provider = types.ExecuteCommandOptions(commands)
