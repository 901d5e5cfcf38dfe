"""Temporary files for the editor to show."""

import tempfile
from pathlib import Path


class Scratch:
    """Only the user can read them, and they are deleted when the server exits."""

    def __init__(self) -> None:
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    def holding(self, name: str, text: str) -> Path:
        """A read-only file with this text. Another text gets another file, so none is ever overwritten."""
        self._folder = self._folder or tempfile.TemporaryDirectory(prefix="gistline-")
        path = Path(self._folder.name, f"{hash(text) % (1 << 64):x}", name)
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode(errors="replace"))
            path.chmod(0o400)
        return path

    def clean_up(self) -> None:
        """Deletes them all."""
        if self._folder:
            self._folder.cleanup()
