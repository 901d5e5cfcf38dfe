import networkx
import numpy as np
import pytest

import gistline
from gistline.scoring.centrality import centrality
from gistline.scoring.vectors import overlap_vectors, tfidf_vectors
from gistline.text.excerpt import Excerpt
from gistline.text.parsed import ParsedText
from tests.samples import REPORT, random_prose

TEXTS = {
    "report": REPORT,
    "loners": "Bees pollinate the orchard. It is what it is. The orchard needs bees. Granite lasts.",
    "chain": " ".join(f"Then w{n}x met w{n + 1}x." for n in range(40)),
    "long": random_prose(1, 300),
}


def similarities(counts, method):
    """The documented formulas, on a dense matrix."""
    table = np.zeros((len(counts), counts.width))
    table[counts.spread(np.arange(len(counts))), counts.terms] = counts.values
    held = table > 0
    if method == "textrank":
        rows = held / np.sqrt(np.log1p(np.maximum(held.sum(1, keepdims=True), 1)))
    else:
        rows = table * (np.log((1 + len(table)) / (1 + held.sum(0))) + 1)
        rows /= np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
    return rows @ rows.T * ~np.eye(len(rows), dtype=bool)


@pytest.mark.parametrize(("damping", "threshold"), [(0.85, 0), (0.3, 0), (0.99, 0), (0, 0), (0.85, 0.11)])
@pytest.mark.parametrize("method", ["textrank", "lexrank"])
@pytest.mark.parametrize("name", TEXTS)
def test_scores_agree_with_networkx(name, method, damping, threshold):
    edges = similarities(Excerpt([ParsedText.parse(TEXTS[name], "markdown", "en")]).unigrams, method)
    graph = networkx.from_numpy_array(np.where(edges >= threshold, edges, 0))
    expected = networkx.pagerank(graph, damping, tol=1e-13, max_iter=100_000)
    options = {
        "method": method,
        "damping": damping,
        "threshold": threshold,
        "format": "markdown",
        "language": "en",
    }
    scores = [each.score for each in gistline.summarize(TEXTS[name], ratio=1, **options).sentences]
    assert scores == pytest.approx(list(expected.values()), abs=1e-6)


@pytest.mark.parametrize("vectorize", [overlap_vectors, tfidf_vectors])
def test_a_prior_agrees_with_personalized_pagerank(vectorize):
    counts = Excerpt([ParsedText.parse(TEXTS["loners"] + "\n\n" + REPORT, "markdown")]).unigrams
    prior = np.random.default_rng(0).random(len(counts))
    graph = networkx.from_numpy_array(
        similarities(counts, "textrank" if vectorize is overlap_vectors else "")
    )
    expected = networkx.pagerank(graph, personalization=dict(enumerate(prior)), tol=1e-13, max_iter=1000)
    assert centrality(vectorize(counts), prior=prior) == pytest.approx(list(expected.values()), abs=1e-6)


def test_a_sentence_without_edges_is_not_first():
    scores = gistline.Document(TEXTS["loners"]).scores()
    assert scores[1] == scores.min() < scores[0]


def test_thirty_thousand_copies_need_no_weight_for_each_pair():
    text = "The caravan reached the well. The well was nearly dry. The caravan moved on. " * 10_000
    assert len(gistline.summarize(text, sentences=10, method="textrank").sentences) == 3
