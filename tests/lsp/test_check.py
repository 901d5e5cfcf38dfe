from pathlib import Path

import pytest
from lsprotocol import types
from pygls.uris import to_fs_path

from tests.samples import DEPOT, RIGHT, WRONG

MARKER = "<!-- gistline: summary of depot.txt -->\n"
CONFLICT = ["number-conflict"]


@pytest.fixture(autouse=True)
def depot(tmp_path):
    (tmp_path / "depot.txt").write_text(DEPOT)
    return tmp_path / "depot.txt"


async def test_a_wrong_figure_is_flagged_shown_and_fixed(editor, depot):
    source = editor.open("depot.txt", DEPOT, "plaintext")
    uri = editor.open("s.md", f"{MARKER}🎉 {WRONG}")
    (found,) = await editor.diagnostics(uri, CONFLICT)
    assert (editor.text_at(uri, found.range), found.severity) == (
        "860 tonnes",
        types.DiagnosticSeverity.Warning,
    )
    place = found.related_information[0].location
    assert (place.uri, editor.text_at(source, place.range)) == (depot.as_uri(), RIGHT)
    at = types.TextDocumentIdentifier(uri), found.range.start
    assert await editor.client.text_document_definition_async(types.DefinitionParams(*at)) == [place]
    assert (
        "42 tonnes of grain"
        in (await editor.client.text_document_hover_async(types.HoverParams(*at))).contents.value
    )
    await editor.act(uri, found.range, 'Use the source\'s "42 tonnes"')
    assert editor.texts[uri] == f"{MARKER}🎉 {RIGHT}"
    await editor.diagnostics(uri, ["unchecked"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("depot.summary.md", WRONG),
        ("s.md", f"---\nsummary-of: depot.txt\n---\n{WRONG}"),
        ("s.txt", f"gistline: summary of depot.txt\n{WRONG}"),
        ("s.md", f"# Summary\n\n{WRONG} It has 7 doors.\n\n# More\n\n{DEPOT * 3}"),
    ],
)
async def test_other_ways_of_linking(editor, name, text):
    uri = editor.open(name, text, "markdown" if name.endswith("md") else "plaintext")
    (found,) = await editor.diagnostics(uri, CONFLICT)
    assert found.related_information[0].message == RIGHT


async def test_a_heading_link_says_more_only_once_a_check_is_run(editor):
    uri = editor.open("s.md", f"# Summary\n\nIt has 77 doors.\n\n# More\n\n{DEPOT}")
    assert (await editor.diagnostics(uri), await editor.lenses(uri)) == ([], [])
    await editor.act(uri, editor.range(uri, "doors"), "Check this summary in full")
    await editor.diagnostics(uri, ["number-missing"])


async def test_a_heading_link_warns_of_a_figure_that_an_edit_takes_away(editor):
    text = f"# Summary\n\nIt has 77 doors and 15 gates.\n\n# More\n\n{DEPOT * 2}We counted 77."
    uri = editor.open("s.md", text)
    assert await editor.diagnostics(uri) == []
    editor.replace(uri, "counted 77", "counted 78")
    (found,) = await editor.diagnostics(uri, ["number-missing"])
    assert editor.text_at(uri, found.range) == "77"
    editor.replace(uri, "It has", "The depot has")
    await editor.diagnostics(uri, ["number-missing"])
    editor.replace(uri, "77 doors", "78 doors")
    await editor.diagnostics(uri, [])


async def test_a_command_links_an_untitled_selection_and_edits_nothing(editor, depot):
    text = f"It has 77 doors.\n\n{WRONG}"
    uri = editor.open("untitled:1", text)
    result = await editor.command(
        "gistline.check", uri=uri, range=editor.range(uri, WRONG), sources=[depot.as_uri()]
    )
    assert (result["counts"]["unsupported"], editor.texts[uri]) == (1, text)
    editor.replace(uri, "It has", "A new first line.\n\nIt has")
    (found,) = await editor.diagnostics(uri, CONFLICT)
    assert editor.text_at(uri, found.range) == "860 tonnes"


async def test_a_picked_link_can_be_kept_as_a_marker(editor):
    uri, editor.answer = editor.open("s.md", f"# Notes\n{WRONG}\n\nIt has 77 doors.\n"), "depot.txt"
    await editor.act(uri, editor.range(uri, WRONG), "Check against source…")
    await editor.act(uri, editor.range(uri, WRONG), "Keep this link as a marker")
    assert (
        editor.texts[uri] == f"# Notes\n\n{MARKER}\n{WRONG}\n\n<!-- gistline: end -->\n\nIt has 77 doors.\n"
    )
    await editor.diagnostics(uri, CONFLICT)


async def test_an_unsaved_source_wins_until_it_closes(editor):
    uri = editor.open("s.md", MARKER + RIGHT)
    await editor.diagnostics(uri, [])
    source = editor.open("depot.txt", DEPOT, "plaintext")
    editor.replace(source, "42", "43")
    await editor.diagnostics(uri, CONFLICT)
    editor.close(source)
    await editor.diagnostics(uri, [])


async def test_changes_on_disk_are_noticed(start, depot):
    editor = await start()
    uri = editor.open("s.md", MARKER + RIGHT)
    await editor.diagnostics(uri, [])
    depot.unlink()
    (found,) = await editor.diagnostics(uri, ["broken-link"])
    assert editor.text_at(uri, found.range) == MARKER.strip()
    depot.write_text(WRONG)
    await editor.diagnostics(uri, CONFLICT)
    (depot.parent / "gistline.toml").write_text('exclude = ["s.md"]')
    await editor.diagnostics(uri, [])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("{}", "<!-- gistline: ignore -->\n{}"),
        ("> - {}", "> - <!-- gistline: ignore -->\n>   {}"),
        (f"{RIGHT}\n{{}}", f"{RIGHT} <!-- gistline: ignore -->\n{{}}"),
    ],
)
async def test_ignore(start, before, after):
    editor = await start()
    uri = editor.open("s.md", MARKER + before.format(WRONG))
    await editor.act(uri, editor.range(uri, "860"), "Ignore this claim")
    assert editor.texts[uri] == MARKER + after.format(WRONG)
    await editor.diagnostics(uri, [])


async def test_taking_the_source_s_sentence_and_listing_omissions(editor):
    uri = editor.open("s.md", f"{MARKER}Some 860 tonnes of grain are stored.")
    await editor.act(uri, editor.range(uri, "860"), "Use the source's sentence")
    assert (editor.texts[uri], await editor.lenses(uri)) == (MARKER + RIGHT, ["1 of 1 supported"])
    points = await editor.act(uri, editor.range(uri, "grain"), "Show omitted points")
    assert "Barges call there on Fridays." in [point["text"] for point in points]
    await editor.diagnostics(uri, ["omitted"] * len(points))


async def test_evidence_in_a_hover_stays_text(start, depot):
    editor = await start()
    depot.write_text("The depot stores 42 tonnes ![x](http://127.0.0.1/) of <img src=y> grain.")
    uri = editor.open("s.md", MARKER + WRONG)
    params = types.HoverParams(types.TextDocumentIdentifier(uri), editor.range(uri, "860").start)
    value = (await editor.client.text_document_hover_async(params)).contents.value
    assert r"\!\[x\]\(http\:" in value
    assert r"\<img" in value


async def test_evidence_in_a_transcript_opens_as_text_and_names_its_time(start, tmp_path):
    editor = await start()
    (tmp_path / "talk.vtt").write_text(f"WEBVTT\n\n01:02.000 --> 01:04.000\n{RIGHT}\n")
    (found,) = await editor.diagnostics(editor.open("talk.summary.md", WRONG), CONFLICT)
    related = found.related_information[0]
    assert related.message == f"00:01:02: {RIGHT}"
    assert (
        Path(to_fs_path(related.location.uri)).read_text().splitlines()[related.location.range.start.line]
        == RIGHT
    )


async def test_an_open_abstract_is_kept_true_to_its_paper(start, tmp_path):
    editor = await start()
    (tmp_path / "main.tex").write_text(
        "\\documentclass{a}\\begin{abstract}\\input{abstract}\\end{abstract}\\input{body}"
    )
    (tmp_path / "body.tex").write_text(DEPOT + "It is $92.4\\%$ full.")
    (tmp_path / "abstract.tex").touch()
    uri = editor.open("abstract.tex", "The depot is $92.4\\%$ full.", "latex")
    await editor.diagnostics(uri, [])
    editor.open("body.tex", DEPOT + "The depot is $81\\%$ full.", "latex")
    (found,) = await editor.diagnostics(uri, CONFLICT)
    await editor.act(uri, found.range, 'Use the source\'s "81%"')
    assert editor.texts[uri] == "The depot is 81\\% full."


@pytest.mark.parametrize(
    ("name", "marker"),
    [("s.rst", ".. gistline: {}\n\n"), ("s.tex", "% gistline: {}\n"), ("s.txt", "gistline: {}\n")],
)
async def test_ignore_in_other_formats(start, name, marker):
    editor = await start()
    uri = editor.open(name, f"{marker.format('summary of depot.txt')}{WRONG} {RIGHT} {WRONG}", "plaintext")
    for remaining in (CONFLICT, []):
        await editor.act(uri, (await editor.diagnostics(uri))[0].range, "Ignore this claim")
        await editor.diagnostics(uri, remaining)
    assert await editor.lenses(uri) == ["1 of 1 supported"]
