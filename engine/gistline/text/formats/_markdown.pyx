"""Turns pulldown-cmark's events into a layout. There is one for every few words."""

import html
import re

from gistline.errors import GistlineError

from cpython.dict cimport PyDict_GetItem, PyDict_Next
from cpython.object cimport PyObject
from cpython.tuple cimport PyTuple_GetItem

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

# Events and tags are told apart by number, since comparing their names would take longer than parsing.
cdef enum Name:
    OTHER, START, END, TEXT, SOFT_BREAK, HARD_BREAK, CODE, MATH, DIVIDER, INLINE_HTML
    INLINE_TAG, IMAGE_TAG, CELL_TAG, LIST_TAG, ITEM_TAG, PARAGRAPH_TAG, HEADING_TAG, HEAD_TAG, ROW_TAG
    HTML_TAG, CODE_TAG

cdef dict NAMES = {
    "Start": START, "End": END, "Text": TEXT, "SoftBreak": SOFT_BREAK, "HardBreak": HARD_BREAK,
    "Code": CODE, "InlineMath": MATH, "Rule": DIVIDER, "TaskListMarker": DIVIDER, "InlineHtml": INLINE_HTML,
    "Emphasis": INLINE_TAG, "Strong": INLINE_TAG, "Strikethrough": INLINE_TAG, "Link": INLINE_TAG,
    "Image": IMAGE_TAG, "TableCell": CELL_TAG, "List": LIST_TAG, "Item": ITEM_TAG,
    "Paragraph": PARAGRAPH_TAG, "Heading": HEADING_TAG, "TableHead": HEAD_TAG, "TableRow": ROW_TAG,
    "HtmlBlock": HTML_TAG, "CodeBlock": CODE_TAG,
}


cdef inline object taken_apart(variant, Name *name):
    """pyromark gives a name, or a dictionary from one name to a value. Returns the value."""
    cdef PyObject *key = <PyObject *>variant
    cdef PyObject *value = <PyObject *>None
    cdef Py_ssize_t first = 0
    if type(variant) is dict:
        PyDict_Next(variant, &first, &key, &value)
    cdef PyObject *number = PyDict_GetItem(NAMES, <object>key)
    name[0] = <object>number if number else OTHER
    return <object>value


cdef class Reader(Builder):
    """The events count in UTF-8 bytes, and so does the layout.

    Calls name their class: through `self`, each would first search for an override in Python.
    """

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
        cdef Name name, tag
        for pair in events:
            count += 1
            if count % EVENTS_A_TURN == 0:
                with nogil:  # compiled code keeps other threads waiting unless it lets go
                    pass
            value = taken_apart(<object>PyTuple_GetItem(pair, 0), &name)
            place = <dict>PyTuple_GetItem(pair, 1)
            start, end = place["start"], place["end"]
            if name != START and name != END:
                if not skipped_depth:
                    self.read_inline(name, value, start, end)
                continue
            detail = taken_apart(value, &tag)
            if name == START:
                if depth == 0 or (depth == 1 and tag == ITEM_TAG):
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

    cdef anchor(self, int start, Name tag):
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
        is_bullet = tag == ITEM_TAG and text[line] in b"-*" and text[line + 1] == c" "
        if above < 0 or text[above] == c"\n" or is_bullet:
            self.anchors += (line, line)
            self.last_anchor = line

    cdef bint open(self, Name tag, detail, int start, int end) except -1:
        """Returns whether to pass over the events inside."""
        if tag in (INLINE_TAG, IMAGE_TAG):
            Builder.extend(self, start, end)
        elif tag == CELL_TAG:
            Builder.extend(self, start, end)
            self.cursor = start + (self.characters[start] == c" ")  # the bar between cells shows
        else:
            Reader.finish(self)
            self.list_depth += tag == LIST_TAG
            if tag == HEADING_TAG:
                self.kind, self.level = HEADING, int(detail["level"][1])
            elif tag in (HEAD_TAG, ROW_TAG):
                self.kind = TABLE_HEAD if tag == HEAD_TAG else TABLE_ROW
            elif tag == HTML_TAG:
                self.read_html(start, end)
            elif self.is_mdx and tag == PARAGRAPH_TAG:
                return self.source.startswith((b"import ", b"export "), start)
        return tag in (CODE_TAG, HTML_TAG, IMAGE_TAG)

    cdef close(self, Name tag, int end):
        if tag == CELL_TAG:
            Builder.mark(self, self.cursor, end, MARK_BLANK)
        elif tag != INLINE_TAG:
            Reader.finish(self)
            self.list_depth -= tag == LIST_TAG

    cdef read_inline(self, Name name, value, int start, int end):
        cdef int run = 0
        if name == TEXT:
            self.read_text(value, start, end)
        elif name in (SOFT_BREAK, HARD_BREAK):
            while self.characters[end + run] in b" \t>":
                run += 1
            if run or name == HARD_BREAK:
                Builder.mark(self, start, end + run, MARK_BLANK)
            else:
                Builder.show(self, start, end)
        elif name == CODE:
            while self.characters[start + run] == c"`":
                run += 1
            Builder.extend(self, start, end)
            Builder.mark(self, start + run, end - run, MARK_LITERAL)
        elif name == MATH:
            if c"0" <= self.characters[end] <= c"9":  # $5-$10
                Builder.show(self, start, end)
            else:
                self.math(start, end, value if value.isascii() else "")
        elif name == DIVIDER:
            Reader.finish(self)
        elif name == INLINE_HTML and value.startswith(("<!--", "<br")):
            Builder.mark(self, start, end, MARK_BLANK)
            if value.startswith("<!--"):
                self.comments += (start, end)
        else:
            Builder.extend(self, start, end)

    cdef read_text(self, str value, int start, int end):
        if end - start > 1 and self.characters[start] == c"&" and len(value) == 1:
            Builder.mark(self, start, end, ord(value))
        else:
            Builder.show(self, start, end)

    cdef read_html(self, int start, int end):
        """Reads the text between tags. Any tag that is not an inline one ends a paragraph."""
        position = start
        for match in (*_HTML.finditer(self.source, start, end), None):
            text_end = match.start() if match else end
            if self.is_open or self.source[position:text_end].strip(b"> \t\r\n"):
                Builder.show(self, position, text_end)
            if match is None:
                break
            position = match.end()
            if match["entity"]:
                self.read_text(html.unescape(match[0].decode()), match.start(), position)
            elif not match["inline"]:
                Reader.finish(self)
                self.comments += match.span() * bool(match["comment"])
        Reader.finish(self)
