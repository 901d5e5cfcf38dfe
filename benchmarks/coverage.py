"""How near the coverage solver comes to the optimum, on the English MultiLing topics."""

import math

import numpy as np

from benchmarks.data import data_parser, rows
from gistline.scoring.term_weights import positional_dense
from gistline.selection.coverage import cover
from gistline.selection.exact import cover_exactly, covered_weight
from gistline.text.excerpt import Excerpt
from gistline.text.parsed import ParsedText


def share_of_optimum(documents: list[str], words: int, language: str) -> float:
    """The weight that the solver covers, over what an integer program proves possible."""
    excerpt = Excerpt(ParsedText.parse_together(documents, ["text"] * len(documents), language))
    incidence, costs = excerpt.bigrams, excerpt.words
    weights = positional_dense(incidence, excerpt.documents)
    fast, best = (
        cover(incidence, weights, costs, words),
        cover_exactly(incidence, weights, costs, words, math.inf),
    )
    return covered_weight(incidence, weights, fast) / covered_weight(incidence, weights, best)


def main() -> None:
    topics = rows(data_parser(__doc__).parse_args().data / "summaries" / "multiling.jsonl.gz")
    shares = [
        share_of_optimum(row["documents"], row["words"], "en") for row in topics if row["language"] == "en"
    ]
    print(f"{len(shares)} topics: mean {np.mean(shares):.2%} of the optimum, worst {min(shares):.2%}")


if __name__ == "__main__":
    main()
