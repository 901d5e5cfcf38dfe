"""LaTeX, read token by token. It never recurses on braces, and a blank line ends any argument or formula."""

import re
import unicodedata

from gistline.text._characters import to_text, visible
from gistline.text.characters import Mark
from gistline.text.formats import latex_macros as macros
from gistline.text.formats._builder import Builder
from gistline.text.layout import Context, Format, Kind, Layout

_LINE_END = r"(?:\r\n|\r(?!\n)|\n)"
_GAP = rf"{_LINE_END}[ \t]*+{_LINE_END}"
_TOKEN = re.compile(
    rf"\\(?P<command>[a-zA-Z@]++\*?|.)|(?P<gap>{_GAP}(?:[ \t]*+{_LINE_END})*+)|(?P<comment>%[^\r\n]*+)"
    r"|(?P<tie>[~ ](?=\\(?:[a-z]*cite|footnote)))|(?P<dollars>\$\$?)|(?P<sign>---?|``?|''|[~&{}])",
    re.DOTALL,
)
_MATH_ENDS = {
    opening: re.compile(rf"(?P<end>{re.escape(closing)})|\\.|{_GAP}", re.DOTALL)
    for opening, closing in {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}.items()
}
_BRACE = re.compile(rf"\\.|[{{}}]|(?P<gap>{_GAP})", re.DOTALL)
_OPTIONS = re.compile(r"(?:[ \t]*\[[^\[\]\r\n]{0,300}+\]|\([lr]{1,2}\))*+[ \t]*+")
_ITEM_LABEL = re.compile(r"[ \t]*\[([^\[\]\\{}$%\r\n]{1,80})\]")
_PARAMETERS = re.compile(r"[^{\r\n]{0,60}+(?=\{)")
_NAME = re.compile(r"[ \t]*\{([a-zA-Z]{1,40})\*?\}")
_ACCENTED = re.compile(r" ?(?:\{\\?([a-zA-Z])\}|\\?([a-zA-Z]))")
_VERB = re.compile(r"([^\s\w])([^\r\n]{0,500}?)\1")
_DOCUMENT = re.compile(r"\\begin\s*\{document\}")
_SIGNS = {"---": "—", "--": "–", "``": "“", "`": "‘", "''": "”", "~": " "}
_DEEPEST_MACRO = 5
_LONGEST_EXPANSION = 200


def body_start(text: str) -> int:
    """Where the preamble ends."""
    openings = _DOCUMENT.finditer(text if "{document}" in text else "")
    return next((match.end() for match in openings if not macros.is_commented(text, match.start())), 0)


def defined_macros(text: str) -> dict[str, str]:
    """Those that take no argument."""
    return {match[1]: match[2] for match in macros.definitions_in(text)}


def parse(text: str, start: int, end: int, context: Context) -> Layout:
    """Lays out `text[start:end]`."""
    reader = _Reader(text[start:end], context.defined, {}, 0)
    body = max(0, context.body_start - start)
    reader.comments += [
        at for each in _TOKEN.finditer(reader.source, 0, body) if each["comment"] for at in each.span()
    ]
    reader.read(body)
    return reader.layout()


class _Reader(Builder):
    def __init__(self, source: str, defined: dict[str, str], expansions: dict[str, str], depth: int) -> None:
        super().__init__()
        self.source, self.defined, self.expansions, self.depth = source, defined, expansions, depth
        self.ends_block_at = -1  # the brace that closes a heading or a caption
        self.in_table = False

    def read(self, at: int) -> None:
        while token := _TOKEN.search(self.source, at):
            self._text(at, token.start())
            at = self._token(token)
        self._text(at, len(self.source))

    def finish(self) -> None:
        super().finish()
        self.kind = Kind.TABLE_ROW if self.in_table else Kind.PARAGRAPH

    def _text(self, start: int, end: int) -> None:
        if start < end and (self.is_open or not self.source[start:end].isspace()):
            self.show(start, end)

    def _token(self, token: re.Match[str]) -> int:
        """Reads a token, and returns where to go on."""
        start, end = token.span()
        if token[0] in _MATH_ENDS:
            return self._math(start, end)
        if token["command"]:
            return self._command(token["command"].rstrip("*") or "*", start, end)
        if token["gap"] and not self.in_table:
            self.finish()
            self.anchors += (end, end) * (end < len(self.source))
        elif token["comment"]:
            self.comments += (start, end)
            if self.is_open:
                self.mark(start, end, Mark.BLANK)
        elif token["tie"]:
            pass  # the space before a citation goes with it
        elif start == self.ends_block_at:
            self.finish()
        elif token[0] in _SIGNS:
            self.mark(start, end, ord(_SIGNS[token[0]]))
        elif token[0] in "{}":
            self.extend(start, end)
        else:
            self.mark(start, end, ord("|") if token[0] == "&" else Mark.BLANK)
        return end

    def _math(self, start: int, inside: int) -> int:
        opening = self.source[start:inside]
        stops = (
            each
            for each in _MATH_ENDS[opening].finditer(self.source, inside)
            if each["end"] or each[0][0] != "\\"
        )
        stop = next(stops, None)
        end = len(self.source) if stop is None else stop.end() if stop["end"] else stop.start()
        if opening in ("$", r"\(") and stop and stop["end"]:
            self.math(start, end, self._expanded_math(self.source[inside : stop.start()]))
        else:
            self.finish()
        return end

    def _expanded_math(self, formula: str) -> str:
        return re.sub(
            r"\\([a-zA-Z]+)(?:\{\})?",
            lambda each: self.defined.get(each[1], each[0]),
            formula[:_LONGEST_EXPANSION],
        )

    def _command(self, name: str, start: int, end: int) -> int:
        source = self.source
        if name in ("begin", "end") and (environment := _NAME.match(source, end)):
            return (self._begin if name == "begin" else self._close)(environment)
        if name in ("item", "par") or (self.in_table and name in ("\\", "tabularnewline")):
            self.finish()
            self.kind, self.level = (Kind.ITEM, 1) if name == "item" else (self.kind, 0)
            label = _ITEM_LABEL.match(source, end) if name == "item" else None
            if label:
                self.show(*label.span(1))
            return label.end() if label else self._past_options(end)
        if name in macros.HEADING_LEVELS or name == "caption":
            self.finish()
            opening = self._past_options(end)
            self.kind, self.level = (
                (Kind.PARAGRAPH, 0) if name == "caption" else (Kind.HEADING, macros.HEADING_LEVELS[name])
            )
            if self.ends_block_at < start:  # else it is inside another, whose end is known
                self.ends_block_at = self._past_arguments(opening, 1) - 1
            return opening + source.startswith("{", opening)
        if name in ("verb", "lstinline") and (code := _VERB.match(source, end)):
            self.extend(start, code.end())
            self.mark(*code.span(2), Mark.LITERAL)
            return code.end()
        if name in macros.ACCENTS and (letter := _ACCENTED.match(source, end)):
            self.replace(
                start,
                letter.end(),
                unicodedata.normalize("NFC", (letter[1] or letter[2]) + macros.ACCENTS[name]),
            )
            return letter.end()
        return self._macro(name, start, end)

    def _macro(self, name: str, start: int, end: int) -> int:
        """Any other command shows its meaning, or nothing; the text of unknown arguments stays."""
        words = self._expansion(name) if name in self.defined else macros.SYMBOLS.get(name, "")
        if name == "def" and (parameters := _PARAMETERS.match(self.source, end)):
            end = self._past_arguments(parameters.end(), 1)
        elif name in macros.SILENT or "cite" in name or (words == "#" and name != "#"):
            end = self._past_arguments(end, macros.SILENT.get(name, 1))
        elif name == "\\":
            end = self._past_options(end)
        if len(words) == 1 and self.source[end - 1] == words:
            self.extend(start, end)
            self.show(end - 1, end)
        elif words:
            self.replace(start, end, words)
        elif self.is_open or self.source.startswith("{", end):
            self.extend(start, end)
        return end

    def _expansion(self, name: str) -> str:
        key = f"{self.depth} {name}"
        if key not in self.expansions and self.depth < _DEEPEST_MACRO:
            body = self.defined[name]
            reader = _Reader(body, self.defined, self.expansions, self.depth + 1)
            reader.read(0)
            layout = reader.layout()
            pieces = (visible(layout.masked(body, *block[:2])[0])[0] for block in layout.blocks.tolist())
            self.expansions[key] = " ".join(map(to_text, pieces))[:_LONGEST_EXPANSION]
        return self.expansions.get(key, "")

    def _begin(self, environment: re.Match[str]) -> int:
        name, end = environment[1], environment.end()
        self.finish()
        if name in macros.OPAQUE:
            closing = self.source.find(f"\\end{environment[0].strip()}", end)
            return closing if closing >= 0 else len(self.source)
        if name == "abstract":
            self.kind, self.level = Kind.HEADING, macros.ABSTRACT_LEVEL
            self.show(*environment.span(1))
        self.in_table |= name in macros.TABLES
        self.finish()
        return end if name == "abstract" else self._past_arguments(end, 3)

    def _close(self, environment: re.Match[str]) -> int:
        self.in_table &= environment[1] not in macros.TABLES
        self.finish()
        return len(self.source) if environment[1] == "document" else environment.end()

    def _past_options(self, at: int) -> int:
        options = _OPTIONS.match(self.source, at)
        return options.end() if options else at

    def _past_arguments(self, at: int, count: int) -> int:
        """Skips optional arguments, and up to `count` in braces."""
        for _ in range(count):
            opening, depth = self._past_options(at), 0
            if not self.source.startswith("{", opening):
                return at + len(self.source[at:opening].rstrip(" \t"))
            at = len(self.source)
            for brace in _BRACE.finditer(self.source, opening):
                depth += (brace[0] == "{") - (brace[0] == "}")
                if brace["gap"] or not depth:
                    at = brace.start() if brace["gap"] else brace.end()
                    break
        return at


FORMAT = Format(parse, defined_macros, body_start)
