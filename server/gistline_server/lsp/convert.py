"""The one place where offsets become protocol positions, and paths URIs."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls import uris

from gistline import GistlineError

if TYPE_CHECKING:  # `initialize` is answered before the engine or NumPy loads
    from gistline.text.arrays import Ints, Span
    from gistline_server.workspace.edits import Edit
    from gistline_server.workspace.lines import LineIndex


def to_path(uri: str) -> Path | None:
    """None for a document that is not a file."""
    path = uris.to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None


def to_offset(lines: LineIndex, position: types.Position) -> int:
    """Clamped to the text."""
    return lines.offset(position.line, position.character)


def to_span(lines: LineIndex, range: types.Range) -> Span:
    """Clamped to the text, and put in order."""
    start, end = sorted((to_offset(lines, range.start), to_offset(lines, range.end)))
    return start, end


def span_of_json(lines: LineIndex, range: Any) -> Span | None:
    """Reads a range from a command's argument."""
    try:
        ends = [types.Position(**range[end]) for end in ("start", "end")] if range else None
        return to_span(lines, types.Range(*ends)) if ends else None
    except (TypeError, KeyError, ValueError, IndexError) as error:
        raise GistlineError(f"range must be an LSP range, not {range!r}") from error


def to_range(lines: LineIndex, span: Span) -> types.Range:
    """The range of a span."""
    return types.Range(*(types.Position(*lines.position(offset)) for offset in span))


def to_json_ranges(lines: LineIndex, starts: Ints, ends: Ints) -> list[dict[str, dict[str, int]]]:
    """Many ranges, without the cost of a protocol object for each."""
    columns = (column.tolist() for offsets in (starts, ends) for column in lines.positions(offsets))
    return [
        {"start": {"line": a, "character": b}, "end": {"line": c, "character": d}}
        for a, b, c, d in zip(*columns, strict=True)
    ]


def to_tokens(lines: LineIndex, starts: Ints, ends: Ints) -> list[int]:
    """Semantic tokens of the legend's only type and modifier. Most clients need one token a line."""
    import numpy as np

    begins, finishes = lines.by_line(starts, ends)
    line, column = lines.positions(begins)
    line_step = np.diff(line, prepend=0)
    column_step = np.where(line_step == 0, np.diff(column, prepend=0), column)
    length = lines.positions(finishes)[1] - column
    tokens = np.column_stack([line_step, column_step, length, np.zeros_like(line), np.ones_like(line)])
    return list(tokens.ravel().tolist())


def to_workspace_edit(
    uri: str, version: int | None, lines: LineIndex, edits: Iterable[Edit]
) -> types.WorkspaceEdit:
    """With a version, the client refuses the edit if the user has typed since."""
    changes = [
        types.TextEdit(range=to_range(lines, (edit.start, edit.end)), new_text=edit.text) for edit in edits
    ]
    if version is None:
        return types.WorkspaceEdit(changes={uri: changes})
    document = types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=version)
    return types.WorkspaceEdit(
        document_changes=[types.TextDocumentEdit(text_document=document, edits=changes)]
    )
