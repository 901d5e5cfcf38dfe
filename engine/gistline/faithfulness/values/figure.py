"""A number as someone wrote it, and when another bears it out."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from gistline.faithfulness.values.units import CALENDAR, DAY, MONTH, ORDINAL, YEAR, Unit

_PLAIN_ROUNDING = 0.05  # how far an unhedged figure may be rounded
_HEDGED_ROUNDING = 0.2
_ROUGHLY = 0.06  # how far off "about" may be, whatever its digits
_LOOSEST_BOUND = 2  # "over 10" is honest for 19, and misleading for 500


class Hedge(Enum):
    """The words before a figure that loosen it."""

    NONE = auto()
    ABOUT = auto()
    NEARLY = auto()
    OVER = auto()
    UNDER = auto()
    DENIED = auto()  # a bound after a negator, which may turn it round: "will not cost more than"


@dataclass(frozen=True)
class Figure:
    """A number, an amount or a part of a date. Its span leaves out any hedge."""

    start: int
    end: int
    value: float
    unit: Unit | None = None
    step: float = 0.0  # the place of its last significant digit
    hedge: Hedge = Hedge.NONE
    hedge_length: int = 0
    range: tuple[float, float] | None = None  # the range that it is an end of
    is_casual: bool = False  # "two men", "half": often counted or judged rather than copied
    other_reading: "Figure | None" = None  # "5m" is a length too, and 01/02 is two dates

    @property
    def hedge_start(self) -> int:
        """Where it begins, counting its hedge."""
        return self.start - self.hedge_length

    @property
    def is_pronoun(self) -> bool:
        """Whether it is a bare "one", which seldom counts anything."""
        return self.is_casual and self.value == 1 and self.unit is None

    def readings(self) -> tuple["Figure", ...]:
        """Every way that it can be meant."""
        return (self, self.other_reading) if self.other_reading else (self,)

    def is_comparable(self, other: "Figure") -> bool:
        """Whether both measure the same kind of thing."""
        mine, theirs = (figure.unit.dimension if figure.unit else "" for figure in (self, other))
        return mine == theirs or (self.unit, other.unit) == (MONTH, DAY)

    def equals(self, other: "Figure") -> bool:
        """Whether `other` has the same value, with no unit or bound against it."""
        if {self.hedge, other.hedge} in ({Hedge.OVER, Hedge.UNDER}, {Hedge.OVER, Hedge.NEARLY}):
            return False
        return any(math.isclose(mine.value, value) for mine, value in self._on_my_scale(other))

    def is_fair_to(self, other: "Figure") -> bool:
        """Whether this honestly rounds or bounds `other`."""
        if self.unit in CALENDAR or self.unit == ORDINAL or not self.is_comparable(other):
            return False
        pairs = self._on_my_scale(other)
        return any(mine._admits(value, other) for mine, value in pairs if not math.isclose(mine.value, value))

    def _on_my_scale(self, other: "Figure") -> list[tuple["Figure", float]]:
        pairs = []
        for mine in self.readings():
            for theirs in other.readings():
                own, their = mine.unit, theirs.unit
                lone = their if own is None else own if their is None else DAY
                if own == their or lone not in CALENDAR or lone == YEAR:
                    pairs.append((mine, theirs.value))
                elif (own, their) == (MONTH, DAY) or (own in (None, ORDINAL) and their == DAY):
                    pairs.append((mine, theirs.value // 100 if own == MONTH else theirs.value % 100))
                elif own and their and own.dimension == their.dimension and own.size and their.size:
                    pairs.append((mine, theirs.value * their.size / own.size))
        return pairs

    def _admits(self, value: float, other: "Figure") -> bool:
        if self.range and not other.range and self.range[0] <= value <= self.range[1]:
            return True
        if value * self.value <= 0:
            return False
        excess = (abs(value) - abs(self.value)) / abs(self.value)
        rounds = abs(value - self.value) <= self.step / 2 * (1 + 1e-9)
        if self.hedge == Hedge.OVER:
            return 0 < excess < _LOOSEST_BOUND - 1 and other.hedge not in (Hedge.UNDER, Hedge.OVER)
        if self.hedge == Hedge.UNDER:
            return 1 / _LOOSEST_BOUND - 1 < excess < 0 and other.hedge not in (Hedge.UNDER, Hedge.OVER)
        if self.hedge == Hedge.DENIED:
            return 1 / _LOOSEST_BOUND - 1 < excess < _LOOSEST_BOUND - 1
        if self.hedge == Hedge.NEARLY:
            return -_HEDGED_ROUNDING <= excess < 0 and other.hedge != Hedge.OVER
        if self.hedge == Hedge.ABOUT or self.is_casual:
            return abs(excess) <= (_HEDGED_ROUNDING if rounds else _ROUGHLY * (self.step != 1))
        # Nobody reads a bare "20 wounded" as a rounding of 21.
        return rounds and abs(excess) <= _PLAIN_ROUNDING and (abs(self.value) >= 1000 or value % 1 != 0)
