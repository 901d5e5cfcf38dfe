"""Summarize prose, find its key sentences, and check a summary against its source."""

from importlib import import_module
from typing import TYPE_CHECKING

from gistline.errors import GistlineError, ModelUnavailableError

if TYPE_CHECKING:
    from gistline.checking import check
    from gistline.document import Document
    from gistline.evaluation import rouge
    from gistline.faithfulness.report import CheckedClaim, Evidence, Finding, Report, Verdict
    from gistline.key_terms import Keyword, keywords
    from gistline.summary import Change, Sentence, Summary, sentences, summarize

__version__ = "0.2.0"

__all__ = [
    "Change",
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

_HOMES = {
    "checking": ["check"],
    "document": ["Document"],
    "evaluation": ["rouge"],
    "faithfulness.report": ["CheckedClaim", "Evidence", "Finding", "Report", "Verdict"],
    "key_terms": ["Keyword", "keywords"],
    "summary": ["Change", "Sentence", "Summary", "sentences", "summarize"],
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imports each part when it is first used: on a short text, importing is most of the time."""
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"gistline.{home}"), name)
        raise AttributeError(f"module 'gistline' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
