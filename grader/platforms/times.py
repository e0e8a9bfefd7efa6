"""Dates as an LMS prints them and as a spreadsheet rewrites them."""

import re
from datetime import datetime

from dateutil import parser, tz

# In French, Spanish, Portuguese, German and Dutch.
_MONTHS = (
    "janv janvier ene enero janeiro januar januari",
    "févr février febrero fev fevereiro februar februari",
    "mars marzo março mär märz mrz mrt maart",
    "avr avril abr abril",
    "mai mayo maio mei",
    "juin junio junho juni",
    "juil juill juillet julio julho juli",
    "août ago agosto augustus",
    "septembre septiembre set setembro",
    "octobre octubre out outubro okt oktober",
    "novembre noviembre novembro",
    "déc décembre dic diciembre dez dezembro dezember",
)


class _Words(parser.parserinfo):
    def jump(self, name: str) -> bool:
        return name == "de" or super().jump(name)

    def month(self, name: str) -> int | None:
        found = (n for n, names in enumerate(_MONTHS, 1) if name.lower() in names.split())
        return super().month(name) or next(found, None)


_PARSER = parser.parser(_Words())


def parse(text: str) -> datetime:
    """A day with no time means its last minute. ValueError says why the text will not do."""
    year_first = bool(re.match(r"\d{4}\D", text))
    dotted = bool(re.match(r"\d\d?\.\d\d?\.", text))  # Always day first.
    orders = [False] if year_first else [True] if dotted else [False, True]
    hour, minute = (0, 0) if re.search(r":|\d ?[ap]m\b|T\d", text, re.I) else (23, 59)
    try:
        # Two defaults expose a missing year, month or day, and two orders an ambiguous one.
        readings = {
            _PARSER.parse(
                text, default=datetime(year, n, n, hour, minute), dayfirst=order, tzinfos=_zone
            )
            for year, n in ((2000, 1), (2004, 3))
            for order in orders
        }
    except (ValueError, OverflowError):
        raise ValueError("is not a date") from None
    if len(readings) > 1:
        raise ValueError("could be more than one day")
    return readings.pop()


def _zone(name: str | None, offset: int | None) -> tz.tzoffset | None:
    if offset is None and name:
        raise ValueError(name)  # IST and CST each name several zones.
    return None if offset is None else tz.tzoffset(name, offset)
