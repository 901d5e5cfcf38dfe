import subprocess
import sys

import pytest

from tests.samples import DEPOT, REPORT


def test_several_files_share_one_budget(project, run):
    project({"a.md": REPORT, "b.txt": DEPOT})
    sentences = run(
        "summarize", "a.md", "b.txt", "--sentences", 2, "--method", "lead", "--output-format", "json"
    ).json["sentences"]
    assert [(each["path"], each["document"]) for each in sentences] == [("a.md", 0), ("b.txt", 1)]
    assert sentences[1]["text"] == DEPOT[sentences[1]["start"] : sentences[1]["end"]]


def test_standard_input_and_a_query(run):
    assert (
        run("summarize", "-", "--sentences", 1, "--query", "barges", stdin=DEPOT).out
        == "Barges call there on Fridays.\n"
    )


def test_highlight_gives_line_numbers(project, run):
    project({"a.md": REPORT})
    sentences = run("highlight", "a.md", "--density", 0.3, "--output-format", "json").json["sentences"]
    assert 8 <= len(sentences) <= 14
    assert all(each["line"] == REPORT.count("\n", 0, each["start"]) + 1 for each in sentences)


@pytest.mark.parametrize("command", ["summarize", "highlight", "check"])
@pytest.mark.parametrize(("name", "cause"), [("gone.md", "no such file"), ("blob.md", "it is not text")])
def test_an_unreadable_file_is_one_line(project, run, command, name, cause):
    project({"blob.md": bytes(range(256)) * 3 + b"\0"})
    result = run(command, name)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert f"cannot read {name}: {cause}" in result.err


@pytest.mark.parametrize("command", ["summarize", "highlight"])
def test_an_empty_file_says_so(project, run, command):
    project({"a.md": ""})
    assert run(command, "a.md") == (0, "", f"gistline: there is no prose to {command}\n")


def test_a_budget_that_nothing_fits_says_so(run):
    assert run("summarize", "-", "--words", 2, stdin=DEPOT) == (
        2,
        "",
        "gistline: no sentence fits in 2 words; the shortest has 5\n",
    )


def test_settings_layer_and_a_stronger_budget_replaces_a_weaker(project, run, tmp_path, monkeypatch):
    root = project(
        {
            "a.md": REPORT,
            "gistline.toml": "[summary]\nsentences = 2",
            "../me/gistline/gistline.toml": 'summary.method = "lead"\nsummary.words = 500',
        }
    )
    monkeypatch.setenv("XDG_CONFIG_HOME", str(root.parent / "me"))
    assert run("summarize", "a.md").out.endswith("for the first time.\n")
    assert run("summarize", "a.md", "--words", 16).out.endswith("since the crossing opened.\n")


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("[summary]\nwrods = 5", "unknown setting summary.wrods; did you mean summary.words?"),
        ("[highlights]\ndensity = 3", "highlights.density must be at most 1, not 3"),
        ("[summary]\nwords = true", "summary.words must be a whole number"),
        ('language = "elvish"', "unknown language"),
        ('[check]\nmodel = "/some/folder"', 'a project can set check.model only to "none"'),
        ("[summary", "gistline.toml"),
    ],
)
def test_a_bad_setting_is_named(project, run, toml, message):
    project({"a.md": DEPOT, "gistline.toml": toml})
    result = run("summarize", "a.md")
    assert result.status == 2
    assert message in result.err


def test_text_cannot_drive_the_terminal(run):
    for output in ("text", "json"):
        out = run("summarize", "-", "--output-format", output, stdin="Go \x1b[2J \x9b away now.").out
        assert "away now" in out
        assert not {"\x1b", "\x9b"} & set(out)


def test_only_serve_imports_the_slow_libraries():
    slow = {"pygls", "scipy", "onnxruntime", "onnx", "huggingface_hub", "nltk"}
    code = "from gistline_server.cli.main import *; main(['summarize', '-'])"
    code += f"; sys.exit(len({slow} & {{*sys.modules}}))"
    assert (
        subprocess.run([sys.executable, "-c", code], input=DEPOT.encode(), capture_output=True).returncode
        == 0
    )
