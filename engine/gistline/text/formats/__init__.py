"""The table of markup formats. Each only finds prose in the untouched text; all else is shared."""

from gistline.errors import GistlineError
from gistline.text.formats import latex, markdown, plain, rst
from gistline.text.layout import Format

FORMATS = {
    "text": Format(plain.parse),
    "markdown": Format(markdown.parse, markdown.link_labels, markdown.body_start),
    "mdx": Format(markdown.parse_mdx, markdown.link_labels, markdown.body_start),
    "rst": Format(rst.parse, rst.adornments),
    "latex": Format(latex.parse, latex.defined_macros, latex.body_start),
}


def format_named(name: str) -> Format:
    """Looks a format up, naming the choices if there is none."""
    if name not in FORMATS:
        raise GistlineError(f"unknown format {name!r}; choose from {', '.join(FORMATS)}")
    return FORMATS[name]
