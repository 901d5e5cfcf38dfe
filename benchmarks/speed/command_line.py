"""The command line: whole processes, start-up included."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.speed import sumy_script
from benchmarks.speed.texts import Texts, summary_of
from benchmarks.speed.timing import Table, Work, medians, seconds, timed

_SHORT = 2_000  # words
_COLLECTION = 1_500  # documents
_SUMY_PYTHON = Path("build/sumy/bin/python")  # beside SciPy, NLTK would take twice as long to import


def report(texts: Texts, arguments: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        _by_size(texts, arguments.words, Path(scratch))
        _against_sumy(texts, Path(scratch))
        _collections(texts, Path(scratch))


def _process(*command: object) -> Work:
    def run() -> None:
        ended = subprocess.run([*map(str, command)], capture_output=True, text=True)
        assert ended.returncode in (0, 1) and ended.stdout, ended.stderr

    return run


_gistline = partial(_process, Path(sys.executable).with_name("gistline"))


def _written(path: Path, text: str) -> Path:
    path.write_text(text, "utf-8")
    return path


def _by_size(texts: Texts, sizes: list[int], folder: Path) -> None:
    table = Table("Command line")
    for words in sizes:
        samples = {kind: texts.sample(words, kind) for kind in texts.kinds}
        files = {kind: _written(folder / f"{kind}{each.suffix}", each.text) for kind, each in samples.items()}
        source, summary = (
            files[texts.kinds[0]],
            _written(folder / "claims.md", summary_of(texts.sample(words))),
        )
        contenders = {f"`summarize`, {kind}": _gistline("summarize", path) for kind, path in files.items()}
        contenders |= {f"`{name}`": _gistline(name, source) for name in ("highlight", "keywords")}
        contenders["`check --model none`"] = _gistline(
            "check", summary, "--source", source, "--model", "none"
        )
        for label, taken in medians(contenders).items():
            table.rows[label][words] = timed(taken)
    table.print()


def _against_sumy(texts: Texts, folder: Path) -> None:
    table, path = Table("Whole process"), _written(folder / "short.txt", texts.sample(_SHORT).text)
    contenders = {
        "A sumy script": _process(_SUMY_PYTHON, "-I", sumy_script.__file__, path),
        "`gistline summarize`": _gistline("summarize", path),
        "Importing NumPy": _process(sys.executable, "-c", "import numpy; print(1)"),
    }
    times = medians(contenders, seconds_each=4)
    for label, taken in times.items():
        table.rows[label][_SHORT] = timed(taken, times["A sumy script"] / taken)
    table.print()


def _collections(texts: Texts, folder: Path) -> None:
    documents, table = texts.documents(), Table(f"{_COLLECTION:,} documents")
    rows = [documents[number % len(documents)] for number in range(_COLLECTION)]
    lines = (json.dumps({"documents": text, "summary": " ".join(text.split()[1:60])}) for text in rows)
    path = _written(folder / "rows.jsonl", "\n".join(lines))
    for command in (["summarize"], ["check", "--model", "none"]):
        alone, together = (seconds(_gistline(*command, path, "--jobs", jobs)) for jobs in (1, os.cpu_count()))
        table.rows[f"`{' '.join(command)}`"] = {
            "One core": timed(alone),
            "All": timed(together, alone / together),
        }
    table.print()
