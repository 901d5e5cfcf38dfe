"""The fitted numbers of the learned methods, and the file that holds them."""

import os
from dataclasses import asdict, dataclass, fields
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gistline.errors import GistlineError
from gistline.scoring import _forest
from gistline.text.arrays import Floats, Hashes, Ints

SHIPPED = Path(__file__).with_name("weights.safetensors")
_KIND, _VERSION = "gistline-summarizer", "1"
"""Version 1 covers the order of the features and the hashes of terms too."""

Table = NDArray[np.float32]


@dataclass(frozen=True)
class Forest:
    """Complete binary trees, a row each, with nodes in breadth-first order."""

    features: Ints
    cuts: Table
    leaves: Table

    def chances(self, table: Table) -> Floats:
        """A probability for each column of a table that has a row for each feature."""
        if not 0 <= self.features.min() <= self.features.max() < len(table):
            raise GistlineError("these weights are damaged: they name features that do not exist")
        cut_features, cuts, ranks = self._distinct_cuts
        sums = _forest.predict(table, cut_features, cuts, self.features, ranks, self.leaves)
        return np.asarray(1 / (1 + np.exp(-sums)))

    @cached_property
    def _distinct_cuts(self) -> tuple[Ints, Table, NDArray[np.uint8]]:
        """Each feature's cuts in order, and each node's rank among those. Training leaves at most 64."""
        pairs, places = np.unique(self.features + 1j * self.cuts, return_inverse=True)
        ranks = places.reshape(self.cuts.shape) - pairs.real.searchsorted(self.features)
        return pairs.real.astype(np.int32), pairs.imag.astype(np.float32), ranks.astype(np.uint8)


@dataclass(frozen=True)
class Priors:
    """What the training documents say of their commoner terms."""

    hashes: Hashes  # sorted
    values: Table  # for each: the share of documents that have it, and of those whose reference does too

    def of(self, hashes: Hashes) -> Table:
        """Two rows, with zeros for an unknown term."""
        order = np.argsort(hashes)  # a search in order stays in the cache
        places = np.empty(len(hashes), np.intp)
        places[order] = np.minimum(self.hashes.searchsorted(hashes[order]), len(self.hashes) - 1)
        return np.asarray(self.values.take(places, 1) * (self.hashes.take(places) == hashes), np.float32)


@dataclass(frozen=True)
class Weights:
    """Everything that `gistline train` fits."""

    priors: Priors
    terms: Forest
    sentences: Forest

    def save(self, path: Path) -> None:
        """Writes plain arrays; reading them runs no code."""
        from safetensors.numpy import save

        arrays = {
            f"{name}.{key}": np.ascontiguousarray(array)
            for name, part in asdict(self).items()
            for key, array in part.items()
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
            priors = Priors(*(file.get_tensor(f"priors.{key.name}") for key in fields(Priors)))
            forests = [
                Forest(*(file.get_tensor(f"{name}.{key.name}") for key in fields(Forest)))
                for name in ("terms", "sentences")
            ]
    except SafetensorError as error:
        raise GistlineError(f"{path} is not a file from `gistline train`") from error
    for forest in forests:  # the kernel checks no bounds
        trees, inner = forest.features.shape
        is_complete = forest.leaves.shape == (trees, inner + 1) and not inner & (inner + 1)
        if forest.cuts.shape != (trees, inner) or not is_complete or inner > np.iinfo(np.uint8).max:
            raise GistlineError(f"the weights {path} are damaged")
    return Weights(priors, *forests)
