"""The model's tokenizer, in a fraction of the memory.

A unigram tokenizer keeps its whole vocabulary in a trie of over 100 MB. A text can only be cut into pieces
that it contains, so a small tokenizer of just those, made for each text, cuts it the same way.
"""

import json
import re
from pathlib import Path

import numpy as np

from gistline.text.arrays import Span

_CONTROL_TOKEN = re.compile(r"\[(CLS|SEP|PAD|UNK|MASK)\]")


class Vocabulary:
    """Reads a `tokenizer.json`."""

    def __init__(self, path: Path) -> None:
        from tokenizers import Tokenizer

        described = json.loads(path.read_bytes())
        pieces = described["model"]["vocab"]
        self.ids = {piece: number for number, (piece, _) in enumerate(pieces)}
        self._scores = np.array([score for _, score in pieces])
        self._unknown = pieces[described["model"]["unk_id"]][0]
        self._longest = max(map(len, self.ids))
        described["model"] |= {"vocab": [[self._unknown, 0.0]], "unk_id": 0}
        self._stages = Tokenizer.from_str(
            json.dumps(described | {"added_tokens": [], "post_processor": None})
        )

    def encode(self, text: str) -> tuple[list[int], list[Span]]:
        """Token ids and where each stands. Text that spells a control token stays text."""
        from tokenizers import Tokenizer, models

        text = _CONTROL_TOKEN.sub(r"(\1)", text.encode(errors="replace").decode())
        words = {
            word
            for word, _ in self._stages.pre_tokenizer.pre_tokenize_str(
                self._stages.normalizer.normalize_str(text)
            )
        }
        parts = {
            word[at : at + size]
            for word in words
            for at in range(len(word))
            for size in range(1, min(self._longest, len(word) - at) + 1)
        }
        pieces = [self._unknown, *sorted((parts & self.ids.keys()) - {self._unknown})]
        tokenizer = Tokenizer(models.Unigram([(piece, self._scores[self.ids[piece]]) for piece in pieces], 0))
        tokenizer.normalizer, tokenizer.pre_tokenizer = self._stages.normalizer, self._stages.pre_tokenizer
        encoding = tokenizer.encode(text)
        return [self.ids[pieces[number]] for number in encoding.ids], encoding.offsets
