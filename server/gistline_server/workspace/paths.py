"""Resolving the paths that documents name, without letting them out of the project."""

import glob
import os
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from itertools import islice
from pathlib import Path

from gistline import GistlineError
from gistline_server.workspace.files import FORMAT_OF_SUFFIX
from gistline_server.workspace.settings import project_root

MOST_MATCHES = 1000


class Boundary:
    """Where a document's written paths may lead.

    Without one, a pull request could print any file into a CI log as "evidence".
    """

    def __init__(self, document: Path, workspace_folders: Sequence[Path] = ()) -> None:
        self.document, self.folder = document, document.parent
        roots = [folder for folder in workspace_folders if document.is_relative_to(folder)]
        roots += filter(None, [project_root(self.folder)])
        self.roots = [_real(root) for root in roots or [self.folder]]

    def resolve(self, written: str) -> tuple[list[Path], str | None]:
        """The files that a path or pattern names, and the pattern if it is one."""
        if "\0" in written:
            raise GistlineError("a source's path cannot hold a NUL character")
        relative = written.replace("\\", "/")
        if not glob.has_magic(relative) or os.path.lexists(self.folder / relative):
            return [self.admit(self.folder / relative, written)], None
        found = list(islice(self._matches(self.folder, Path(relative).parts, written), MOST_MATCHES + 1))
        if len(found) > MOST_MATCHES:
            raise GistlineError(f"{written} matches more than {MOST_MATCHES} files")
        return sorted(found), written

    def namesake(self) -> Path:
        """The one `report.*` beside `report.summary.md`, editable formats first."""
        stem = Path(self.document.stem).stem
        siblings = [
            path
            for path in self.folder.glob(f"{glob.escape(stem)}.*")
            if path.stem == stem and path.is_file()
        ]
        best = sorted([path for path in siblings if path.suffix.lower() in FORMAT_OF_SUFFIX] or siblings)
        if len(best) != 1:
            found = (
                f"could be {' or '.join(path.name for path in best)}"
                if best
                else f"would be {stem}.*, which is missing"
            )
            raise GistlineError(f"the source of {self.document.name} {found}; name it in a marker")
        return self.admit(best[0], best[0].name)

    def holds(self, path: Path) -> bool:
        """Whether a path is inside, links followed. Git's own folder, which can hold tokens, is not."""
        inside = (_real(path).relative_to(root) for root in self.roots if _real(path).is_relative_to(root))
        return any(".git" not in map(str.lower, each.parts) for each in inside)

    def admit(self, path: Path, written: str) -> Path:
        """The real path, if it is inside."""
        if not self.holds(path):
            raise GistlineError(f"{written} is outside the project, so it is not read")
        if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):
            raise GistlineError(f"{written} is not a regular file")  # reading a pipe would never end
        return _real(path)

    def _matches(self, folder: Path, parts: tuple[str, ...], written: str) -> Iterator[Path]:
        """Admits each step, so that not even the names of outside files are listed."""
        if not parts:
            if folder.is_file():
                yield self.admit(folder, written)
        elif not glob.has_magic(parts[0]):
            yield from self._matches(folder / parts[0], parts[1:], written)
        elif folder.is_dir():
            for entry in self.admit(folder, written).iterdir():
                if entry.name.startswith(".") or not fnmatch(entry.name, parts[0]):
                    continue
                if parts[0] != "**":
                    yield from self._matches(entry, parts[1:], written)
                elif not entry.is_symlink():
                    yield from self._matches(entry, parts, written)
            if parts[0] == "**":
                yield from self._matches(folder, parts[1:] or ("*",), written)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike `resolve`, it does not raise on a loop of links
