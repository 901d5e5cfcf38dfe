"""Print the sentences that best stand for one file or several."""

import argparse
from dataclasses import asdict
from pathlib import Path

from gistline.summary import summarize_excerpt
from gistline_server.cli import inputs
from gistline_server.cli.terminal import print_json, safe, warn
from gistline_server.workspace.readers.content import landmark_at


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declares the flags."""
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="Files to summarize together; - is standard input.",
    )
    parser.add_argument("--query", help="A question or topic for the summary to address.")
    inputs.add_summary_settings(parser)
    inputs.add_common(parser)


def run(arguments: argparse.Namespace) -> int:
    """Prints the summary."""
    settings = inputs.settings_for(arguments.files[0], arguments)
    contents, excerpt = inputs.read_excerpt(arguments, settings)
    summary = summarize_excerpt(excerpt, settings.summary.budget, settings.summary.options(arguments.query))
    if arguments.output_format == "json":
        files = list(contents.items())
        sentences = [
            asdict(each) | {"path": str(path), "place": landmark_at(content.landmarks, each.start)}
            for each in summary.sentences
            for path, content in [files[each.document]]
        ]
        print_json({"text": summary.text, "sentences": sentences})
    elif summary.sentences:
        print(safe(summary.text))
    else:
        warn("there is no prose to summarize")
    return 0
