"""A model made ready to run: one folder that needs nothing else, and knows when it is damaged."""

import json
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from gistline.errors import ModelUnavailableError

if TYPE_CHECKING:
    from gistline.faithfulness.model.deberta import Weights

ORIGINAL_FILES = ("config.json", "tokenizer.json", "model.safetensors")
GRAPH_FILE = "model.onnx"
EMBEDDINGS_FILE = "embeddings.bin"
WORD_HEAD_FILE = "word-head.npy"
_CHECKSUMS_FILE = "checksums.json"
_ROWS_AT_ONCE = 4096
_ARCHITECTURE = {"model_type": "deberta-v2", "share_att_key": True, "position_biased_input": False}


def is_present(folder: Path) -> bool:
    """Whether compiling ran to its end. This reads nothing; `is_intact` reads everything."""
    return (folder / _CHECKSUMS_FILE).is_file()


def is_intact(folder: Path) -> bool:
    """Whether every file is as it was written."""
    try:
        recorded = json.loads((folder / _CHECKSUMS_FILE).read_bytes())
        return bool(recorded) and all(_checksum(folder / name) == value for name, value in recorded.items())
    except (OSError, ValueError):
        return False


def compile_model(
    original: Path, adapter: Path | None, folder: Path, layers: int | None = None, exact: bool = False
) -> None:
    """Merges the adapter into the original weights. The folder appears whole or not at all."""
    from gistline.faithfulness.model import deberta  # onnx is slow to import
    from gistline.faithfulness.model.graph import WEIGHTS_FILE

    config = _read_config(original)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "model")
        draft.mkdir()
        weights = merged_weights(original, adapter)
        with (draft / WEIGHTS_FILE).open("wb") as store:
            graph = deberta.assemble(config, weights, store, layers, exact)
        (draft / GRAPH_FILE).write_bytes(graph.SerializeToString())
        _copy_embeddings(original, draft / EMBEDDINGS_FILE, config["vocab_size"])
        if adapter:
            np.save(draft / WORD_HEAD_FILE, weights(deberta.WORD_HEAD))
        for name in ("config.json", "tokenizer.json"):
            shutil.copyfile(original / name, draft / name)
        checksums = {path.name: _checksum(path) for path in draft.iterdir()}
        (draft / _CHECKSUMS_FILE).write_text(json.dumps(checksums))
        if not is_intact(folder):  # another process may have got there first
            shutil.rmtree(folder, ignore_errors=True)
            draft.rename(folder)


def merged_weights(original: Path, adapter: Path | None) -> "Weights":
    """Reads tensors by name. An adapter replaces a tensor, or adds the product of `.up` and `.down` to it."""
    from safetensors.numpy import load_file

    changes = {
        name: tensor.astype(np.float32) for name, tensor in (load_file(adapter) if adapter else {}).items()
    }

    def read(name: str) -> NDArray[np.float32]:
        if name in changes:
            return changes[name]
        with _opened(original) as tensors:
            tensor: NDArray[np.float32] = tensors.get_tensor(name).astype(np.float32)
        return tensor + changes[f"{name}.up"] @ changes[f"{name}.down"] if f"{name}.up" in changes else tensor

    return read


@contextmanager
def _opened(original: Path) -> Iterator[Any]:
    """Opened anew for each read, so that the mapped pages do not pile up in memory."""
    from safetensors import SafetensorError, safe_open

    try:
        with safe_open(original / "model.safetensors", "numpy") as tensors:
            yield tensors
    except SafetensorError as error:
        raise ModelUnavailableError(f"cannot read the weights in {original}: {error}") from error


def _read_config(original: Path) -> dict[str, Any]:
    for name in ORIGINAL_FILES:
        if not (original / name).is_file():
            raise ModelUnavailableError(f"the model folder {original} has no {name}")
    try:
        config: dict[str, Any] = json.loads((original / "config.json").read_bytes())
    except ValueError as error:
        raise ModelUnavailableError(f"cannot read config.json in {original}: {error}") from error
    is_classifier = "entailment" in (label.lower() for label in config.get("id2label", {}).values())
    if not is_classifier or any(config.get(key) != value for key, value in _ARCHITECTURE.items()):
        raise ModelUnavailableError(f"the model in {original} is not a DeBERTa-v3 entailment classifier")
    return config


def _copy_embeddings(original: Path, target: Path, count: int) -> None:
    with target.open("wb") as store:
        for first in range(0, count, _ROWS_AT_ONCE):
            with _opened(original) as tensors:
                table = tensors.get_slice("deberta.embeddings.word_embeddings.weight")
                store.write(table[first : min(first + _ROWS_AT_ONCE, count)].astype(np.float16).tobytes())


def _checksum(path: Path) -> int:
    value = 0
    with path.open("rb") as stream:
        while chunk := stream.read(1 << 20):
            value = zlib.crc32(chunk, value)
    return value
