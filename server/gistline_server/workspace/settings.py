"""Validating settings, and layering the user's, the project's and the editor's."""

import operator
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import platformdirs

from gistline import GistlineError
from gistline.budget import Budget
from gistline.text.language import language_named
from gistline_server.workspace.files import read_text
from gistline_server.workspace.schema import PERSONAL, SCHEMA, Settings

FILE_NAME = "gistline.toml"

_BUDGETS = frozenset(f"summary.{each.name}" for each in fields(Budget))
_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    "integer": ((int,), "a whole number"),
    "number": ((int, float), "a number"),
    "string": ((str,), "a string"),
    "boolean": ((bool,), "true or false"),
    "array": ((list,), "a list of strings"),
}
_BOUNDS = {
    "minimum": (operator.ge, "at least"),
    "exclusiveMinimum": (operator.gt, "above"),
    "maximum": (operator.le, "at most"),
    "exclusiveMaximum": (operator.lt, "below"),
}


@dataclass(frozen=True)
class Layer:
    """The valid settings from one place, by dotted name, and a message for each bad one."""

    values: dict[str, Any]
    problems: tuple[str, ...] = ()

    @classmethod
    def of(cls, table: Any, origin: str, trusted: bool = True) -> "Layer":
        """Reads nested tables or dotted names. A null leaves a setting unset."""
        if table and not isinstance(table, Mapping):
            return cls({}, (f"{origin}: settings must be a table, not {table!r}",))
        values, problems = {}, []
        for name, value in _flattened(table or {}, ""):
            if fault := _fault(name, value, trusted):
                problems.append(f"{origin}: {fault}")
            else:
                values[name] = tuple(value) if isinstance(value, list) else value
        if len(budgets := sorted(_BUDGETS & values.keys())) > 1:
            problems.append(f"{origin}: set one budget, not {' and '.join(budgets)}")
            values = {name: value for name, value in values.items() if name not in budgets}
        return cls(values, tuple(problems))

    @classmethod
    def read(cls, path: Path, trusted: bool) -> "Layer":
        """Reads a TOML file, if it exists."""
        if not os.path.isfile(path):
            return cls({})
        import tomllib  # slow to import

        try:
            return cls.of(tomllib.loads(read_text(path)), str(path), trusted)
        except (GistlineError, tomllib.TOMLDecodeError) as error:
            return cls({}, (f"{path}: {error}",))

    def over(self, settings: Settings) -> Settings:
        """The settings with this layer on top. Its budget replaces a weaker one in any unit."""
        values = dict.fromkeys(_BUDGETS if _BUDGETS & self.values.keys() else ()) | self.values
        if values.get("rewrite.model", settings.rewrite.model) != settings.rewrite.model:
            # Whoever names a local model does not expect the text to go where another one runs.
            values.setdefault("rewrite.endpoint", None)
        for name, value in values.items():
            table, _, key = name.rpartition(".")
            change = {table: replace(getattr(settings, table), **{key: value})} if table else {key: value}
            settings = replace(settings, **change)
        return settings

    def strictly_over(self, settings: Settings) -> Settings:
        """Like `over`, but a bad setting is an error."""
        if self.problems:
            raise GistlineError("; ".join(self.problems))
        return self.over(settings)


def user_file() -> Path:
    """Where the user's own settings live."""
    return platformdirs.user_config_path("gistline", appauthor=False) / FILE_NAME


def project_root(folder: Path) -> Path | None:
    """The nearest folder, from this one up, that has a gistline.toml or is a Git checkout."""
    ancestry = (folder, *folder.parents)
    return next((each for each in ancestry if (each / FILE_NAME).is_file() or (each / ".git").exists()), None)


def file_layers(root: Path | None) -> list[Layer]:
    """The user's settings, then the project's."""
    return [
        Layer.read(user_file(), trusted=True),
        *([Layer.read(root / FILE_NAME, trusted=False)] if root else []),
    ]


def _flattened(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        name = f"{prefix}{key}"
        if isinstance(value, Mapping) and name not in SCHEMA:
            yield from _flattened(value, f"{name}.")
        elif value is not None and (value != [] or name in SCHEMA):  # Lua writes an empty table as a list
            yield name, value


def _fault(name: str, value: Any, trusted: bool) -> str | None:
    if name not in SCHEMA:
        import difflib

        guesses = difflib.get_close_matches(name, SCHEMA, 1) or [
            each for each in SCHEMA if each.endswith(f".{name}")
        ]
        return f"unknown setting {name}" + (f"; did you mean {guesses[0]}?" if guesses else "")
    rules = SCHEMA[name]
    types, wanted = _TYPES[rules["type"]]
    if type(value) not in types or (
        isinstance(value, list) and not all(isinstance(item, str) for item in value)
    ):
        return f"{name} must be {wanted}, not {value!r}"
    if value not in rules.get("enum", [value]):
        return f"{name} must be one of {', '.join(rules['enum'])}, not {value!r}"
    for bound, (holds, words) in _BOUNDS.items():
        if bound in rules and not holds(value, rules[bound]):
            return f"{name} must be {words} {rules[bound]}, not {value!r}"
    if name == "check.model" and not trusted and value != "none":
        return 'a project can set check.model only to "none"'
    if name in PERSONAL and not trusted:
        return f"a project cannot set {name}"
    if name == "language":
        try:
            language_named(value)
        except GistlineError as error:
            return f"language: {error}"
    return None
