"""The table of markup formats. Each only finds prose in the untouched text; all else is shared."""

from functools import cache
from importlib import import_module

from gistline.errors import GistlineError
from gistline.text.layout import Format

FORMATS = {"text": "plain", "markdown": "markdown", "mdx": "mdx", "rst": "rst", "latex": "latex"}
"""The module that holds each one's `FORMAT`. It is imported on first use, since patterns compile slowly."""


@cache
def format_named(name: str) -> Format:
    """Looks a format up, naming the choices if there is none."""
    if name not in FORMATS:
        raise GistlineError(f"unknown format {name!r}; choose from {', '.join(FORMATS)}")
    format: Format = import_module(f"{__name__}.{FORMATS[name]}").FORMAT
    return format
