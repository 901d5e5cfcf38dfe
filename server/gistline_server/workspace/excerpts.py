"""Reading several files as one text to summarize."""

from collections.abc import Sequence

from gistline.text.excerpt import Excerpt
from gistline.text.parsed import ParsedText
from gistline_server.workspace.links import Links
from gistline_server.workspace.readers.content import Content
from gistline_server.workspace.schema import Settings


def excerpt_of_all(contents: Sequence[Content], settings: Settings, definitions: str = "") -> Excerpt:
    """The sentences of several documents, less those of summaries marked inside them."""
    parsed = ParsedText.parse_together(
        [each.text for each in contents], [each.format for each in contents], settings.language, definitions
    )
    parsed = [each.resegmented(settings.summary.segmenter) for each in parsed]
    return Excerpt(parsed, [each.rows_in(excluded=Links(each).blocks) for each in parsed])
