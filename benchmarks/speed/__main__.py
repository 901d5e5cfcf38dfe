"""Prints the tables of docs/performance.md."""

import argparse
import compileall
from pathlib import Path

from benchmarks.speed import command_line, library, server
from benchmarks.speed.texts import Texts

PARTS = {"library": library, "command-line": command_line, "server": server}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", nargs="?", type=Path, help="without it, only Python's own help text is timed")
parser.add_argument("--parts", nargs="+", choices=list(PARTS), default=list(PARTS))
parser.add_argument("--words", type=int, nargs="+", default=[1_000, 10_000, 100_000, 1_000_000])
parser.add_argument("--plot", type=Path, help="an image file for the scaling plot")
arguments = parser.parse_args()
for package in ("engine", "server"):
    compileall.compile_dir(package, quiet=1)  # as installing does; a checkout may hold no bytecode
for part in arguments.parts:
    PARTS[part].report(Texts(arguments.data), arguments)
