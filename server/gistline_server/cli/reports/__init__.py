"""The output formats of `gistline check`."""

from collections.abc import Callable, Iterable

from gistline_server.cli.outcome import Outcome
from gistline_server.cli.reports import as_html, as_json, as_sarif, as_text

WRITERS: dict[str, Callable[[Iterable[Outcome]], None]] = {
    "text": as_text.write,
    "json": as_json.write,
    "jsonl": as_json.write_lines,
    "sarif": as_sarif.write,
    "html": as_html.write,
}
