"""Transcripts spell names by ear. A summary that spells one properly is not unfaithful for that."""

from difflib import SequenceMatcher
from itertools import pairwise

from gistline.faithfulness.reading import Reading
from gistline.text.arrays import Span

_SOUNDS_ALIKE = 0.7
_SHORTEST_NAME = 5  # letters; shorter names resemble too much
_SOUNDS = str.maketrans("cqzyj", "kksig")


def respelled(spoken: Reading, claim: Reading) -> str:
    """A transcript's sentence, with any near miss of one of the claim's names spelled as the claim has it."""
    text, swaps = spoken.text, {}
    for name in claim.plain_words[1:]:
        written = claim.text[name.start : name.end]
        if (
            name.stem
            and written[0].isupper()
            and len(written) >= _SHORTEST_NAME
            and name.stem not in spoken.stems
        ):
            likeness, span = max(_candidates(spoken, claim, name.form), default=(0.0, (0, 0)))
            if likeness >= _SOUNDS_ALIKE and all(span[1] <= start or end <= span[0] for start, end in swaps):
                swaps[span] = written
    for (start, end), written in sorted(swaps.items(), reverse=True):
        text = text[:start] + written + text[end:]
    return text


def _candidates(spoken: Reading, claim: Reading, name: str) -> list[tuple[float, Span]]:
    """Capitalized words, and pairs of any words, that the claim does not use itself."""
    free = [word for word in spoken.plain_words if word.stem and word.stem not in claim.stems]
    heard = [(word.form, (word.start, word.end)) for word in free if spoken.text[word.start].isupper()]
    heard += [(a.form + b.form, (a.start, b.end)) for a, b in pairwise(free) if a.end + 1 == b.start]
    sound = name.translate(_SOUNDS)
    return [(SequenceMatcher(None, form.translate(_SOUNDS), sound).ratio(), span) for form, span in heard]
