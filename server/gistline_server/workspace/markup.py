"""Writing prose into a document so that it stays text."""

import re
from itertools import groupby

from gistline.text.parsed import Passage

_MARKDOWN = r"[\\`*\[\]<>|~]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|\$(?=\S[^$]*\S\$|\S\$)"
_SPECIAL = {
    "markdown": re.compile(_MARKDOWN),
    "mdx": re.compile(_MARKDOWN + "|[{}]"),
    "rst": re.compile(r"[\\`*|]|_(?!\w)|(?<=:):$"),
}
_LATEX_SPECIAL = re.compile(r"[\\~^%&$#_{}]")
_LATEX_NAMES = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_OPENER = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[#+=:.!-])")
_EVERY_MARK = re.compile(r"[!-/:-@\[-`{-~]")


def escaped(text: str, format: str) -> str:
    """Words that can stand inside a line without turning into markup."""
    if format == "latex":
        return _LATEX_SPECIAL.sub(lambda each: _LATEX_NAMES.get(each[0], f"\\{each[0]}"), text)
    return _SPECIAL[format].sub(r"\\\g<0>", text) if format in _SPECIAL else text


def opening_escaped(line: str) -> str:
    """A line that does not open a list, a heading or a directive."""
    return _OPENER.sub(r"\1\\\2", line)


def written(passage: Passage, format: str, opens_line: bool = True) -> str:
    """A sentence as it must be written to read the same. Its code stays code, and its math math."""
    if format == "text":
        return "- " * (opens_line and passage.text.startswith("gistline:")) + passage.text
    parts = []
    for is_literal, run in groupby(zip(passage.text, passage.literal, strict=True), key=lambda pair: pair[1]):
        words = "".join(character for character, _ in run)
        parts.append(_literal(words, format) if is_literal else escaped(words, format))
    line = "".join(parts)
    return opening_escaped(line) if opens_line and format != "latex" else line


def inert(text: str) -> str:
    """Markdown that shows exactly this text, with no link made even of a bare address."""
    return _EVERY_MARK.sub(r"\\\g<0>", text)


def _literal(code: str, format: str) -> str:
    if format != "rst" and re.fullmatch(r"\$[^$%<]+\$" if format != "latex" else r"\$[^$%]+\$", code):
        return code
    if format == "latex":
        return f"\\texttt{{{escaped(code, format)}}}"
    if format == "rst":
        return escaped(code, format) if "`" in code else f"``{code}``"
    fence = "`" * (1 + max(map(len, re.findall("`+", code)), default=0))
    return f"{fence} {code} {fence}" if len(fence) > 1 else f"`{code}`"
