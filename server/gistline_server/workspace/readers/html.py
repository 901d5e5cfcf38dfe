"""A web page's main text, through Trafilatura, as Markdown."""

from gistline import GistlineError
from gistline_server.workspace.readers.content import Content, decode, extracted


def read(data: bytes) -> Content:
    """Menus, footers and readers' comments are left out. Nothing is fetched."""
    import trafilatura

    page = decode(data)
    whole = page if "<html" in page.lower() else f"<html><body>{page}</body></html>"
    text = trafilatura.extract(
        whole, output_format="markdown", include_comments=False, favor_recall=True, fast=True
    )
    if not text:
        raise GistlineError("it has no main text; a page that scripts draw must be saved as text or PDF")
    return extracted([("", f"{text}\n")], "markdown")
