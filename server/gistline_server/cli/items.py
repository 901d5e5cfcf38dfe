"""The documents and rows that a command line names."""

import argparse
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from gistline import GistlineError
from gistline_server.cli import inputs
from gistline_server.cli.rows import Row, holds_rows, rows_in
from gistline_server.workspace.discovery import documents_in, is_excluded
from gistline_server.workspace.schema import Settings


class Item(NamedTuple):
    """A file, or a row of one. With a problem, it is only there to be reported in its turn."""

    path: Path
    settings: Settings
    row: Row | None = None
    was_named: bool = True
    problem: str | None = None

    @property
    def name(self) -> str:
        """As the user knows it."""
        if self.row:
            return f"{self.row.path}[{self.row.number}]"
        return "<stdin>" if self.path == inputs.STANDARD_INPUT else inputs.shown(inputs.absolute(self.path))

    @property
    def id(self) -> object:
        """What its row calls itself, if anything."""
        try:
            return self.row.fields().get("id") if self.row and '"id"' in self.row.line else None
        except GistlineError:
            return None

    @property
    def origin(self) -> dict[str, object]:
        """For JSON."""
        return (
            {"path": self.row.path, "row": self.row.number, "id": self.id}
            if self.row
            else {"path": self.name}
        )

    def explain(self, cause: str) -> str:
        """A message that names it, once."""
        return cause if self.name in cause else f"{self.name}: {cause}"


def items_of(
    paths: Iterable[Path], arguments: argparse.Namespace, suffixes: Collection[str]
) -> Iterator[Item]:
    """In order. A folder gives its files that have one of the suffixes."""
    for path in paths:
        settings = inputs.settings_for(path, arguments)
        try:
            if path.is_dir():
                yield from _in_folder(path, settings, arguments, suffixes)
            elif holds_rows(path, arguments.format):
                yield from (Item(path, settings, row) for row in rows_in(path))
            else:
                yield Item(path, settings)
        except (GistlineError, OSError) as error:
            yield Item(path, settings, problem=str(error))


def _in_folder(
    folder: Path, settings: Settings, arguments: argparse.Namespace, suffixes: Collection[str]
) -> Iterator[Item]:
    for path in documents_in(inputs.absolute(folder), inputs.root_of(folder), settings.exclude, suffixes):
        try:
            own = inputs.settings_for(path, arguments)
        except GistlineError as error:  # of a project inside the folder
            yield Item(path, settings, problem=str(error))
            continue
        if not is_excluded(path, inputs.root_of(path) or path, own.exclude):
            yield Item(path, own, was_named=False)
