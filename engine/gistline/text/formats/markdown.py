"""CommonMark by pulldown-cmark, with tables, front matter, footnotes, math, and admonitions."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyromark
from pyromark import Options

from gistline.text.formats._markdown import Reader
from gistline.text.layout import DEFINITION_REACH, Context, Format, Layout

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
_LONGEST_LABEL = DEFINITION_REACH - 1

Disguise = tuple[re.Pattern[str], Callable[[re.Match[str]], str]]
# Each pattern opens with plain characters, which makes the search for it quick.
_DISGUISES: list[Disguise] = [
    (re.compile("\0"), lambda _: "\ufffd"),
    (re.compile(r"\r(?!\n)"), lambda _: "\n"),
    (re.compile("#\u00a0"), lambda _: "# "),  # a heading pasted from a web page
    # Admonitions: a fence of colons becomes a rule, and `!!! note` a list item that holds the indented body.
    (re.compile(r":::(?<!.:::).*"), lambda line: "***".ljust(len(line[0]))),
    *(
        (re.compile(rf"{marker}(?<!....)\+? \w{{3}}.*"), lambda line: "-   ***".ljust(len(line[0])))
        for marker in ("!!!", r"\?\?\?")
    ),
]


def front_matter(text: str) -> re.Match[str]:
    """Matches any byte order mark and front matter; the group `body` is what the fences enclose."""
    match = _FRONT_MATTER.match(text)
    assert match is not None  # every part of the pattern is optional
    return match


def body_start(text: str) -> int:
    """Where the front matter ends."""
    return front_matter(text).end()


def link_labels(text: str) -> frozenset[str]:
    """The labels that may be defined."""
    labels = set()
    for match in _LABEL_END.finditer(text):
        opening = text.rfind("[", max(0, match.start() - _LONGEST_LABEL), match.start())
        if opening >= 0:
            labels.add(_label(text[opening + 1 : match.start()]))
    return frozenset(labels)


def _label(written: str) -> str:
    return " ".join(written.casefold().split())


def parse(text: str, start: int, end: int, context: Context, mdx: Sequence[Disguise] = ()) -> Layout:
    """Lays out `text[start:end]`."""
    skipped = max(0, context.body_start - start)
    source = text[start + skipped : end]
    # Each disguise keeps the length, so offsets into the copy are offsets into the text.
    for pattern, disguise in (*_DISGUISES, *mdx):
        source = pattern.sub(disguise, source)
    try:
        encoded = source.encode()
    except UnicodeEncodeError:  # a lone surrogate
        encoded = source.encode(errors="replace")
        source = encoded.decode()

    def resolve(link: Any) -> tuple[str, str] | None:
        return ("", "") if _label(link["reference"]) in context.defined else None

    reader = Reader(encoded, is_mdx=bool(mdx))
    reader.read(pyromark.events_with_range(source, options=_OPTIONS, broken_link_callback=resolve))
    layout = reader.layout()
    continuations = np.flatnonzero((np.frombuffer(encoded, np.uint8) & 0xC0) == 0x80)
    for table in layout:
        table[:, :2] -= continuations.searchsorted(table[:, :2])
    return layout.shifted(skipped)


FORMAT = Format(parse, link_labels, body_start)
