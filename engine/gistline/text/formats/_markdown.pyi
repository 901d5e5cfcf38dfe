from collections.abc import Iterator
from typing import Any

from gistline.text.formats._builder import Builder

class Reader(Builder):
    def __init__(self, source: bytes, is_mdx: bool) -> None: ...
    def read(self, events: Iterator[tuple[Any, Any]]) -> None: ...
