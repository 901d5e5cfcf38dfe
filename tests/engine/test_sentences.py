import math

import pytest

import gistline
from gistline.methods import METHODS
from gistline.text.formats import FORMATS
from tests.samples import HARD_INPUTS

SPLITTING = [row for row in HARD_INPUTS if row.get("format") in FORMATS]


def spans(text, format="text", language=None):
    return [text[each.start : each.end] for each in gistline.sentences(text, format, language)]


def prose(text, format="markdown"):
    return [each.text for each in gistline.sentences(text, format)]


@pytest.mark.parametrize("row", SPLITTING, ids=lambda row: row["kind"])
def test_hard_input_splits(row):
    found = spans(row["input"], row["format"])
    assert found == row["sentences"] if row["sentences"] is not None else " ".join(found) == row["input"]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("row", SPLITTING, ids=lambda row: row["kind"])
def test_hard_input_summarizes(row, method):
    summary = gistline.summarize(row["input"], ratio=0.01, method=method, format=row["format"])
    assert len(summary.sentences) == (row["sentences"] != [])
    assert all(math.isfinite(each.score) for each in summary.sentences)


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "Dr. Vane met J. K. Orlan at 5 p.m. on the quay.|They left."),
        ("en", "She moved to the U.S.|The U.S. Senate met."),
        ("en", "“Is it late?” she asked.|“It is.|Go home.”|He went."),
        ("en", "See Fig. 3 and No. 12.|The answer was no.|Nobody argued."),
        ("en", "It sank.[3][4]|Divers found it."),
        ("en", "Wait... what was that?|Nothing!|I can't.|Go on."),
        ("en", "the tide turned.|we rowed home."),
        ("de", "Am 3. Mai kam z.B. Dr. Lenz.|Er blieb bis zum 9.|Dann ging er."),
        ("fr", "« Il pleut. »|M. Roux sortit."),
        ("el", "Πού είναι το πλοίο;|Έφυγε νωρίς."),
        ("ja", "彼は「行こう。」と言った。|雨が降った。"),
        ("hi", "नाव चली गई।|हम घर लौटे।"),
    ],
)
def test_boundaries(language, marked):
    assert spans(marked.replace("|", " "), language=language) == marked.split("|")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Bold** start, *soft* end. Un**believ**able!", ["Bold start, soft end.", "Unbelievable!"]),
        ("Call `a. B()` now. `x` is set.", ["Call a. B() now.", "x is set."]),
        ('A [link](http://x.y/a.b "T. U") here. ![Alt. Text](i.png)', ["A link here."]),
        ("See [the map] and [1987].\n\n[the map]: http://x.y", ["See the map and [1987]."]),
        ("Salt &amp; pepper \\*cost\\* &euro;3.", ["Salt & pepper *cost* €3."]),
        ("> Quoted over\n> two lines.\n>\n> > Deeper.", ["Quoted over two lines.", "Deeper."]),
        ("1. First\n   - Inner one\n2. [x] Done", ["First", "Inner one", "Done"]),
        ("---\ntitle: Not prose.\n---\nProse.", ["Prose."]),
        ("+++\ntitle = 'No.'\n+++\nProse.", ["Prose."]),
        ("---\n\nBetween rules.\n\n---\n", ["Between rules."]),
        ("```\nNot prose.\n```\n\n    Nor this.\n\nThis is.", ["This is."]),
        ("Title\n=====\nBody.<!-- Not. This. --> More.", ["Body.", "More."]),
        ("<p>In <b>HTML</b> too.</p>\n<script>no()</script>", ["In HTML too."]),
        ("Noted.[^a] Next.\n\n[^a]: The note.", ["Noted.", "Next.", "The note."]),
        ("It costs $5. That is $2 more.", ["It costs $5.", "That is $2 more."]),
        ("Lone \ud800 half. Nul \0 too. 🎉 Yes.", ["Lone \ud800 half.", "Nul \0 too.", "🎉 Yes."]),
        ("One\rline.\r\r# Head\rTwo.", ["One line.", "Two."]),
    ],
)
def test_markdown_reads_as_prose(text, expected):
    assert prose(text) == expected


def test_a_span_holds_its_markup():
    assert spans("Plain. **Bold é.** [Link.](u) End", "markdown") == [
        "Plain.",
        "**Bold é.**",
        "[Link.](u)",
        "End",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Harbour Notes\n\nThe tide is low.", ["The tide is low."]),
        (
            "Harbour Notes\nThe tide is low and the boats lie on the mud.",
            ["The tide is low and the boats lie on the mud."],
        ),
        ("Tides\n=====\nThey turn.", ["They turn."]),
        ("No stop at all", ["No stop at all"]),
        ("Pack:\n• rope\n• two lamps,\n  filled\n3) tar", ["Pack:", "rope", "two lamps, filled", "tar"]),
        ("Ana: see you at the quay\nBo: fine by me\n", ["Ana: see you at the quay", "Bo: fine by me"]),
        (
            "The pilot who brought the barge up the river was\nCaptain Orlan, who knew it well.",
            ["The pilot who brought the barge up the river was Captain Orlan, who knew it well."],
        ),
    ],
)
def test_plain_text_structure(text, expected):
    assert prose(text, "text") == expected


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("text", ["", "\ufeff", "... !!! ---", "🎉 ❤️ 🎉", "\n\r\n\f"])
def test_wordless_input_has_no_sentences(text, format):
    assert spans(text, format) == []
    assert gistline.summarize(text, format=format).text == ""
    assert gistline.Document(text, format).highlights() == []


def test_text_without_stops_is_cut_at_spaces_and_none_is_lost():
    text = "tide " * 3000 + "out"
    found = spans(text)
    assert len(found) > 3
    assert " ".join(found) == text


@pytest.mark.parametrize(
    ("text", "code"),
    [("Salt preserves fish.", "en"), ("Die Brücke ist im Winter für Lastwagen geöffnet.", "de"), ("", "en")],
)
def test_language_is_detected(text, code):
    assert gistline.Document(text).language == code
