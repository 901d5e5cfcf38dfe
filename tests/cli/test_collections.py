import gzip
import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

import gistline
from gistline_server.cli.items import Item
from gistline_server.cli.workers import in_order
from gistline_server.workspace.schema import Settings
from tests.samples import DEPOT, RIGHT, WRONG, random_prose

GISTLINE = [sys.executable, "-m", "gistline_server"]


def lines(*rows):
    return "".join(
        (row if isinstance(row, str) else json.dumps(row, ensure_ascii=False)) + "\n" for row in rows
    )


def records(result):
    return [*map(json.loads, result.out.splitlines())]


@pytest.mark.parametrize("jobs", [1, 2])
def test_rows_are_summarized_in_order_as_the_library_would(run, project, jobs):
    texts = [random_prose(seed, 400 // (1 + seed % 5)) for seed in range(30)]
    project({"rows.jsonl": lines(*({"id": number, "text": text} for number, text in enumerate(texts)))})
    found = records(run("summarize", "rows.jsonl", "--jobs", jobs, "--output-format", "jsonl"))
    assert [(each["id"], each["row"]) for each in found] == [(number, number + 1) for number in range(30)]
    assert [each["text"] for each in found] == [gistline.summarize(text).text for text in texts]


@pytest.mark.parametrize("words", [3, 3.0, "3"])
def test_a_row_brings_its_own_query_format_and_budget(run, words):
    row = {
        "documents": ["# Fridays\n\nNobody **lives** here.", DEPOT],
        "format": "markdown",
        "query": "lives",
        "words": words,
    }
    result = run("summarize", "-", "--format", "jsonl", stdin=lines(row))
    assert result.out == "==> <stdin>[1] <==\nNobody lives here.\n\n"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("{oops", "it is not JSON"),
        ("[1]", "it is not a JSON object"),
        ("[" * 100_000, "it is not JSON"),
        ({"title": "x"}, "it has no documents or text"),
        ({"text": 5}, "its text must be a string"),
        ({"text": DEPOT, "words": "ten"}, "its words must be a whole number"),
        ({"text": DEPOT, "format": "odt"}, "unknown format"),
        ({"text": DEPOT, "language": 7}, "its language must be a string"),
    ],
    ids=range(8),
)
def test_a_bad_row_is_reported_in_its_turn_and_the_rest_go_on(run, project, row, cause):
    project({"rows.jsonl": lines({"text": DEPOT}, "", row, {"text": DEPOT})})
    result = run("summarize", "rows.jsonl", "--output-format", "jsonl")
    assert [("error" in each, each["row"]) for each in records(result)] == [(False, 1), (True, 3), (False, 4)]
    assert result.status == 2
    assert f"rows.jsonl[3]: {cause}" in result.err and "1 of 3 could not" in result.err


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("rows.jsonl", lambda text: text.encode("utf-8-sig")),
        ("rows.jsonl", lambda text: text.replace("\n", "\r\n").encode("utf-16")),
        ("rows.jsonl", lambda text: text.replace("\n", "\r").rstrip().encode()),
        ("ROWS.NDJSON", str.encode),
        ("rows.jsonl.gz", lambda text: gzip.compress(text.encode())),
    ],
)
def test_rows_read_the_same_however_they_were_saved(run, project, name, saved):
    project({name: saved(lines(*[{"text": "The café\u2028opens early."}] * 2))})
    result = run("summarize", name, "--output-format", "json")
    assert [each["text"] for each in result.json["summaries"]] == ["The café opens early."] * 2


def test_a_file_that_is_cut_short_keeps_the_rows_before_the_cut(run, project):
    whole = gzip.compress(lines(*({"text": random_prose(seed, 100)} for seed in range(20))).encode())
    project({"rows.jsonl.gz": whole[: len(whole) // 2]})
    result = run("summarize", "rows.jsonl.gz", "--output-format", "jsonl")
    *good, last = records(result)
    assert (result.status, len(good) > 3, "cannot read rows.jsonl.gz" in last["error"]) == (2, True, True)


def test_a_folder_gives_a_summary_of_each_document(run, project):
    page = f"<html><body><article><p>{DEPOT * 3}</p></article></body></html>"
    files = {"a.md": RIGHT, "b.pdf": b"broken", "deep/c.html": page, "d.png": b"\0", "old/e.md": RIGHT}
    project({f"docs/{name}": content for name, content in files.items()} | {".gitignore": "old/"})
    result = run("summarize", "docs", "--jobs", 2)
    assert [line for line in result.out.splitlines() if "==>" in line] == [
        "==> docs/a.md <==",
        "==> docs/deep/c.html <==",
    ]
    assert (result.status, "b.pdf" in result.err) == (2, True)


def test_files_are_summarized_apart_on_request(run, project):
    project({"a.md": RIGHT, "b.md": WRONG, "empty/x.png": ""})
    assert run("summarize", "a.md", "-", "b.md", "--each", stdin="Carts bring wool.").out.split("\n")[
        1::3
    ] == [
        RIGHT,
        "Carts bring wool.",
        WRONG,
    ]
    assert "no document to summarize" in run("summarize", "empty").err


@pytest.mark.parametrize("jobs", [1, 2])
def test_rows_are_checked_in_order(check, project, jobs):
    source = DEPOT + random_prose(0, 300)
    rows = [
        {"id": f"r{number}", "summary": (RIGHT, WRONG)[number % 2], "source": source} for number in range(8)
    ]
    project({"rows.jsonl": lines(*rows, {"summary": RIGHT})})
    result = check("rows.jsonl", "--jobs", jobs, "--output-format", "jsonl")
    *good, bad = records(result)
    assert [(each["id"], each["claims"][0]["verdict"]) for each in good] == [
        (row["id"], "supported" if row["summary"] == RIGHT else "unsupported") for row in rows
    ]
    assert (result.status, bad["problem"]) == (2, "rows.jsonl[9]: it has no source or sources or documents")
    assert "8 claims in 8 summaries" in result.err


def test_rows_can_share_a_source_file(check, project):
    project({"rows.jsonl": lines({"summary": RIGHT}, {"summary": WRONG}), "depot.txt": DEPOT})
    result = check("rows.jsonl", "--source", "depot.txt")
    assert (result.status, result.out.split()[0]) == (1, "rows.jsonl[2]:1:18:")


def test_the_model_gives_the_same_verdicts_on_any_number_of_cores(run, project):
    claims = ["The depot holds grain.", "The depot was shut by a flood.", "Barges visit on Fridays."]
    project({f"{n}.txt": DEPOT for n in range(3)} | {f"{n}.summary.md": claims[n] for n in range(3)})
    together, alone = (run("check", "--jobs", jobs, "--output-format", "json").json for jobs in (2, 1))
    assert together == alone
    assert [each["claims"][0]["verdict"] == "supported" for each in alone["summaries"]] == [True, False, True]


def die_on_three(item):
    return os._exit(1) if item.path.name == "3" else item.path.name


def test_a_process_that_dies_costs_only_its_own_item():
    items = [Item(Path(str(number)), Settings()) for number in range(12)]
    results = [str(result) for _, result in in_order(die_on_three, items, 2)]
    assert results == [*"012", "3: its process died, perhaps for want of memory", *map(str, range(4, 12))]


def test_with_one_job_each_row_is_answered_before_the_next_is_read():
    command = [*GISTLINE, "summarize", "-", "--format", "jsonl", "--output-format", "jsonl", "--jobs", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for text in (RIGHT, WRONG):
            print(json.dumps({"text": text}), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["text"] == text


def test_a_terminal_gets_a_progress_bar(project):
    project({"a.md": RIGHT, "b.md": WRONG})
    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    at_once = "from gistline_server.cli import collection, main; collection._DELAY = 0; main.start()"
    environment = os.environ | {"TQDM_NCOLS": "80", "TQDM_NROWS": "24"}
    subprocess.run(
        [sys.executable, "-c", at_once, "summarize", "."], stderr=theirs, env=environment, check=True
    )
    assert "/2 [" in os.read(ours, 10_000).decode()
