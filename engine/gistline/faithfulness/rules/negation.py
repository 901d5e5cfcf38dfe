"""A claim must not deny what its evidence affirms, or affirm what it denies."""

import re
from collections.abc import Iterator

from gistline.faithfulness.reading import Reading, Word
from gistline.faithfulness.rules.case import Case, Mention, Objection
from gistline.faithfulness.values.figure import Hedge

_NEGATORS = {
    "en": r"not|no|never|cannot|neither|nor|none|nobody|nothing|\w+n't|(?:do|does|did|is|was|ca|wo)nt",
    "de": r"nicht|nie|niemals|kein(?:e[mnrs]?)?",
    "es": r"no|nunca|jamás|tampoco",
    "fr": r"pas|jamais|aucune?",
    "it": r"non|mai",
    "nl": r"niet|geen|nooit",
    "pt": r"não|nunca",
    "ro": r"nu|niciodată",
    "ru": r"не|нет|никогда",
    "el": r"δεν|μην|ποτέ",
    "he": r"לא|אינו|אינה",
}
# Words that deny without a negator. Where one stands, the polarity is the model's to judge.
_IMPLIED = re.compile(
    r"\b(?:without|lack|fail|den[iy]|refus|declin|reject|unable|unl|uncl|unkn|unaw|impossib|avoid|prevent"
    r"|stop|ban|instead|rather|yet to|only|until|unless|if\b|whether"
    r"|hardly|barely|rarely|few\b|little|doubt|free|against)|\?",
    re.IGNORECASE,
)
_IDIOM = re.compile(
    r" (?:only|just|until|matter|doubt|(?:more|less|fewer) than|wait|help but"
    r"|(?:be|have been|agree) (?:more|happier|prouder|better))\b|\.? ?\d|[-,]"
)
_CONDITION = re.compile(r"\b(?:if|whether|unless)\b[^,;:]*$", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(r"[,;:()—\"“”]|\b(?:but|and|because|although|while|which|who|that|when)\b")
_SAME_FACT = 0.7
_SAME_PLACE = 0.9


def check(case: Case) -> Iterator[Objection]:
    """Compares the polarity of each word that the claim shares with a close paraphrase."""
    claim = case.reading
    close = [(place, other) for place, other in case.evidence if case.overlap(other, (0, 0)) >= _SAME_FACT]
    if not close:
        return
    place, other = close[0]
    for word in claim.plain_words:
        span = word.start, word.end
        twins = [twin for twin in other.plain_words if word.stem and twin.stem == word.stem]
        if len(twins) != 1:
            continue
        mine, theirs = _negator_of(claim, word), _negator_of(other, twins[0])
        mention = Mention(place, other, (twins[0].start, twins[0].end))
        if bool(mine) == bool(theirs) or case.fit(span, mention) < min(
            _SAME_PLACE, (len(claim.stems) - 1) / 2
        ):
            continue
        if _may_deny(other, twins[0]) if mine else _may_deny(claim, word):
            continue
        if _turns_a_bound(claim, other) if mine else _turns_a_bound(other, claim):
            continue
        if _CONDITION.search(other.text, 0, twins[0].start) and not _CONDITION.search(claim.text, 0, span[0]):
            continue
        if any(
            bool(_negator_of(r, w)) == bool(mine)
            for _, r in close[1:]
            for w in r.words
            if w.stem == word.stem
        ):
            continue
        own, their = _phrase(claim, word, mine), _phrase(other, twins[0], theirs)
        said = other.text[slice(*their)]
        message = f'The source says "{said}", not "{claim.text[slice(*own)]}"'
        yield Objection("negation-conflict", own, message, place)
        return


def _is_negator(reading: Reading, word: Word) -> bool:
    pattern = _NEGATORS.get(reading.language.code)
    return bool(pattern and re.fullmatch(pattern, word.form) and not _IDIOM.match(reading.text, word.end))


def _negator_of(reading: Reading, word: Word) -> Word | None:
    """The negator that this is the first content word after."""
    for earlier in reversed(reading.words[: reading.words.index(word)]):
        if _CLAUSE_BREAK.search(reading.text[earlier.end : word.start]):
            break
        if _is_negator(reading, earlier):
            return earlier
        if earlier.stem and earlier.form != "longer":
            break
    return None


def _may_deny(reading: Reading, word: Word) -> bool:
    """Whether anything in the word's clause could make it negative after all."""
    breaks = [match.start() for match in re.finditer(r"[;—]|, (?:and|but|wh\w+)\b|\bbut\b", reading.text)]
    start = max((at for at in breaks if at < word.start), default=0)
    end = min((at for at in breaks if at > word.start), default=len(reading.text))
    has_negator = any(_is_negator(reading, each) for each in reading.words if start <= each.start < end)
    return has_negator or bool(_IMPLIED.search(reading.text, start, end))


def _turns_a_bound(denying: Reading, affirming: Reading) -> bool:
    """Whether the denial may only reword a bound, as "not cost more than" does "cost under"."""
    hedges = (affirming.text[each.hedge_start : each.start] for each in affirming.figures)
    is_the_same_bound = any(hedge and hedge in denying.text for hedge in hedges)
    return not is_the_same_bound and any(each.hedge == Hedge.DENIED for each in denying.figures)


def _phrase(reading: Reading, word: Word, negator: Word | None) -> tuple[int, int]:
    """The word from its negator on, with any function word that leads up to that."""
    first = reading.words.index(negator or word)
    if first and not reading.words[first - 1].stem and not (negator and negator.form.endswith("n't")):
        first -= 1
    return reading.words[first].start, word.end
