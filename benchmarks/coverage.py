"""How near the coverage solver comes to the optimum, on the English MultiLing topics."""

import numpy as np
from scipy import optimize, sparse

from benchmarks.data import data_parser, rows
from gistline.scoring.term_weights import positional_dense
from gistline.selection.coverage import cover
from gistline.text.excerpt import Excerpt
from gistline.text.parsed import ParsedText


def share_of_optimum(documents: list[str], words: int, language: str) -> float:
    """The weight that the solver covers, over what an integer program proves possible."""
    excerpt = Excerpt(ParsedText.parse_together(documents, ["text"] * len(documents), language))
    incidence, costs = excerpt.bigrams, excerpt.words
    weights = positional_dense(incidence, excerpt.documents)
    covered = weights[np.unique(incidence.take(cover(incidence, weights, costs, words)).terms)].sum()

    holds = sparse.csr_array((incidence.values, incidence.terms, incidence.starts)).T
    needs_a_sentence = optimize.LinearConstraint(sparse.hstack([-holds, sparse.eye(len(weights))]), ub=0)
    budget = optimize.LinearConstraint(np.concatenate([costs, 0 * weights]), ub=words)
    best = optimize.milp(
        np.concatenate([0 * costs, -weights]),
        constraints=[needs_a_sentence, budget],
        integrality=np.arange(len(costs) + len(weights)) < len(costs),
        bounds=optimize.Bounds(0, 1),
    )
    return float(covered / -best.fun)


def main() -> None:
    topics = rows(data_parser(__doc__).parse_args().data / "summaries" / "multiling.jsonl.gz")
    shares = [
        share_of_optimum(row["documents"], row["words"], "en") for row in topics if row["language"] == "en"
    ]
    print(f"{len(shares)} topics: mean {np.mean(shares):.2%} of the optimum, worst {min(shares):.2%}")


if __name__ == "__main__":
    main()
