"""Fitting the learned methods on documents with summaries that people wrote."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from gistline.errors import GistlineError
from gistline.scoring.features import Features, term_hashes
from gistline.scoring.query import query_relevance
from gistline.scoring.weights import Forest, Priors, Table, Weights
from gistline.selection.coverage import cover
from gistline.text.arrays import Floats, Hashes
from gistline.text.excerpt import Excerpt
from gistline.text.parsed import ParsedText

_FOLDS = 5
_FEWEST_DOCUMENTS = 6  # that must have a term for it to get a prior
_DEPTH = 5
_TERM_TREES, _SENTENCE_TREES = 90, 120
_ABSENT_KEPT = 0.1  # of the terms that no reference has; they are weighted up to match
_ALIGNED_WORDS = 120


@dataclass(frozen=True)
class Pair:
    """Documents and their references."""

    documents: Sequence[str]
    references: Sequence[str]
    query: str | None = None
    language: str | None = None
    format: str = "text"
    weight: float = 1.0

    @cached_property
    def excerpt(self) -> Excerpt:
        """Its sentences."""
        return Excerpt(
            ParsedText.parse_together(self.documents, [self.format] * len(self.documents), self.language)
        )

    @cached_property
    def _referenced(self) -> list[Hashes]:
        code = self.excerpt.lexicon.language.code
        return [term_hashes(Excerpt([ParsedText.parse(text, self.format, code)])) for text in self.references]

    def labels(self, hashes: Hashes) -> Floats:
        """The share of the references that have each term."""
        return np.asarray(np.mean([np.isin(hashes, each) for each in self._referenced], 0))

    @cached_property
    def labelled_terms(self) -> tuple[Hashes, Floats]:
        """All of its terms, with their labels."""
        hashes = np.unique(term_hashes(self.excerpt))
        return hashes, self.labels(hashes)


def train(pairs: Sequence[Pair]) -> Weights:
    """Fits both methods. A pair's features use priors from other documents, as an unseen one's will."""
    pairs = [pair for pair in pairs if pair.documents and pair.references and len(pair.excerpt)]
    if len(pairs) < _FOLDS:
        raise GistlineError(
            f"training needs at least {_FOLDS} documents with prose and a reference, not {len(pairs)}"
        )
    numbers: dict[str, int] = {}
    folds = [numbers.setdefault(pair.documents[0], len(numbers)) % _FOLDS for pair in pairs]
    priors = [
        _priors([pair for pair, own in zip(pairs, folds, strict=True) if own != fold])
        for fold in range(_FOLDS)
    ]
    features = [
        Features(pair.excerpt, priors[fold], query_relevance(pair.excerpt, pair.query), pair.query)
        for pair, fold in zip(pairs, folds, strict=True)
    ]
    tables, chance, samples = [each.of_terms() for each in features], np.random.default_rng(0), []
    labels = [pair.labels(each.hashes) for pair, each in zip(pairs, features, strict=True)]
    for pair, table, label in zip(pairs, tables, labels, strict=True):
        kept = (label > 0) | (chance.random(len(label)) < _ABSENT_KEPT)
        samples.append(
            (table[:, kept], label[kept], pair.weight / np.where(label[kept] > 0, 1, _ABSENT_KEPT))
        )
    terms = _fit(samples, _TERM_TREES, 0.15)
    samples = [
        (each.of_sentences(terms.chances(table)), _aligned(each, label), np.full(len(each.rows), pair.weight))
        for pair, each, table, label in zip(pairs, features, tables, labels, strict=True)
    ]
    return Weights(_priors(pairs), terms, _fit(samples, _SENTENCE_TREES, 0.05))


def _priors(pairs: Sequence[Pair]) -> Priors:
    distinct = {pair.documents[0]: pair.labelled_terms for pair in pairs}.values()
    hashes, labels = (
        np.concatenate([np.zeros(1, kind), *(each[part] for each in distinct)])
        for part, kind in enumerate((np.uint64, np.float64))
    )
    known, places, counts = np.unique(hashes, return_inverse=True, return_counts=True)
    rates = (np.bincount(places, labels) + 10 * labels.mean()) / (counts + 10)
    kept = (counts >= max(_FEWEST_DOCUMENTS, len(distinct) // 60)) | (known == 0)
    return Priors(known[kept], np.array([counts[kept] / max(len(distinct), 1), rates[kept]], np.float32))


def _aligned(features: Features, labels: Floats) -> Floats:
    """Labels "keep" the sentences that together cover most of the references' bigrams."""
    keep, words = np.zeros(len(features.rows)), features.excerpt.words[features.rows]
    keep[
        cover(features.incidence, labels * features.is_bigram, words + 5, _ALIGNED_WORDS, exhaustive=False)
    ] = 1
    return keep


def _fit(samples: Sequence[tuple[Table, Floats, Floats]], trees: int, pace: float) -> Forest:
    try:
        import lightgbm
    except ImportError as error:
        raise GistlineError("training needs LightGBM; install Gistline with its `learn` extra") from error
    table, labels, weights = (np.concatenate(parts, axis=-1) for parts in zip(*samples, strict=True))
    settings = {
        "objective": "cross_entropy",
        "learning_rate": pace,
        "max_depth": _DEPTH,
        "num_leaves": 1 << _DEPTH,
    }
    settings |= {
        "min_data_in_leaf": min(200, len(labels) // 20),
        "lambda_l2": 10,
        "use_missing": False,
        "max_bin": 63,
    }
    settings |= {"deterministic": True, "force_col_wise": True, "num_threads": 1, "verbose": -1}
    dumped = lightgbm.train(settings, lightgbm.Dataset(table.T, labels, weight=weights), trees).dump_model()[
        "tree_info"
    ]
    inner = (1 << _DEPTH) - 1
    forest = Forest(
        np.zeros((len(dumped), inner), np.int32),
        np.zeros((len(dumped), inner), np.float32),
        np.zeros((len(dumped), inner + 1), np.float32),
    )

    def place(tree: int, node: dict[str, Any], at: int) -> None:
        """A leaf above the full depth is copied to every place under it."""
        if at >= inner:
            forest.leaves[tree, at - inner] = node["leaf_value"]
            return
        forest.features[tree, at], forest.cuts[tree, at] = (
            node.get("split_feature", 0),
            node.get("threshold", 0),
        )
        place(tree, node.get("left_child", node), 2 * at + 1)
        place(tree, node.get("right_child", node), 2 * at + 2)

    for tree, each in enumerate(dumped):
        place(tree, each["tree_structure"], 0)
    return forest
