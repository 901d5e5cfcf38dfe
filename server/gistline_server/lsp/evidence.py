"""A claim's evidence: on hover, by go-to-definition, and counted in a code lens."""

from pathlib import PurePosixPath
from urllib.parse import unquote

from lsprotocol import types

from gistline import CheckedClaim, Evidence, Verdict
from gistline_server.lsp import convert
from gistline_server.lsp.capabilities import CHECK
from gistline_server.lsp.checks import Checks
from gistline_server.lsp.diagnostics import SHOWN_EVIDENCE
from gistline_server.lsp.results import SummaryResult
from gistline_server.lsp.server import Server
from gistline_server.workspace import markup

_NOTES = {"working": "checking…", "loading": "loading the model…"}


def register(server: Server, checks: Checks) -> None:
    """Adds the three handlers."""

    async def claim_at(
        params: types.HoverParams | types.DefinitionParams,
    ) -> tuple[SummaryResult, CheckedClaim, int] | None:
        if results := await checks.results(params.text_document.uri):
            offset = convert.to_offset(results.snapshot.lines, params.position)
            if (found := results.claim_at(offset)) and (found[1].findings or not found[0].is_quiet):
                return *found, offset
        return None

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        if not (found := await claim_at(params)):
            return None
        result, claim, offset = found
        # VS Code's hover already lists a diagnostic's evidence.
        is_listed = server.client.has_extensions and any(
            each.start <= offset <= each.end for each in claim.findings
        )
        quoted = claim.evidence[: 0 if is_listed else SHOWN_EVIDENCE]
        kind = types.MarkupKind.Markdown if server.client.has_markdown_hover else types.MarkupKind.PlainText
        contents = types.MarkupContent(
            kind=kind, value=_hover_text(result, claim, quoted, server.client.has_markdown_hover)
        )
        return types.Hover(
            contents=contents, range=convert.to_range(result.snapshot.lines, (claim.start, claim.end))
        )

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    async def definition(params: types.DefinitionParams) -> list[types.Location] | None:
        if not (found := await claim_at(params)):
            return None
        result, claim, offset = found
        cited = [
            each.evidence for each in claim.findings if each.evidence and each.start <= offset <= each.end
        ]
        return [result.locate(each) for each in (cited + claim.evidence)[:1]]

    @server.feature(types.TEXT_DOCUMENT_CODE_LENS)
    async def lenses(params: types.CodeLensParams) -> list[types.CodeLens]:
        results = await checks.results(params.text_document.uri)
        return [
            types.CodeLens(
                range=convert.to_range(each.snapshot.lines, each.summary.link.anchor),
                command=types.Command(
                    title=_tally(each), command=CHECK, arguments=[{"uri": each.snapshot.uri}]
                ),
            )
            for each in (results.summaries if results else ())
            if each.claims and not each.is_quiet
        ]


def _tally(result: SummaryResult) -> str:
    unchecked = result.counts[Verdict.UNCHECKED]
    note = _NOTES.get(result.model) or (f"{unchecked} unchecked" if unchecked else "")
    return f"{result.counts[Verdict.SUPPORTED]} of {len(result.claims)} supported" + f", {note}" * bool(note)


def _hover_text(result: SummaryResult, claim: CheckedClaim, quoted: list[Evidence], as_markdown: bool) -> str:
    text, bold, quote = (markup.inert, "**", "> ") if as_markdown else (str, "", "")
    support = "" if claim.verdict == Verdict.UNCHECKED else f" (support {claim.support:.0%})"
    parts = [f"{bold}{claim.verdict.capitalize()}{bold}{support}"]
    for evidence in quoted:
        place = result.locate(evidence)
        name = " ".join(
            (result.summary.paths[evidence.source] or PurePosixPath(unquote(place.uri))).name.split()
        )
        where = result.landmark(evidence) or f"line {place.range.start.line + 1}"
        parts.append(f"{quote}{text(evidence.text)} — {text(name)}, {where}")
    return "\n\n".join(parts)
