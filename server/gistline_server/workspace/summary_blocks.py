"""Summarizing part of a document, and the marked block that holds the summary."""

import zlib
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from gistline import GistlineError, Summary
from gistline.text.arrays import Ints, Span
from gistline.text.excerpt import Excerpt
from gistline.text.parsed import ParsedText, Passage
from gistline_server.workspace import markup
from gistline_server.workspace.edits import Edit, block_start, line_end_of, new_block
from gistline_server.workspace.links import Link, Links
from gistline_server.workspace.markers import comment, summary_marker
from gistline_server.workspace.schema import Settings, SummarySettings
from gistline_server.workspace.sections import line_start, section_at
from gistline_server.workspace.settings import Layer

_QUOTED_WORDS = 6  # of a selection's first and last sentence, by which it is found again
_NOT_SETTINGS = ("scope", "from", "to", "query", "rewrite", "checksum")


@dataclass(frozen=True)
class Request:
    """What to summarize, and how."""

    links: Links
    scope: str  # document, section or selection
    span: Span
    settings: SummarySettings
    query: str | None
    rewrites: bool = False

    @classmethod
    def of(cls, links: Links, span: Span | None, settings: SummarySettings, query: str | None) -> "Request":
        """The request for a selection, for the section around a cursor, or for the document."""
        return cls(links, *scope_of(links, span), settings, query)

    @classmethod
    def recorded(cls, links: Links, link: Link, weights: str | None) -> "Request":
        """What an inserted summary was made from."""
        recipe = link.recipe
        chosen = {name: value for name, value in recipe.items() if name not in _NOT_SETTINGS}
        settings = (
            Layer.of({"summary": chosen}, "this marker", trusted=False).strictly_over(Settings()).summary
        )
        settings = replace(settings, weights=weights)
        spans = {"document": None, "section": (link.anchor[0], link.anchor[0])}
        scope = str(recipe.get("scope"))
        span = spans[scope] if scope in spans else _selection_of(links, link)
        request = cls.of(links, span, settings, str(recipe["query"]) if recipe.get("query") else None)
        return replace(request, rewrites=is_rewritten(link))

    @cached_property
    def excerpt(self) -> Excerpt:
        """Its sentences, less those of other summaries."""
        parsed = self.links.parsed.resegmented(self.settings.segmenter)
        return Excerpt([parsed], [parsed.rows_in(self.span, self.links.blocks)])


def scope_of(links: Links, span: Span | None) -> tuple[str, Span]:
    """No span means the document, and an empty one the section around it."""
    if span and span[0] < span[1]:
        return "selection", span
    if span and (section := section_at(links.outline, span[0])):
        return "section", section.body
    return "document", (0, len(links.parsed.text))


def insertion(request: Request, summary: Summary) -> Edit:
    """A new block above the text that it summarizes, which stays as it is."""
    links, parsed = request.links, request.links.parsed
    rows = parsed.rows_in(request.span, links.blocks)
    has_title = (
        request.scope == "document" and links.outline and links.outline[0].heading == parsed.span(rows[0])
    )
    offset = block_start(parsed, parsed.span(rows[1] if has_title else rows[0])[0])
    if request.scope != "selection":
        # Stay right under the heading, above any code or figure that precedes the first sentence.
        floor, anchors = (
            links.outline[0].heading[1] if has_title else request.span[0],
            parsed.layout.anchors[:, 0],
        )
        first = parsed.span(rows[1] if has_title else rows[0])[0]
        offset = int(
            min(anchors[(anchors >= floor) & (anchors <= first)], default=line_start(parsed.text, first))
        )
    for link in links.marked:
        if link.closing and link.anchor[0] < offset <= link.closing[0]:
            offset = line_start(parsed.text, link.anchor[0])
    return new_block(parsed, offset, _lines(request, summary))


def replacement(request: Request, link: Link, summary: Summary) -> Edit:
    """Puts a fresh summary in place of an inserted one."""
    if not summary.sentences:
        raise GistlineError("there is no prose left to summarize")
    return Edit(*link.extent, line_end_of(request.links.parsed.text).join(_lines(request, summary)))


def is_rewritten(link: Link) -> bool:
    """Whether a language model wrote it. The marker never says which, or where: that is the user's choice."""
    return link.recipe.get("rewrite") is True


def can_refresh(link: Link) -> bool:
    """Whether Gistline inserted this summary."""
    return link.closing is not None and "scope" in link.recipe


def was_edited(parsed: ParsedText, link: Link) -> bool:
    """Whether the words differ from those inserted. Wrapping them anew does not count."""
    return bool(link.recipe.get("checksum") != _checksum(parsed.text[slice(*link.summary)]))


def paragraphs(parsed: ParsedText, summary: Summary) -> list[str]:
    """In the document's format. A sentence without a stop ends its paragraph."""
    found = [""]
    for sentence in summary.sentences:
        is_extract = summary.draft is None
        passage = parsed.passage(parsed.row_at(sentence.start)) if is_extract else Passage.of(sentence.text)
        found[-1] += " " * bool(found[-1]) + markup.written(passage, parsed.format, not found[-1])
        found += [] if sentence.is_finished else [""]
    return [each for each in found if each]


def _lines(request: Request, summary: Summary) -> list[str]:
    parsed = request.excerpt.texts[0]
    body = [line for paragraph in paragraphs(parsed, summary) for line in (paragraph, "")][:-1]
    usual = asdict(replace(SummarySettings(), method=""))
    recipe: dict[str, Any] = {"scope": request.scope}
    if request.scope == "selection":
        recipe["from"], recipe["to"] = _ends(parsed, request.excerpt.rows)
    recipe |= {
        name: value
        for name, value in asdict(request.settings).items()
        if value != usual[name] and name != "weights"
    }
    recipe |= {"query": request.query} if request.query else {}
    recipe |= {"rewrite": True} if request.rewrites else {}
    recipe["checksum"] = _checksum("".join(body))
    gap = [""] * (parsed.format in ("rst", "mdx"))  # there, a comment runs on to the next blank line
    return [summary_marker(parsed.format, [], recipe), *gap, *body, *gap, comment(parsed.format, "end")]


def _ends(parsed: ParsedText, rows: Ints) -> tuple[str, str]:
    first, last = (parsed.passage(row).text.split() for row in (rows[0], rows[-1]))
    return " ".join(first[:_QUOTED_WORDS]), " ".join(last[-_QUOTED_WORDS:])


def _selection_of(links: Links, link: Link) -> Span:
    """From the recorded opening words, or else from the block, to the recorded last words."""
    parsed, start = links.parsed, None
    for row in parsed.rows_in((link.extent[1], len(parsed.text)), links.blocks).tolist():
        text = parsed.passage(row).text
        if start is None and text.startswith(str(link.recipe.get("from"))):
            start = parsed.span(row)[0]
        if text.endswith(str(link.recipe.get("to"))):
            return link.extent[1] if start is None else start, parsed.span(row)[1]
    raise GistlineError(
        "the last words of the summarized selection have changed; select it and summarize again"
    )


def _checksum(body: str) -> str:
    return f"{zlib.crc32(''.join(body.split()).encode(errors='replace')):08x}"
