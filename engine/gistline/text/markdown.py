"""CommonMark with GitHub's tables and front matter, parsed by pulldown-cmark."""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pyromark
from pyromark import Options

from gistline.text.arrays import Ints
from gistline.text.characters import Mark
from gistline.text.layout import Kind, Layout

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_OLD_FOOTNOTES  # the newer kind depends on definitions elsewhere in the text
)
_FRONT_MATTER = re.compile(
    r"\ufeff?(?:(---|\+\+\+)[ \t]*(?:\r\n?|\n)(?P<body>(?=[\"'#\w][^\r\n]*+)(?:[^\r\n]*+(?:\r\n?|\n))*?)"
    r"(?:\1|\.\.\.)[ \t]*(?:\r\n?|\n|\Z))?"
)
_LABEL_END = re.compile(r"\]:")
_LONGEST_LABEL = 1000
_UNPARSABLE = re.compile("[\0\ud800-\udfff]")
_LONE_CR = re.compile(r"\r(?!\n)")
_HTML = re.compile(
    rb"(?P<comment><!--.*?(?:-->|\Z))|(?P<entity>&#?\w+;)"
    rb"|(?P<inline></?(?:a|b|i|u|em|strong|span|code|kbd|sub|sup|small|mark|abbr)\b[^<>]*>)"
    rb"|<(?P<raw>pre|script|style|textarea|svg|table)\b.*?(?:</(?P=raw)>|\Z)"
    rb"|<(?:[^<>\"]|\"[^\"]*+\")*+(?:>|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_INLINE_TAGS = frozenset({"Emphasis", "Strong", "Strikethrough", "Link"})
_LEAF_KINDS = {"Heading": Kind.HEADING, "TableHead": Kind.TABLE_HEAD, "TableRow": Kind.TABLE_ROW}


class _Context(NamedTuple):
    body_start: int
    link_labels: frozenset[str]


def front_matter(text: str) -> re.Match[str]:
    """Matches any byte order mark and front matter; the group `body` is what the fences enclose."""
    match = _FRONT_MATTER.match(text)
    assert match is not None  # every part of the pattern is optional
    return match


@lru_cache(maxsize=2)  # an edit asks about the text before and after it, several times
def context(text: str) -> _Context:
    """Where the front matter ends, and which link labels may be defined."""
    labels = set()
    for match in _LABEL_END.finditer(text):
        opening = text.rfind("[", max(0, match.start() - _LONGEST_LABEL), match.start())
        if opening >= 0:
            labels.add(_label(text[opening + 1 : match.start()]))
    return _Context(front_matter(text).end(), frozenset(labels))


def _label(written: str) -> str:
    return " ".join(written.casefold().split())


def parse(text: str, start: int, end: int) -> Layout:
    """Lays out `text[start:end]`."""
    body_start, labels = context(text)
    skipped = max(0, body_start - start)
    # Each replacement keeps the length, so offsets into the copy are offsets into the text.
    source = _LONE_CR.sub("\n", _UNPARSABLE.sub("\ufffd", text[start + skipped : end]))

    def resolve(link: Any) -> tuple[str, str] | None:
        return ("", "") if _label(link["reference"]) in labels else None

    reader = _Reader(source.encode())
    reader.read(pyromark.events_with_range(source, options=_OPTIONS, broken_link_callback=resolve))
    return reader.layout().shifted(skipped)


class _Reader:
    """Turns the parser's events, in UTF-8 offsets, into flat tables."""

    def __init__(self, source: bytes) -> None:
        self.source = source
        self.blocks: list[int] = []
        self.marks: list[int] = []
        self.comments: list[int] = []
        self.anchors: list[int] = []
        self.kind, self.level = Kind.PARAGRAPH, 0
        self.list_depth = 0
        self.block_start = -1  # negative between blocks
        self.cursor = 0  # up to where the open block is accounted for
        self.block_end = 0

    def read(self, events: Iterator[tuple[Any, Any]]) -> None:
        depth = 0
        skipping = ""
        value: Any
        for event, place in events:
            name, value = (event, None) if type(event) is str else event.popitem()
            start, end = place["start"], place["end"]
            if name != "Start" and name != "End":
                if not skipping:
                    self._inline(name, value, start, end)
                continue
            tag, detail = (value, None) if type(value) is str else value.popitem()
            if name == "Start":
                if depth == 0 or (depth == 1 and tag == "Item"):
                    self._anchor(start, tag)
                depth += 1
                if not skipping:
                    self._open(tag, detail, start, end)
                    if tag in ("CodeBlock", "HtmlBlock", "Image"):
                        skipping, skipped_depth = tag, depth
            else:
                if not skipping:
                    self._close(tag, end)
                elif depth == skipped_depth:
                    skipping = ""
                depth -= 1

    def _anchor(self, start: int, tag: str) -> None:
        """Notes a top-level block or list item, if what precedes it cannot affect how it parses."""
        line = self.source.rfind(b"\n", 0, start + 1) + 1
        if self.source[line : line + 1].isspace() or (self.anchors and self.anchors[-1] >= line):
            return
        above = self.source[self.source.rfind(b"\n", 0, max(line - 1, 0)) + 1 : line]
        if not above.strip(b" \r\n") or (tag == "Item" and self.source[line : line + 2] in (b"- ", b"* ")):
            self.anchors += (line, line)

    def _open(self, tag: str, detail: Any, start: int, end: int) -> None:
        if tag in _INLINE_TAGS or tag == "Image":
            self._extend(start, end)
        elif tag == "TableCell":
            self._extend(start, end)
            self.cursor = start + (self.source[start : start + 1] == b" ")  # the bar between cells shows
        else:
            self._finish_block()
            self.list_depth += tag == "List"
            if tag in _LEAF_KINDS:
                self.kind, self.level = _LEAF_KINDS[tag], int(detail["level"][1]) if detail else 0
            elif tag == "HtmlBlock":
                self._html_block(start, end)

    def _close(self, tag: str, end: int) -> None:
        if tag == "TableCell":
            self._mark(self.cursor, end, Mark.BLANK)
        elif tag not in _INLINE_TAGS:
            self.list_depth -= tag == "List"
            self._finish_block()

    def _inline(self, name: str, value: Any, start: int, end: int) -> None:
        if name in ("Rule", "TaskListMarker"):
            return self._finish_block()
        self._extend(start, end)
        if name == "Text":
            self._text(value, start, end)
        elif name == "Code":
            fence = end - start - len(self.source[start:end].lstrip(b"`"))
            self._mark(start + fence, end - fence, Mark.LITERAL)
        elif name == "InlineMath":
            self._mark(start, end, Mark.LITERAL)
        elif name in ("SoftBreak", "HardBreak"):
            line = self.source[end : end + _LONGEST_LABEL]
            self._mark(start, end + len(line) - len(line.lstrip(b" \t>")), Mark.BLANK)
        elif name == "InlineHtml" and value.startswith(("<!--", "<br")):
            self._mark(start, end, Mark.BLANK)
            if value.startswith("<!--"):
                self.comments += (start, end)
        return None

    def _text(self, value: str, start: int, end: int) -> None:
        if len(value) == 1 and end - start > 1 and self.source[start] == ord("&"):
            self._mark(start, end, ord(value))
        else:
            self._hide_up_to(start)
            self.cursor = max(self.cursor, end)

    def _html_block(self, start: int, end: int) -> None:
        """Reads the text between tags. Any tag that is not an inline one ends a paragraph."""
        position = start
        for match in (*_HTML.finditer(self.source, start, end), None):
            text_end = match.start() if match else end
            if self.block_start >= 0 or self.source[position:text_end].strip(b"> \t\r\n"):
                self._extend(position, text_end)
                self._text("", position, text_end)
            if match is None:
                break
            position = match.end()
            if match["entity"]:
                self._extend(*match.span())
                self._text(html.unescape(match[0].decode()), *match.span())
            elif not match["inline"]:
                self._finish_block()
                if match["comment"]:
                    self.comments += match.span()
        self._finish_block()

    def _extend(self, start: int, end: int) -> None:
        if self.block_start < 0:
            self.block_start = self.cursor = start
        self.block_end = max(self.block_end, end)

    def _hide_up_to(self, start: int) -> None:
        if self.cursor < start:
            self.marks += (self.cursor, start, Mark.HIDDEN)
            self.cursor = start

    def _mark(self, start: int, end: int, mark: int) -> None:
        self._hide_up_to(start)
        if self.cursor < end:
            self.marks += (self.cursor, end, mark)
            self.cursor = end

    def _finish_block(self) -> None:
        if self.block_start >= 0:
            self._hide_up_to(self.block_end)
            if self.kind == Kind.PARAGRAPH and self.list_depth:
                self.kind, self.level = Kind.ITEM, self.list_depth
            self.blocks += (self.block_start, self.block_end, self.kind, self.level)
        self.block_start, self.kind, self.level = -1, Kind.PARAGRAPH, 0

    def layout(self) -> Layout:
        """The tables, in character offsets."""
        continuations = np.flatnonzero((np.frombuffer(self.source, np.uint8) & 0xC0) == 0x80)

        def table(values: list[int], columns: int) -> Ints:
            rows = np.array(values, np.int32).reshape(-1, columns)
            rows[:, :2] -= continuations.searchsorted(rows[:, :2])
            return rows

        return Layout(
            table(self.blocks, 4), table(self.marks, 3), table(self.comments, 2), table(self.anchors, 2)
        )
