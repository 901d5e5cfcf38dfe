"""The one schema of settings. The editors' settings pages and the docs are generated from it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from typing import TYPE_CHECKING, Any

from gistline import GistlineError
from gistline.budget import Budget
from gistline.methods import METHODS
from gistline.methods.options import TERM_KINDS, Options
from gistline.scoring.term_weights import SCHEMES
from gistline.selection.highlights import DENSITY
from gistline.summary import TIMEOUT, WINDOW
from gistline.text.segmenters import SEGMENTERS

if TYPE_CHECKING:
    from gistline.rewriting.rewriter import Rewriter

PERSONAL = ("summary.weights", "rewrite.model", "rewrite.endpoint", "rewrite.window")
"""What a project's files cannot set: each chooses what is loaded, or what is sent where."""

FAILURE_LEVELS = ("conflict", "unsupported", "doubtful")


def _setting(default: Any, type: str, description: str, **limits: Any) -> Any:
    """`type` and `limits` are JSON Schema's."""
    return field(default=default, metadata={"type": type, "description": description, **limits})


@dataclass(frozen=True)
class SummarySettings:
    """The `summary` table."""

    words: int | None = _setting(None, "integer", "A summary's most words. Set one budget only.", minimum=1)
    sentences: int | None = _setting(None, "integer", "A summary's most sentences.", minimum=1)
    characters: int | None = _setting(None, "integer", "A summary's most characters.", minimum=1)
    ratio: float | None = _setting(
        None, "number", "A summary's share of the words.", exclusiveMinimum=0, maximum=1
    )
    method: str = _setting(Options.method, "string", "How sentences are chosen.", enum=list(METHODS))
    scheme: str = _setting(Options.scheme, "string", "The term weights of coverage.", enum=list(SCHEMES))
    damping: float | None = _setting(
        None,
        "number",
        "PageRank's damping: 0.85 unless set, or 0.3 with a query.",
        minimum=0,
        exclusiveMaximum=1,
    )
    threshold: float = _setting(
        Options.threshold, "number", "The least similarity that makes an edge.", minimum=0
    )
    mmr_lambda: float = _setting(
        Options.mmr_lambda,
        "number",
        "MMR's balance: 1 is all relevance, 0 all novelty.",
        minimum=0,
        maximum=1,
    )
    scale: bool = _setting(False, "boolean", "Whether coverage maps its weights onto 1 to 100.")
    terms: str = _setting("bigrams", "string", "What coverage covers.", enum=list(TERM_KINDS))
    exact: bool = _setting(False, "boolean", "Whether coverage is solved exactly, by SciPy.")
    time_limit: float = _setting(
        Options.time_limit, "number", "Seconds for the exact solver.", minimum=0, maximum=3600
    )
    weights: str | None = _setting(None, "string", "A file from `gistline train`.")
    segmenter: str = _setting(
        "builtin", "string", "What splits sentences for a summary.", enum=list(SEGMENTERS)
    )

    @property
    def budget(self) -> Budget:
        """The length that these settings ask for."""
        return Budget(self.words, self.sentences, self.characters, self.ratio)

    def options(self, query: str | None) -> Options:
        """The method that these settings ask for."""
        shared = {each.name: getattr(self, each.name) for each in fields(Options) if hasattr(self, each.name)}
        return Options(query=query, **shared)


@dataclass(frozen=True)
class HighlightSettings:
    """The `highlights` table."""

    enabled: bool = _setting(True, "boolean", "Whether key sentences are highlighted before any toggle.")
    density: float = _setting(
        DENSITY, "number", "The share of sentences to highlight.", exclusiveMinimum=0, maximum=1
    )
    min_words: int = _setting(600, "integer", "Shorter prose is highlighted only when toggled on.", minimum=0)


@dataclass(frozen=True)
class CheckSettings:
    """The `check` table."""

    model: str = _setting(
        "auto",
        "string",
        "The entailment model: auto, multilingual, a folder, or none. A project can only set none.",
    )
    headings: bool = _setting(
        True, "boolean", "Whether a section titled Summary or Abstract is checked for conflicts."
    )
    fail_on: str = _setting(
        "unsupported", "string", "What makes `gistline check` exit 1.", enum=list(FAILURE_LEVELS)
    )


@dataclass(frozen=True)
class RewriteSettings:
    """The `rewrite` table."""

    model: str | None = _setting(
        None,
        "string",
        "The language model that rewrites: the endpoint's name for it, or else a hub name or a folder.",
    )
    endpoint: str | None = _setting(
        None,
        "string",
        "An OpenAI-compatible server, such as http://localhost:11434/v1. Text to rewrite is sent there.",
    )
    window: int = _setting(
        WINDOW, "integer", "The most words of the source that the model reads.", minimum=50
    )
    timeout: float = _setting(
        TIMEOUT, "number", "Seconds to wait for the model.", exclusiveMinimum=0, maximum=86_400
    )

    def rewriter(self) -> "Rewriter":
        """The model that these settings name."""
        from gistline.rewriting.rewriter import Rewriter  # slow to import

        if not self.model:
            raise GistlineError(
                "to rewrite, set rewrite.model in your own settings, and rewrite.endpoint if a server runs it"
            )
        return Rewriter(self.model, self.endpoint, self.window, self.timeout)


@dataclass(frozen=True)
class Settings:
    """Everything that a user can set."""

    language: str | None = _setting(None, "string", "A two-letter language code. Unless set, it is detected.")
    exclude: tuple[str, ...] = _setting(
        (),
        "array",
        "Files that are not checked, as .gitignore patterns from the project's root.",
        items={"type": "string"},
    )
    summary: SummarySettings = SummarySettings()
    highlights: HighlightSettings = HighlightSettings()
    check: CheckSettings = CheckSettings()
    rewrite: RewriteSettings = RewriteSettings()


def _properties(table: Any, prefix: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for each in fields(table):
        if is_dataclass(each.default):
            yield from _properties(each.default, f"{prefix}{each.name}.")
        else:
            yield prefix + each.name, {**each.metadata, "default": each.default}


SCHEMA = dict(_properties(Settings, ""))
"""The JSON Schema of each setting, by its dotted name."""
