import random

import pytest
from lsprotocol import types

import gistline
from tests.samples import DEPOT, REPORT


def expected(text, density=0.125):
    highlights = gistline.Document(text, "markdown").highlights(density)
    return [
        line.strip()
        for each in highlights
        for line in text[each.start : each.end].replace("\r", "\n").split("\n")
        if line
    ]


async def test_tokens_follow_edits_one_a_line(editor):
    uri = editor.open("r.md", REPORT)
    before = await editor.tokens(uri)
    assert before == expected(REPORT) != []
    editor.replace(uri, before[0], "Gone.")
    assert await editor.tokens(uri) == expected(editor.texts[uri]) != before
    fares = editor.texts[uri][editor.texts[uri].index("## Fares") :]
    assert await editor.tokens(uri, editor.range(uri, fares)) == [
        each for each in await editor.tokens(uri) if each in fares
    ]


async def test_short_prose_waits_for_the_toggle(editor):
    uri = editor.open("a.md", DEPOT)
    assert await editor.tokens(uri) == []
    for is_on in (True, False):
        assert await editor.command("gistline.toggleHighlights", uri=uri) == {"enabled": is_on}
        assert await editor.tokens(uri) == expected(DEPOT) * is_on


async def test_settings_apply_at_once_and_a_bad_one_is_named(editor):
    uri = editor.open("r.md", REPORT)
    await editor.tokens(uri)
    editor.configure({"highlights": {"density": 0.5, "min_words": "lots"}})
    assert "must be a whole number" in await editor.message("highlights.min_words")
    assert await editor.tokens(uri) == expected(REPORT, 0.5)


async def test_a_client_without_tokens_gets_hints_when_toggled(start):
    editor = await start(profile=None)
    uri = editor.open("r.md", REPORT)
    assert await editor.diagnostics(uri) == []
    await editor.act(uri, editor.range(uri, "Fares"), "Toggle key sentences")
    hints = await editor.diagnostics(
        uri, ["key-sentence"] * len(gistline.Document(REPORT, "markdown").highlights())
    )
    assert {hint.severity for hint in hints} == {types.DiagnosticSeverity.Hint}
    await editor.command("gistline.toggleHighlights")
    await editor.diagnostics(uri, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_the_text_stays_in_step_in_every_encoding(start, encoding):
    editor, chance = await start(encoding=encoding), random.Random(encoding)
    assert editor.encoding == encoding
    uri = editor.open("r.md", "The 🎉 café opens.\fPage two.\r\nLine\u2028one. 渡轮开了。\n" * 4)
    editor.configure({"highlights": {"density": 1, "min_words": 0}})
    for round in range(120):
        text = editor.texts[uri]
        places = [at for at in range(len(text) + 1) if text[at - 1 : at + 1] != "\r\n"]
        first = chance.randrange(len(places))
        ends = (
            editor.position(uri, at)
            for at in (places[first], places[min(first + chance.choice([0, 1, 4]), len(places) - 1)])
        )
        editor.change(
            uri,
            types.Range(*ends),
            chance.choice(["🎉 Yes. ", "é", "\r\n", "\r", "\n\n", "\f", "\x85", "漢", ""]),
        )
        if round % 10 == 0:
            assert [each.strip() for each in await editor.tokens(uri)] == [
                each for each in expected(editor.texts[uri], 1) if each
            ]
