"""List the words and phrases that one file or several are about."""

import argparse
from pathlib import Path

from gistline.key_terms import keywords_of
from gistline_server.cli import inputs
from gistline_server.cli.terminal import print_json, safe


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declares the flags."""
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="- is standard input.")
    parser.add_argument("--count", type=int, default=10, metavar="N", help="How many. Default: 10.")
    inputs.add_common(parser)


def run(arguments: argparse.Namespace) -> int:
    """Prints one a line, the best first."""
    _, excerpt = inputs.read_excerpt(
        arguments.files, arguments.format, inputs.settings_for(arguments.files[0], arguments)
    )
    found = keywords_of(excerpt, arguments.count)
    if arguments.output_format == "json":
        print_json({"keywords": [each._asdict() for each in found]})
    else:
        print("".join(f"{safe(each.text)}\n" for each in found), end="")
    return 0
