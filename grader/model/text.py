"""Users' text, on its way in and on its way out."""

import re
from collections.abc import Sequence

CODECS = ("utf_8", "utf_16", "cp1252")
_UNPRINTABLE = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def decode(data: bytes, codecs: Sequence[str] = CODECS) -> tuple[str, str]:
    """The text without its byte-order mark, and its codec. ValueError if it is not text."""
    from charset_normalizer import from_bytes

    # Every codec that fits, and of those the first. Its own ranking misreads some valid UTF-8.
    fits = from_bytes(data, cp_isolation=list(codecs), threshold=100, preemptive_behaviour=False)
    match = min(fits, key=lambda each: codecs.index(each.encoding), default=None)
    if match is None:
        raise ValueError("it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(match), "utf_8_sig" if match.bom and match.encoding == "utf_8" else match.encoding


def printable(text: str, limit: int = 2000) -> str:
    """Text of bounded length, with escape sequences and other control characters made visible."""
    shown = _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text[: limit + 1])
    return shown if len(shown) <= limit else shown[:limit] + "..."
