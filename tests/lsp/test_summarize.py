from pathlib import Path

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

import gistline
from tests.samples import DEPOT, REPORT

STORM = REPORT[REPORT.index("A storm on") : REPORT.index("\n\n## The new vessel")]


def block(text):
    return text[text.index("<!-- gistline: summary") : text.index("<!-- gistline: end -->") + 24]


async def test_a_selection_gets_a_linked_block_and_stays_as_it_is(editor):
    uri = editor.open("r.md", REPORT)
    result = await editor.act(uri, editor.range(uri, STORM), "Summarize selection: insert")
    text = editor.texts[uri]
    assert text.replace(block(text), "") == REPORT
    assert block(text) + STORM in text
    assert result["text"] == gistline.summarize(STORM, format="markdown").text
    assert await editor.diagnostics(uri) == []
    assert await editor.lenses(uri) == [f"{len(result['sentences'])} of {len(result['sentences'])} supported"]


async def test_a_section_and_the_document(editor):
    uri = editor.open("r.md", REPORT)
    await editor.act(uri, editor.range(uri, "## Fares", empty=True), "Summarize section: insert")
    assert '## Fares\n\n<!-- gistline: summary {"scope": "section"' in editor.texts[uri]
    result = await editor.act(uri, editor.range(uri, "Freight", empty=True), "Summarize document: insert")
    assert 'annual report\n\n<!-- gistline: summary {"scope": "document"' in editor.texts[uri]
    assert result["text"] == gistline.summarize(REPORT, format="markdown").text


async def test_show_opens_a_file_and_edits_nothing(editor):
    uri = editor.open("r.md", REPORT)
    result = await editor.command("gistline.summarize", uri=uri, sentences=1, query="hinges", output="show")
    assert Path(to_fs_path(editor.client.shown_documents[0].uri)).read_text() == result["text"] + "\n"
    assert "hinges" in result["text"]
    assert editor.texts[uri] == REPORT


async def test_refresh_follows_the_source_and_asks_before_replacing_edits(editor):
    uri = editor.open("r.md", REPORT)
    await editor.command(
        "gistline.summarize",
        uri=uri,
        range=editor.range(uri, STORM),
        sentences=2,
        method="lead",
        output="insert",
    )
    editor.replace(uri, "hurt. The ferry", "injured. The ferry")
    await editor.act(uri, editor.range(uri, "summary {"), "Refresh this summary")
    assert ("Nobody was injured." in block(editor.texts[uri]), editor.questions) == (True, [])
    editor.replace(uri, "Nobody", "No one")
    for editor.answer, is_kept in (("Keep", True), ("Replace", False)):
        await editor.act(uri, editor.range(uri, "summary {"), "Refresh this summary")
        assert ("No one" in editor.texts[uri]) == is_kept


@pytest.mark.parametrize(
    ("language", "text"),
    [
        (
            "markdown",
            "\ufeff---\r\ntitle: x\r\n---\r\n# T\r\n"
            "Use `Vec<T>` and \\*stars\\* &lt;b&gt; here.\r\n\r\n- 1\\. Odd\r\n",
        ),
        ("rst", "T\n===\nUse ``a*b`` and \\*stars\\* or ref\\_ here.\n\n- Odd one"),
        ("latex", "\\begin{document}\n\\section{T} Save 5\\% on $x_1$ \\& \\{more\\}.\n\\end{document}"),
        ("mdx", "# T\n\nUse \\{braces\\} here."),
        ("plaintext", "Notes\n\nFirst of all. gistline: end\n\nLast *one* <b>here."),
    ],
)
async def test_inserted_text_stays_text(start, language, text):
    editor = await start()
    uri = editor.open("a", text, language)
    result = await editor.command("gistline.summarize", uri=uri, ratio=1, query="--> <b>", output="insert")
    format = language.replace("plaintext", "text")
    said = [each["text"] for each in result["sentences"]]
    assert [each.text for each in gistline.sentences(editor.texts[uri], format)] == said * 2
    assert ("\n" in editor.texts[uri].replace("\r\n", "")) == ("\r" not in text)
    assert await editor.diagnostics(uri) == []


async def test_several_files_with_unsaved_text(start, tmp_path):
    editor = await start()
    (tmp_path / "a.txt").write_text(DEPOT)
    uris = [(tmp_path / "a.txt").as_uri(), editor.open("b.md", "Not yet saved.")]
    result = await editor.command("gistline.summarize", uris=uris, sentences=2, method="lead", output="none")
    assert [(each["uri"], each["text"]) for each in result["sentences"]] == [
        (uris[0], DEPOT[:30]),
        (uris[1], "Not yet saved."),
    ]


async def test_a_bad_request_names_its_cause(start):
    editor = await start()
    uri = editor.open("r.md", REPORT)
    for argument, cause in [
        ({"words": 1}, "no sentence fits"),
        ({"method": "magic"}, "summary.method must be one of"),
        ({"output": "print"}, "output must be"),
        ({"range": 5}, "range must be"),
        ({"uri": "file:///elsewhere"}, "is not open"),
    ]:
        with pytest.raises(JsonRpcException, match=cause):
            await editor.command("gistline.summarize", **{"uri": uri} | argument)


async def test_a_bare_cursor_lights_no_bulb(start):
    editor = await start()
    uri = editor.open("r.md", REPORT)
    assert (
        await editor.actions(
            uri, editor.range(uri, "Freight", empty=True), types.CodeActionTriggerKind.Automatic
        )
        == {}
    )
