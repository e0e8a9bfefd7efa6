import base64
import hashlib
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.model.run import Curve
from grader.reports import chart, html
from tests.reports import samples


class Parsed(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(source)
        self.words = " ".join(self.text.split())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += f" {data}"


VIEWS = pytest.mark.parametrize("view", [html.page, html.fragment])


def test_the_page_holds_all_the_feedback():
    page = Parsed(html.page(samples.typical()))
    for expected in [
        "Raw score 30 Late penalty \N{MINUS SIGN}3 Final score 27",
        "leaves out the derivative of tanh",
        "A2.ipynb, cell 7, line 4 Y = X @ W",
        "Your answer More units fit the noise.",
        "Close: look again",
        "A good start.",
        "Cell 9 was skipped",
    ]:
        assert expected in page.words
    assert page.tags.count("svg") == 1
    assert base64.b64decode(dict(page.attributes)["src"].partition(",")[2]) == samples.png()


@VIEWS
@pytest.mark.parametrize("sample", samples.ALL)
def test_loads_nothing_and_shows_nothing_private(view, sample):
    source = view(sample())
    links = [value for name, value in Parsed(source).attributes if name in ("src", "href")]
    assert all(link.startswith(("data:image/png;", "#")) for link in links)
    assert not re.search(r"url\(|@import|<script|SECRET|twen", source)


@VIEWS
def test_text_stays_text(view):
    page = Parsed(view(samples.hostile()))
    assert r"<script>alert(1)</script> [bold]x[/nope] \x1b[2J\x00" in page.text
    assert 'q"' not in dict(page.attributes)
    assert not set(page.text) & set("\x1b\0\u202e")


@VIEWS
def test_a_grader_error_shows_no_score(view):
    words = Parsed(view(samples.grader_error())).words
    assert "This is not a zero" in words
    assert "/ 75" not in words


def test_a_comment_from_a_spreadsheet_keeps_its_lines():
    assert "one\ntwo" in html.page(samples.report(comment="one\r\ntwo"))


def test_the_fragment_styles_only_itself():
    sheet = re.search("<style>(.*)</style>", html.fragment(samples.typical()), re.S)[1]
    rules = re.findall(r"([^{}]+)\{", re.sub(r"/\*.*?\*/", "", sheet, flags=re.S))
    selectors = [selector.strip() for rule in rules for selector in rule.split(",")]
    assert len(selectors) > 20
    assert all(selector.startswith((".grader", "@media")) for selector in selectors)


def test_another_package_extends_the_base_and_may_have_one_script(tmp_path, monkeypatch):
    (tmp_path / "more_pages/templates").mkdir(parents=True)
    (tmp_path / "more_pages/__init__.py").touch()
    (tmp_path / "more_pages/templates/list.html").write_text(
        '{% extends "base.html" %}{% block content %}{{ name }}{% endblock %}'
        "{% block script %}if (1 < 2) sort();{% endblock %}"
    )
    monkeypatch.syspath_prepend(tmp_path)
    page = html.render("list.html", package="more_pages", name="<b>")
    digest = base64.b64encode(hashlib.sha256(b"if (1 < 2) sort();").digest()).decode()
    assert "&lt;b&gt;" in page
    assert "<script>if (1 < 2) sort();</script>" in page
    assert f"script-src 'sha256-{digest}'" in page
    assert "script-src" not in html.page(samples.typical())
    assert "default-src 'none'" in html.page(samples.typical())


def test_a_chart_places_its_points_and_breaks_at_a_gap():
    drawn = chart.chart(Curve("", [0, 1, 2], [0, None, 4], [4, 2, 0]))
    assert drawn.actual == "M52.0 150.0h0M348.0 10.0h0"
    assert drawn.expected == "M52.0 10.0h0L200.0 80.0L348.0 150.0"
    assert drawn.gaps


def test_a_diverging_curve_gets_a_log_scale_and_a_long_one_is_thinned():
    steps = range(10_000)
    drawn = chart.chart(Curve("", list(steps), [1.01**n for n in steps], [1.0] * len(steps)))
    assert drawn.y.log
    assert drawn.actual.endswith("L348.0 10.0")
    assert drawn.actual.count("L") <= chart.MAX_POINTS


VALUES = st.lists(st.none() | st.floats(), max_size=6)


@settings(deadline=None, derandomize=True, database=None, max_examples=300)
@given(st.lists(st.floats(), max_size=6), VALUES, VALUES)
def test_any_curve_stays_inside_its_chart(x, actual, expected):
    if drawn := chart.chart(Curve("", x, actual, expected)):
        for left, top in re.findall(r"[ML](\S+) ([^hLM]+)", drawn.actual + drawn.expected):
            assert chart.LEFT <= float(left) <= chart.RIGHT
            assert chart.TOP <= float(top) <= chart.BOTTOM
        assert all(chart.TOP <= top <= chart.BOTTOM for top, _ in drawn.y.ticks)
