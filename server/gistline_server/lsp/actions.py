"""Code actions. Editors ask at every cursor move, so the work waits until one is run."""

from collections.abc import Iterator
from typing import Any

from lsprotocol import types

from gistline import Verdict
from gistline.text.arrays import Span
from gistline_server.lsp import convert, diagnostics
from gistline_server.lsp.capabilities import (
    CHECK,
    DOWNLOAD_MODEL,
    FIX,
    KEEP_LINK,
    OMISSIONS,
    REFACTOR,
    REFRESH,
    SUMMARIZE,
    TOGGLE,
)
from gistline_server.lsp.checks import Checks
from gistline_server.lsp.documents import Snapshot
from gistline_server.lsp.results import SummaryResult
from gistline_server.lsp.server import Server
from gistline_server.workspace import edits, summary_blocks
from gistline_server.workspace.links import Way


def register(server: Server, checks: Checks) -> None:
    """Adds the handler."""

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION)
    async def actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        if not (results := await checks.results(params.text_document.uri)):
            return []
        span = convert.to_span(results.snapshot.lines, params.range)
        here = {"uri": params.text_document.uri, "range": params.range}
        found = [action for result in results.summaries for action in _fixes(server, result, span)]
        # Offered unasked at a bare cursor, these would light a bulb on every line.
        if span[0] < span[1] or params.context.trigger_kind != types.CodeActionTriggerKind.Automatic:
            found += [action for each in results.summaries for action in _on_summary(each, span, here)]
            found += _anywhere(results.snapshot, span, here)
        wanted = params.context.only
        return [
            each
            for each in found
            if not wanted or any(f"{_name(each.kind)}.".startswith(f"{_name(kind)}.") for kind in wanted)
        ]


def _name(kind: Any) -> str:
    return str(getattr(kind, "value", kind))


def _command(
    title: str, command: str, argument: dict[str, Any], kind: types.CodeActionKind = REFACTOR
) -> types.CodeAction:
    return types.CodeAction(
        title=title, kind=kind, command=types.Command(title=title, command=command, arguments=[argument])
    )


def _fixes(server: Server, result: SummaryResult, span: Span) -> Iterator[types.CodeAction]:
    parsed, link = result.snapshot.parsed, result.summary.link
    for claim in result.claims:
        if not claim.findings or claim.end < span[0] or span[1] < claim.start:
            continue
        own = [diagnostics.of_finding(result, claim, finding) for finding in claim.findings]
        offers = [
            (f'Use the source\'s "{finding.replacement}"', edits.take_value(parsed, finding), [diagnostic])
            for finding, diagnostic in zip(claim.findings, own, strict=True)
        ]
        for best in claim.evidence[:1]:
            offers.append(
                (
                    "Use the source's sentence",
                    edits.take_sentence(parsed, claim, best, result.summary.sources[best.source]),
                    own,
                )
            )
        for title, edit, fixed in (*offers, ("Ignore this claim", edits.ignore(parsed, claim), own)):
            if edit:
                change = server.workspace_edit(result.snapshot, [edit])
                yield types.CodeAction(
                    title=title,
                    kind=FIX,
                    diagnostics=fixed,
                    edit=change,
                    is_preferred=title.endswith('"') or None,
                )
    if (
        result.model == "absent"
        and result.counts[Verdict.UNCHECKED]
        and link.anchor[0] <= span[1]
        and span[0] <= link.anchor[1]
    ):
        yield _command("Download the entailment model", DOWNLOAD_MODEL, {"uri": result.snapshot.uri}, FIX)


def _on_summary(result: SummaryResult, span: Span, here: dict[str, Any]) -> Iterator[types.CodeAction]:
    link = result.summary.link
    if not link.holds(span[0]):
        return
    if summary_blocks.can_refresh(link):
        again = " by rewriting" * summary_blocks.is_rewritten(link)
        yield _command(f"Refresh this summary{again}", REFRESH, here)
    if result.is_quiet:
        yield _command("Check this summary in full", CHECK, {"uri": here["uri"]})
    if link.way == Way.COMMAND and result.snapshot.links.path:
        yield _command("Keep this link as a marker", KEEP_LINK, here)
    if result.summary.sources:
        yield _command("Show omitted points", OMISSIONS, here)


def _anywhere(snapshot: Snapshot, span: Span, here: dict[str, Any]) -> Iterator[types.CodeAction]:
    scopes = {summary_blocks.scope_of(snapshot.links, span)[0]: here}
    if span[0] == span[1]:
        scopes["document"] = {"uri": here["uri"]}
    for scope, argument in scopes.items():
        yield _command(f"Summarize {scope}: insert", SUMMARIZE, argument | {"output": "insert"})
        yield _command(f"Summarize {scope}: show", SUMMARIZE, argument | {"output": "show"})
    for output in ("insert", "show"):
        yield _command(
            f"Summarize and rewrite: {output}", SUMMARIZE, here | {"output": output, "rewrite": True}
        )
    yield _command("Check against source…", CHECK, here | {"pick": True})
    yield _command("Toggle key sentences", TOGGLE, {"uri": here["uri"]})
