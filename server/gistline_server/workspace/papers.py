"""A LaTeX paper as the many files that it is."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from gistline import GistlineError
from gistline.text.formats.latex_macros import definitions_in, is_commented
from gistline_server.workspace.paths import MOST_MATCHES, Boundary

_INCLUSION = re.compile(r"\\(?:input|include|subfile)(?:\s*\{([^{}\\#\0]{1,300})\}|\s+([\w./-]{1,300}))")
_CLASS = re.compile(r"^[^%\r\n]*?\\documentclass(?!\s*(?:\[[^\]]*\])?\s*\{subfiles\})", re.MULTILINE)
_ROOT_HINT = re.compile(r"^%\s*!\s*TeX root\s*=\s*([^\r\n\0]*\S)", re.IGNORECASE | re.MULTILINE)
_ABSTRACT_EDGE = re.compile(r"\\(begin|end)\s*\{abstract\}")
_LEVELS_UP = 3

TextOf = Callable[[Path], str]


@dataclass(frozen=True)
class Paper:
    """The files that a root includes, itself first."""

    files: list[Path]
    abstracts: frozenset[Path]  # files that are included inside the abstract environment
    definitions: str

    @classmethod
    def under(cls, root: Path, text_of: TextOf, folders: Sequence[Path] = ()) -> "Paper":
        """Follows inclusions, which like any written path must stay inside the project."""
        boundary, files, abstracts = Boundary(root, folders), {}, set[Path]()
        waiting = [root.resolve()]
        while waiting:
            if (path := waiting.pop()) in files:
                continue
            files[path] = text_of(path)
            if len(files) > MOST_MATCHES:
                raise GistlineError(f"{root.name} includes more than {MOST_MATCHES} files")
            included = list(_inclusions(path, files[path], boundary))
            abstracts |= {each for each, is_abstract in included if is_abstract or path in abstracts}
            waiting += [each for each, _ in reversed(included)]
        definitions = "\n".join(match[0] for text in files.values() for match in definitions_in(text))
        return cls(list(files), frozenset(abstracts), definitions)

    @classmethod
    def around(cls, path: Path, text_of: TextOf, folders: Sequence[Path] = ()) -> "Paper":
        """The paper that a file is part of, or else the one that it heads."""
        if not _CLASS.search(text_of(path.resolve())):
            for root in _possible_roots(path, text_of(path.resolve()), Boundary(path, folders)):
                try:
                    if (
                        _CLASS.search(text_of(root))
                        and path.resolve() in (paper := cls.under(root, text_of, folders)).files
                    ):
                        return paper
                except GistlineError:
                    continue  # some other paper's fault
        return cls.under(path, text_of, folders)


def _inclusions(path: Path, text: str, boundary: Boundary) -> Iterator[tuple[Path, bool]]:
    """A file that is not there is passed over: TeX also looks among its own."""
    edges = [(edge.start(), edge[1] == "begin") for edge in _ABSTRACT_EDGE.finditer(text)][:2]
    for match in _INCLUSION.finditer(text):
        name = (match[1] or match[2]).strip()
        options = (
            folder / f"{name}{suffix}" for folder in (boundary.folder, path.parent) for suffix in (".tex", "")
        )
        if not is_commented(text, match.start()) and (found := next(filter(os.path.isfile, options), None)):
            is_abstract = [opens for at, opens in edges if at < match.start()][-1:] == [True]
            yield boundary.admit(found, name), is_abstract


def _possible_roots(path: Path, text: str, boundary: Boundary) -> Iterator[Path]:
    hinted = [path.parent / hint for hint in _ROOT_HINT.findall(text)[:1]]
    nearby = (
        each
        for folder in path.parents[:_LEVELS_UP]
        if boundary.holds(folder)
        for each in sorted(folder.glob("*.tex"))
    )
    return (each.resolve() for each in chain(hinted, nearby) if boundary.holds(each) and os.path.isfile(each))
