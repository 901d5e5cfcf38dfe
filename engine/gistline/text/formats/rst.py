"""reStructuredText, with the roles and directives of Sphinx.

Prose needs no tree: indentation says what to pass over, and inline markup does not nest.
"""

import re
from typing import NamedTuple

from gistline.text.characters import Mark
from gistline.text.formats._builder import Builder
from gistline.text.layout import Context, Format, Kind, Layout

_LINE = re.compile(r"[ \t\ufeff\f]*+([^\r\n]*+)(?:\r\n?|\n|\Z)")
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1{2,}")
_TITLE = re.compile(r"[\r\n]([!-/:-@\[-`{-~])\1\1++[ \t]*+(?![^\r\n])")
_ITEM = re.compile(r"(?:[-*+•‣]|\(?(?:\d{1,3}|#|[a-z]|[ivx]{1,4})[.)])(?:[ \t]+|$)")
_FIELD = re.compile(r":[^:`\s][^:`]{0,200}:(?:[ \t]+|$)|\|[ \t]+(?!.*\|$)")
_EXPLICIT = re.compile(
    r"\.\.(?:$|[ \t]+(?:(?P<note>\[[^\]\s]+\])(?:\s+|$)|(?P<name>[\w:+.-]{1,60}?)::(?:\s+|$))?)|__ "
)
_MAIL_HEADER = re.compile(r"[\w-]+: ")
_SIMPLE_BORDER = re.compile(r"=+(?: +=+)+")
_GRID_BORDER = re.compile(r"\+[-=][-=+]*\+")
_PROSE_DIRECTIVES = frozenset(
    "admonition attention caution danger error hint important note tip warning seealso topic sidebar "
    "epigraph highlights pull-quote container only versionadded versionchanged deprecated list-table table "
    "figure function class method attribute data exception module glossary".split()
)
_OPENS_WITH_PROSE = frozenset(
    "attention caution danger error hint important note tip warning seealso".split()
)
_INLINE = re.compile(
    r"(?=[`*:|\[_\\])(?:\\(?P<escaped>.)|(?<![\w`*])(?:"
    r"``(?P<code>\S.{0,500}?)``(?!`)"
    r"|(?::(?P<role>[\w:+.-]{1,40}):)?`(?P<inside>[^`\s][^`]{0,500})`(?P<link>__?)?(?::[\w:+.-]{1,40}:)?"
    r"|\*\*(?P<strong>[^*\s][^*]{0,500})(?<!\s)\*\*|\*(?P<soft>[^*\s][^*]{0,500})(?<!\s)\*(?!\w)"
    r"|\|(?P<substitution>\w[\w -]{0,60})\|_{0,2}|\[[\w#*.-]{1,40}\]_)"
    r"|(?<=[^\W_])__?(?!\w))",
    re.DOTALL,
)
_PROSE_ROLES = frozenset(
    {"abbr", "dfn", "doc", "emphasis", "guilabel", "ref", "strong", "sub", "sup", "term"}
)
_TARGET = re.compile(r"\s<[^<>]*>$")


class _Line(NamedTuple):
    origin: int
    start: int
    end: int
    text: str

    @property
    def indent(self) -> int:
        return self.start - self.origin


def adornments(text: str) -> str:
    """The characters that underline titles, in order of first use, which is what sets their levels."""
    return "".join(dict.fromkeys(_TITLE.findall(text)))


def parse(text: str, start: int, end: int, context: Context) -> Layout:
    """Lays out `text[start:end]`."""
    reader = _Reader(text[start:end], context.defined)
    reader.read(is_at_top=start == 0)
    return reader.layout()


class _Reader(Builder):
    def __init__(self, source: str, adornments: str) -> None:
        super().__init__()
        self.source, self.adornments = source, adornments
        self.lines = [
            _Line(
                line.start() + line[0].startswith("\ufeff"), line.start(1), line.start(1) + len(words), words
            )
            for line in _LINE.finditer(source)
            for words in [line[1].rstrip()]
        ]
        self.lines += [_Line(len(source), len(source), len(source), "")] * 2

    def read(self, is_at_top: bool) -> None:
        at, lines = 0, self.lines
        if is_at_top and _MAIL_HEADER.match(lines[0].text) and _MAIL_HEADER.match(lines[1].text):
            at = self._past_paragraph(0)  # as a PEP begins
        while at < len(lines):
            line = lines[at]
            if line.text and not line.indent and (not at or not lines[at - 1].text):
                self.anchors += (line.origin, line.origin)
            at = self._block(at) if line.text else at + 1

    def _block(self, at: int) -> int:
        """Reads the block at a line, and returns the line after it."""
        line, below = self.lines[at : at + 2]
        if _ADORNMENT.fullmatch(line.text):
            is_overline = below.text and self.lines[at + 2].text == line.text
            return self._title(at + 1, -1) if is_overline else at + 1
        if _ADORNMENT.fullmatch(below.text) and not line.indent and not below.indent:
            return self._title(at, 0)
        if _SIMPLE_BORDER.fullmatch(line.text) or _GRID_BORDER.fullmatch(line.text):
            return self._table(at)
        if line.text.startswith(">>>"):
            return self._past_paragraph(at)
        if explicit := _EXPLICIT.match(line.text):
            if explicit["note"] or explicit["name"] in _OPENS_WITH_PROSE:
                return self._paragraph(at, line.start + explicit.end(), hangs=True)
            if explicit["name"] and explicit["name"].rpartition(":")[2] in _PROSE_DIRECTIVES:
                return self._past_paragraph(at)  # its argument and options
            after = self._past_indented(at + 1, line.indent)
            if not explicit["name"]:
                self.comments += (line.start, max(each.end for each in self.lines[at:after] if each.text))
            return after
        start = line.start
        while item := _ITEM.match(self.source, start, line.end):
            start, self.kind, self.level = item.end(), Kind.ITEM, 1 + line.indent // 2
        if field := _FIELD.match(self.source, start, line.end):
            start = field.end()
        return self._paragraph(at, start, hangs=start > line.start)

    def _title(self, at: int, rank: int) -> int:
        """An overlined title outranks one that is only underlined in the same way."""
        line, underline = self.lines[at : at + 2]
        self.kind, self.level = Kind.HEADING, 2 * (self.adornments.find(underline.text[0]) + 1) + rank
        self._prose(line.start, line.end)
        self.finish()
        return at + 2

    def _paragraph(self, at: int, start: int, hangs: bool) -> int:
        """After a marker, the later lines hang deeper than the first; otherwise they line up with it."""
        first, last = self.lines[at], at
        while (below := self.lines[last + 1]).text and (
            below.indent > first.indent if hangs else below.indent == first.indent
        ):
            if hangs and _FIELD.match(below.text):
                break
            last += 1
        end = self.lines[last].end
        opens_code = self.source.endswith("::", start, end)
        if opens_code:
            end -= 1 if end - start > 2 and not self.source[end - 3].isspace() else 2
        if start < end:
            self._prose(start, end)
        self.finish()
        column = self.lines[last].indent if last > at else start - first.origin
        return self._past_indented(last + 1, column) if opens_code else last + 1

    def _table(self, at: int) -> int:
        """A row for each line. Cells are cut where the top border has its gaps or corners."""
        border, after = self.lines[at], self._past_paragraph(at)
        is_grid = border.text[0] == "+"
        columns = [cell.span() for cell in re.finditer(r"[-=]+", border.text)]
        for line in self.lines[at + 1 : after]:
            if line.text.strip("-=+| "):
                self.kind = Kind.TABLE_ROW
                for number, (left, right) in enumerate(columns):
                    is_last = number == len(columns) - 1
                    left, right = (line.origin + border.indent + edge for edge in (left, right))
                    if left >= line.end:
                        break
                    if number:
                        self.mark(left - 1, left, ord("|"))
                    self._prose(
                        max(left, line.start), line.end if is_last and not is_grid else min(right, line.end)
                    )
                self.finish()
        return after

    def _prose(self, start: int, end: int) -> None:
        self.extend(start, end)
        for match in _INLINE.finditer(self.source, start, end):
            is_note = match[0].startswith("[")  # the space before a note's number goes with it
            self.show(start, match.start() - (is_note and self.source[start : match.start()].endswith(" ")))
            start = match.end()
            if match["code"]:
                self.mark(*match.span("code"), Mark.LITERAL)
            elif match["inside"]:
                self._interpreted(match)
            elif match.lastgroup and not (match["escaped"] or "x").isspace():
                self.show(*match.span(match.lastgroup))
        self.show(start, end)

    def _interpreted(self, match: re.Match[str]) -> None:
        role, (start, end) = (match["role"] or "").rpartition(":")[2], match.span("inside")
        if target := _TARGET.search(match["inside"]):
            end = start + target.start()
        if role == "math":
            self.math(start - 1, end + 1, match["inside"])
        elif role in ("pep", "rfc") and not target:
            self.replace(match.start(), match.end(), f"{role.upper()} {match['inside'].partition('#')[0]}")
        elif match["link"] or role in _PROSE_ROLES or role in ("pep", "rfc"):
            self.show(start, end)
        elif not role.startswith(("cite", "footcite")) and not (match["role"] or "").startswith("cite"):
            if self.source[start] == "~":
                start = max(start, self.source.rfind(".", start, end)) + 1
            self.mark(start + (self.source[start] == "!"), end, Mark.LITERAL)

    def _past_paragraph(self, at: int) -> int:
        while self.lines[at].text:
            at += 1
        return at

    def _past_indented(self, at: int, indent: int) -> int:
        while at < len(self.lines) and (not self.lines[at].text or self.lines[at].indent > indent):
            at += 1
        return at


FORMAT = Format(parse, adornments)
