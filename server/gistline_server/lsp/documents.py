"""Open documents: their text, which is always current, and their analysis, which catches up on demand."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from gistline.document import Ranking
from gistline.text.arrays import Span
from gistline.text.parsed import ParsedText, spliced
from gistline_server.lsp.convert import to_path
from gistline_server.workspace.edits import Edit
from gistline_server.workspace.files import format_of
from gistline_server.workspace.lines import LineIndex
from gistline_server.workspace.links import Link, Links, Way
from gistline_server.workspace.schema import Settings

_FORMAT_OF_LANGUAGE = {"markdown": "markdown", "mdx": "mdx", "restructuredtext": "rst", "rst": "rst"}
_FORMAT_OF_LANGUAGE |= dict.fromkeys(["latex", "tex", "plaintex"], "latex")
_MOST_QUEUED_EDITS = 50  # past that, reading the text afresh is quicker
_LONGEST_QUICK_EDIT = 20_000  # characters; a longer one is read in a thread


@dataclass(frozen=True, eq=False)
class Snapshot:
    """One version of a document. Any thread may read it."""

    uri: str
    version: int
    lines: LineIndex
    links: Links
    picked: tuple[Link, ...]  # links that the user made with a command

    @property
    def parsed(self) -> ParsedText:
        """The analysed text."""
        return self.links.parsed

    @property
    def ranking(self) -> Ranking:
        """The scores of its sentences, less those of its summaries."""
        # Python 3.11's cached_property would lock every other snapshot out meanwhile.
        if "_ranking" not in vars(self):
            vars(self)["_ranking"] = Ranking(self.parsed, self.links.blocks)
        ranking: Ranking = vars(self)["_ranking"]
        return ranking


class OpenDocument:
    """Changes only on the event loop."""

    def __init__(
        self, uri: str, version: int, language_id: str, lines: LineIndex, settings: Settings
    ) -> None:
        self.uri, self.version, self.lines, self.settings = uri, version, lines, settings
        self.path = to_path(uri)
        self.real_path = self.path.resolve() if self.path else None
        self.format = format_of(self.path or Path())
        if self.format == "text":  # an editor without support for a format calls it plain text
            self.format = _FORMAT_OF_LANGUAGE.get(language_id, "text")
        self.typing_at: int | None = None
        self.is_checked_in_full = False  # the user has asked for a check, so headings link in earnest
        self.borne_out: frozenset[str] = frozenset()  # its summaries' figures, in any version so far
        self._picked: list[tuple[Span | None, tuple[Path, ...]]] = []
        self._parsing: asyncio.Future[ParsedText] | None = None
        self._parsed: ParsedText | None = None
        self._queued: list[Edit] = []
        self._snapshot: Snapshot | None = None

    def edit(self, edit: Edit) -> None:
        """Applies a change from the editor."""
        self.lines = self.lines.edited(edit.start, edit.end, spliced(self.lines.text, *edit))
        self.typing_at = edit.start + len(edit.text)
        self._picked = [(span and _moved(span, edit), sources) for span, sources in self._picked]
        self._queued.append(edit)
        if self._parsing and self._parsing.done() and self._parsing.exception():
            self._forget()  # the edit may have brought the text back within the limits
        self._snapshot = None
        if len(self._queued) > _MOST_QUEUED_EDITS or len(edit.text) > _LONGEST_QUICK_EDIT:
            self._forget()

    def configure(self, settings: Settings) -> None:
        """Takes new settings."""
        if settings.language != self.settings.language:
            self._forget()
        self.settings = settings

    def link(self, span: Span | None, sources: tuple[Path, ...]) -> None:
        """Links a span, or all of the text, to files until it closes. With no files, only unlinks."""
        apart = [
            each
            for each in self._picked
            if span and each[0] and (each[0][1] <= span[0] or span[1] <= each[0][0])
        ]
        self._picked, self._snapshot = apart + [(span, sources)] * bool(sources), None

    async def snapshot(self) -> Snapshot:
        """The current version. A whole text is read in a thread, so other documents are not held up."""
        while self._parsed is None:
            if self._parsing is None:
                self._queued = []
                arguments = self.lines.text, self.format, self.settings.language
                self._parsing = asyncio.get_running_loop().run_in_executor(None, ParsedText.parse, *arguments)
            parsing = self._parsing
            parsed = await asyncio.shield(parsing)
            if parsing is self._parsing and self._parsed is None:
                self._parsed = parsed
        if self._snapshot is None:
            parsed, queued = self._parsed, self._queued
            self._forget()  # if an edit fails, the next request starts afresh
            for edit in queued:
                parsed = parsed.edited(*edit, self.lines.text if edit is queued[-1] else None)
            self._parsed, links = parsed, Links(parsed, self.path)
            picked = (
                links.covering(Way.COMMAND, span or (0, len(parsed.text)), paths)
                for span, paths in self._picked
            )
            self._snapshot = Snapshot(self.uri, self.version, self.lines, links, tuple(picked))
        return self._snapshot

    def advance(self, version: int) -> None:
        """Notes the version that the edits so far amount to."""
        self.version, self._snapshot = version, None

    def _forget(self) -> None:
        self._parsing = self._parsed = self._snapshot = None
        self._queued = []


def _moved(span: Span, edit: Edit) -> Span:
    """Where a span is after an edit. Text typed at either end joins it."""
    growth = len(edit.text) - (edit.end - edit.start)
    start = (
        span[0]
        if span[0] <= edit.start
        else max(edit.start, span[0] + growth)
        if span[0] >= edit.end
        else edit.start
    )
    end = span[1] if span[1] < edit.start else max(span[1], edit.end) + growth
    return start, end
