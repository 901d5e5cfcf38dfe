"""Readers of files that cannot be edited as text. Each imports its library only when it is used."""

from collections.abc import Callable

from gistline_server.workspace.readers import docx, html, pdf, transcripts
from gistline_server.workspace.readers.content import Content

READERS: dict[str, Callable[[bytes], Content]] = {
    ".pdf": pdf.read,
    ".docx": docx.read,
    ".html": html.read,
    ".htm": html.read,
    ".vtt": transcripts.read_vtt,
    ".srt": transcripts.read_srt,
}
"""A reader raises `GistlineError` with a cause that follows "cannot read FILE: "."""
