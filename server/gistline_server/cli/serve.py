"""Run the language server on standard input and output."""

import argparse
import logging
import os
import sys


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declares flags that editors pass unasked."""
    parser.add_argument("--stdio", action="store_true", help="The default, and the only transport.")
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)


def run(arguments: argparse.Namespace) -> int:
    """Serves until the client says to exit, or goes away."""
    # One stray line on standard output would break the protocol, so from here on that is standard error.
    protocol_output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")

    from gistline_server.lsp.setup import create_server  # pygls is slow to import

    create_server().start_io(sys.stdin.buffer, protocol_output)
    return 0
