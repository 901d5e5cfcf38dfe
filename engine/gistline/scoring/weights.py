"""The fitted numbers of the learned methods, and the file that holds them."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.errors import GistlineError
from gistline.scoring import _forest
from gistline.text.arrays import Floats, Hashes, Ints

SHIPPED = Path(__file__).with_name("weights.safetensors")
_KIND, _VERSION = "gistline-summarizer", "1"
"""Version 1 covers the order of the features and the hashes of terms too."""

Table = NDArray[np.float32]


class Forest(NamedTuple):
    """Complete binary trees, a row each, with nodes in breadth-first order."""

    features: Ints
    cuts: Table
    leaves: Table

    def chances(self, table: Table) -> Floats:
        """A probability for each column of a table that has a row for each feature."""
        if not 0 <= self.features.min() <= self.features.max() < len(table):
            raise GistlineError("these weights are damaged: they name features that do not exist")
        return np.asarray(1 / (1 + np.exp(-_forest.predict(table, *self))))


class Priors(NamedTuple):
    """What the training documents say of their commoner terms."""

    hashes: Hashes  # sorted
    values: Table  # for each: the share of documents that have it, and of those whose reference does too

    def of(self, hashes: Hashes) -> Table:
        """Two rows, with zeros for an unknown term."""
        order = np.argsort(hashes)  # a search in order stays in the cache
        places = np.empty(len(hashes), np.intp)
        places[order] = np.minimum(self.hashes.searchsorted(hashes[order]), len(self.hashes) - 1)
        return np.asarray(self.values.take(places, 1) * (self.hashes.take(places) == hashes), np.float32)


class Weights(NamedTuple):
    """Everything that `gistline train` fits."""

    priors: Priors
    terms: Forest
    sentences: Forest

    def save(self, path: Path) -> None:
        """Writes plain arrays; reading them runs no code."""
        from safetensors.numpy import save

        parts: dict[str, Any] = self._asdict()
        arrays = {
            f"{name}.{key}": np.ascontiguousarray(array)
            for name, part in parts.items()
            for key, array in part._asdict().items()
        }
        path.write_bytes(save(arrays, {"kind": _KIND, "version": _VERSION}))


def load(path: str | os.PathLike[str] | None) -> Weights:
    """The weights in a file, or those that ship."""
    file = Path(path).expanduser() if path else SHIPPED
    try:
        return _load(file, file.stat().st_mtime_ns)
    except OSError as error:
        raise GistlineError(
            f"cannot read the weights {file}: {(error.strerror or str(error)).lower()}"
        ) from error


@lru_cache(maxsize=4)
def _load(path: Path, modified: int) -> Weights:
    from safetensors import SafetensorError, safe_open

    try:
        with safe_open(path, "numpy") as file:
            about = file.metadata() or {}
            if about.get("kind") == _KIND and about.get("version") != _VERSION:
                raise GistlineError(
                    f"the weights {path} are of version {about.get('version')}; upgrade Gistline"
                )
            priors = Priors(*(file.get_tensor(f"priors.{key}") for key in Priors._fields))
            forests = [
                Forest(*(file.get_tensor(f"{name}.{key}") for key in Forest._fields))
                for name in Weights._fields[1:]
            ]
    except SafetensorError as error:
        raise GistlineError(f"{path} is not a file from `gistline train`") from error
    for features, cuts, leaves in forests:  # the kernel checks no bounds
        trees, inner = features.shape
        if cuts.shape != features.shape or leaves.shape != (trees, inner + 1) or inner & (inner + 1):
            raise GistlineError(f"the weights {path} are damaged")
    return Weights(priors, *forests)
