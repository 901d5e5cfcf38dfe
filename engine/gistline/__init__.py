"""Summarize prose, find its key sentences, and check a summary against its source."""

from gistline.checking import check
from gistline.document import Document
from gistline.errors import GistlineError, ModelUnavailableError
from gistline.evaluation import rouge
from gistline.faithfulness.report import CheckedClaim, Evidence, Finding, Report, Verdict
from gistline.key_terms import Keyword, keywords
from gistline.summary import Sentence, Summary, sentences, summarize

__version__ = "0.1.0"

__all__ = [
    "CheckedClaim",
    "Document",
    "Evidence",
    "Finding",
    "GistlineError",
    "Keyword",
    "ModelUnavailableError",
    "Report",
    "Sentence",
    "Summary",
    "Verdict",
    "check",
    "keywords",
    "rouge",
    "sentences",
    "summarize",
]
