"""Choosing, loading and asking the entailment model."""

import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Iterable
from pathlib import Path

import platformdirs

from gistline.errors import ModelUnavailableError
from gistline.faithfulness.model import catalog, compiled
from gistline.faithfulness.model.network import Entailment, Network

AUTOMATIC = "auto"
NO_MODEL = "none"
NAMED = {"english": catalog.ENGLISH, "multilingual": catalog.MULTILINGUAL}
WORKERS = min(4, os.cpu_count() or 1)
"""How many claims to judge at once."""

_GRAPH_VERSION = 3  # raise it when `deberta.assemble` changes
_REMEMBERED = 4096

Question = tuple[str, str]


class Judge:
    """One model, loaded on demand, with its recent answers. Safe to share between threads."""

    def __init__(self, origin: catalog.Published | Path) -> None:
        self.origin = origin
        self._network: Network | None = None
        self._answers: OrderedDict[Question, Entailment] = OrderedDict()
        self._loading, self._remembering = threading.Lock(), threading.Lock()

    @property
    def description(self) -> str:
        """Which model it is, for a message."""
        return (
            str(self.origin)
            if isinstance(self.origin, Path)
            else f"{self.origin.repository} ({self.origin.megabytes} MB)"
        )

    @property
    def is_published(self) -> bool:
        """Whether it can be downloaded, as a user's own folder cannot."""
        return not isinstance(self.origin, Path)

    @property
    def is_loaded(self) -> bool:
        """Whether it can answer at once."""
        return self._network is not None

    def is_on_disk(self) -> bool:
        """Whether loading should need no download."""
        return (
            isinstance(self.origin, Path)
            or compiled.is_present(self._folder())
            or catalog.is_fetched(self.origin)
        )

    def load(self, download: bool = True, progress: catalog.Progress | None = None) -> None:
        """Fetches and compiles whatever is missing or damaged, then loads the model."""
        with self._loading:
            if self._network is None:
                self._network = Network(self.prepare(download, progress))

    def prepare(self, download: bool = True, progress: catalog.Progress | None = None) -> Path:
        """The folder of the compiled model, made good."""
        folder = self._folder()
        if not compiled.is_intact(folder):
            if isinstance(self.origin, Path):
                original, known = self.origin, catalog.identify(self.origin)
            else:
                original, known = catalog.fetch(self.origin, download, progress), self.origin
            try:
                compiled.compile_model(original, known.adapter if known else None, folder)
            except OSError as error:
                raise ModelUnavailableError(f"cannot write the model to {folder.parent}: {error}") from error
        return folder

    def recall(self, question: Question) -> Entailment | None:
        """An earlier answer, if there is one."""
        with self._remembering:
            if question in self._answers:
                self._answers.move_to_end(question)
            return self._answers.get(question)

    def answer(self, question: Question) -> Entailment:
        """Runs the model, unless it has answered this before."""
        if (answer := self.recall(question)) is None:
            self.load()
            assert self._network is not None
            answer = self._network.judge(*question)
            with self._remembering:
                self._answers[question] = answer
                if len(self._answers) > _REMEMBERED:
                    self._answers.popitem(last=False)
        return answer

    def _folder(self) -> Path:
        """Named by all that goes into it, so a new adapter or edited weights compile anew."""
        if isinstance(self.origin, Path):
            files = [self.origin / name for name in compiled.ORIGINAL_FILES]
            identity = repr(
                [(path, path.stat().st_size, path.stat().st_mtime_ns) for path in files if path.exists()]
            )
            adapter = catalog.ENGLISH.adapter  # it is merged in if the folder proves to be that model
        else:
            identity, adapter = self.origin.revision, self.origin.adapter
        digest = hashlib.sha256(
            f"{_GRAPH_VERSION} {identity}".encode() + (adapter.read_bytes() if adapter else b"")
        )
        cache = os.environ.get("GISTLINE_CACHE") or platformdirs.user_cache_dir("gistline")
        return Path(cache, "models", digest.hexdigest()[:16])


_judges: dict[catalog.Published | Path, Judge] = {}


def judge_for(model: str | os.PathLike[str], languages: Iterable[str]) -> Judge | None:
    """The judge that a `model` setting names for sources in these languages. None for `none`."""
    if model == NO_MODEL:
        return None
    is_english = set(languages) <= {"en"}
    origin: catalog.Published | Path
    if model in (AUTOMATIC, *NAMED):
        # Even when it is asked for, the English model never reads another language.
        origin = catalog.ENGLISH if is_english and model != "multilingual" else catalog.MULTILINGUAL
    elif not (origin := Path(model).expanduser().resolve()).is_dir():
        choices = ", ".join((AUTOMATIC, *NAMED, NO_MODEL))
        raise ModelUnavailableError(
            f"the model {os.fspath(model)!r} is neither a folder nor one of {choices}"
        )
    return _judges.setdefault(origin, Judge(origin))
