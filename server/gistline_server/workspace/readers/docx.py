"""Word documents, through python-docx, as Markdown."""

import io
import re
from collections.abc import Iterator
from typing import Any

from gistline import GistlineError
from gistline_server.workspace.markup import escaped, opening_escaped
from gistline_server.workspace.readers.content import Content, extracted

LARGEST_UNPACKED = 512_000_000  # bytes
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_TEXT = ".//w:t[not(ancestor::w:txbxContent or ancestor::w:moveFrom)]"
_TEXT += " | .//w:r/w:tab | .//w:br | .//w:noBreakHyphen"


def read(data: bytes) -> Content:
    """Headings, lists and tables keep their roles. Tracked changes read as if accepted."""
    import zipfile

    import docx

    if data.startswith(_OLE_SIGNATURE):
        raise GistlineError("it is encrypted, or in the old .doc format; save a plain .docx copy")
    try:
        if sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist()) > LARGEST_UNPACKED:
            raise GistlineError(f"it unpacks to more than {LARGEST_UNPACKED // 10**6} MB")
        document = docx.Document(io.BytesIO(data))
        styles = {style.style_id: style.name or "" for style in document.styles}
        return extracted(
            (("", f"{block}\n\n") for block in _blocks(document.element.body, styles)), "markdown"
        )
    except GistlineError:
        raise
    except Exception as error:  # a damaged package raises whatever its zip, XML or schema layer does
        raise GistlineError("it is not a readable Word document") from error


def _blocks(body: Any, styles: dict[str, str]) -> Iterator[str]:
    for element in body.xpath("(.//w:p | .//w:tbl)[not(ancestor::w:tbl or ancestor::w:txbxContent)]"):
        if element.tag.endswith("}tbl"):
            rows = [[_text(cell) for cell in row.tc_lst] for row in element.tr_lst]
            width = max(map(len, rows), default=0)
            rows.insert(1, ["---"] * width)
            yield "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in rows)
        elif text := _text(element):
            style = styles.get(element.style, "")
            if heading := re.fullmatch(r"Title|Heading (\d)", style):
                yield f"{'#' * min(6, int(heading[1] or 0) + 1)} {text}"
            elif not style.lower().startswith("toc"):
                yield "- " * bool(style.startswith("List") or element.xpath("./w:pPr/w:numPr")) + text


def _text(element: Any) -> str:
    paragraphs = [element] if element.tag.endswith("}p") else element.xpath(".//w:p")
    words = " ".join("".join(str(node) for node in paragraph.xpath(_TEXT)) for paragraph in paragraphs)
    return opening_escaped(escaped(" ".join(words.split()), "markdown"))
