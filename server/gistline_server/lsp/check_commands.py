"""Commands about checking: link and check, keep a link, list omissions, download the model."""

import asyncio
import os
from pathlib import Path
from typing import Any

from gistline import GistlineError, Verdict
from gistline.faithfulness.model.judge import judge_for
from gistline.omissions import omitted_points
from gistline_server.lsp import convert
from gistline_server.lsp.capabilities import CHECK, DOWNLOAD_MODEL, KEEP_LINK, OMISSIONS
from gistline_server.lsp.checks import Checks
from gistline_server.lsp.documents import OpenDocument
from gistline_server.lsp.results import Results, SummaryResult
from gistline_server.lsp.server import Server
from gistline_server.workspace import edits
from gistline_server.workspace.files import FORMAT_OF_SUFFIX
from gistline_server.workspace.links import Way
from gistline_server.workspace.paths import Boundary
from gistline_server.workspace.readers import READERS

_MOST_CHOICES = 8


def register(server: Server, checks: Checks) -> None:
    """Adds the commands."""

    async def summaries_at(argument: dict[str, Any]) -> tuple[Results, list[SummaryResult]]:
        results = await checks.results(server.document(argument.get("uri")).uri)
        found = [each for each in results.summaries if each.summary.sources] if results else []
        if not results or not found:
            raise GistlineError('this document has no linked summary; use "Check against source…" first')
        span = convert.span_of_json(results.snapshot.lines, argument.get("range"))
        return results, [each for each in found if span and each.summary.link.holds(span[0])] or found

    @server.command(CHECK)
    async def check(argument: dict[str, Any]) -> dict[str, object] | None:
        document = server.document(argument.get("uri"))
        sources = paths_of(argument.get("sources") or [], document)
        document.is_checked_in_full = True
        checks.restart(document)
        known = None if sources or argument.get("pick") else await checks.results(document.uri)
        is_linked = sources or (known and known.summaries)
        if not is_linked and not (sources := await _pick_source(server, document)):
            return None
        if sources:
            span = convert.span_of_json(document.lines, argument.get("range"))
            document.link(span if span and span[0] < span[1] else None, sources)
            checks.restart(document)
        if not (results := await checks.settled(document.uri)):
            return None
        if not server.client.has_extensions:
            claims = [claim for each in results.summaries for claim in each.claims]
            verdicts = [claim.verdict for claim in claims]
            tally = ", ".join(f"{verdicts.count(each)} {each}" for each in Verdict if each in verdicts)
            server.tell(
                tally or next((each.summary.problem for each in results.summaries), None) or "no claims found"
            )
        return results.status()

    @server.command(KEEP_LINK)
    async def keep_link(argument: dict[str, Any]) -> None:
        results, found = await summaries_at(argument)
        document = server.document(results.snapshot.uri)
        link = next((each.summary.link for each in found if each.summary.link.way == Way.COMMAND), None)
        if link is None or document.path is None:
            raise GistlineError(
                "save this document first" if link else "this summary's link is already in the document"
            )
        for path in link.picked:
            Boundary(document.path, server.folders).admit(path, path.name)
        written = [
            Path(os.path.relpath(path, document.path.resolve().parent)).as_posix() for path in link.picked
        ]
        await server.apply(
            results.snapshot, "Keep link", edits.mark(results.snapshot.parsed, link.summary, written)
        )
        document.link((0, len(document.lines.text)), ())
        checks.restart(document)

    @server.command(OMISSIONS)
    async def omissions(argument: dict[str, Any]) -> list[dict[str, Any]]:
        results, found = await summaries_at(argument)
        for each in found:
            each.omissions = await asyncio.to_thread(
                omitted_points, each.summary.examinations, each.summary.sources
            )
        points = [(point, each.locate(point)) for each in found for point in each.omissions or ()]
        if argument.get("output") != "none":
            checks.publish(results)
            server.tell(
                f"key points left out: {len(points)}" + ", listed among the diagnostics" * bool(points)
            )
        return [{"text": point.text, "uri": place.uri, "range": place.range} for point, place in points]

    @server.command(DOWNLOAD_MODEL)
    async def download_model(argument: dict[str, Any]) -> None:
        document = server.document(argument.get("uri"))
        results = await checks.results(document.uri)
        judges = {each.judge for each in results.summaries if each.judge} if results else set()
        usual = judge_for(document.settings.check.model, [(await document.snapshot()).parsed.language.code])
        if usual is None:
            raise GistlineError("check.model is none, so there is no model to download")
        for judge in judges or {usual}:
            await checks.models.download(judge)


def paths_of(names: Any, document: OpenDocument | None = None) -> tuple[Path, ...]:
    """Files that the user picked, as URIs or as paths from the document. They may be anywhere."""
    if not isinstance(names, list) or not all(isinstance(name, str) and "\0" not in name for name in names):
        raise GistlineError(f"expected a list of file URIs, not {names!r}")
    folder = document.path.parent if document and document.path else Path.cwd()
    return tuple((folder / (convert.to_path(name) or name)).resolve() for name in names)


async def _pick_source(server: Server, document: OpenDocument) -> tuple[Path, ...]:
    """The protocol has no file dialog, so offer the open files and those beside this one."""
    folder = document.path.parent if document.path else next(iter(server.folders), Path.cwd())
    beside = sorted(path for path in folder.glob("*") if path.suffix.lower() in FORMAT_OF_SUFFIX | READERS)
    opened = [each.path for each in reversed(server.documents.values()) if each.path]
    files = [path for path in dict.fromkeys(opened + beside) if path != document.path][:_MOST_CHOICES]
    choices = {str(path.relative_to(folder) if path.is_relative_to(folder) else path): path for path in files}
    if not choices:
        raise GistlineError("open the source in the editor first, then check again")
    choice = await server.ask("Check against which source?", list(choices))
    return (choices[choice].resolve(),) if choice in choices else ()
