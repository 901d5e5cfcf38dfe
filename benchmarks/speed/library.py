"""The library: each method and feature, each format, and how time and memory grow."""

import argparse
import random
import tracemalloc
from collections import deque
from collections.abc import Callable
from functools import partial

import pyromark
import tree_sitter_rst
from pylatexenc.latexwalker import LatexWalker
from summa import summarizer as summa
from tree_sitter import Language, Parser

import gistline
from benchmarks.speed import baseline, plot, sumy_script
from benchmarks.speed.texts import Sample, Texts, summary_of
from benchmarks.speed.timing import Table, Work, medians, seconds, timed
from gistline.document import Ranking
from gistline.faithfulness.reading import read
from gistline.methods import METHODS
from gistline.text.language import detect_language
from gistline.text.parsed import ParsedText

_MAIN_METHODS = ("textrank", "lexrank", "mmr", "coverage", "learned")
_PEER_WORDS = 20_000  # sumy and summa are quadratic, and take minutes on five times as many
_LONGEST_FOR_PARSERS = 100_000
_PARSERS: dict[str, Callable[[str], object]] = {
    "markdown": lambda text: deque(pyromark.events_with_range(text), maxlen=0),
    "rst": lambda text: Parser(Language(tree_sitter_rst.language())).parse(text.encode()),
    "latex": lambda text: LatexWalker(text, tolerant_parsing=True).get_latex_nodes(),
}


def report(texts: Texts, arguments: argparse.Namespace) -> None:
    times = _features(texts, sorted({*arguments.words, _PEER_WORDS}))
    _growth(texts, arguments.words, times)
    _formats(texts, arguments.words)
    if arguments.plot:
        plot.draw(times, arguments.plot)


def _afresh(work: Callable[..., object], *arguments: object, **options: object) -> Work:
    """With nothing remembered from an earlier call."""

    def run() -> None:
        detect_language.cache_clear()
        read.cache_clear()
        work(*arguments, **options)

    return run


def _methods(sample: Sample, names: list[str]) -> dict[str, Work]:
    return {f"`{name}`": _afresh(gistline.summarize, sample.text, words=100, method=name) for name in names}


def _features(texts: Texts, sizes: list[int]) -> dict[int, dict[str, float]]:
    table, times = Table("Library (times the baseline's speed)"), {}
    for words in sizes:
        sample = texts.sample(words)
        text, stock = sample.text, partial(baseline.summarize, sample.text)
        others = [name for name in METHODS if name not in (*_MAIN_METHODS, "headings")]
        times[words] = medians(
            {"Baseline": stock}
            | _methods(sample, [*_MAIN_METHODS, *others])
            | {
                "Highlights": _afresh(lambda text: gistline.Document(text).highlights(), text),
                "Keywords": _afresh(gistline.keywords, text),
                "Ten claims, by the rules": _afresh(gistline.check, summary_of(sample), text, model="none"),
            }
        )
        times[words] |= medians({"An edit, to fresh scores": _typist(sample)})
        if words <= _PEER_WORDS:
            times[words]["sumy LexRank"] = seconds(partial(sumy_script.summarize, text))
            times[words]["summa TextRank"] = seconds(partial(summa.summarize, text, words=100))
        for label, taken in times[words].items():
            is_peer = label.startswith(("Baseline", "sumy", "summa"))
            table.rows[label][words] = timed(taken, None if is_peer else times[words]["Baseline"] / taken)
        if sumy := times[words].get("sumy LexRank"):
            table.rows["`lexrank` against sumy"][words] = f"{sumy / times[words]['`lexrank`']:.0f}x"
    table.print()
    return times


def _typist(sample: Sample) -> Work:
    """Types a letter at seeded random places."""
    parsed, chance = ParsedText.parse(sample.text, sample.format), random.Random(0)

    def type_one() -> None:
        nonlocal parsed
        place = chance.randrange(len(parsed.text))
        Ranking(parsed := parsed.edited(place, place, "e"))

    return type_one


def _peak_bytes(work: Work) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _growth(texts: Texts, sizes: list[int], times: dict[int, dict[str, float]]) -> None:
    table, names = Table("Worst growth from a tenth of the text"), [*METHODS.keys() - {"headings"}]
    peaks = {
        words: {label: _peak_bytes(work) for label, work in _methods(texts.sample(words), names).items()}
        for words in sizes
    }
    for words in (each for each in sizes if each // 10 in sizes):
        for row, figures in (("Time", times), ("Memory", peaks)):
            growth, label = max(
                (figures[words][each] / figures[words // 10][each], each) for each in peaks[words]
            )
            table.rows[row][words] = f"{growth:.1f}x ({label})"
    table.print()


def _formats(texts: Texts, sizes: list[int]) -> None:
    table = Table("Opening, to fresh scores (times as long as plain text)")
    for words in sizes:
        samples = {kind: texts.sample(words, kind) for kind in texts.kinds}
        contenders = {}
        for kind, (text, format, _) in samples.items():
            contenders[kind] = _afresh(lambda *both: gistline.Document(*both).scores(), text, format)
            if format in _PARSERS and words <= _LONGEST_FOR_PARSERS:
                contenders[f"{kind}, its stock parser alone"] = partial(_PARSERS[format], text)
        times = medians(contenders)
        for label, taken in times.items():
            table.rows[label][words] = timed(taken, taken / times[texts.kinds[0]])
    table.print()
