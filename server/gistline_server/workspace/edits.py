"""The changes that Gistline offers to make to a document."""

import re
from typing import NamedTuple

from gistline import CheckedClaim, Evidence, Finding, GistlineError
from gistline.faithfulness.source import Source
from gistline.text.arrays import Span
from gistline.text.layout import Kind
from gistline.text.parsed import ParsedText
from gistline_server.workspace import markup
from gistline_server.workspace.markers import comment, summary_marker
from gistline_server.workspace.sections import line_start

_TANGLED = re.compile(r"[\[\]{}`<&]|(?<!\*)\*(?!\*)|\\[a-zA-Z]|.\$(?!\d)")
_LINE_END = re.compile(r"\r\n?|\n")


class Edit(NamedTuple):
    """Replaces `text[start:end]`."""

    start: int
    end: int
    text: str


def line_end_of(text: str) -> str:
    """The line end that a text uses."""
    match = _LINE_END.search(text)
    return match[0] if match else "\n"


def new_block(parsed: ParsedText, offset: int, lines: list[str]) -> Edit:
    """Inserts lines as a block of their own, at the start of a line or the end of the text."""
    before = _LINE_END.sub("\n", parsed.text[max(0, offset - 4) : offset]).lstrip("\ufeff")
    gap = 0 if not before else 2 - min(2, len(before) - len(before.rstrip("\n")))
    return Edit(offset, offset, line_end_of(parsed.text).join([""] * gap + lines + ["", ""]))


def block_start(parsed: ParsedText, offset: int) -> int:
    """The start of a line at or above an offset, before which a new block splits nothing."""
    anchors, segments = parsed.layout.anchors[:, 0], parsed.segments
    # Anchors follow blank lines, but a heading ends a block without one.
    under_headings = segments.start[1:][(segments.kind[:-1] == Kind.HEADING) & (segments.start[1:] <= offset)]
    latest = max(anchors[anchors <= offset].max(initial=0), under_headings.max(initial=0))
    first_row = segments.start[0] if len(segments.start) else offset
    return line_start(parsed.text, int(max(latest, min(offset, first_row))))


def mark(parsed: ParsedText, summary: Span, sources: list[str]) -> list[Edit]:
    """Puts markers around the blocks that a summary touches."""
    if not len(rows := parsed.rows_in(summary)):
        raise GistlineError("there is no summary to mark")
    later = parsed.segments.start[rows[-1] + 1 :][parsed.segments.opens_block[rows[-1] + 1 :]]
    start = block_start(parsed, parsed.span(rows[0])[0])
    end = line_start(parsed.text, int(later[0])) if len(later) else len(parsed.text)
    closing = new_block(parsed, end, [comment(parsed.format, "end")])
    if end == len(parsed.text):
        closing = closing._replace(text=closing.text.removesuffix(line_end_of(parsed.text)))
    return [new_block(parsed, start, [summary_marker(parsed.format, sources, {})]), closing]


def take_value(parsed: ParsedText, finding: Finding) -> Edit | None:
    """Puts the source's words in place of the wrong ones, unless that would break markup."""
    written = parsed.text[finding.start : finding.end]
    if finding.replacement is None:
        return None
    if parsed.format == "latex" and len(written) > 2 and written[0] == written[-1] == "$":
        written = ""  # a whole formula can go
    if parsed.format != "text" and _TANGLED.search(written):
        return None
    # Markup that opens or closes inside the span is kept, so that it stays paired.
    unpaired = "".join(mark for mark in ("**", "__") if written.count(mark) % 2 and parsed.format != "text")
    start = finding.start - (
        parsed.format == "latex" and parsed.text[finding.start - 1 : finding.start] == "\\"
    )
    return Edit(start, finding.end, markup.escaped(finding.replacement, parsed.format) + unpaired)


def take_sentence(parsed: ParsedText, claim: CheckedClaim, evidence: Evidence, source: Source) -> Edit | None:
    """Puts a source's sentence in place of a claim. Table rows and headings are not swapped for prose."""
    theirs = source.parsed.row_at(evidence.start)
    if max(parsed.segments.kind[parsed.row_at(claim.start)], source.parsed.segments.kind[theirs]) > Kind.ITEM:
        return None
    return Edit(claim.start, claim.end, markup.written(source.parsed.passage(theirs), parsed.format))


def ignore(parsed: ParsedText, claim: CheckedClaim) -> Edit:
    """Puts an ignore marker before a claim, where it does not change how the text renders."""
    row, marker, line_end = (
        parsed.row_at(claim.start),
        comment(parsed.format, "ignore"),
        line_end_of(parsed.text),
    )
    segments, line = parsed.segments, line_start(parsed.text, claim.start)
    lead = parsed.text[line : claim.start]
    if parsed.format == "rst":
        # A comment must be a block of its own, so a paragraph is parted there.
        start, gap = claim.start if segments.opens_block[row] else parsed.span(row - 1)[1], 2 * line_end
        gap += " " * len(lead if segments.opens_block[row] else lead[: -len(lead.lstrip()) or None])
        return Edit(start, claim.start, gap * (start < claim.start) + marker + gap)
    if parsed.format in ("text", "latex"):
        at = (
            line
            if (segments.opens_block[row] and parsed.format == "text") or not lead.strip()
            else claim.start
        )
        return Edit(at, at, line_end * (at != line and parsed.format == "text") + marker + line_end)
    if not segments.opens_block[row]:
        # A comment at the start of a line would cut the paragraph in two.
        return Edit(parsed.span(row - 1)[1], parsed.span(row - 1)[1], f" {marker}")
    if (segments.kind[row] >= Kind.HEADING and lead.strip()) or lead.rstrip().endswith("]"):
        return Edit(claim.start, claim.start, f"{marker} ")
    return Edit(claim.start, claim.start, marker + line_end + re.sub(r"[^>\t]", " ", lead))
