"""Print a summary of one file or several, or one for each document of a collection."""

import argparse
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gistline import GistlineError, Summary
from gistline.budget import Budget
from gistline.summary import summarize_excerpt
from gistline.text.excerpt import Excerpt
from gistline_server.cli import inputs, rows
from gistline_server.cli.terminal import print_json, safe, styled, warn
from gistline_server.workspace.excerpts import excerpt_of_all
from gistline_server.workspace.files import FORMAT_OF_SUFFIX
from gistline_server.workspace.readers import READERS
from gistline_server.workspace.readers.content import Content, landmark_at
from gistline_server.workspace.schema import Settings

if TYPE_CHECKING:
    from gistline_server.cli.items import Item

Record = dict[str, Any]
"""A result as JSON has it."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declares the flags."""
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="Files to summarize together; - is standard input. A folder or JSON Lines implies --each.",
    )
    parser.add_argument("--query", help="A question or topic for the summary to address.")
    parser.add_argument("--each", action="store_true", help="Summarize each file or row by itself.")
    inputs.add_summary_settings(parser)
    inputs.add_setting(parser, "rewrite.model", "rewrite")
    for name in ("rewrite.endpoint", "rewrite.window", "rewrite.timeout"):
        inputs.add_setting(parser, name)
    inputs.add_setting(parser, "check.model", "check-model")
    inputs.add_common(parser, takes_collections=True)


def run(arguments: argparse.Namespace) -> int:
    """Exits 2 if some item of a collection could not be summarized."""
    if vars(arguments)["rewrite.endpoint"] and not _rewrites(arguments):
        raise GistlineError("--endpoint needs --rewrite MODEL")
    if arguments.each or any(
        path.is_dir() or rows.holds_rows(path, arguments.format) for path in arguments.files
    ):
        return _print_each(_records(arguments), arguments.output_format)
    record = _of_files(arguments.files, inputs.settings_for(arguments.files[0], arguments), arguments)
    _warn_of_changes(record)
    if arguments.output_format != "text":
        print_json(record, on_one_line=arguments.output_format == rows.FORMAT)
    elif record["sentences"]:
        print(safe(record["text"]))
    else:
        warn("there is no prose to summarize")
    return 0


def _rewrites(arguments: argparse.Namespace) -> bool:
    """Only ever when the command line says so, whatever the settings name."""
    return bool(vars(arguments)["rewrite.model"])


def _records(arguments: argparse.Namespace) -> Iterator[tuple[str, Record]]:
    from gistline_server.cli.collection import work_through  # slow to import

    # A language model takes all the cores, and a copy in each process would take all the memory.
    # And only this process can read a document from standard input.
    is_piped = rows.STANDARD_INPUT in arguments.files and arguments.format != rows.FORMAT
    jobs = 1 if _rewrites(arguments) or is_piped else arguments.jobs
    for item, result in work_through(
        partial(_of_item, arguments), arguments.files, arguments, FORMAT_OF_SUFFIX | READERS, jobs
    ):
        yield (
            item.name,
            item.origin | ({"error": str(result)} if isinstance(result, GistlineError) else result),
        )


def _print_each(records: Iterator[tuple[str, Record]], output_format: str) -> int:
    kept, count, failures = [], 0, 0
    for name, record in records:
        count, failures = count + 1, failures + ("error" in record)
        _warn_of_changes(record, f"{name}: ")
        if "error" in record:
            warn(record["error"])
        if output_format == "json":
            kept.append(record)
        elif output_format == rows.FORMAT:
            print_json(record, on_one_line=True)
        elif "error" not in record:
            print(styled(f"==> {name} <==", "bold"), safe(record["text"]), "", sep="\n", flush=True)
    if not count:
        raise GistlineError("there is no document to summarize")
    if output_format == "json":
        print_json({"summaries": kept})
    if failures:
        warn(f"{failures} of {count} could not be summarized")
    return 2 if failures else 0


def _warn_of_changes(record: Record, lead: str = "") -> None:
    for change in record.get("changes", ()):
        warn(lead + change["message"])


def _of_item(arguments: argparse.Namespace, item: "Item") -> Record:
    if not item.row:
        return _of_files([item.path], item.settings, arguments)
    fields, settings = item.row.fields(), item.settings
    contents = [
        Content(text, fields.text("format") or "text") for text in fields.texts("documents", "text") or [""]
    ]
    if settings.summary.budget == Budget():
        settings = replace(settings, summary=replace(settings.summary, words=fields.count("words")))
    excerpt = excerpt_of_all(
        contents, replace(settings, language=fields.text("language") or settings.language)
    )
    return _record(_summary(excerpt, settings, fields.text("query") or arguments.query, arguments))


def _of_files(paths: list[Path], settings: Settings, arguments: argparse.Namespace) -> Record:
    contents, excerpt = inputs.read_excerpt(paths, arguments.format, settings)
    record, files = _record(_summary(excerpt, settings, arguments.query, arguments)), [*contents.items()]
    for sentence in record["sentences"]:
        path, content = files[sentence["document"]]
        sentence |= {"path": str(path), "place": landmark_at(content.landmarks, sentence["start"])}
    return record


def _summary(
    excerpt: Excerpt, settings: Settings, query: str | None, arguments: argparse.Namespace
) -> Summary:
    budget, options = settings.summary.budget, settings.summary.options(query)
    if not _rewrites(arguments):
        return summarize_excerpt(excerpt, budget, options)
    from gistline.faithfulness.model.judge import judge_for  # slow to import

    judge = judge_for(settings.check.model, [excerpt.lexicon.language.code])
    if judge and not judge.is_on_disk():
        warn(f"downloading {judge.description}, once, to check the rewrite")
    return settings.rewrite.rewriter().summarize(excerpt, budget, options, judge)


def _record(summary: Summary) -> Record:
    record: Record = {"text": summary.text, "sentences": [*map(asdict, summary.sentences)]}
    if summary.draft is not None:
        record["changes"] = [asdict(each) | {"message": str(each)} for each in summary.changes]
    return record
