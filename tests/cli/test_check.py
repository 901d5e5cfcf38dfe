import pytest

from tests.samples import DEPOT, REPORT, RIGHT, WRONG

FILLER = " The yard is swept daily and the gates are locked at night by the keeper." * 3
LINKED = {
    "marker": {
        "s.md": f"<!-- gistline: summary of depot.txt -->\n{WRONG}\n<!-- gistline: end -->\n\nIt has 7 doors."
    },
    "marker to the section's end": {
        "s.md": f"# A\n<!-- gistline: summary of depot.txt -->\n{WRONG}\n# B\nIt has 7 doors."
    },
    "marker above the first heading": {"s.md": f"<!-- gistline: summary of depot.txt -->\n# A\n# B\n{WRONG}"},
    "marker of the rest": {"s.md": f"<!-- gistline: summary -->\n{WRONG}\n<!-- gistline: end -->\n\n{DEPOT}"},
    "marker in plain text": {
        "s.txt": f"gistline: summary of depot.txt\n{WRONG}\ngistline: end\nIt has 7 doors."
    },
    "pattern": {
        "sub/s.md": f"<!-- gistline: summary of ../**/*.txt, ../*.md -->\n{WRONG}",
        "b.md": "Unrelated.",
    },
    "front matter": {"s.md": f"---\ntitle: x\nsummary-of: depot.txt\n---\n{WRONG}"},
    "front matter list": {"s.md": f"---\nsummary-of:\n  - depot.txt\n---\n{WRONG}"},
    "file name": {"depot.summary.md": WRONG, "depot.bin": b"\0"},
    "heading": {"s.md": f"# Depot\n\n## TL;DR\n\n{WRONG} It has 7 doors.\n\n## Detail\n\n{DEPOT}{FILLER}"},
}


@pytest.mark.parametrize("way", LINKED)
def test_every_way_of_linking(project, check, way):
    project({"depot.txt": DEPOT} | LINKED[way])
    result = check(".", "--output-format", "json")
    (finding,) = [
        each
        for summary in result.json["summaries"]
        for claim in summary["claims"]
        for each in claim["findings"]
    ]
    assert (result.status, finding["replacement"], finding["evidence"]["text"]) == (1, "42 tonnes", RIGHT)


def test_it_reads_like_a_linter(project, check):
    project({"depot.txt": DEPOT, "s.md": f"Grain is kept there.\n{WRONG}\n"})
    assert check("s.md", "--source", "depot.txt").out == (
        's.md:2:18: unsupported: The source says "42 tonnes", not 860 tonnes [number-conflict]\n'
        "  2 | The depot stores 860 tonnes of grain.\n"
        "    |                  ^^^^^^^^^^\n"
        "    = depot.txt:1: The depot stores 42 tonnes of grain.\n\n"
        "2 claims in 1 summary: 0 supported, 0 doubtful, 1 unsupported, 1 unchecked\n"
    )


def test_either_side_can_be_piped_in(project, check):
    project({"depot.txt": DEPOT, "s.md": WRONG})
    assert check("-", "--source", "depot.txt", stdin=RIGHT).status == 0
    assert check("s.md", "--source", "-", stdin=DEPOT).status == 1


@pytest.mark.parametrize(
    ("summary", "statuses"),
    [
        (WRONG, [1, 1, 1]),
        ("It cost $9,000.", [0, 1, 1]),
        ("Barges come from Ghent.", [0, 0, 1]),
        (RIGHT, [0, 0, 0]),
    ],
)
def test_fail_on(project, check, summary, statuses):
    project({"depot.txt": DEPOT, "depot.summary.md": summary})
    assert [check("--fail-on", level).status for level in ("conflict", "unsupported", "doubtful")] == statuses


@pytest.mark.parametrize(
    "text",
    [
        f"<!-- gistline: summary of depot.txt -->\n{RIGHT} <!-- gistline: ignore --> {WRONG}",
        f"<!-- gistline: summary of depot.txt -->\n<!-- gistline: ignore --> {WRONG}",
        f"## Summary\n\nIt has 7 doors.\n\n## Detail\n\n{DEPOT}{FILLER}",
    ],
)
def test_what_passes(project, check, text):
    project({"depot.txt": DEPOT, "s.md": text})
    assert check().status == 0


@pytest.mark.parametrize(
    "text",
    [
        f"<!-- gistline: off -->\n<!-- gistline: summary of depot.txt -->\n{WRONG}",
        f"```\n<!-- gistline: summary of depot.txt -->\n```\n`<!-- gistline: summary -->` {WRONG}",
        f"## Summary\n\n{WRONG}\n\n## Detail\n\n{RIGHT}",
    ],
)
def test_what_is_not_a_summary(project, check, text):
    project({"depot.txt": DEPOT, "s.md": text})
    result = check()
    assert result.status == 2
    assert "no summary found" in result.err


def test_a_summary_is_not_evidence_unless_named(project, check):
    project(
        {
            "depot.txt": DEPOT,
            "depot.summary.md": WRONG,
            "a.md": f"<!-- gistline: summary of depot* -->\n{WRONG}",
        }
    )
    assert check("a.md").status == 1
    assert check("a.md", "--source", "depot.summary.md").status == 0


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        *[
            ("gone.md", "no such file"),
            ("*.tex", "no source matches"),
            ("blob.txt", "not text"),
            ("empty.txt", "no text"),
        ],
        *[("s.md", "its own source"), ("sub", "is a directory"), ("loop.txt", "symbolic links")],
        *[
            (path, "outside the project")
            for path in ("../secret.txt", "sub/../../secret.txt", "leak.txt", "../*.txt")
        ],
        *[
            (path, "outside the project")
            for path in ("out/secret.txt", "le*.txt", ".git/config", "{root}/../secret.txt")
        ],
    ],
)
def test_a_broken_or_unsafe_link(project, check, source, cause):
    root = project(
        {"../secret.txt": RIGHT, ".git/config": RIGHT, "blob.txt": b"\0\1\2", "empty.txt": "", "sub/x": ""}
    )
    for name, target in (
        ("leak.txt", root.parent / "secret.txt"),
        ("out", root.parent),
        ("loop.txt", "loop.txt"),
    ):
        (root / name).symlink_to(target)
    project({"s.md": f"<!-- gistline: summary of {source.format(root=root)} -->\n{WRONG}"})
    result = check("s.md")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert cause in result.err
    assert "42" not in result.out


def test_a_file_that_the_user_passes_may_be_anywhere(project, check):
    project({"../far.txt": DEPOT, "s.md": WRONG})
    assert check("s.md", "--source", "../far.txt").status == 1


def test_folders_honour_gitignore_and_exclude(project, check):
    bad = f"<!-- gistline: summary of ../depot.txt -->\n{WRONG}"
    files = {f"{folder}/s.md": bad for folder in ("built", "drafts", "kept", "nested")}
    project(
        files
        | {
            "depot.txt": DEPOT,
            ".gitignore": "built/",
            "nested/.gitignore": "*.md",
            "gistline.toml": 'exclude = ["drafts"]',
        }
    )
    assert [each["path"] for each in check("--output-format", "json").json["summaries"]] == ["kept/s.md"]


def test_the_commit_hook_follows_changed_sources(project, check):
    root = project({"depot.txt": DEPOT, "depot.summary.md": WRONG, "other.md": "Hello."})
    statuses = [check("--changed", name).status for name in ("other.md", "depot.txt", "depot.summary.md")]
    (root / "depot.txt").unlink()
    assert [*statuses, check("--changed").status] == [0, 1, 1, 2]


def test_sarif(project, check):
    project({"my depot.txt": DEPOT, "my depot.summary.md": WRONG})
    (result,) = check("--output-format", "sarif").json["runs"][0]["results"]
    assert (result["ruleId"], result["level"]) == ("number-conflict", "warning")
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20depot.summary.md"},
        "region": {"startLine": 1, "startColumn": 18, "endLine": 1, "endColumn": 28},
    }
    assert result["relatedLocations"][0]["message"]["text"] == RIGHT


def test_the_page_keeps_text_as_text(project, check):
    script = "<script>alert(1)</script>"
    project(
        {"<i>.txt": f"The {script} depot stores 42 tonnes.", "s.txt": f"The {script} depot stores 9 tonnes."}
    )
    page = check("s.txt", "--source", "<i>.txt", "--output-format", "html").out
    assert "<mark>9 tonnes</mark>" in page
    assert "<script" not in page
    assert "<i>" not in page


def test_omissions(project, check):
    project({"r.md": REPORT, "r.summary.md": "The ferry carried 184,300 passengers in its busiest year."})
    points = [
        each["text"]
        for each in check("--omissions", "--output-format", "json").json["summaries"][0]["omissions"]
    ]
    assert len(points) >= 3
    assert not any("184,300" in point for point in points)


def test_a_summary_is_no_evidence_for_its_own_acronym(check, project):
    summary = (
        "<!-- gistline: summary -->\nThe depot stores grain for the NATO barges.\n<!-- gistline: end -->\n\n"
    )
    project({"depot.md": summary + DEPOT})
    assert 'does not mention "NATO"' in check("depot.md").out
