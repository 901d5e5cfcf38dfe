"""A PDF's text layer, through PDFium."""

import re
import threading
import unicodedata
from collections import Counter

from gistline import GistlineError
from gistline.text.parsed import LARGEST_TEXT
from gistline_server.workspace.readers.content import Content, extracted

_PDFIUM = threading.Lock()  # it is not thread-safe
_MARGIN_LINES = 2
_RUNNING_SHARE = 0.3  # of the pages; books alternate two headers
_LINE_END_HYPHEN = re.compile(r"\b(\w{1,60})[-\u00ad]\n(\f?)(\w{1,60})")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?#(?: ?(?:of|/) ?#)?\W*", re.IGNORECASE)


def read(data: bytes) -> Content:
    """Hyphenation is mended and running headers are dropped."""
    pages = _pages(data)
    if 2 * sum(len(page.split()) > 2 for page in pages) < max(len(pages), 1):
        raise GistlineError("most of its pages have no text layer, as in a scan; run OCR on it first")
    pages = _without_margins([[line.strip() for line in page.splitlines() if line.strip()] for page in pages])
    spellings = set(re.findall(r"\w+(?:-\w+)?", "".join(pages).casefold()))
    # A form feed holds each page's place, and moves to the end of a word that is split over two pages.
    text = _LINE_END_HYPHEN.sub(
        lambda split: _mended(split[1], split[3], spellings) + split[2], "\f".join(pages)
    )
    return extracted((f"page {number}", page) for number, page in enumerate(text.split("\f"), 1))


def _pages(data: bytes) -> list[str]:
    import pypdfium2

    pages, size = [], 0
    with _PDFIUM:
        try:
            with pypdfium2.PdfDocument(data) as document:
                for page in document:
                    # PDFium joins a line that ends in a hyphen to the next, even to a footer.
                    pages.append(re.sub("[\x02\ufffe]", "-\n", page.get_textpage().get_text_range()))
                    page.close()
                    if (size := size + len(pages[-1])) > LARGEST_TEXT:
                        break
        except pypdfium2.PdfiumError as error:
            is_locked = "password" in str(error).lower() or "security" in str(error).lower()
            raise GistlineError(
                "it is encrypted; save a copy without a password" if is_locked else "it is not a readable PDF"
            ) from error
    return [
        re.sub("[\ufb00-\ufb06]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), page)
        for page in pages
    ]


def _without_margins(pages: list[list[str]]) -> list[str]:
    """Drops page numbers, and lines that many pages begin or end with."""

    def margins(lines: list[str]) -> dict[int, str]:
        places = {*range(len(lines))[:_MARGIN_LINES], *range(len(lines))[-_MARGIN_LINES:]}
        # Only a number at either end may vary, or sentences that differ in a figure would look alike.
        return {
            at: re.sub(r"(?<![^\W_])\d+(?=\W*$| ?(?:of|/) ?\d+\W*$)|^\d+\b", "#", lines[at]) for at in places
        }

    counts = Counter(line for lines in pages for line in set(margins(lines).values()))
    often = max(2, _RUNNING_SHARE * len(pages))
    kept = []
    for lines in pages:
        running = {
            at for at, line in margins(lines).items() if counts[line] >= often or _PAGE_NUMBER.fullmatch(line)
        }
        kept.append("".join(f"{line}\n" for at, line in enumerate(lines) if at not in running))
    return kept


def _mended(head: str, tail: str, spellings: set[str]) -> str:
    """The hyphen stays if the document spells the word with one elsewhere, or it joins a name or a number."""
    is_compound = f"{head}-{tail}".casefold() in spellings or not (head[-1].isalpha() and tail[0].islower())
    return f"{head}{'-' * is_compound}{tail}"
