"""Units, by every way of writing them."""

import re
from typing import NamedTuple


class Unit(NamedTuple):
    """Units of one dimension are comparable; those with a size convert into each other."""

    dimension: str
    name: str
    size: float = 0.0


def _spellings(dimension: str, *units: str) -> dict[str, Unit]:
    """Each unit is its spellings between commas, then any size after `=`. `(s)` marks a plural."""
    table = {}
    for unit in units:
        written, _, size = unit.partition("=")
        names = written.split(",")
        for name in names:
            for form in (name.replace("(s)", ""), name.replace("(s)", "s")):
                table[form] = Unit(dimension, names[0], float(size or 0))
    return table


CURRENCIES = _spellings(
    "money",
    *("$,us$,usd,dollar(s)", "€,eur,euro(s)", "£,gbp,pound(s)", "¥,jpy,yen,cny,yuan", "₹,inr,rupee(s)"),
    *("chf,franc(s)", "₽,rub,rouble(s),ruble(s)"),
)
UNITS = {
    **_spellings("share", "%,percent,per cent,pct,pc"),
    **_spellings("share", "percentage point(s),pp=1", "basis point(s),bps=0.01"),
    **_spellings("length", "mm,millimetre(s),millimeter(s)=0.001", "cm,centimetre(s),centimeter(s)=0.01"),
    **_spellings("length", "metre(s),meter(s)=1", "km,kilometre(s),kilometer(s)=1000", "mile(s)=1609.3"),
    **_spellings("length", "inch,inches,in=0.0254", "ft,foot,feet=0.3048", "yard(s)=0.9144"),
    **_spellings("mass", "mg,milligram(s)=1e-6", "g,gram(s)=0.001", "kg,kilogram(s),kilo(s)=1"),
    **_spellings("mass", "tonne(s),ton(s)=1000", "lb(s)=0.4536", "oz,ounce(s)=0.02835"),
    **_spellings("duration", "ms,millisecond(s)=0.001", "second(s),sec(s)=1", "minute(s),min(s)=60"),
    **_spellings("duration", "hour(s),hr(s)=3600", "day(s)=86400", "week(s)=604800", "month(s)=2629800"),
    **_spellings("duration", "year(s),yr(s)=31557600", "decade(s)=315576000", "century,centuries=3155760000"),
    **_spellings("volume", "ml,millilitre(s),milliliter(s)=0.001", "litre(s),liter(s)=1", "gallon(s)=3.785"),
    **_spellings("area", "acre(s)=0.4047", "hectare(s)=1"),
    **_spellings("speed", "mph,miles per hour,miles an hour=1.609", "km/h,kph,kmh=1", "knot(s)=1.852"),
    **_spellings("data", "kb,kilobyte(s)=1e3", "mb,megabyte(s)=1e6", "gb,gigabyte(s)=1e9"),
    **_spellings("data", "tb,terabyte(s)=1e12"),
    **_spellings("power", "watt(s)=1", "kw,kilowatt(s)=1e3", "mw,megawatt(s)=1e6", "gw,gigawatt(s)=1e9"),
    **_spellings("temperature", "°c,° c,degrees celsius", "°f,° f,degrees fahrenheit"),
    **CURRENCIES,
}
ANY_UNIT = "|".join(
    r"(?<=\d)in" if name == "in" else re.escape(name) for name in sorted(UNITS, key=len, reverse=True)
)
"""A pattern for the spellings. "In" is inches only as in `2in`."""

ORDINAL = Unit("rank", "th")
YEAR = Unit("year", "year")
MONTH = Unit("month", "month")
DAY = Unit("day", "day")  # valued at 100 times the month, plus the day
WEEKDAY = Unit("weekday", "weekday")
CLOCK = Unit("clock", "minutes after midnight")
CALENDAR = (YEAR, MONTH, DAY, WEEKDAY, CLOCK)
