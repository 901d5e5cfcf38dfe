"""Files as evidence, read once for as long as they stay the same."""

import threading
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from gistline.faithfulness.source import Source
from gistline.text.parsed import ParsedText
from gistline_server.workspace.files import read_content
from gistline_server.workspace.links import Links
from gistline_server.workspace.readers.content import Content, Landmarks

_KEPT_CHARACTERS = 20_000_000


def stamp(path: Path) -> tuple[int, ...] | None:
    """Changes whenever the file does."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


@dataclass(frozen=True)
class Volume:
    """One version of a file."""

    links: Links
    landmarks: Landmarks | None

    @property
    def is_a_summary(self) -> bool:
        """Whether the file as a whole summarizes others."""
        return self.links.is_a_summary

    @cached_property
    def source(self) -> Source:
        """The file less any summary marked inside it."""
        parsed = self.links.parsed
        return Source(parsed, parsed.rows_in(excluded=() if self.is_a_summary else self.links.blocks))


@dataclass
class _Entry:
    stamp: object
    content: Content
    volume: Volume | None = None


_entries: OrderedDict[Path, _Entry] = OrderedDict()  # a file's latest version only, least recently used first
_lock = threading.Lock()


@dataclass(frozen=True)
class Shelf:
    """An open, unsaved text wins over the file on disk."""

    language: str | None = None
    unsaved: Mapping[Path, ParsedText | Content] = field(default_factory=dict)

    def text(self, path: Path) -> str:
        """A file's text, without parsing it."""
        return (self.unsaved.get(path) or self._entry(path).content).text

    def take(self, path: Path, definitions: str = "") -> Volume:
        """A file, parsed with some macros from other files."""
        entry = self._entry(path)
        recipe = entry.content.format, self.language, definitions
        if entry.volume is None or entry.volume.links.parsed.recipe != recipe:
            parsed = self.unsaved.get(path)
            if not isinstance(parsed, ParsedText) or parsed.recipe != recipe:
                parsed = ParsedText.parse(entry.content.text, *recipe)
            entry.volume = Volume(Links(parsed, path), entry.content.landmarks)
        return entry.volume

    def _entry(self, path: Path) -> _Entry:
        unsaved = self.unsaved.get(path)
        now = unsaved or stamp(path)
        with _lock:
            entry = _entries.pop(path, None)
        if entry is None or entry.stamp != now:
            entry = _Entry(now, Content(unsaved.text, unsaved.format) if unsaved else read_content(path))
        with _lock:
            while sum(len(each.content.text) for each in _entries.values()) > _KEPT_CHARACTERS:
                _entries.popitem(last=False)
            _entries[path] = entry
        return entry
