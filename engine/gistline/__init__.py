"""Summarize prose, find its key sentences, and check a summary against its source."""

from gistline.document import Document
from gistline.errors import GistlineError, ModelUnavailableError
from gistline.summary import Sentence, Summary, sentences, summarize

__all__ = ["Document", "GistlineError", "ModelUnavailableError", "Sentence", "Summary", "sentences", "summarize"]
