"""What LaTeX's commands mean for prose, and the macros that a paper defines for itself."""

import re
from collections.abc import Iterator

HEADING_LEVELS = {"part": 1, "chapter": 2, "section": 3, "subsection": 4, "subsubsection": 5, "paragraph": 6}
ABSTRACT_LEVEL = 9

SILENT = {
    **dict.fromkeys(
        "label index footnote thanks marginpar todo includegraphics input include subfile".split(), 1
    ),
    **dict.fromkeys(
        "usepackage documentclass bibliography bibliographystyle pagestyle thispagestyle".split(), 1
    ),
    **dict.fromkeys("vspace hspace color textcolor href author date affiliation email keywords".split(), 1),
    **dict.fromkeys(
        "pagenumbering cline cmidrule rowcolor cellcolor phantom bibitem nocite title".split(), 1
    ),
    **dict.fromkeys("setcounter addtocounter setlength markboth multicolumn multirow resizebox".split(), 2),
    **dict.fromkeys("newcommand renewcommand providecommand DeclareMathOperator indexsee".split(), 2),
    **dict.fromkeys("addcontentsline newenvironment renewenvironment definecolor".split(), 3),
}
"""Commands that show nothing of their first so many arguments."""

OPAQUE = frozenset(
    "verbatim Verbatim lstlisting minted comment equation align alignat gather multline eqnarray "
    "displaymath math flalign mathpar tikzpicture picture algorithmic thebibliography filecontents".split()
)
TABLES = frozenset({"tabular", "tabularx", "longtable", "tabulary"})

SYMBOLS = {
    **{character: character for character in "%&$#_{}"},
    **dict.fromkeys([" ", "\n", "\r", "\t", ";", ":", ",", "\\", "quad", "qquad", "newline"], " "),
    **dict.fromkeys(["ldots", "dots"], "…"),
    **dict.fromkeys("ref eqref cref Cref autoref pageref".split(), "#"),
    "LaTeX": "LaTeX",
    "TeX": "TeX",
    "S": "§",
    "pounds": "£",
    "euro": "€",
    "textdegree": "°",
    "ss": "ß",
    "o": "ø",
    "O": "Ø",
    "l": "ł",
    "L": "Ł",
    "aa": "å",
    "AA": "Å",
    "ae": "æ",
    "oe": "œ",
    "i": "i",
    "textbackslash": "\\",
    "textasciitilde": "~",
    "textasciicircum": "^",
    "textendash": "–",
    "textemdash": "—",
    "percent": "%",
    "textpercent": "%",
}
ACCENTS = dict(
    zip(
        "'`^\"~=.cvuHrk",
        "\u0301\u0300\u0302\u0308\u0303\u0304\u0307\u0327\u030c\u0306\u030b\u030a\u0328",
        strict=True,
    )
)

_DEFINITION = re.compile(
    r"\\(?:(?:(?:re)?new|provide)command\*?\s{0,200}\{?|def\s{0,200})\\([a-zA-Z]{1,200})\s{0,200}\}?\s{0,200}"
    r"\{((?:[^{}\n]|\{(?:[^{}\n]|\{[^{}\n]{0,200}+\}){0,200}+\}){0,200}+)\}"
)
_UNCOMMENTED = re.compile(r"(?:[^%\\]|\\.)*+")


def is_commented(text: str, offset: int) -> bool:
    """Whether an offset stands after a `%` on its line."""
    start = max(0, offset - 500)
    line = max(text.rfind("\n", start, offset), text.rfind("\r", start, offset), start - 1) + 1
    return not _UNCOMMENTED.fullmatch(text, line, offset)


def definitions_in(text: str) -> Iterator[re.Match[str]]:
    """Macros that take no argument and fit on a line. The groups are the name and the body."""
    return (match for match in _DEFINITION.finditer(text) if not is_commented(text, match.start()))
