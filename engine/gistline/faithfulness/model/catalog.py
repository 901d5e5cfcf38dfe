"""The models that Gistline uses, and fetching their published files."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gistline.errors import ModelUnavailableError
from gistline.faithfulness.model.compiled import ORIGINAL_FILES


class Published(NamedTuple):
    """A model on the Hugging Face hub."""

    repository: str
    revision: str
    megabytes: int
    sha256: tuple[str, str, str]  # of each of `ORIGINAL_FILES`
    adapter: Path | None = None


ENGLISH = Published(
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    380,
    (
        "a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57",
        "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202",
        "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707",
    ),
    Path(__file__).with_name("adapter.safetensors"),
)
MULTILINGUAL = Published(
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    580,
    (
        "bc7b85f164a17c1b007d87fb99d3676f4a4d2e6511d2288dd3f5334dc0f34e6b",
        "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a",
        "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541",
    ),
)


Progress = Callable[[float], None]
"""Is told what share of a file has arrived. It may raise to stop the download."""


def fetch(model: Published, download: bool = True, progress: Progress | None = None) -> Path:
    """The folder of the model's verified files. Without `progress`, a download draws a bar on stderr."""
    for name, digest in zip(ORIGINAL_FILES, model.sha256, strict=True):
        path = _cached(model, name)
        if path is None or _sha256(path) != digest:
            if not download:
                raise ModelUnavailableError(
                    f"{model.repository} is not downloaded; run `gistline model download`"
                )
            path = _download(model, name, path is not None, progress)
            if _sha256(path) != digest:
                raise ModelUnavailableError(f"{name} of {model.repository} arrived damaged; try again")
    assert path is not None
    return path.parent


def is_fetched(model: Published) -> bool:
    """Whether the model's files are in the hub's cache. They may still prove damaged."""
    return all(_cached(model, name) for name in ORIGINAL_FILES)


def identify(folder: Path) -> Published | None:
    """Which published model a folder holds a copy of, if any."""
    weights = folder / ORIGINAL_FILES[-1]
    digest = _sha256(weights) if weights.is_file() else None
    return next((model for model in (ENGLISH, MULTILINGUAL) if model.sha256[-1] == digest), None)


def _cached(model: Published, name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache  # slow to import

    path = try_to_load_from_cache(model.repository, name, revision=model.revision)
    return Path(path) if isinstance(path, str) else None


def _download(model: Published, name: str, again: bool, progress: Progress | None) -> Path:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Reporter(tqdm):  # type: ignore[type-arg]
        def display(self, *_: object, **__: object) -> None:
            if progress and self.total and name == ORIGINAL_FILES[-1]:
                progress(self.n / self.total)

    try:
        return Path(
            hf_hub_download(
                model.repository,
                name,
                revision=model.revision,
                force_download=again,
                tqdm_class=Reporter if progress else None,
            )
        )
    except Exception as error:  # the hub client raises its HTTP library's errors as well as its own
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise ModelUnavailableError(f"cannot download {model.repository}: {cause}") from error


def _sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
