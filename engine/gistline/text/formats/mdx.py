"""MDX: Markdown, once its comments and expressions are disguised as HTML."""

import re
from functools import partial

from gistline.text.formats import markdown

_DISGUISES: list[markdown.Disguise] = [
    (re.compile(r"\{/\* ([^\n]{0,2000}?)\*/\}"), lambda comment: f"<!--{comment[1]}-->"),
    (re.compile(r"=\{([^\n<>]{0,300})\}"), lambda attribute: f'="{"x" * len(attribute[1])}"'),
    (re.compile(r"\{([\w.]{1,200})\}"), lambda expression: f"<{'i':{len(expression[1])}}>"),
]

FORMAT = markdown.FORMAT._replace(parse=partial(markdown.parse, mdx=_DISGUISES))
