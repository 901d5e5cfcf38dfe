"""What a language model is asked, whichever back end runs it."""

import re
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from gistline.errors import GistlineError

_CONTROL_TOKEN = re.compile(r"<(?=[|｜/\w][^\s<>]*>)|\[(?=/?[A-Z_]{4,}\])")


@dataclass(frozen=True)
class Brief:
    """`extract` gives the source, cut down to so many words."""

    extract: Callable[[int], str]
    window: int  # the most words to read
    words: int  # and to write
    query: str | None
    timeout: float  # seconds
    stop: threading.Event = field(default_factory=threading.Event)

    def source(self, words: int) -> str:
        """The extract, in which nothing spells a model's control token."""
        return as_text(self.extract(words))

    def raise_if_stopped(self) -> None:
        """Call it between steps."""
        if self.stop.is_set():
            raise GistlineError("cancelled")


class Writer(Protocol):
    """A back end."""

    format: str  # of its replies

    def write(self, brief: Brief) -> str:
        """The model's whole reply. Raises `GistlineError` if there is none, or only part of one."""


def as_text(words: str) -> str:
    """Breaks up whatever a server's chat template would take for the end of a turn."""
    return _CONTROL_TOKEN.sub(r"\g<0> ", words.encode(errors="replace").decode())
