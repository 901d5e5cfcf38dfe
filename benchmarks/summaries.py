"""ROUGE-2 F1 of every method on the `dev` rows, beside sumy and BM25, with paired bootstrap intervals."""

import re
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers import lex_rank, lsa, luhn, sum_basic, text_rank
from sumy.utils import get_stop_words

from benchmarks.data import data_parser, rows, set_name
from gistline import rouge
from gistline.budget import Budget
from gistline.learning import Pair, train
from gistline.methods import METHODS
from gistline.methods.options import Options
from gistline.selection.ranked import top_ranked
from gistline.summary import summarize_excerpt
from training.summarizer import pair_of

MAIN_SETS, QUERY_SETS = ("peps", "rust-rfcs", "acl-papers"), ("qmsum", "squality")
BASELINES = ("lead", "textrank", "lexrank", "coverage")
SUMY = {
    "LexRank": lex_rank.LexRankSummarizer,
    "TextRank": text_rank.TextRankSummarizer,
    "LSA": lsa.LsaSummarizer,
    "Luhn": luhn.LuhnSummarizer,
    "SumBasic": sum_basic.SumBasicSummarizer,
}

Case = tuple[Pair, dict[str, Any]]
System = Callable[[Pair, int], str]


def ours(pair: Pair, words: int, **options: Any) -> str:
    return summarize_excerpt(
        pair.excerpt, Budget(words=words), Options(**{"query": pair.query} | options)
    ).text


def by_scores(pair: Pair, scores: Sequence[float], words: int) -> str:
    return " ".join(pair.excerpt.texts_of(top_ranked(np.array(scores, float), pair.excerpt.words, words)))


class Words:
    """Stands in for sumy's tokenizer, so that it ranks the same sentences as Gistline."""

    to_words = staticmethod(re.compile(r"[^\W\d_]+").findall)


def sumy(kind: type, pair: Pair, words: int) -> str:
    summarizer, ranked = kind(Stemmer("english")), []
    summarizer.stop_words = get_stop_words("english")
    sentences = [Sentence(text, Words) for text in pair.excerpt.texts_of()]
    summarizer(ObjectDocumentModel([Paragraph(sentences)]), lambda infos: ranked.extend(infos) or [])
    ratings = {info.order: info.rating for info in ranked}
    return by_scores(pair, [ratings.get(order, 0) for order in range(len(sentences))], words)


def bm25(pair: Pair, words: int) -> str:
    counts = pair.excerpt.word_counts
    rarity = np.log1p((len(counts) - counts.frequencies + 0.5) / (counts.frequencies + 0.5))
    lengths = counts.row_sums(counts.values)
    saturated = (
        counts.values * 2.2 / (counts.values + 1.2 * counts.spread(0.25 + 0.75 * lengths / lengths.mean()))
    )
    return by_scores(
        pair, counts.row_sums(saturated * (rarity * pair.excerpt.term_flags(pair.query))[counts.terms]), words
    )


def scores(system: System, cases: Sequence[Case]) -> np.ndarray:
    summaries = ((system(pair, row["words"]), pair) for pair, row in cases)
    return np.array(
        [100 * rouge(text, pair.references, pair.language)["rouge2"].f1 for text, pair in summaries]
    )


def gap(first: np.ndarray, second: np.ndarray) -> str:
    """The means, and a 95% interval of their difference."""
    draws = np.random.default_rng(0).choice(first - second, (2000, len(first))).mean(1)
    low, high = np.quantile(draws, [0.025, 0.975])
    return f"{first.mean():.1f} against {second.mean():.1f} ({low:+.1f} to {high:+.1f})"


def refitted(pairs: list[Pair], cases: Sequence[Case]) -> np.ndarray:
    with tempfile.TemporaryDirectory() as scratch:
        train(pairs).save(Path(scratch, "weights"))
        return scores(partial(ours, weights=Path(scratch, "weights")), cases)


def table(dev: dict[str, list[Case]]) -> None:
    print(f"| Method | {' | '.join(dev)} |\n{'|---' * (len(dev) + 1)}|")
    found = {}
    for method in (name for name in METHODS if name != "headings"):
        found[method] = {name: scores(partial(ours, method=method), cases) for name, cases in dev.items()}
        print(
            f"| `{method}` | {' | '.join(f'{each.mean():.1f}' for each in found[method].values())} |",
            flush=True,
        )
    for name, own in found["learned"].items():
        best = max(BASELINES, key=lambda method: found[method][name].mean())
        print(f"{name}: learned and {best}, {gap(own, found[best][name])}")
    for name in QUERY_SETS:
        for label, system in (("no query", partial(ours, query=None)), ("BM25", bm25)):
            print(
                f"{name}: learned and {label}, {gap(found['learned'][name], scores(system, dev[name]))}",
                flush=True,
            )
    for label, kind in SUMY.items():
        cells = (
            f"{scores(partial(sumy, kind), cases).mean():.1f}" if name in MAIN_SETS else ""
            for name, cases in dev.items()
        )
        print(f"| sumy {label} | {' | '.join(cells)} |", flush=True)


def left_out(fitting: dict[str, list[Case]], dev: dict[str, list[Case]]) -> None:
    coverage = partial(ours, method="coverage")
    for name in ("rust-rfcs", "wikipedia"):
        rest = [pair for other, cases in fitting.items() if other != name for pair, _ in cases]
        result = gap(refitted(rest, dev[name]), scores(coverage, dev[name]))
        print(f"{name} left out: learned and coverage, {result}", flush=True)
    rest = [pair for other, cases in fitting.items() if other != "multiling" for pair, _ in cases]
    events = fitting["multiling"] + dev["multiling"]
    folds = np.array([int(re.findall(r"\d+", row["id"])[-1]) % 2 for _, row in events])
    own = np.zeros(len(events))
    for fold in (0, 1):
        others = [pair for (pair, _), each in zip(events, folds, strict=True) if each != fold]
        own[folds == fold] = refitted(rest + others, [events[at] for at in np.flatnonzero(folds == fold)])
    theirs, languages = scores(coverage, events), np.array([pair.language for pair, _ in events])
    for language in np.unique(languages):
        chosen = languages == language
        print(f"multiling {language}, two folds by topic: {gap(own[chosen], theirs[chosen])}")


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument(
        "--left-out", action="store_true", help="fit again without a genre or topic, and score that"
    )
    arguments = parser.parse_args()
    fitting, dev = (
        {
            set_name(path): [(pair_of(set_name(path), row), row) for row in rows(path, split)]
            for path in sorted((arguments.data / "summaries").glob("*.jsonl.gz"))
        }
        for split in ("train", "dev")
    )
    left_out(fitting, dev) if arguments.left_out else table(dev)


if __name__ == "__main__":
    main()
