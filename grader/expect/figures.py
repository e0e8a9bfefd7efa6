"""Reading figures as a marker would."""

import math
import re
from collections.abc import Iterable, Mapping

import numpy as np

from grader.expect.arrays import is_close, that
from grader.model.failure import Failure
from grader.model.figure import Figure, Panel, Series

_DECIMAL = r"\d*\.\d+|\d+\.?"
_POWER = re.compile(
    rf"(?:({_DECIMAL}) *(?:\\times|\\cdot|[\u00d7\u00b7x*]) *)?10(?:\^|\*\*)\(?([-+]?\d+)"
)
_RATIO = re.compile(rf"({_DECIMAL}) */ *({_DECIMAL})")
_PLAIN = re.compile(rf"((?:{_DECIMAL})(?:[eE][-+]?\d+)?)( *%)?")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻\u2212", "0123456789--", "{}$")


def numbers_in(label: str) -> list[float]:
    """The numbers that a label can be read as naming: 0.01, .01, 0,01, 1e-2, 10^{-2} or 1/100."""
    text = re.sub(r"\\[dt]?frac\{(.*?)\}\{(.*?)\}", r"\1/\2", label[:300])
    text = re.sub(r"\\(math\w+|[,;! ])", "", text).replace("10⁻", "10^⁻").replace("10⁰", "10^0")
    text = re.sub(r"(?<![\d.,])0,(?=\d)", "0.", text.translate(_SUPERSCRIPTS)).replace("\\%", "%")
    found = [float(f"{float(digits or 1):f}e{power}") for digits, power in _POWER.findall(text)]
    text = _POWER.sub(" ", text)
    found += [float(top) / float(bottom) for top, bottom in _RATIO.findall(text) if float(bottom)]
    return found + [float(n) / (100 if percent else 1) for n, percent in _PLAIN.findall(text)]


def panels(figures: Iterable[Figure]) -> list[Panel]:
    """Every set of axes that has something on it. Fails if there is none."""
    found = [each for figure in figures for each in figure.panels if each.series or each.images]
    that(found, "Nothing was drawn.")
    return found


def curves_by_rate(panel: Panel, rates: Iterable[float]) -> dict[float, list[Series]]:
    """For each rate, the series whose legend entry names it."""
    return {rate: [each for each in panel.series if _names(each, rate)] for rate in rates}


def labelled_axes(panel: Panel) -> None:
    that(panel.xlabel.strip() and panel.ylabel.strip(), "The plot needs a label on both axes.")


def rate_plot(figures: Iterable[Figure], curves: Mapping[float, np.ndarray]) -> Panel:
    """The one plot that shows each of `curves`, named by its rate in a legend."""
    best = max(panels(figures), key=lambda panel: _progress(panel, curves))
    drawn, named, _ = _progress(best, curves)
    if drawn < len(curves):
        raise Failure(
            "No single plot shows the curves of all the rates.",
            expected=f"{len(curves)} curves on one set of axes, equal to those returned",
            actual=f"{len(best.series)} drawn, of which {drawn} equal a returned curve",
        )
    labels = ", ".join(repr(each.label[:40]) for each in best.series[:10] if each.label)
    message = "The plot's legend must name each curve by its own rate."
    that(named == len(curves), message, actual=labels or "no legend")
    return best


def _progress(panel: Panel, curves: Mapping[float, np.ndarray]) -> tuple[int, int, bool]:
    showing = {rate: [s for s in panel.series if _shows(s, y)] for rate, y in curves.items()}
    named = sum(any(_names(each, rate) for each in found) for rate, found in showing.items())
    return sum(map(bool, showing.values())), named, bool(panel.xlabel and panel.ylabel)


def _names(series: Series, rate: float) -> bool:
    return any(math.isclose(n, rate, rel_tol=1e-6) for n in numbers_in(series.label))


def _shows(series: Series, values: np.ndarray) -> bool:
    """Whether it draws `values`, or their logarithm, against a rising count of steps."""
    finite = np.isfinite(values)
    if series.y.shape != values.shape or not (np.diff(series.x) > 0).all():
        return False
    if is_close(series.y[finite], values[finite]):
        return True
    return any(is_close(series.y[finite], log(values[finite])) for log in (np.log, np.log10))
