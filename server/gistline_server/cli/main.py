"""The entry point."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from gistline import GistlineError, __version__
from gistline_server.cli.terminal import warn

_SUBCOMMANDS = ("summarize", "highlight", "check", "keywords", "model", "train", "evaluate", "serve")
_COULD_NOT = 2
_INTERRUPTED = 130
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


def start() -> NoReturn:
    """The program. It spares a short run whatever the run does not need."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # nothing here is a large dense product
    # Importing makes little garbage, but the collector would search all that it makes, many times over.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    status = main(sys.argv[1:])
    gc.freeze()  # or it would search once more on the way out
    sys.exit(status)


def main(argv: Sequence[str]) -> int:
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
    for name in argv[:1] if argv and argv[0] in _SUBCOMMANDS else _SUBCOMMANDS:
        module = import_module(f"gistline_server.cli.{name}")
        subparser = choices.add_parser(name, help=module.__doc__, description=module.__doc__)
        subparser.set_defaults(run=module.run)
        module.add_arguments(subparser)
    arguments = parser.parse_args(argv)
    try:
        status: int = arguments.run(arguments)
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
