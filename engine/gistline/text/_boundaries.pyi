from collections.abc import Iterable

from gistline.text.arrays import CodePoints, Ints

class Splitter:
    def __init__(
        self,
        abbreviations: tuple[str, str, str],
        function_words: Iterable[str],
        dotted_ordinals: bool,
        own_stop: str,
    ) -> None: ...
    def split(self, text: CodePoints, blocks: Ints) -> Ints: ...
