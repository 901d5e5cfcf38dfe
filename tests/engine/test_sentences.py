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


@pytest.mark.parametrize("method", [name for name in METHODS if name != "headings"])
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


@pytest.mark.parametrize(
    ("format", "text", "expected"),
    [
        ("markdown", "It scores $92.4\\%$ on $x_1. Y$. Next.", ["It scores 92.4% on $x_1. Y$.", "Next."]),
        (
            "markdown",
            '!!! note "T"\n\n    Mind the gap.\n\n:::tip Hint\nStay dry.\n:::',
            ["Mind the gap.", "Stay dry."],
        ),
        ("markdown", "> [!NOTE]\n> Mind the gap.", ["Mind the gap."]),
        (
            "mdx",
            'import A from "a"\n\n{/* No. */}\n\n<A b={1}>\nHello {user.name} there.\n</A>',
            ["Hello there."],
        ),
        (
            "rst",
            "PEP: 8\nTitle: No\n\n===\nTop\n===\n\nSee :pep:`8` and `the map <u>`_ [1]_ now.",
            ["See PEP 8 and the map now."],
        ),
        (
            "rst",
            "Use **this**, *that*, ``a. B`` or :py:meth:`~a.b.run`::\n\n    No. Not.\n\nYes.",
            ["Use this, that, a. B or run:", "Yes."],
        ),
        (
            "rst",
            "- one\n  more\n- two\n\n  1. inner\n\nterm\n   Its sense.",
            ["one more", "two", "inner", "term", "Its sense."],
        ),
        (
            "rst",
            ".. note:: Mind\n   the gap.\n\n   Truly.\n\n.. code:: c\n\n   No.\n\n.. No\n   more.\n\n>>> no",
            ["Mind the gap.", "Truly."],
        ),
        (
            "rst",
            "=== ===\nA   B\n=== ===\n1   2\n=== ===\n\nIt got :math:`92.4\\%` right.",
            ["It got 92.4% right."],
        ),
        (
            "latex",
            "\\title{No}\nNo.\n\\begin{document}\n\\section{No}\\label{a}\nYes~\\cite[p.~3]{k} % No.\nindeed.\n\\end{document}\nNo.",
            ["Yes indeed."],
        ),
        (
            "latex",
            "Caf\\'e ``\\emph{au} lait''---5\\% or \\$2, \\verb|a. B|.",
            ["Café “au lait”—5% or $2, a. B."],
        ),
        (
            "latex",
            "\\newcommand{\\s}{Big\\textbf{Net}}\\def\\a{92.4}\n\\s{} gets $\\a\\%$. So does \\s.",
            ["BigNet gets 92.4%.", "So does BigNet."],
        ),
        (
            "latex",
            "So:\n\\begin{align*}\nno.\n\n\\end{align*}\\[ no \\]\\begin{itemize}\\item One\n\\item[B] two\\end{itemize}",
            ["So:", "One", "B two"],
        ),
        (
            "latex",
            "\\def\\a{\\a\\a}Loop \\a ends. An open $ or {brace\n\nstops here.",
            ["Loop ends.", "An open", "stops here."],
        ),
    ],
)
def test_other_markup_reads_as_prose(format, text, expected):
    assert prose(text, format) == expected


def test_a_no_break_space_can_open_a_heading():
    found = gistline.sentences("##\u00a0The depot\nIt stores grain.", format="markdown")
    assert [each.text for each in found] == ["It stores grain."]
