"""Turns pulldown-cmark's events into a layout. There is one for every few words."""

import html
import re

from gistline.errors import GistlineError

from gistline.text._characters cimport (
    HEADING, ITEM, MARK_BLANK, MARK_LITERAL, PARAGRAPH, TABLE_HEAD, TABLE_ROW,
)
from gistline.text.formats._builder cimport Builder

cdef enum:
    DEEPEST_NESTING = 1000
    EVENTS_A_TURN = 64

_HTML = re.compile(
    rb"(?P<comment><!--.*?(?:-->|\Z))|(?P<entity>&#?\w+;)"
    rb"|(?P<inline></?(?:a|b|i|u|em|strong|span|code|kbd|sub|sup|small|mark|abbr)\b[^<>]*>)"
    rb"|<(?P<raw>pre|script|style|textarea|svg|table)\b.*?(?:</(?P=raw)>|\Z)"
    rb"|<(?:[^<>\"]|\"[^\"]*+\")*+(?:>|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_INLINE_TAGS = frozenset({"Emphasis", "Strong", "Strikethrough", "Link"})
_LEAF_KINDS = {"Heading": HEADING, "TableHead": TABLE_HEAD, "TableRow": TABLE_ROW}


cdef class Reader(Builder):
    """The events count in UTF-8 bytes, and so does the layout."""

    cdef bytes source
    cdef const char *characters  # of `source`, which ends in a zero
    cdef bint is_mdx
    cdef int list_depth, last_anchor

    def __init__(self, bytes source, bint is_mdx):
        super().__init__()
        self.source, self.characters, self.is_mdx, self.last_anchor = source, source, is_mdx, -1

    def read(self, events):
        """Takes what `pyromark.events_with_range` yields."""
        cdef int depth = 0, skipped_depth = 0, count = 0, start, end
        cdef dict place
        cdef str name, tag
        for event, place in events:
            count += 1
            if count % EVENTS_A_TURN == 0:
                with nogil:  # compiled code keeps other threads waiting unless it lets go
                    pass
            name, value = (event, None) if type(event) is str else (<dict>event).popitem()
            start, end = place["start"], place["end"]
            if name != "Start" and name != "End":
                if not skipped_depth:
                    self.read_inline(name, value, start, end)
                continue
            tag, detail = (value, None) if type(value) is str else (<dict>value).popitem()
            if name == "Start":
                if depth == 0 or (depth == 1 and tag == "Item"):
                    self.anchor(start, tag)
                depth += 1
                if depth > DEEPEST_NESTING:
                    raise GistlineError(f"the text nests more than {<int>DEEPEST_NESTING} levels deep")
                if not skipped_depth:
                    skipped_depth = depth * self.open(tag, detail, start, end)
            else:
                if not skipped_depth:
                    self.close(tag, end)
                skipped_depth *= depth != skipped_depth
                depth -= 1

    cpdef finish(self):
        if self.list_depth and self.kind == PARAGRAPH:
            self.kind, self.level = ITEM, self.list_depth
        Builder.finish(self)

    cdef anchor(self, int start, str tag):
        """Notes a top-level block or list item, if what precedes it cannot affect how it parses."""
        cdef const char *text = self.characters
        cdef int line = start + 1, above
        while line and text[line - 1] != c"\n":
            line -= 1
        if line > start or text[line] in b" \t\n\r\f\v" or self.last_anchor >= line:
            return
        above = line - 2
        while above >= 0 and text[above] in b" \r":
            above -= 1
        is_bullet = tag == "Item" and text[line] in b"-*" and text[line + 1] == c" "
        if above < 0 or text[above] == c"\n" or is_bullet:
            self.anchors += (line, line)
            self.last_anchor = line

    cdef bint open(self, str tag, detail, int start, int end) except -1:
        """Returns whether to pass over the events inside."""
        if tag in _INLINE_TAGS or tag == "Image":
            self.extend(start, end)
        elif tag == "TableCell":
            self.extend(start, end)
            self.cursor = start + (self.characters[start] == c" ")  # the bar between cells shows
        else:
            self.finish()
            self.list_depth += tag == "List"
            if tag in _LEAF_KINDS:
                self.kind, self.level = _LEAF_KINDS[tag], int(detail["level"][1]) if detail else 0
            elif tag == "HtmlBlock":
                self.read_html(start, end)
            elif self.is_mdx and tag == "Paragraph":
                return self.source.startswith((b"import ", b"export "), start)
        return tag in ("CodeBlock", "HtmlBlock", "Image")

    cdef close(self, str tag, int end):
        if tag == "TableCell":
            self.mark(self.cursor, end, MARK_BLANK)
        elif tag not in _INLINE_TAGS:
            self.finish()
            self.list_depth -= tag == "List"

    cdef read_inline(self, str name, value, int start, int end):
        cdef int run = 0
        if name == "Text":
            self.read_text(value, start, end)
        elif name in ("SoftBreak", "HardBreak"):
            while self.characters[end + run] in b" \t>":
                run += 1
            if run or name == "HardBreak":
                self.mark(start, end + run, MARK_BLANK)
            else:
                self.show(start, end)
        elif name == "Code":
            while self.characters[start + run] == c"`":
                run += 1
            self.extend(start, end)
            self.mark(start + run, end - run, MARK_LITERAL)
        elif name == "InlineMath":
            if c"0" <= self.characters[end] <= c"9":  # $5-$10
                self.show(start, end)
            else:
                self.math(start, end, value if value.isascii() else "")
        elif name in ("Rule", "TaskListMarker"):
            self.finish()
        elif name == "InlineHtml" and value.startswith(("<!--", "<br")):
            self.mark(start, end, MARK_BLANK)
            if value.startswith("<!--"):
                self.comments += (start, end)
        else:
            self.extend(start, end)

    cdef read_text(self, str value, int start, int end):
        if end - start > 1 and self.characters[start] == c"&" and len(value) == 1:
            self.mark(start, end, ord(value))
        else:
            self.show(start, end)

    cdef read_html(self, int start, int end):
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
                self.read_text(html.unescape(match[0].decode()), match.start(), position)
            elif not match["inline"]:
                self.finish()
                self.comments += match.span() * bool(match["comment"])
        self.finish()
