import pickle

import pytest

import gistline
from tests.samples import DEPOT, REPORT, WRONG


def copied(value):
    return pickle.loads(pickle.dumps(value))


def test_results_pickle():
    results = [
        gistline.summarize(REPORT),
        gistline.check(WRONG, DEPOT, model="none"),
        gistline.keywords(REPORT),
        gistline.rouge(WRONG, [DEPOT]),
    ]
    assert copied(results) == results


def test_an_error_pickles():
    with pytest.raises(gistline.GistlineError) as raised:
        gistline.summarize(DEPOT, words=0)
    assert repr(copied(raised.value)) == repr(raised.value)


def test_an_edited_document_pickles():
    document = gistline.Document(REPORT, "markdown")
    document.edit(0, 0, DEPOT + "\n")
    assert copied(document).highlights() == document.highlights()
