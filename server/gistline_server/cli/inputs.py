"""The arguments, files and settings that subcommands share."""

import argparse
import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from gistline.budget import Budget
from gistline.text.excerpt import Excerpt
from gistline.text.formats import FORMATS
from gistline_server.cli import rows
from gistline_server.cli.rows import STANDARD_INPUT as STANDARD_INPUT
from gistline_server.workspace.excerpts import excerpt_of_all
from gistline_server.workspace.files import format_of, read_content, read_stream, read_text
from gistline_server.workspace.readers.content import Content
from gistline_server.workspace.schema import SCHEMA, Settings, SummarySettings
from gistline_server.workspace.settings import Layer, file_layers, project_root

_PARSERS = {"integer": int, "number": float, "string": str}


def add_common(
    parser: argparse.ArgumentParser,
    outputs: Sequence[str] = ("text", "json"),
    takes_collections: bool = False,
) -> None:
    """Adds the flags of every subcommand that reads documents."""
    lines = [rows.FORMAT] * takes_collections
    parser.add_argument(
        "--format", choices=[*FORMATS, *lines], help="The input's markup. By default, as its name implies."
    )
    add_setting(parser, "language")
    parser.add_argument("--output-format", choices=[*dict.fromkeys([*outputs, *lines])], default="text")
    if takes_collections:
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        parser.add_argument(
            "--jobs", type=_count, default=cores, metavar="N", help="Cores to use. Default: all."
        )


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"must be a whole number of at least 1, not {text!r}")
    return int(text)


def add_setting(parser: "argparse._ActionsContainer", name: str, flag: str | None = None) -> None:
    """Adds the flag that overrides a setting."""
    rules, key = SCHEMA[name], name.rpartition(".")[2]
    flag = f"--{flag or key.replace('_', '-')}"
    if rules["type"] == "boolean":
        parser.add_argument(flag, dest=name, action=argparse.BooleanOptionalAction, help=rules["description"])
        return
    parser.add_argument(
        flag,
        dest=name,
        type=_PARSERS[rules["type"]],
        choices=rules.get("enum"),
        metavar=None if "enum" in rules else key.upper() if rules["type"] == "string" else "N",
        help=rules["description"] + (f" Default: {rules['default']}." if rules["default"] else ""),
    )


def add_summary_settings(parser: argparse.ArgumentParser) -> None:
    """Adds a flag for each setting of the `summary` table."""
    budgets, units = parser.add_mutually_exclusive_group(), [each.name for each in fields(Budget)]
    for each in fields(SummarySettings):
        add_setting(budgets if each.name in units else parser, f"summary.{each.name}")


def settings_for(path: Path, arguments: argparse.Namespace) -> Settings:
    """The user's settings, then those of the project that holds a file or folder, then the flags."""
    flags: Mapping[str, Any] = {name: value for name, value in vars(arguments).items() if name in SCHEMA}
    settings = Settings()
    for layer in (*file_layers(root_of(path)), Layer.of(flags, "on the command line")):
        settings = layer.strictly_over(settings)
    return settings


def absolute(path: Path) -> Path:
    """Without following links, so that a document's paths stay relative to where the user sees it."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def root_of(path: Path) -> Path | None:
    """The project that holds a file or folder."""
    return project_root(absolute(path) if path.is_dir() else absolute(path).parent)


def read_input(path: Path, format: str | None) -> Content:
    """A file, or standard input for `-`."""
    is_piped = path == STANDARD_INPUT
    content = (
        read_stream(lambda: sys.stdin.buffer, path, "standard input") if is_piped else read_content(path)
    )
    return content._replace(format=format) if format and content.landmarks is None else content


def read_inputs(paths: Sequence[Path], format: str | None) -> tuple[dict[Path, Content], str]:
    """Files, with those that a LaTeX paper includes, and the macros that they define."""
    contents, definitions = {}, ""
    for path in paths:
        contents[path] = read_input(path, format)
        if format_of(path) == "latex":
            from gistline_server.workspace.papers import Paper  # slow to import

            paper = Paper.under(absolute(path), read_text)
            contents |= {Path(shown(each)): read_input(each, "latex") for each in paper.files[1:]}
            definitions += Paper.around(absolute(path), read_text).definitions
    return contents, definitions


def read_excerpt(
    paths: Sequence[Path], format: str | None, settings: Settings
) -> tuple[dict[Path, Content], Excerpt]:
    """Some files, and their sentences."""
    contents, definitions = read_inputs(paths, format)
    return contents, excerpt_of_all(list(contents.values()), settings, definitions)


def shown(path: Path) -> str:
    """A path as the user would type it."""
    return path.relative_to(Path.cwd()).as_posix() if path.is_relative_to(Path.cwd()) else path.as_posix()
