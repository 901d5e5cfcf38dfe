"""Fetch an entailment model ahead of time, or see which are here."""

import argparse

from gistline.faithfulness.model.judge import NAMED, Judge
from gistline_server.cli.terminal import warn


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declares the actions."""
    parser.add_argument(
        "action", choices=["download", "status"], help="Downloading also repairs a damaged copy."
    )
    parser.add_argument("name", nargs="?", choices=list(NAMED), default="english")


def run(arguments: argparse.Namespace) -> int:
    """Downloads, or prints a line for each model."""
    if arguments.action == "download":
        published = NAMED[arguments.name]
        if not (judge := Judge(published)).is_on_disk():
            warn(f"downloading {judge.description}")
        print(f"{arguments.name}: ready in {judge.prepare()}")
    else:
        for name, published in NAMED.items():
            state = "downloaded" if Judge(published).is_on_disk() else "not downloaded"
            print(f"{name}: {state} ({published.repository}, {published.megabytes} MB)")
    return 0
