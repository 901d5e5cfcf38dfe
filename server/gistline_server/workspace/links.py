"""Finding which parts of a document are summaries, and of what."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from gistline.text.arrays import Ints, Span
from gistline.text.parsed import ParsedText
from gistline_server.workspace.markers import Marker, find_markers, split_sources
from gistline_server.workspace.sections import Section, section_at, sections

_SUMMARY_TITLE = re.compile(
    r"[\W_]*(?:[\dIVX]+[.)\d]*\s+)?(?:(?:executive\s+)?summary|abstract|tl;?\s?dr|key\s+points)[\W_]*",
    re.IGNORECASE,
)
_SUMMARY_OF = re.compile(r"^[\"']?summary-of[\"']?[ \t]*[:=][^\r\n]*", re.MULTILINE)
_FIRST_LINE = re.compile(r"[^\s\ufeff][^\r\n]{0,79}")

TIMES_AS_LONG = 3
"""A section that its heading calls a summary is one if its parent is so many times as long."""


class Way(StrEnum):
    """How a summary came to be linked."""

    MARKER = "marker"
    FRONT_MATTER = "front matter"
    FILE_NAME = "file name"
    COMMAND = "command"
    HEADING = "heading"


@dataclass(frozen=True)
class Link:
    """A summary, and where to find its source. With no sources, that is the rest of the document."""

    way: Way
    anchor: Span  # where a message about the link as a whole belongs
    summary: Span
    written: tuple[str, ...] = ()  # paths and patterns in the document, which are not trusted
    picked: tuple[Path, ...] = ()  # files that the user chose
    scope: Span | None = None  # narrows the rest of the document
    closing: Span | None = None  # the end marker
    recipe: dict[str, Any] = field(default_factory=dict)
    problem: str | None = None

    @property
    def extent(self) -> Span:
        """The summary with its markers or heading."""
        return min(self.anchor[0], self.summary[0]), (self.closing or self.summary)[1]

    def holds(self, offset: int) -> bool:
        """Whether an offset is within its extent."""
        return self.extent[0] <= offset <= self.extent[1]


class Links:
    """The links and silencing comments of one version of a document."""

    def __init__(self, parsed: ParsedText, path: Path | None = None) -> None:
        self.parsed, self.path = parsed, path
        self.markers = list(find_markers(parsed))
        self.is_off = any(marker.verb == "off" for marker in self.markers)

    @cached_property
    def outline(self) -> list[Section]:
        """The document's sections."""
        return sections(self.parsed)

    @cached_property
    def marked(self) -> list[Link]:
        """The summaries that markers open."""
        delimiters = [marker for marker in self.markers if marker.verb in ("summary", "end")]
        pairs = zip(delimiters, [*delimiters[1:], None], strict=False)
        return [self._marked(marker, following) for marker, following in pairs if marker.verb == "summary"]

    @cached_property
    def blocks(self) -> list[Span]:
        """Marked summaries inside a larger text. They are not summarized, highlighted or cited."""
        return [link.summary for link in self.marked if self.parsed.rows_in(excluded=[link.summary]).size]

    @cached_property
    def whole_file(self) -> Link | None:
        """The link that makes the whole file a summary, other than a marker."""
        if self.parsed.format in ("markdown", "mdx") and (link := self._in_front_matter()):
            return link
        if self.path and Path(self.path.stem).suffix.lower() == ".summary" and not self.marked:
            return self.covering(Way.FILE_NAME, (0, len(self.parsed.text)))
        return None

    @property
    def is_a_summary(self) -> bool:
        """Whether the file as a whole summarizes others."""
        covering = (
            link.written and not self.parsed.rows_in(excluded=[link.summary]).size for link in self.marked
        )
        return self.whole_file is not None or any(covering)

    def covering(self, way: Way, span: Span, picked: tuple[Path, ...] = ()) -> Link:
        """A link that nothing in the text declares, anchored at its first line."""
        line = _FIRST_LINE.search(self.parsed.text, *span)
        return Link(way, line.span() if line else (span[0], span[0]), span, picked=picked)

    def all(self, headings: bool = True) -> list[Link]:
        """Every link, with a problem in place of each marker that cannot be read."""
        if self.is_off:
            return []
        advice = "cannot read this marker; write `summary of FILE`, `summary`, `end`, `ignore` or `off`"
        broken = [
            Link(Way.MARKER, each.span, each.span, problem=advice) for each in self.markers if not each.verb
        ]
        declared = self.marked + ([self.whole_file] if self.whole_file else [])
        return declared + broken + (self._titled(declared) if headings else [])

    def rows_of(self, link: Link) -> Ints:
        """The segments of a summary, less those that are silenced or that a marker links elsewhere."""
        inner = [each.summary for each in self.marked] if link.way == Way.FRONT_MATTER else []
        silencers = [marker.span[1] for marker in self.markers if marker.verb == "ignore"]
        silenced = self.parsed.segments.start.searchsorted(silencers)
        return np.setdiff1d(self.parsed.rows_in(link.summary, inner), silenced).astype(np.int32)

    def _in_front_matter(self) -> Link | None:
        from gistline.text.formats.markdown import front_matter  # other formats need not load the parser

        front = front_matter(self.parsed.text)
        if not (key := _SUMMARY_OF.search(front["body"] or "")):
            return None
        anchor = front.start("body") + key.start(), front.start("body") + key.end()
        written = _summary_of(front["body"], is_toml=front[1] == "+++")
        problem = None if written else "summary-of must name a file or a list of files"
        return Link(Way.FRONT_MATTER, anchor, (0, len(self.parsed.text)), written, problem=problem)

    def _marked(self, marker: Marker, following: Marker | None) -> Link:
        start, end = marker.span[1], following.span[0] if following else len(self.parsed.text)
        closing = following.span if following and following.verb == "end" else None
        if not closing and (section := section_at(self.outline, start)):
            end = min(end, section.end)
        elif not closing and not marker.sources and self.outline:
            end = min(end, self.outline[0].start)
        return Link(
            Way.MARKER, marker.span, (start, end), marker.sources, closing=closing, recipe=marker.recipe
        )

    def _titled(self, declared: list[Link]) -> list[Link]:
        found: list[Link] = []
        for section in self.outline:
            if not _SUMMARY_TITLE.fullmatch(self.parsed.text, *section.heading):
                continue
            if any(
                link.summary[0] < section.end and link.summary[1] > section.heading[0]
                for link in declared + found
            ):
                continue
            parent = section_at(self.outline, section.heading[0], section.level)
            scope = (parent.heading[0], parent.end) if parent else (0, len(self.parsed.text))
            if self.words_in(section.body):
                found.append(Link(Way.HEADING, section.heading, section.body, scope=scope))
        return found

    def words_in(self, span: Span) -> int:
        """How many words a span has."""
        return int(self.parsed.segments.words[self.parsed.rows_in(span)].sum())


def _summary_of(front_matter: str, is_toml: bool) -> tuple[str, ...]:
    import tomllib

    import yaml  # slow to import, and seldom needed

    try:
        value = (tomllib.loads(front_matter) if is_toml else yaml.load(front_matter, yaml.BaseLoader))[
            "summary-of"
        ]
    except (ValueError, TypeError, KeyError, RecursionError, yaml.YAMLError):
        return ()
    if isinstance(value, list):
        return tuple(value) if all(isinstance(item, str) for item in value) else ()
    return split_sources(value) if isinstance(value, str) else ()
