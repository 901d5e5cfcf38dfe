"""The `gistline:` comments that users keep in their documents."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from gistline.text.arrays import Span
from gistline.text.parsed import ParsedText

_COMMENT_SYNTAX = {
    "markdown": "<!-- gistline: {} -->",
    "mdx": "{{/* gistline: {} */}}",
    "rst": ".. gistline: {}",
    "latex": "% gistline: {}",
    "text": "gistline: {}",
}
_DIRECTIVE = re.compile(r"\W*+gistline:(.*)", re.DOTALL)
_SUMMARY = re.compile(
    r"summary(?:\s+of\s+(?P<sources>.+?))?(?:\s+(?P<recipe>\{\s*\".*))?", re.DOTALL | re.IGNORECASE
)
_SOURCE = re.compile(r'\s*(?:"([^"]+)"|([^,]+?))\s*(?:,|$)')


@dataclass(frozen=True)
class Marker:
    """One comment."""

    span: Span
    verb: str  # summary, end, ignore or off; empty if it cannot be read
    sources: tuple[str, ...] = ()
    recipe: dict[str, Any] = field(default_factory=dict)  # how an inserted summary was made


def find_markers(parsed: ParsedText) -> Iterator[Marker]:
    """The markers in order. One inside code is not a comment, and so not a marker."""
    for start, end in parsed.layout.comments.tolist():
        if directive := _DIRECTIVE.match(parsed.text[start:end]):
            words = " ".join(directive[1].removesuffix("-->").removesuffix("*/}").split("\n")).strip()
            marker = _read(words, (start, end))
            # In plain text, a line of prose can begin with the program's name.
            if marker.verb or parsed.format != "text" or words.lower().startswith("summ"):
                yield marker


def _read(words: str, span: Span) -> Marker:
    if words.lower() in ("end", "ignore", "off"):
        return Marker(span, words.lower())
    if not (summary := _SUMMARY.fullmatch(words)):
        return Marker(span, "")
    try:
        recipe = json.loads(summary["recipe"] or "{}")
    except ValueError:
        return Marker(span, "")
    return Marker(span, "summary", split_sources(summary["sources"] or ""), recipe)


def split_sources(written: str) -> tuple[str, ...]:
    """Paths between commas. One that holds a comma is written in double quotes."""
    return tuple(quoted or bare for quoted, bare in _SOURCE.findall(written))


def comment(format: str, words: str) -> str:
    """A marker in a format's comment syntax."""
    return _COMMENT_SYNTAX[format].format(words)


def summary_marker(format: str, sources: list[str], recipe: dict[str, Any]) -> str:
    """The marker that opens a summary. Nothing in a query can close the comment."""
    words = ["summary"]
    if sources:
        words += ["of", ", ".join(f'"{source}"' if "," in source else source for source in sources)]
    if recipe:
        words.append(
            json.dumps(recipe, ensure_ascii=False)
            .replace("--", "-\\u002d")
            .replace(">", "\\u003e")
            .replace("*", "\\u002a")
        )
    return comment(format, " ".join(words))
