"""Runs a compiled model on ONNX Runtime."""

import json
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.faithfulness.model.compiled import EMBEDDINGS_FILE, GRAPH_FILE, WORD_HEAD_FILE
from gistline.faithfulness.model.vocabulary import Vocabulary
from gistline.text.arrays import Span

_MOST_TOKENS = 1024  # positions are relative, so the model reads past the 512 that it was trained on


class Entailment(NamedTuple):
    """What the model makes of a premise and a hypothesis."""

    margin: float  # log odds that the hypothesis follows
    doubts: tuple[tuple[Span, float], ...]  # for each of its tokens, log odds that the fault lies there

    @property
    def doubt(self) -> float:
        """The tokens' doubts taken together."""
        return float(np.logaddexp.reduce([doubt for _, doubt in self.doubts]))


class Encoded(NamedTuple):
    """A pair as token ids."""

    ids: list[int]
    hypothesis: dict[int, Span]  # where its tokens stand, by their place in `ids`


class Network:
    """Each run takes one core. Several threads may run pairs at once."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime  # slow to import

        self.config = json.loads((folder / "config.json").read_bytes())
        labels = {label.lower(): int(index) for index, label in self.config["id2label"].items()}
        self.entailment_index = labels["entailment"]
        self._vocabulary = Vocabulary(folder / "tokenizer.json")
        self._embeddings, self._reading = (folder / EMBEDDINGS_FILE).open("rb", buffering=0), threading.Lock()
        self._word_head = np.load(folder / WORD_HEAD_FILE) if (folder / WORD_HEAD_FILE).exists() else None
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The runtime's arena is shared between threads, whose own heaps would each keep their largest run.
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(folder / GRAPH_FILE, options, ["CPUExecutionProvider"])

    def judge(self, premise: str, hypothesis: str) -> Entailment:
        """Whether the hypothesis follows from the premise."""
        pair = self.encode(premise, hypothesis)
        logits, hidden = self.run(pair.ids, [0, *pair.hypothesis], ["logits", "hidden"])
        others = np.logaddexp.reduce(np.delete(logits[0], self.entailment_index))
        margin = float(logits[0, self.entailment_index] - others)
        if self._word_head is None:
            return Entailment(margin, ())
        doubts = hidden[1:] @ self._word_head[:-1] + self._word_head[-1]
        return Entailment(margin, tuple(zip(pair.hypothesis.values(), doubts.tolist(), strict=True)))

    def encode(self, premise: str, hypothesis: str) -> Encoded:
        """Token ids, with the premise first."""
        (evidence, _), (claim, spans) = map(self._vocabulary.encode, (premise, hypothesis))
        opening, separator = (self._vocabulary.ids[name] for name in ("[CLS]", "[SEP]"))
        claim = claim[: _MOST_TOKENS // 2]
        ids = [opening, *evidence[: _MOST_TOKENS - len(claim)], separator]
        places = dict(zip(range(len(ids), len(ids) + len(claim)), spans, strict=False))
        return Encoded([*ids, *claim, separator], places)

    def run(self, ids: list[int], wanted: Sequence[int], outputs: list[str]) -> list[NDArray[np.float32]]:
        """The graph's outputs for some places of one sequence."""
        buckets = relative_buckets(len(ids), self.config)
        first, end = buckets[0, -1], buckets[-1, 0] + 1
        feeds: dict[str, Any] = {
            "embeddings": self._embed(ids),
            "wanted": np.array(wanted, np.int64),
            "buckets": buckets - first,
            "first_bucket": np.array([first], np.int64),
            "end_bucket": np.array([end], np.int64),
        }
        return list(self._session.run(outputs, feeds))

    def _embed(self, ids: list[int]) -> NDArray[np.float32]:
        """Reads just these rows: the table is a third of the model, and most of it is never used."""
        rows = np.empty((len(ids), self.config["hidden_size"]), np.float16)
        with self._reading:
            for row, token in zip(rows, ids, strict=True):
                self._embeddings.seek(token * row.nbytes)
                self._embeddings.readinto(row)
        return rows.astype(np.float32)


def relative_buckets(length: int, config: dict[str, Any]) -> NDArray[np.int32]:
    """For each query and key, the row of the position table: exact nearby, logarithmic far off."""
    half, exact = config["position_buckets"], config["position_buckets"] // 2
    distance = np.arange(1 - length, length)
    far = np.log(np.maximum(abs(distance), exact) / exact) / np.log(
        (config["max_position_embeddings"] - 1) / exact
    )
    signed = np.where(
        abs(distance) <= exact, distance, np.sign(distance) * (np.ceil(far * (exact - 1)) + exact)
    )
    buckets = np.clip(signed + half, 0, 2 * half - 1).astype(np.int32)
    places = np.arange(length)
    return np.asarray(buckets[places[:, None] - places + length - 1], np.int32)
