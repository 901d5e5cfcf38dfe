"""The server over stdio: starting, opening, typing, and what each costs in memory."""

import argparse
import random
import re
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.speed.texts import Texts, summary_of
from benchmarks.speed.timing import Table, baseline_seconds, medians, seconds, timed
from benchmarks.speed.wire import Wire

_KEYSTROKES = 100
_PAUSE = 0.03  # seconds between them: quicker than anyone types
_USUAL = 100_000  # words
_EMPTY_SERVER = ("-c", "from pygls.lsp.server import LanguageServer; LanguageServer('empty', '1').start_io()")


def report(texts: Texts, arguments: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        root, table = Path(scratch), Table("Server (times a baseline rerun's speed)")
        (root / "gistline.toml").write_text('check.model = "none"')
        for words in arguments.words:
            for label, cell in _with_a_file_open(texts, words, root).items():
                table.rows[label][words] = cell
        table.print()
        table = Table("Server (times as long)")
        table.rows |= _starting(root) | _beside_a_large_file(texts, max(arguments.words), root)
        (root / "gistline.toml").unlink()
        table.rows |= _beside_the_model(texts, root)
        table.print()


def _typing(wire: Wire, uri: str, text: str, wait: Callable[[int], None]) -> float:
    """The 95th percentile from a letter typed in a random line of prose to what is waited for."""
    lines = [(number, line) for number, line in enumerate(text.split("\n")) if re.match(r"\w+ \w+ \w", line)]
    delays = []
    for number, line in random.Random(0).choices(lines, k=_KEYSTROKES):
        time.sleep(_PAUSE)
        start = time.perf_counter()
        wire.type(uri, number, line.index(" "), "e")
        wait(number)
        delays.append(time.perf_counter() - start)
    return float(np.quantile(delays, 0.95))


def _keystrokes(wire: Wire, uri: str, text: str) -> float:
    return _typing(wire, uri, text, partial(wire.highlights, uri))


def _with_a_file_open(texts: Texts, words: int, root: Path) -> dict[str, str]:
    plain, cells, memory = texts.sample(words), {}, 0.0
    rerun = baseline_seconds(plain.text)
    for kind in texts.kinds:
        text, _, suffix = texts.sample(words, kind)
        with Wire(root) as wire:
            wire.highlights(wire.open(f"first{suffix}", texts.sample(1000, kind).text), 0)
            opening = seconds(lambda: wire.highlights(wire.open(f"book{suffix}", text), 0))  # noqa: B023
            delay = _keystrokes(wire, (root / f"book{suffix}").as_uri(), text)
            cells[f"Open to highlights, {kind}"] = timed(opening)
            cells[f"Edit to highlights in view, p95, {kind}"] = timed(delay, rerun / delay)
            memory = max(memory, wire.peak_megabytes)
    cells = dict(sorted(cells.items(), key=lambda cell: cell[0].startswith("Edit")))
    with Wire(root) as wire:
        (root / "source.txt").write_text(plain.text, "utf-8")
        source, claims = wire.open("source.txt", plain.text), summary_of(plain)
        wire.diagnostics(summary := wire.open("source.summary.md", claims))
        delay = _typing(wire, summary, claims, lambda _: wire.diagnostics(summary))
        cells["Edit to rule diagnostics, p95"] = timed(delay, rerun / delay)
        taken = medians({"": partial(wire.command, "gistline.summarize", uri=source, output="none")})[""]
        cells["`gistline.summarize`"] = timed(taken, rerun / taken)
    return cells | {"Peak memory, in the costliest format": f"{memory:.0f} MB"}


def _compared(label: str, plain: float, busy: float) -> dict[str, dict[str, str]]:
    return {label: {"Without": timed(plain), "With": timed(busy, busy / plain)}}


def _starting(root: Path) -> dict[str, dict[str, str]]:
    def start(*command: tuple[str, ...]) -> None:
        with Wire(root, *command):
            pass

    times = medians({"empty": partial(start, _EMPTY_SERVER), "ours": start}, seconds_each=4)
    return _compared("`initialize`: pygls, and Gistline in it", times["empty"], times["ours"])


def _beside_a_large_file(texts: Texts, words: int, root: Path) -> dict[str, dict[str, str]]:
    short, (text, _, suffix) = (
        texts.sample(1000).text,
        texts.sample(words, texts.kinds[len(texts.kinds) // 2]),
    )
    with Wire(root) as wire:
        wire.highlights(uri := wire.open("note.txt", short), 0)
        plain = _keystrokes(wire, uri, short)
        wire.open(f"book{suffix}", text)
        return _compared(
            f"A keystroke in a note, p95, as {words:,} words open", plain, _keystrokes(wire, uri, short)
        )


def _beside_the_model(texts: Texts, root: Path) -> dict[str, dict[str, str]]:
    sample, documents = texts.sample(_USUAL), texts.documents()
    with Wire(root) as wire:
        wire.highlights(uri := wire.open("book.txt", sample.text), 0)
        plain = _keystrokes(wire, uri, sample.text)
        (root / "source.txt").write_text(sample.text, "utf-8")
        summary = wire.open("source.summary.md", summary_of(sample))
        assert wire.command("gistline.check", uri=summary)["model"] == "ready", (
            "run `gistline model download`"
        )
        wire.type(summary, 0, 0, "".join(" ".join(each.split()[1:25]) + ".\n\n" for each in documents[:150]))
        wire.diagnostics(summary)
        busy = _keystrokes(wire, uri, sample.text)
        lens = wire.request("textDocument/codeLens", textDocument={"uri": summary})[0]
        assert "checking" in lens["command"]["title"], "the model finished before the typing did"
        memory = {"Peak memory with the model": {"With": f"{wire.peak_megabytes:.0f} MB"}}
        return _compared(f"A keystroke in {_USUAL:,} words, p95, as the model works", plain, busy) | memory
