"""Runs the manual's examples, with a stand-in for any endpoint and a small model for a large one."""

import json
import re
import shlex
import subprocess
import sys
import tomllib

import pytest
from fpdf import FPDF

import gistline
from gistline_server.workspace.settings import Layer
from tests.samples import REPORT, REPORT_SUMMARY, ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def with_stand_ins(example, endpoint):
    example = re.sub(r"https?://[^\s\"']+", endpoint.url, example)
    return example.replace("facebook/bart-large-cnn", "google/flan-t5-small")


COMMANDS = [
    line
    for page in PAGES
    for block in blocks(page, "sh")
    for line in block.replace("\\\n", "").splitlines()
    if line.startswith("gistline ")
]


@pytest.fixture
def workspace(project, endpoint):
    endpoint.reply = "The repair cost £130,000."
    prose = [each.text for each in gistline.sentences(REPORT, "markdown")]
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("helvetica")
    pdf.multi_cell(0, text=" ".join(prose))
    rows = [
        {"documents": " ".join(prose[at:]), "references": prose[at], "summary": prose[at + 1], "split": split}
        for at, split in enumerate(["train"] * 8 + ["dev"] * 2)
    ]
    lines = "".join(json.dumps(row) + "\n" for row in rows)
    return project(
        {"report.md": REPORT, "report.pdf": bytes(pdf.output()), "answer.md": REPORT_SUMMARY}
        | {"notes/report.md": REPORT, "notes/report.summary.md": REPORT_SUMMARY}
        | {"rows.jsonl": lines, "pairs.jsonl": lines}
    )


def test_the_commands(run, workspace, endpoint):
    assert len(COMMANDS) > 10
    for command in COMMANDS:
        result = run(*shlex.split(with_stand_ins(command, endpoint), comments=True)[1:])
        assert result.status in ((0, 1) if command.startswith("gistline check") else (0,)), (
            command,
            result.err,
        )
        assert result.out, command


def test_the_readme_shows_what_check_prints(check, workspace):
    assert blocks(PAGES[0], "text")[0] in check("answer.md", "--source", "report.md").out


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_the_python(page, workspace, endpoint):
    (workspace / "example.py").write_text(
        with_stand_ins("\n".join(blocks(page, "python")), endpoint), "utf-8"
    )
    ended = subprocess.run([sys.executable, "example.py"], capture_output=True, text=True, timeout=300)
    assert ended.returncode == 0, ended.stderr


def test_the_settings():
    tables = [tomllib.loads(block) for page in PAGES for block in blocks(page, "toml")]
    ours = [table for table in tables if "language-server" not in table]
    assert ours and [Layer.of(table, "the manual").problems for table in ours] == [()] * len(ours)


def test_the_links():
    for page in PAGES:
        for target, anchor in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
        ):
            path = page.parent / target if target else page
            assert path.exists(), (page.name, target)
            if anchor:
                titles = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
                assert anchor in [title.lower().replace(" ", "-") for title in titles], (page.name, anchor)
