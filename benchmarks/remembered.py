"""Keeps a model's answers on disk, so that measuring accuracy again costs only what changed."""

import json
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from gistline.faithfulness.model.judge import NAMED, Judge, Question
from gistline.faithfulness.model.network import Entailment


class _RememberedJudge(Judge):
    def __init__(self, model: str, adapter: Path | None, log: TextIO) -> None:
        published = NAMED[model]
        super().__init__(published._replace(adapter=adapter) if adapter else published)
        self._name, self._log, self._writing = self.prepare().name, log, threading.Lock()
        log.seek(0)
        self._kept = {
            tuple(question): Entailment(margin, tuple((tuple(span), doubt) for span, doubt in doubts))
            for name, question, (margin, doubts) in map(json.loads, log)
            if name == self._name
        }

    def answer(self, question: Question) -> Entailment:
        if question not in self._kept:
            self._kept[question] = super().answer(question)
            with self._writing:
                print(json.dumps([self._name, question, self._kept[question]]), file=self._log, flush=True)
        return self._kept[question]


@contextmanager
def remembered_judge(model: str, answers: str | None, adapter: Path | None = None) -> Iterator[Judge]:
    """A named model, with another adapter if one is given, that logs its answers to a file."""
    with Path(answers or os.devnull).open("a+", encoding="utf-8") as log:
        yield _RememberedJudge(model, adapter, log)
