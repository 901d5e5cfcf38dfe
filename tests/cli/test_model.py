import shutil
import subprocess
import sys
from pathlib import Path

from tests.samples import DEPOT, RIGHT, WRONG

PARAPHRASE = "Grain is kept at the depot."


def gistline(hub, *arguments):
    command = [sys.executable, "-m", "gistline_server", *arguments]
    return subprocess.run(command, env=hub.environment, capture_output=True, text=True, timeout=300)


def test_check_fetches_on_first_use_then_works_offline_and_repairs_damage(project, hub):
    project({"depot.txt": DEPOT, "depot.summary.md": PARAPHRASE})
    first = gistline(hub, "check")
    assert (first.returncode, "1 supported" in first.stdout, "downloading" in first.stderr) == (0, True, True)
    hub.is_refusing = True
    assert (gistline(hub, "check").stdout, len(hub.downloads)) == (first.stdout, 3)

    hub.is_refusing = False
    shutil.rmtree(hub.environment["GISTLINE_CACHE"])
    next(Path(hub.environment["HF_HOME"]).rglob("tokenizer.json")).write_text('{"cut off')
    assert gistline(hub, "model", "download").returncode == 0
    assert hub.downloads[3:] == ["tokenizer.json"]
    assert "english: downloaded" in gistline(hub, "model", "status").stdout


def test_with_no_model_to_be_had_the_rules_still_report(project, hub):
    project({"depot.txt": DEPOT, "depot.summary.md": f"{PARAPHRASE} {WRONG}"})
    hub.is_refusing = True
    result = gistline(hub, "check")
    assert result.returncode == 2
    assert "cannot download" in result.stderr
    assert "1 unsupported, 1 unchecked" in result.stdout


def test_copied_sentences_and_heading_links_need_no_model(project, hub):
    project(
        {"depot.txt": DEPOT, "depot.summary.md": RIGHT, "a.md": f"# Summary\n{PARAPHRASE}\n# More\n{DEPOT}"}
    )
    assert (gistline(hub, "check").returncode, hub.downloads) == (0, [])
