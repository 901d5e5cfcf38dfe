"""Reading a table row with its header."""

import re

from gistline.text.arrays import Ints
from gistline.text.layout import Kind
from gistline.text.parsed import ParsedText

Piece = tuple[str, Ints | None]
"""Some words, with each character's offset unless they are borrowed from elsewhere."""

_CELL = re.compile(r"(?<![^|]) ?((?:[^| ]| (?!\||$))*) ?(?:\||$)")


def is_header(parsed: ParsedText, row: int) -> bool:
    """Whether a segment heads a table. In plain text, a table's first row does."""
    kinds = parsed.segments.kind
    return bool(
        kinds[row] == Kind.TABLE_HEAD
        or (kinds[row] == Kind.TABLE_ROW and (not row or kinds[row - 1] < Kind.TABLE_HEAD))
    )


def with_header(parsed: ParsedText, row: int) -> list[Piece]:
    """`Rope | Top` under `Item | Shelf` reads `Item: Rope, Shelf: Top.`"""
    above = (parsed.segments.kind[: row + 1] != Kind.TABLE_ROW)[::-1]
    head = row - int(above.argmax()) if above.any() else -1
    head += head < 0 or parsed.segments.kind[head] != Kind.TABLE_HEAD
    cells = _cells(parsed, row)
    labels = [words for words, _ in _cells(parsed, head)] if head != row else []
    labels = [""] * (len(cells) - len(labels)) + labels  # a blank corner cell may leave no trace
    pieces: list[Piece] = []
    for label, cell in zip(labels, cells, strict=False):
        if cell[0]:
            pieces += [(", " * bool(pieces) + f"{label}: " * bool(label), None), cell]
    return [*pieces, (".", None)]


def _cells(parsed: ParsedText, row: int) -> list[Piece]:
    text, offsets, literal = parsed.passage(row)
    masked = "".join("x" if is_code else character for character, is_code in zip(text, literal, strict=True))
    spans = [slice(*match.span(1)) for match in _CELL.finditer(masked, masked.startswith("|")) if match[0]]
    return [(text[span], offsets[span]) for span in spans]
