"""Fits the weights of the learned methods that ship with the package. About a minute."""

from typing import Any

from benchmarks.data import data_parser, rows, set_name
from gistline.learning import Pair, train
from gistline.scoring.weights import SHIPPED

# Several documents on one event have few rows, so they count for more.
SET_WEIGHTS = {"multiling": 2.0, "qmsum": 0.5, "squality": 0.5}


def pair_of(name: str, row: dict[str, Any]) -> Pair:
    """A row of a set, weighted."""
    return Pair(
        *(row[key] for key in ("documents", "references", "query", "language", "format")),
        SET_WEIGHTS.get(name, 1.0),
    )


def main() -> None:
    paths = sorted((data_parser(__doc__).parse_args().data / "summaries").glob("*.jsonl.gz"))
    train([pair_of(set_name(path), row) for path in paths for row in rows(path, "train")]).save(SHIPPED)


if __name__ == "__main__":
    main()
