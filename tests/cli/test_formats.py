import io
import unicodedata
import zipfile

import docx
import pytest
from fpdf import FPDF

from gistline_server.workspace import files
from gistline_server.workspace.readers import docx as docx_reader
from tests.samples import DEPOT, REPORT, RIGHT, WRONG


def pdf(pages, password=None):
    document = FPDF()
    document.set_font("helvetica")
    if password:
        document.set_encryption(owner_password=password, user_password=password)
    for lines in pages:
        document.add_page()
        for line in lines:
            document.cell(text=line, new_x="LMARGIN", new_y="NEXT")
    return bytes(document.output())


def word():
    document, saved = docx.Document(), io.BytesIO()
    document.add_heading("Depot", 1)
    document.add_paragraph("# Barges *call* on Fridays.")
    document.add_paragraph(RIGHT, style="List Bullet")
    for row, cells in zip(document.add_table(2, 2).rows, (("Item", "Price"), ("Rope", "$40")), strict=True):
        row.cells[0].text, row.cells[1].text = cells
    document.save(saved)
    return saved.getvalue()


def findings(result):
    return [
        each
        for summary in result.json["summaries"]
        for claim in summary["claims"]
        for each in claim["findings"]
    ]


PAGES = [
    [
        "Canal Quarterly 1",
        "The depot is beside the canal and its wharf is kept in good",
        "order by the well-known keeper. The depot sto-",
        "Page 1 of 2",
    ],
    [
        "Canal Quarterly 2",
        "res 42 tonnes of grain. Barges call there, as is well-",
        "known, on Fri-",
        "days. The lock is 9 metres wide.",
        "Page 2 of 2",
    ],
]
SOURCES = {
    "a.pdf": (pdf(PAGES), "page 1"),
    "a.DOCX": (word(), None),
    "a.html": (
        f"<html><nav><a href=/>It stores 860 tonnes</a></nav><article><h1>Depot</h1><p>{DEPOT}</p><p>{REPORT[40:400]}</p></article>",
        None,
    ),
    "a.vtt": (
        "\ufeffWEBVTT\r\n\r\n00:01.000 --> 00:02.000\r\nHello. The depot stores\r\n\r\n01:02.000 --> 01:04.000\r\n42 tonnes of grain.\r\n",
        "00:00:01",
    ),
    "a.srt": (
        f"1\n00:00:01,000 --> 00:00:02,000\nHello.\n\n2\n00:01:02,000 --> 00:01:04,000\n<i>{RIGHT}</i>\n".encode(
            "utf-16"
        ),
        "00:01:02",
    ),
    "a.rst": ("Depot\n=====\n\nThe depot stores **42** tonnes of grain.\n", None),
    "a.tex": ("\\def\\n{42}\\begin{document}\nThe depot stores $\\n$~tonnes of grain\\footnote{No.}.", None),
}


@pytest.mark.parametrize("name", SOURCES)
def test_each_format_is_evidence_and_can_be_summarized(project, check, run, name):
    content, place = SOURCES[name]
    project({name: content, "a.summary.md": WRONG})
    (finding,) = findings(check("a.summary.md", "--output-format", "json"))
    assert (finding["evidence"]["text"], finding["evidence"]["place"]) == (RIGHT, place)
    assert run("summarize", name, "--sentences", 1, "--query", "tonnes").out == RIGHT + "\n"


def test_a_pdf_loses_its_headers_and_hyphenation(project, run, check):
    project({"a.pdf": pdf(PAGES)})
    assert run("summarize", "a.pdf", "--ratio", 1).out == (
        f"The depot is beside the canal and its wharf is kept in good order by the well-known keeper. {RIGHT} "
        "Barges call there, as is well-known, on Fridays. The lock is 9 metres wide.\n"
    )
    assert (
        "= a.pdf, page 2: The lock" in check("-", "--source", "a.pdf", stdin="The lock is 8 metres wide.").out
    )


def test_word_text_stays_text_and_its_tables_are_evidence(project, run, check):
    project({"a.docx": word()})
    assert run("summarize", "a.docx", "--ratio", 1).out == f"# Barges *call* on Fridays. {RIGHT}\n"
    assert '"$40", not $50' in check("-", "--source", "a.docx", stdin="The price of rope is $50.").out


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", pdf([[], [], ["A cover page alone"]]), "no text layer"),
        ("a.pdf", pdf(PAGES, password="secret"), "encrypted"),
        ("a.pdf", b"%PDF-1.4 cut off", "not a readable PDF"),
        ("a.docx", word()[:900], "not a readable Word document"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "encrypted"),
        ("a.vtt", "Just words.", "not a readable .vtt"),
        ("a.html", "<html><script>draw()</script></html>", "no main text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_source_is_never_called_unsupported(project, check, name, content, cause):
    project({name: content, "a.summary.md": WRONG})
    result = check("a.summary.md")
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_limits(project, run, check):
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w") as archive:
        archive.writestr("word/document.xml", "")
        archive.filelist[0].file_size = docx_reader.LARGEST_UNPACKED + 1
    root = project({"a.docx": bomb.getvalue(), "s.md": f"<!-- gistline: summary of many/* -->\n{WRONG}"})
    project({f"many/{number}.txt": "" for number in range(1001)})
    with (root / "big.txt").open("wb") as big:
        big.truncate(files.LARGEST_TEXT + 1)
    assert "unpacks to more than 512 MB" in run("summarize", "a.docx").err
    assert "larger than the limit of 32 MB" in run("summarize", "big.txt").err
    assert "matches more than 1000 files" in check("s.md").err


PAPER = {
    "main.tex": "\\documentclass{article}\\input{macros}\n\\begin{document}\n\\begin{abstract}\n\\input{parts/abstract}\n"
    "\\end{abstract}\n% \\input{old}\n\\include{parts/results}\n\\end{document}",
    "macros.tex": "\\newcommand{\\sys}{Tern\\xspace}",
    "old.tex": "Tern reaches 94.2\\% accuracy on the test set.",
    "parts/abstract.tex": "\\sys reaches $94.2\\%$ accuracy on the test set.",
    "parts/results.tex": "\\section{Results}\nOn the test set, \\sys reaches $92.4\\%$ accuracy. \\subfile{parts/table}",
    "parts/table.tex": f"{DEPOT}\\begin{{tabular}}{{ll}}\\hline Model & Size \\\\ \\sys & 7 \\\\\\end{{tabular}}",
}


def test_a_paper_is_followed_from_any_of_its_files(project, check, run):
    project(PAPER)
    (finding,) = findings(check("parts/abstract.tex", "--output-format", "json"))
    assert (finding["replacement"], finding["evidence"]["path"]) == ("92.4%", "parts/results.tex")
    assert "Tern | 7" in check("-", "--source", "main.tex", stdin="The size of Tern is 8.").out
    assert "Barges call" in run("summarize", "main.tex", "--ratio", 1).out


def test_a_paper_cannot_include_a_file_from_outside(project, check):
    project({"../secret.tex": RIGHT, "a.tex": "\\input{../secret}", "a.summary.md": WRONG})
    assert "outside the project" in check("a.summary.md").err


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "s.rst",
            f".. gistline: summary\n\n{WRONG}\n\n.. gistline: ignore\n\nIt cost $5.\n\n.. gistline: end\n\n{DEPOT}",
        ),
        (
            "s.tex",
            f"% gistline: summary\n{WRONG}\n% gistline: ignore\nIt cost \\$5.\n% gistline: end\n\n{DEPOT}",
        ),
        ("s.tex", f"\\begin{{abstract}}{WRONG}\\end{{abstract}}\n{DEPOT}"),
        ("s.mdx", f"{{/* gistline: summary */}}\n\n{WRONG}\n\n{{/* gistline: end */}}\n\n{DEPOT}"),
    ],
)
def test_markers_in_each_format(project, check, name, text):
    project({name: text})
    assert [each["replacement"] for each in findings(check(".", "--output-format", "json"))] == ["42 tonnes"]


CLEAN = REPORT.replace("Petrel", "Pétrel") + "\nThe board's chair said \"it's done\" at the café.\n"
SAVED = {
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace(".\n", ".\r\n"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "no-break spaces": CLEAN.replace(" million", "\u00a0million").replace(". ", ".\u00a0"),
    "curly quotes": CLEAN.replace("'", "’").replace(' "', " “").replace('"', "”"),
    "trailing spaces": CLEAN.replace("\n", "  \n"),
}


@pytest.mark.parametrize("suffix", ["MD", "txt", "rst"])
@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it(project, run, check, how, suffix):
    def results(name):
        summary = "The Pétrel is 43 years old. The board's chair said \"it's done\" at the café."
        claims = check("-", "--source", name, "--output-format", "json", stdin=summary).json["summaries"][0][
            "claims"
        ]
        text = (
            run("summarize", name).out
            + run("highlight", name).out
            + str([(c["verdict"], c["evidence"][0]["line"]) for c in claims])
        )
        return unicodedata.normalize("NFC", text).translate(str.maketrans("’“”", '\'""'))

    project({f"clean.{suffix}": CLEAN, f"my отчёт.{suffix}": SAVED[how]})
    assert results(f"my отчёт.{suffix}") == results(f"clean.{suffix}")
