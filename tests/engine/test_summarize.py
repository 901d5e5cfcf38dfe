import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gistline
from benchmarks.coverage import share_of_optimum
from gistline import methods
from gistline.scoring.term_weights import positional_dense
from gistline.text.excerpt import Excerpt
from gistline.text.parsed import ParsedText
from tests.samples import REPORT, random_prose

METHODS = [name for name in methods.METHODS if name != "headings"]
MEASURES = {
    "words": lambda summary: len(summary.text.split()),
    "characters": lambda summary: len(summary.text),
    "sentences": lambda summary: len(summary.sentences),
}
budgets = st.one_of(
    st.tuples(st.just("words"), st.integers(23, 400)),
    st.tuples(st.just("characters"), st.integers(170, 3000)),
    st.tuples(st.just("sentences"), st.integers(1, 50)),
)


@given(st.lists(st.integers(0, 3), min_size=1, max_size=3), budgets, st.sampled_from(list(METHODS)))
def test_a_summary_keeps_its_budget_and_order_and_never_repeats(seeds, budget, method):
    documents, (unit, limit) = [random_prose(seed, 12, vocabulary=30) for seed in seeds], budget
    summary = gistline.summarize(documents, method=method, language="en", **{unit: limit})
    places = [(each.document, each.start) for each in summary.sentences]
    assert 0 < MEASURES[unit](summary) <= limit
    assert places == sorted(places)
    assert len({each.text for each in summary.sentences}) == len(places)
    assert all(documents[each.document][each.start : each.end] == each.text for each in summary.sentences)


@pytest.mark.parametrize("method", METHODS)
def test_a_sentence_budget_is_filled(method):
    text = "Salt melts ice. Salt melts. Melts ice. Bread rises."
    assert len(gistline.summarize(text, sentences=4, method=method).sentences) == 4


def test_the_default_is_the_lesser_of_100_words_and_a_third():
    assert 80 < len(gistline.summarize(REPORT, format="markdown").text.split()) <= 100
    short = random_prose(0, 9)
    assert 0 < len(gistline.summarize(short).text.split()) <= len(short.split()) / 3


@pytest.mark.parametrize("method", METHODS)
def test_a_query_steers_the_summary(method):
    options = {"sentences": 1, "method": method, "format": "markdown"}
    assert "hinges" in gistline.summarize(REPORT, query="Why did the hinges corrode?", **options).text
    assert gistline.summarize(REPORT, query="zeppelins", **options) == gistline.summarize(REPORT, **options)


def test_mmr_trades_relevance_for_novelty():
    text = "Red kites hunt mice. Red kites hunt voles. Red kites hunt rats. Owls hunt at night."
    assert "Owls" not in gistline.summarize(text, sentences=2, method="mmr", mmr_lambda=1).text
    assert "Owls" in gistline.summarize(text, sentences=2, method="mmr", mmr_lambda=0.2).text


def test_positional_dense_doubles_the_first_sentence_with_content():
    excerpt = Excerpt([ParsedText.parse("Filed Monday. Rain fell hard. Rain fell. Rain fell again.")])
    weights = positional_dense(excerpt.bigrams, excerpt.documents)
    # filed monday, rain fell, fell hard, fell again
    assert np.expm1(weights) == pytest.approx([1, 4, 2, 1])


def test_coverage_comes_close_to_the_optimum():
    shares = [share_of_optimum([random_prose(seed, 50, vocabulary=25)], 80, "en") for seed in range(4)]
    assert max(shares) <= 1 + 1e-6
    assert np.mean(shares) >= 0.99


def test_every_process_gives_the_same_summary():
    text = "Copper conducts heat. Granite resists wear. Willow bends easily. Linen dries quickly."
    code = (
        f"import gistline as g\nfor m in {list(METHODS)}: print(g.summarize({text!r}, sentences=2, method=m))"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(outputs) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"words": 2}, "no sentence fits in 2 words; the shortest has 3"),
        ({"characters": 5}, "no sentence fits in 5 characters"),
        ({"words": 9, "ratio": 0.5}, "give one budget, not words and ratio"),
        ({"sentences": 0}, "sentences must be a whole number"),
        ({"ratio": 1.5}, "ratio must be above 0"),
        ({"method": "magic"}, "unknown method 'magic'"),
        ({"format": "troff"}, "unknown format 'troff'"),
        ({"language": "xx"}, "unknown language 'xx'"),
        ({"damping": 1}, "damping must be"),
    ],
)
def test_a_bad_request_names_its_cause(options, message):
    with pytest.raises(gistline.GistlineError, match=message):
        gistline.summarize("Salt melts ice. Bread rises in warm rooms.", **options)
