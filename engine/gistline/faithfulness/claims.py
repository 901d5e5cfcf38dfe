"""Finding what a summary asserts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gistline.faithfulness import tables
from gistline.text.arrays import Ints, Span
from gistline.text.layout import Kind
from gistline.text.parsed import ParsedText

_THE_TEXT = (
    r"(?:summary|summaries|overview|recap|rundown|breakdown|tl;? ?dr|gist|abstract|takeaways?|highlights)"
)
_GREETING = r"(?:(?:sure|certainly|of course|absolutely|okay|ok|hello|hi|great|thanks|thank you)\b[\s,!.]*)"
_CHATTER = re.compile(
    rf"{_GREETING}+$"
    rf"|{_GREETING}?"
    rf"(?:(?:here|below)(?:['’]s| is| are)|the following (?:is|are)|this is (?:a|my|the))\b"
    rf"(?=[^:]{{0,60}}\b(?:{_THE_TEXT}|points|version)\b)(?:[^:]*:?$|[^:]*:\s)"
    r"|(?:please )?(?:let me know|feel free to|i hope (?:this|that)|hope (?:this|that) helps|would you like"
    r"|do you want me|if you(?:['’]d| would)? (?:like|need|want|have)\b.*\b(?:I|me)\b"
    r"|i['’]d be (?:happy|glad)|i can (?:also )?(?:help|provide|expand|shorten)|is there anything else).*"
    r"|\W*(?:word count\W*\d+(?: words)?|\d+ words)\W*$",
    re.IGNORECASE,
)
_GENERIC = re.compile(
    rf"(?:\d+[.)] )?(?:(?:an?|the|in|short|brief|executive|key|main|other|meeting|overall|quick) )*"
    rf"(?:{_THE_TEXT}|points|facts|details|findings|figures|notes?|conclusions?|background|context|short|brief"
    r"|bottom line|results?|outcomes?|introduction)"
    r"(?: (?:of|in|from|for|is|are|includes?)\b(?: [^\s:.,]+){0,6})?(?::\s|:?$)",
    re.IGNORECASE,
)
_LABEL = re.compile(r"(?:[^\s:.,]+ ){0,5}[^\s:.,]+:\s")
_STATES_A_FACT = re.compile(
    r"(?<=\S) (?:is|are|was|were|has|have|had|will|fell|rose|grew|won|lost|cuts?|hits?|\w{3,}ed(?= \w))\b"
    r"|\d ?%|[$€£¥]\d|(?<![\d.])\b(?!(?:19|20)\d\d\b)\d[\d,]*(?:\.\d+)? [^\W\d]",
    re.IGNORECASE,
)
_LEANS_BACK = re.compile(r"(?:he|she|it|they|his|her|its|their|this|these|that|those)\b", re.IGNORECASE)
_SHORTEST_FACTUAL_LEAD_IN = 5  # words
_LONGEST_FRAGMENT = 5


@dataclass(frozen=True, eq=False)
class Claim:
    """A sentence, bullet, table row or heading that asserts something."""

    start: int
    end: int
    text: str  # its own words
    kind: Kind
    statement: str  # as it is to be understood: with its lead-in or its table's header
    offsets: Ints  # of each character of the statement in the summary; -1 for borrowed ones
    label_end: int  # where a leading `Label: ` ends in the statement
    topic: str  # what it leans on without asserting it: a heading, or a pronoun's sentence

    def original_span(self, start: int, end: int) -> Span | None:
        """Where the claim's own part of `statement[start:end]` stands in the summary."""
        own = self.offsets[start:end][self.offsets[start:end] >= 0]
        return (int(own[0]), int(own[-1]) + 1) if len(own) else None


def find_claims(parsed: ParsedText, rows: Ints) -> Iterator[Claim]:
    """The claims among some segments. Greetings, closing offers and bare lead-ins are not claims."""
    segments = parsed.segments
    heading = previous = ""
    lead_ins: dict[int, str] = {}  # by the list depth that they introduce
    for row in rows.tolist():
        passage, kind = parsed.passage(row), Kind(segments.kind[row])
        depth = int(segments.level[row]) if kind == Kind.ITEM else 0
        filler = _CHATTER.match(passage.text) or _GENERIC.match(passage.text)
        body = filler.end() if filler else 0
        text = passage.text[body:]
        lead_ins = {level: words for level, words in lead_ins.items() if level <= depth}
        has_sublist = row + 1 < len(segments.kind) and segments.kind[row + 1] == Kind.ITEM
        has_sublist = has_sublist and segments.level[row + 1] > depth
        introduces = text.endswith((":", "：")) or (has_sublist and text[-1:].isalnum())
        pieces: list[tables.Piece] = [(text, passage.offsets[body:])]
        if kind == Kind.HEADING:
            heading = text
        elif kind >= Kind.TABLE_HEAD:
            pieces = [] if tables.is_header(parsed, row) else tables.with_header(parsed, row)
        elif kind == Kind.ITEM and _is_fragment(text) and lead_ins:
            pieces.insert(0, (f"{lead_ins[max(lead_ins)]} ", None))
        statement = "".join(words for words, _ in pieces)
        if introduces:
            lead_ins[depth + 1] = statement.rstrip(":：") + ":"
        if kind == Kind.HEADING or (introduces and segments.words[row] < _SHORTEST_FACTUAL_LEAD_IN):
            statement = statement if _STATES_A_FACT.search(text) else ""
        if text and statement:
            offsets = np.concatenate(
                [np.full(len(words), -1, np.int32) if at is None else at for words, at in pieces]
            )
            label = _LABEL.match(statement, len(statement) - len(text)) if kind <= Kind.HEADING else None
            topic = previous if _LEANS_BACK.match(text) else heading * (kind != Kind.PARAGRAPH)
            yield Claim(
                *parsed.span(row), passage.text, kind, statement, offsets, label.end() if label else 0, topic
            )
            previous = text


def _is_fragment(text: str) -> bool:
    return text[:1].islower() or text[-1:].isalnum() or len(text.split()) <= _LONGEST_FRAGMENT
