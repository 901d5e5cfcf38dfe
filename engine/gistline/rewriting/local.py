"""A sequence-to-sequence model on this machine, through `transformers`."""

import threading
import time
from functools import lru_cache
from pathlib import Path
from typing import Any

from huggingface_hub.utils.tqdm import enable_progress_bars

from gistline.errors import GistlineError
from gistline.rewriting.writer import Brief

_USUAL_WINDOW = 512  # tokens, for a model that names none
_LONGEST_WINDOW = 16_384
_TOKENS_A_WORD = 1.4
_SHORTEST_SHARE = 0.6  # of the budget; left alone, these models write as much as their training set did
_RUNAWAY = 3  # budgets
_BEAMS = 2

_one_at_a_time = threading.Lock()


class LocalModel:
    """A name on the Hugging Face hub, or a folder. Code that comes with a model is never run."""

    format = "text"

    def __init__(self, name: str) -> None:
        folder = Path(name).expanduser()
        self._name = str(folder) if folder.is_dir() else name

    def write(self, brief: Brief) -> str:
        """Such a model takes no instructions, so a query only steers what it reads."""
        with _one_at_a_time:
            tokenizer, model = _load(self._name)
            limit = getattr(model.config, "max_position_embeddings", None) or tokenizer.model_max_length
            window = limit if limit <= _LONGEST_WINDOW else _USUAL_WINDOW
            inputs, wanted = _fitted(brief, tokenizer, _prefix(model), window), brief.words * _TOKENS_A_WORD
            most, deadline = min(int(_RUNAWAY * wanted) + 64, window - 1), time.monotonic() + brief.timeout

            def stop_if_asked(tokens: Any, scores: Any) -> Any:
                brief.raise_if_stopped()
                if time.monotonic() > deadline:
                    raise GistlineError(f"{self._name} did not finish in {brief.timeout:g} seconds")
                return scores

            (tokens,) = model.generate(
                **inputs,
                min_length=int(_SHORTEST_SHARE * min(wanted, inputs["input_ids"].shape[1], most / 2)),
                max_length=most,
                num_beams=_BEAMS,
                no_repeat_ngram_size=3,
                do_sample=False,
                logits_processor=[stop_if_asked],
            )
        if len(tokens) >= most:
            raise GistlineError(f"{self._name} ran on, and its reply was cut off at {most} tokens")
        return str(tokenizer.decode(tokens, skip_special_tokens=True))


def _fitted(brief: Brief, tokenizer: Any, prefix: str, window: int) -> Any:
    """The tokens of the longest extract that fits. Truncating one would lose the source's end."""
    words = min(brief.window, int(window / _TOKENS_A_WORD))
    while True:
        inputs = tokenizer(prefix + brief.source(words), return_tensors="pt", return_token_type_ids=False)
        if (size := inputs["input_ids"].shape[1]) <= window:
            return inputs
        words = max(1, int(0.95 * words * window / size))


def _prefix(model: Any) -> str:
    """T5 is told its task."""
    return "summarize: " if "t5" in model.config.model_type else ""


@lru_cache(maxsize=1)
def _load(name: str) -> tuple[Any, Any]:
    try:
        import torch  # noqa: F401
        import transformers
    except ImportError as error:
        raise GistlineError(
            "rewriting on this machine needs Gistline's `rewrite` extra; install it, or name an endpoint"
        ) from error
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    enable_progress_bars()  # those of a download, which the line above turns off too
    try:
        model = transformers.AutoModelForSeq2SeqLM.from_pretrained(name, trust_remote_code=False)
        return transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False), model
    except Exception as error:  # the hub client and each file format raise their own
        cause = str(error).strip().partition("\n")[0]
        raise GistlineError(f"cannot load {name} as a sequence-to-sequence model: {cause}") from error
