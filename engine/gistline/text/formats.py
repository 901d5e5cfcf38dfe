"""The table of markup formats."""

from gistline.errors import GistlineError
from gistline.text import markdown, plain
from gistline.text.layout import Format

FORMATS = {
    "text": Format(plain.parse, context=lambda text: None),
    "markdown": Format(markdown.parse, markdown.context),
}


def format_named(name: str) -> Format:
    """Looks a format up, naming the choices if there is none."""
    if name not in FORMATS:
        raise GistlineError(f"unknown format {name!r}; choose from {', '.join(FORMATS)}")
    return FORMATS[name]
