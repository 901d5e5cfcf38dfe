"""What a rule is given, and what it gives back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gistline.faithfulness.claims import Claim
from gistline.faithfulness.evidence import Place, Retrieved
from gistline.faithfulness.reading import Reading, likeness, read
from gistline.faithfulness.source import Source
from gistline.text.arrays import Span

_MOST_LOOK_UPS = 200


class Objection(NamedTuple):
    """A fault in `Case.reading.text`."""

    code: str
    span: Span
    message: str
    place: Place | None = None  # set for a conflict: where the source says otherwise
    replacement: str | None = None


class Mention(NamedTuple):
    """A span of a source sentence."""

    place: Place
    reading: Reading
    span: Span

    @property
    def text(self) -> str:
        """The words of the span."""
        return self.reading.text[slice(*self.span)]


@dataclass(frozen=True)
class Case:
    """A claim with its evidence."""

    claim: Claim
    sources: Sequence[Source]
    retrieved: Retrieved

    @cached_property
    def reading(self) -> Reading:
        """The claim's statement."""
        return read(self.claim.statement, self.sources[0].parsed.language)

    @cached_property
    def evidence(self) -> list[tuple[Place, Reading]]:
        """The retrieved sentences, the most telling first."""
        return [(place, self.read(place)) for place in self.retrieved.places]

    def read(self, place: Place, alone: bool = False) -> Reading:
        """A source sentence, with its header or speaker unless `alone`."""
        source = self.sources[place.source]
        return read((source.text if alone else source.statement)(place.segment), source.parsed.language)

    def places_with(self, stems: Iterable[str], nearest: int = _MOST_LOOK_UPS) -> Iterator[Place]:
        """Sentences anywhere in the sources that hold one of the stems; of very many, the nearest."""
        best = self.retrieved.places[0] if self.retrieved.places else Place(0, 0)
        for stem in stems:
            for number, source in enumerate(self.sources):
                segments = source.holders(stem)
                for segment in segments[abs(segments - best.segment).argsort(kind="stable")[:nearest]]:
                    yield Place(number, int(segment))

    def overlap(self, reading: Reading, span: Span) -> float:
        """The share of the claim's words, less those in `span`, that a source sentence has."""
        stems = {
            word.stem
            for word in self.reading.plain_words
            if word.stem and not span[0] <= word.start < span[1]
        }
        return len(stems & reading.stems) / len(stems) if stems else 0.0

    def fit(self, span: Span, mention: Mention) -> float:
        """How much a source's mention stands where the claim's span does."""
        return likeness(self.reading.around(span), mention.reading.around(mention.span))

    def best_fit(self, span: Span, mentions: Iterable[Mention]) -> tuple[float, Mention | None]:
        """The mention that fits a span best, and how well."""
        fits = ((self.fit(span, mention), mention) for mention in mentions)
        return max(fits, key=lambda pair: pair[0], default=(0.0, None))


Rule = Callable[[Case], Iterable[Objection]]
