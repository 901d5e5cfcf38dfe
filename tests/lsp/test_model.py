from lsprotocol import types

from gistline.faithfulness.model import catalog
from gistline.faithfulness.model.judge import Judge
from tests.samples import DEPOT, REPORT, REPORT_SUMMARY

INVENTED = "The depot burned down and was never rebuilt."


async def test_the_editor_asks_once_before_downloading(start, hub, tmp_path):
    editor = await start(options={}, environment=hub.environment)
    (tmp_path / "depot.txt").write_text(DEPOT)
    await editor.diagnostics(editor.open("a.md", f"# Summary\n\n{INVENTED}\n\n# More\n\n{DEPOT * 2}"), [])
    assert editor.questions == []

    uri = editor.open("depot.summary.md", INVENTED)
    (notice,) = await editor.diagnostics(uri, ["unchecked"])
    assert notice.message.startswith("1 of 1 claims is unchecked")
    editor.replace(uri, "never", "not")
    await editor.diagnostics(uri, ["unchecked"])
    assert (len(editor.questions), hub.downloads) == (1, [])

    await editor.act(uri, notice.range, "Download the entailment model")
    (found,) = await editor.diagnostics(uri, ["unsupported"])
    assert found.severity == types.DiagnosticSeverity.Warning
    (progress,) = editor.client.progress_reports.values()
    assert [progress[0].kind, progress[-2].percentage, progress[-1].kind] == ["begin", 100, "end"]


async def test_rules_answer_first_and_only_changed_claims_are_judged_again(start, tmp_path):
    Judge(catalog.ENGLISH).prepare()
    editor = await start(options={})
    (tmp_path / "r.md").write_text(REPORT, encoding="utf-8")
    uri = editor.open("r.summary.md", REPORT_SUMMARY)
    await editor.diagnostics(uri, ["number-conflict", "negation-conflict"])
    assert await editor.lenses(uri) == ["0 of 5 supported, loading the model…"]
    await editor.command("gistline.check", uri=uri)
    assert await editor.lenses(uri) == ["2 of 5 supported"]

    editor.replace(uri, "rusted because the crew neglected to paint them", "corroded from the inside")
    assert [each.code for each in await editor.diagnostics(uri)] == ["number-conflict", "negation-conflict"]
    assert await editor.lenses(uri) == ["2 of 5 supported, checking…"]
    assert (await editor.command("gistline.check", uri=uri))["counts"]["supported"] == 3
