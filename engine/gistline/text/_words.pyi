from gistline.text.arrays import CodePoints, Flags, Hashes, Ints

class Spellings:
    count: int
    def scan(self, text: CodePoints, spans: Ints) -> tuple[Ints, Ints, CodePoints]: ...

def number_terms(
    words: list[str], stems: list[str], stop_words: frozenset[str], ids: dict[str, int]
) -> tuple[Ints, Flags, Hashes]: ...
def fingerprints(tokens: Ints, sizes: Ints, term_hashes: Hashes) -> Hashes: ...
