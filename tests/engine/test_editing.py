import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gistline
from gistline.text.formats import FORMATS
from gistline.text.parsed import ParsedText
from tests.samples import REPORT, random_prose

PIECES = [
    *(
        "::\n\n",
        ".. note:: ",
        "\n.. x::\n",
        "\n=== ===\n",
        "\n~~~\n",
        ":ref:`a`",
        "``",
        "\n:::\n",
        "!!! note\n",
    ),
    *(
        "{",
        "}",
        "%",
        "\\section{",
        "\\cite{",
        "\\item ",
        "\\begin{align}",
        "\\end{align}",
        "\\s ",
        "\\\\",
        "&",
    ),
    *(
        "\\def\\s{Long name. Two}",
        "\\begin{tabular}{l}",
        "\\end{tabular}",
        "\\begin{document}",
        "{/* ",
        "$9\\%$",
    ),
    *("\n", "\n\n", "\n\n", "\r\n", "\r", "\f", "\u2028", " ", "    ", "\t", "\ufeff", "\0", "\ud83d"),
    *(
        "```",
        "\n```\n",
        "~~~\n",
        "`",
        "# ",
        "\n===\n",
        "---\n",
        "\n- ",
        "\n* ",
        "\n1. ",
        "> ",
        "**",
        "_",
        "$",
        "\\",
    ),
    *("| a | b |\n", "|---|---|\n", "<!--", "-->", "<div>", "</div>\n", "<pre>", "&amp;"),
    *("[map]", "\n\n[map]: u\n", "[^n]", "\n\n[^n]: Note.\n", "[", "](u)", "gistline: end\n", "title: x\n"),
    *(
        "The ferry sailed. ",
        "Dr. ",
        "Ana: ",
        "Fares",
        "🎉",
        "é",
        "e\u0301",
        "渡轮开了。",
        "“",
        "”",
        ".",
        "42",
    ),
    "Die Fähre fährt jeden Morgen über den Fluss, wenn kein Nebel ist. ",
]
pieces = st.lists(st.sampled_from(PIECES), max_size=3).map("".join)
starts = st.just(REPORT[:1500]) | st.lists(st.sampled_from(PIECES), max_size=60).map("\n\n".join)
edits = st.lists(st.tuples(st.floats(0, 1), st.sampled_from([0, 0, 1, 2, 9, 200]), pieces), max_size=12)


@pytest.mark.parametrize("format", FORMATS)
@given(text=starts, edits=edits)
def test_any_run_of_edits_equals_a_fresh_open(format, text, edits):
    document = gistline.Document(text, format)
    for place, length, replacement in edits:
        start = int(place * len(text))
        end = min(len(text), start + length)
        text = text[:start] + replacement + text[end:]
        document.edit(start, end, replacement)
        fresh = gistline.Document(text, format)
        assert (document.text, document.language) == (text, fresh.language)
        assert document.sentences() == fresh.sentences()
        assert document.highlights() == fresh.highlights()


def test_opening_and_closing_a_fence():
    document = gistline.Document(REPORT, "markdown")
    before, at = document.sentences(), REPORT.index("## Traffic")
    document.edit(at, at, "```\n")
    assert len(document.sentences()) == 3
    document.edit(at + 4, at + 4, "```\n")
    assert [each.text for each in document.sentences()] == [each.text for each in before]


def test_highlights_are_spread_and_an_edit_barely_moves_distant_ones():
    document, chance, moved, total = (
        gistline.Document(random_prose(0, 2000), language="en"),
        random.Random(0),
        0,
        0,
    )
    starts = [each.start for each in document.sentences()]
    ranks = [starts.index(each.start) for each in document.highlights()]
    assert len(ranks) == pytest.approx(2000 / 8, rel=0.1)
    assert max(later - earlier for earlier, later in pairwise(ranks)) < 45
    for _ in range(20):
        before, at = document.highlights(), chance.choice(document.sentences()).start
        document.edit(at, at, "The new sentence speaks of quite other things. ")
        distant = {each.text for each in before if abs(each.start - at) > 5000}
        moved += len(distant - {each.text for each in document.highlights()})
        total += len(distant)
    assert moved / total < 0.01


def test_words_typed_and_deleted_do_not_pile_up():
    parsed = ParsedText.parse("Start here.", language="en")
    for round in range(200):
        parsed = parsed.edited(0, len(parsed.text), " ".join(f"w{round}x{n}" for n in range(50)))
    assert len(parsed.lexicon.hashes) < 1500


def test_an_edit_out_of_range_is_refused():
    document = gistline.Document("Short.")
    with pytest.raises(gistline.GistlineError, match="cannot edit"):
        document.edit(3, 99, "")
    assert document.text == "Short."


def test_highlights_spread_over_a_sentence_repeated():
    highlights = gistline.Document("The caravan reached the dry well. " * 800).highlights()
    assert len({each.start * 10 // (34 * 800) for each in highlights}) == 10


@pytest.mark.parametrize(
    ("format", "top", "definition"),
    [
        ("markdown", "See [the map] here.\n\n", "[the map]: map.png\n\n"),
        ("markdown", "---\ntitle: Tides\n\n", "---\n\n"),
        ("rst", "Tides\n=====\n\n", "Neaps\n-----\n\n"),
        ("latex", "The \\ship{} sailed.\n\n", "\\newcommand{\\ship}\n{Beagle}\n\n"),
        ("latex", "A preamble.\n\n", "\\begin{document}\n\n"),
    ],
)
def test_a_definition_typed_and_deleted_acts_far_away(format, top, definition):
    filler = "The tide turns twice a day.\n\n" * 200
    parsed = ParsedText.parse(top + filler + filler + "Springs\n~~~~~~~\n\nThe end.\n", format)
    before, place = parsed.context, len(top + filler)
    for offset, character in enumerate(definition, place):
        parsed = parsed.edited(offset, offset, character)
        assert parsed.context == ParsedText.parse(parsed.text, format).context
    assert parsed.context != before
    assert parsed.edited(place, place + len(definition), "").context == before
