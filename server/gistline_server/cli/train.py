"""Fit the learned methods on your own documents and summaries."""

import argparse
from pathlib import Path

from gistline import GistlineError
from gistline.learning import train
from gistline_server.cli import pairs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declares the flags."""
    pairs.add_arguments(parser)
    parser.add_argument(
        "--output", type=Path, required=True, metavar="FILE", help="A new file, to pass as --weights."
    )


def run(arguments: argparse.Namespace) -> int:
    """Writes the weights."""
    if arguments.output.exists():
        raise GistlineError(f"{arguments.output} exists; choose another name, or delete it first")
    found = [pair for pair, _ in pairs.read(arguments)]
    train(found).save(arguments.output)
    print(f"fitted on {len(found)} pairs; use it with --weights {arguments.output}")
    return 0
