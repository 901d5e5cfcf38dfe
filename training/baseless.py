"""Makes baseless claims out of faithful ones, by taking away what bears them out.

People's labels let a vague sentence pass, and a model that is tuned on those alone lets inventions pass too.
"""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from gistline.faithfulness.evidence import Window, retrieve
from gistline.faithfulness.reading import read
from gistline.faithfulness.source import Source
from training.examples import Example

_ALL_THE_EVIDENCE = Window(300, 0.05)
_WELL_COVERED = 0.7
_STILL_COVERED = 0.45
_FEWEST_NEW_WORDS = 3
_NAME_OR_FIGURE = re.compile(r" [A-Z]|\d")


def misplaced(examples: Sequence[Example], chance: random.Random) -> Iterator[Example]:
    """Each claim against another's source. Those with a name or a figure are left to the rules."""
    for example in examples:
        other = chance.choice(examples).source
        if other.written != example.source.written and not _NAME_OR_FIGURE.search(example.claim.statement):
            yield from _if_baseless(replace(example, set="misplaced", source=other))


def withheld(examples: Sequence[Example]) -> Iterator[Example]:
    """Each claim against its own source less its evidence, where it is still on topic."""
    for example in examples:
        claim, source = example.claim, example.source
        if (found := retrieve(claim, [source], _ALL_THE_EVIDENCE)).coverage >= _WELL_COVERED:
            stems = read(claim.statement, source.parsed.language).stems
            telling = [
                row
                for _, row in found.places
                if len(read(source.text(row), source.parsed.language).stems & stems) > 1
            ]
            rest = Source(source.parsed, np.delete(source.rows, telling))
            yield from _if_baseless(replace(example, set="withheld", source=rest)) if len(rest) else ()


def baseless(examples: Sequence[Example], most: int, chance: random.Random) -> list[Example]:
    """A sample of each kind, of at most so many."""
    faithful = [each for each in examples if each.faithful]
    chance.shuffle(faithful)
    return [*chain(islice(misplaced(faithful, chance), most), islice(withheld(faithful), most))]


def _if_baseless(example: Example) -> Iterator[Example]:
    """A source often says a thing twice. The words that it no longer has are the fault."""
    language, found = example.source.parsed.language, retrieve(example.claim, [example.source])
    statement, known = example.claim.statement, read(found.premise, language).stems
    new = [word for word in read(statement, language).plain_words if word.stem and word.stem not in known]
    ordinary = sum(statement[word.start].islower() for word in new)
    if found.coverage < _STILL_COVERED and ordinary >= _FEWEST_NEW_WORDS:
        yield replace(example, faithful=False, faults=[(word.start, word.end) for word in new])
