"""The entry point."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from gistline import GistlineError, __version__
from gistline_server.cli import check, evaluate, highlight, keywords, model, serve, summarize, train
from gistline_server.cli.terminal import warn

_SUBCOMMANDS = {
    module.__name__.rpartition(".")[2]: module
    for module in (summarize, highlight, check, keywords, model, train, evaluate, serve)
}
_COULD_NOT = 2
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one subcommand, and returns the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")  # as file names are decoded
    parser = argparse.ArgumentParser(
        prog="gistline",
        description="Summarize prose, find its key sentences, and check a summary against its source.",
    )
    parser.add_argument("--version", action="version", version=f"gistline {__version__}")
    choices = parser.add_subparsers(required=True, dest="subcommand")
    for name, module in _SUBCOMMANDS.items():
        module.add_arguments(choices.add_parser(name, help=module.__doc__, description=module.__doc__))
    arguments = parser.parse_args(argv)
    try:
        status: int = _SUBCOMMANDS[arguments.subcommand].run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # a reader such as `head` has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (GistlineError, OSError) as error:
        warn(str(error))
        return _COULD_NOT
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status
