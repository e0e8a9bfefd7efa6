"""Dates as an LMS prints them and as a spreadsheet rewrites them."""

import re
from datetime import datetime

from dateutil import parser, tz


def parse(text: str) -> datetime:
    """A day with no time means its last minute. ValueError says why the text will not do."""
    year_first = bool(re.match(r"\d{4}\D", text))
    dotted = bool(re.match(r"\d\d?\.\d\d?\.", text))  # Always day first.
    orders = [False] if year_first else [True] if dotted else [False, True]
    hour, minute = (0, 0) if re.search(r":|\d ?[ap]m\b|T\d", text, re.I) else (23, 59)
    try:
        # Two defaults expose a missing year, month or day, and two orders an ambiguous one.
        readings = {
            parser.parse(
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
