"""Score summaries against references with ROUGE."""

import argparse

import numpy as np

from gistline import GistlineError
from gistline.budget import Budget
from gistline.evaluation import Score, rouge
from gistline.summary import summarize_excerpt
from gistline_server.cli import inputs, pairs
from gistline_server.cli.terminal import print_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declares the flags."""
    pairs.add_arguments(parser)
    parser.add_argument(
        "--limit", type=int, metavar="WORDS", help="Score only so many words of each summary."
    )
    inputs.add_summary_settings(parser)
    parser.add_argument("--output-format", choices=["text", "json"], default="text")


def run(arguments: argparse.Namespace) -> int:
    """Scores each row's `summary`, or the one that Gistline makes of its documents, and prints the means."""
    settings, scores = inputs.settings_for(arguments.files[0], arguments).summary, []
    for pair, row in pairs.read(arguments):
        budget = Budget(words=row.count("words")) if settings.budget == Budget() else settings.budget
        summary = (
            row["summary"]
            if "summary" in row
            else summarize_excerpt(pair.excerpt, budget, settings.options(pair.query)).text
        )
        scores.append(rouge(summary, pair.references, pair.language, arguments.limit))
    if not scores:
        raise GistlineError("there are no rows to evaluate")
    means = {name: Score(*np.mean([each[name] for each in scores], 0).tolist()) for name in scores[0]}
    if arguments.output_format == "json":
        print_json({"rows": len(scores), **{name: score._asdict() for name, score in means.items()}})
    else:
        print(f"{f'{len(scores)} rows':10}{'recall':>8}{'F1':>8}")
        for name, score in means.items():
            print(f"{f'ROUGE-{name[5:]}':10}{100 * score.recall:8.2f}{100 * score.f1:8.2f}")
    return 0
