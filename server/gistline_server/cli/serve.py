"""Run the language server on standard input and output."""

import argparse
import gc
import logging
import os
import sys

# A keystroke lets go of the interpreter in every kernel, and each time waits this long for a busy thread.
_SWITCH_INTERVAL = 0.0002
_ALLOCATIONS_BETWEEN_COLLECTIONS = 700  # few, since one stray cycle can hold a whole version of a text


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

    gc.disable()  # until the features have loaded
    from gistline_server.lsp.setup import create_server  # pygls is slow to import
    from gistline_server.lsp.transport import serve

    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(_SWITCH_INTERVAL)
    serve(create_server(), sys.stdin.fileno(), protocol_output)
    return 0
