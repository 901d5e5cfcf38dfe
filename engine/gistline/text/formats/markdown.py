"""CommonMark by pulldown-cmark, with tables, front matter, footnotes, math, admonitions and MDX."""

import html
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pyromark
from pyromark import Options

from gistline.errors import GistlineError
from gistline.text.characters import Mark
from gistline.text.formats.builder import Builder
from gistline.text.layout import Kind, Layout

DEEPEST_NESTING = 1000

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
_CONTINUATION = re.compile(rb"[ \t>]+")

_Disguise = tuple[str, re.Pattern[str], Callable[[re.Match[str]], str]]
_DISGUISES: list[_Disguise] = [
    ("\0", re.compile("\0"), lambda _: "\ufffd"),
    ("\r", re.compile(r"\r(?!\n)"), lambda _: "\n"),
    # Admonitions: a fence of colons becomes a rule, and `!!! note` a list item that holds the indented body.
    (":::", re.compile(r"^:::.*", re.MULTILINE), lambda line: "***".ljust(len(line[0]))),
    *(
        (
            marker,
            re.compile(rf"^{re.escape(marker)}\+? \w{{3}}.*", re.MULTILINE),
            lambda line: "-   ***".ljust(len(line[0])),
        )
        for marker in ("!!!", "???")
    ),
]
_MDX_DISGUISES: list[_Disguise] = [
    ("{/*", re.compile(r"\{/\* ([^\n]{0,2000}?)\*/\}"), lambda comment: f"<!--{comment[1]}-->"),
    ("={", re.compile(r"=\{([^\n<>]{0,300})\}"), lambda attribute: f'="{"x" * len(attribute[1])}"'),
    ("{", re.compile(r"\{([\w.]{1,200})\}"), lambda expression: f"<{'i':{len(expression[1])}}>"),
]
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


def context(text: str, definitions: str) -> _Context:
    """Where the front matter ends, and which link labels may be defined."""
    labels = set()
    for match in _LABEL_END.finditer(text):
        opening = text.rfind("[", max(0, match.start() - _LONGEST_LABEL), match.start())
        if opening >= 0:
            labels.add(_label(text[opening + 1 : match.start()]))
    return _Context(front_matter(text).end(), frozenset(labels))


def _label(written: str) -> str:
    return " ".join(written.casefold().split())


def parse(text: str, start: int, end: int, context: _Context, is_mdx: bool = False) -> Layout:
    """Lays out `text[start:end]`."""
    skipped = max(0, context.body_start - start)
    source = text[start + skipped : end]
    # Each disguise keeps the length, so offsets into the copy are offsets into the text.
    for trigger, pattern, disguise in _DISGUISES + _MDX_DISGUISES * is_mdx:
        source = pattern.sub(disguise, source) if trigger in source else source
    try:
        encoded = source.encode()
    except UnicodeEncodeError:  # a lone surrogate
        encoded = source.encode(errors="replace")
        source = encoded.decode()

    def resolve(link: Any) -> tuple[str, str] | None:
        return ("", "") if _label(link["reference"]) in context.link_labels else None

    reader = _Reader(encoded, is_mdx)
    reader.read(pyromark.events_with_range(source, options=_OPTIONS, broken_link_callback=resolve))
    layout = reader.layout()
    continuations = np.flatnonzero((np.frombuffer(encoded, np.uint8) & 0xC0) == 0x80)
    for table in layout:
        table[:, :2] -= continuations.searchsorted(table[:, :2])
    return layout.shifted(skipped)


parse_mdx = partial(parse, is_mdx=True)


class _Reader(Builder):
    """Reads the parser's events, which count in UTF-8 bytes."""

    def __init__(self, source: bytes, is_mdx: bool) -> None:
        super().__init__()
        self.source, self.is_mdx = source, is_mdx
        self.list_depth = 0

    def read(self, events: Iterator[tuple[Any, Any]]) -> None:
        depth = skipped_depth = 0
        value: Any
        for event, place in events:
            name, value = (event, None) if type(event) is str else event.popitem()
            if name != "Start" and name != "End":
                if not skipped_depth:
                    self._inline(name, value, place["start"], place["end"])
                continue
            tag, detail = (value, None) if type(value) is str else value.popitem()
            if name == "Start":
                if depth == 0 or (depth == 1 and tag == "Item"):
                    self._anchor(place["start"], tag)
                if (depth := depth + 1) > DEEPEST_NESTING:
                    raise GistlineError(f"the text nests more than {DEEPEST_NESTING} levels deep")
                if not skipped_depth:
                    skipped_depth = depth * self._open(tag, detail, place["start"], place["end"])
            else:
                if not skipped_depth:
                    self._close(tag, place["end"])
                skipped_depth *= depth != skipped_depth
                depth -= 1

    def finish(self) -> None:
        if self.list_depth and self.kind == Kind.PARAGRAPH:
            self.kind, self.level = Kind.ITEM, self.list_depth
        super().finish()

    def _anchor(self, start: int, tag: str) -> None:
        """Notes a top-level block or list item, if what precedes it cannot affect how it parses."""
        line = self.source.rfind(b"\n", 0, start + 1) + 1
        if self.source[line : line + 1].isspace() or (self.anchors and self.anchors[-1] >= line):
            return
        above = self.source[self.source.rfind(b"\n", 0, max(line - 1, 0)) + 1 : line]
        if not above.strip(b" \r\n") or (tag == "Item" and self.source[line : line + 2] in (b"- ", b"* ")):
            self.anchors += (line, line)

    def _open(self, tag: str, detail: Any, start: int, end: int) -> bool:
        """Returns whether to pass over the events inside."""
        if tag in _INLINE_TAGS or tag == "Image":
            self.extend(start, end)
        elif tag == "TableCell":
            self.extend(start, end)
            self.cursor = start + (self.source[start : start + 1] == b" ")  # the bar between cells shows
        else:
            self.finish()
            self.list_depth += tag == "List"
            if tag in _LEAF_KINDS:
                self.kind, self.level = _LEAF_KINDS[tag], int(detail["level"][1]) if detail else 0
            elif tag == "HtmlBlock":
                self._html_block(start, end)
            elif self.is_mdx and tag == "Paragraph":
                return self.source.startswith((b"import ", b"export "), start)
        return tag in ("CodeBlock", "HtmlBlock", "Image")

    def _close(self, tag: str, end: int) -> None:
        if tag == "TableCell":
            self.mark(self.cursor, end, Mark.BLANK)
        elif tag not in _INLINE_TAGS:
            self.finish()
            self.list_depth -= tag == "List"

    def _inline(self, name: str, value: Any, start: int, end: int) -> None:
        if name == "Text":
            self._text(value, start, end)
        elif name in ("SoftBreak", "HardBreak"):
            indent = _CONTINUATION.match(self.source, end)
            if indent or name == "HardBreak":
                self.mark(start, indent.end() if indent else end, Mark.BLANK)
            else:
                self.show(start, end)
        elif name == "Code":
            fence = end - start - len(self.source[start:end].lstrip(b"`"))
            self.extend(start, end)
            self.mark(start + fence, end - fence, Mark.LITERAL)
        elif name == "InlineMath":
            if self.source[end : end + 1].isdigit():  # $5-$10
                self.show(start, end)
            else:
                self.math(start, end, value if value.isascii() else "")
        elif name in ("Rule", "TaskListMarker"):
            self.finish()
        elif name == "InlineHtml" and value.startswith(("<!--", "<br")):
            self.mark(start, end, Mark.BLANK)
            self.comments += (start, end) * value.startswith("<!--")
        else:
            self.extend(start, end)

    def _text(self, value: str, start: int, end: int) -> None:
        if len(value) == 1 and end - start > 1 and self.source[start] == ord("&"):
            self.mark(start, end, ord(value))
        else:
            self.show(start, end)

    def _html_block(self, start: int, end: int) -> None:
        """Reads the text between tags. Any tag that is not an inline one ends a paragraph."""
        position = start
        for match in (*_HTML.finditer(self.source, start, end), None):
            text_end = match.start() if match else end
            if self.is_open or self.source[position:text_end].strip(b"> \t\r\n"):
                self.show(position, text_end)
            if match is None:
                break
            position = match.end()
            if match["entity"]:
                self._text(html.unescape(match[0].decode()), *match.span())
            elif not match["inline"]:
                self.finish()
                self.comments += match.span() * bool(match["comment"])
        self.finish()
