"""The report as a web page, and the layout that the grader's other pages extend."""

import hashlib
from base64 import b64encode
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from grader.model.report import Report
from grader.reports import summary
from grader.reports.chart import chart

MAX_TEXT = 100_000


def page(report: Report) -> str:
    """One student's feedback. It loads nothing, runs nothing and never shows `flags`."""
    return render("feedback.html", report=report)


def fragment(report: Report) -> str:
    """A self-check for a notebook's cell, in the notebook's own colours."""
    return render("fragment.html", report=report)


def render(template_name: str, /, *, package: str = "grader.reports", **context: Any) -> str:
    """Fill a template from `package`'s templates folder, or else from ours."""
    return _environment(package).get_template(template_name).render(context)


@cache
def _environment(package: str) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("grader.reports")]),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"points": summary.points, "png": summary.png_uri, "sha256": _sha256}
    environment.globals.update(summary=summary, chart=chart)
    return environment


def _as_text(value: object) -> object:
    plain = isinstance(value, str) and not isinstance(value, Markup)
    return summary.as_text(str(value), MAX_TEXT) if plain else value


def _sha256(script: str) -> str:
    """How a content security policy names the one script that it allows."""
    return b64encode(hashlib.sha256(script.encode()).digest()).decode()
