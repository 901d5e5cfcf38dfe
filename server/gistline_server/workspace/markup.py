"""Writing prose into a document so that it stays text."""

import re
from itertools import groupby

from gistline.text.parsed import Passage

_MARKDOWN_SPECIAL = re.compile(r"[\\`*\[\]<>|~]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|\$(?=\S[^$]*\S\$|\S\$)")
_MARKDOWN_OPENER = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[#+=:-])")
_EVERY_MARK = re.compile(r"[!-/:-@\[-`{-~]")


def escaped(text: str, format: str) -> str:
    """Words that can stand inside a line without turning into markup."""
    return _MARKDOWN_SPECIAL.sub(r"\\\g<0>", text) if format == "markdown" else text


def written(passage: Passage, format: str, opens_line: bool = True) -> str:
    """A sentence as it must be written to read the same. Its code stays code."""
    if format != "markdown":
        return "- " * (opens_line and passage.text.startswith("gistline:")) + passage.text
    parts = []
    for is_literal, run in groupby(zip(passage.text, passage.literal, strict=True), key=lambda pair: pair[1]):
        words = "".join(character for character, _ in run)
        is_math = is_literal and len(words) > 2 and words[0] == words[-1] == "$" and "<" not in words
        parts.append(words if is_math else _code_span(words) if is_literal else escaped(words, format))
    return _MARKDOWN_OPENER.sub(r"\1\\\2", "".join(parts)) if opens_line else "".join(parts)


def inert(text: str) -> str:
    """Markdown that shows exactly this text, with no link made even of a bare address."""
    return _EVERY_MARK.sub(r"\\\g<0>", text)


def _code_span(code: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", code)), default=0))
    return f"{fence} {code} {fence}" if len(fence) > 1 else f"`{code}`"
