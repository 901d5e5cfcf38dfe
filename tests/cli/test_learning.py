import json

import pytest

from tests.samples import REPORT, random_prose


def pair(seed):
    """A collection whose summaries always sit in the sentence that begins "The verdict"."""
    verdict = f"The verdict is that {random_prose(100 + seed, 1).strip()[4:]}"
    text = f"{random_prose(seed, 8 + seed % 5)} {verdict} {random_prose(50 + seed, 9)}"
    return json.dumps(
        {
            "documents": [text],
            "references": [verdict],
            "language": "en",
            "split": "dev" if seed < 5 else "train",
        }
    )


@pytest.mark.parametrize("method", ["learned", "supervised"])
def test_training_on_one_s_own_pairs(project, run, method):
    project({"pairs.jsonl": "\n".join(map(pair, range(45)))})
    assert run("train", "pairs.jsonl", "--split", "train", "--output", "own.weights").status == 0
    evaluate = (
        "evaluate",
        "pairs.jsonl",
        "--split",
        "dev",
        "--sentences",
        1,
        "--method",
        method,
        "--output-format",
        "json",
    )
    assert (
        run(*evaluate, "--weights", "own.weights").json["rouge2"]["f1"]
        > 0.9
        > run(*evaluate).json["rouge2"]["f1"]
    )
    assert "exists" in run("train", "pairs.jsonl", "--output", "own.weights").err


def test_evaluating_given_summaries(project, run):
    project({"a.jsonl": '{"summary": "owls hunt mice", "references": "owls hunt"}\n\n'})
    assert run("evaluate", "a.jsonl").out.splitlines()[1].split() == ["ROUGE-1", "100.00", "80.00"]


def test_bad_files_name_their_fault(project, run):
    project({"a.jsonl": '{"documents": ["A."]}', "a.md": REPORT})
    assert "a.jsonl:1: cannot read this row: it has no references" in run("evaluate", "a.jsonl").err
    assert "is not a file from `gistline train`" in run("summarize", "a.md", "--weights", "a.jsonl").err


def test_keywords(project, run):
    project({"a.md": REPORT})
    lines = run("keywords", "a.md", "--count", 4).out.splitlines()
    assert len(lines) == 4
    assert all(line in REPORT for line in lines)
