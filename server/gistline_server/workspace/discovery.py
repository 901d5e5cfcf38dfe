"""Finding the documents in a folder."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from pathspec import GitIgnoreSpec

from gistline import GistlineError
from gistline_server.workspace.files import read_text

_Rules = list[tuple[Path, GitIgnoreSpec]]


def documents_in(
    folder: Path, root: Path | None, exclude: Sequence[str], suffixes: Collection[str]
) -> Iterator[Path]:
    """Files in name order, less hidden folders, links, and what `.gitignore` or `exclude` names."""
    root = root or folder
    above = [each for each in reversed(folder.parents) if each.is_relative_to(root)]
    for path in _walk(folder, [rule for each in above for rule in _rules_of(each)]):
        if path.suffix.lower() in suffixes and not is_excluded(path, root, exclude):
            yield path


def is_excluded(path: Path, root: Path, exclude: Sequence[str]) -> bool:
    """Whether the `exclude` setting names a file."""
    if not exclude or not path.is_relative_to(root):
        return False
    return _spec(exclude, "exclude").match_file(path.relative_to(root).as_posix())


def _walk(folder: Path, rules: _Rules) -> Iterator[Path]:
    rules = rules + _rules_of(folder)
    for path in sorted(folder.iterdir()):
        if path.is_symlink() or _is_ignored(path, rules):
            continue
        if path.is_dir() and not path.name.startswith("."):
            yield from _walk(path, rules)
        elif path.is_file():
            yield path


def _rules_of(folder: Path) -> _Rules:
    path = folder / ".gitignore"
    return [(folder, _spec(read_text(path).splitlines(), str(path)))] if path.is_file() else []


def _spec(patterns: Sequence[str], origin: str) -> GitIgnoreSpec:
    try:
        return GitIgnoreSpec.from_lines(patterns)
    except ValueError as error:
        raise GistlineError(f"{origin}: {error}") from error


def _is_ignored(path: Path, rules: _Rules) -> bool:
    """The nearest .gitignore that speaks of the path decides."""
    for folder, spec in reversed(rules):
        verdict = spec.check_file(path.relative_to(folder).as_posix() + "/" * path.is_dir()).include
        if verdict is not None:
            return verdict
    return False
