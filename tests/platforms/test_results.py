import json
import re
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt
from msgspec.structs import replace

from grader.cli import main
from grader.model.errors import GraderError
from grader.model.run import Evidence
from grader.platforms.results import FORMATS, convert
from grader.reports import json_report
from tests.reports import samples
from tests.reports.samples import check, part

EVERY_FORMAT = pytest.mark.parametrize("format", FORMATS)


def as_json(report, format):
    return json.loads(convert(report, format))


def autolab_scores(report):
    """Read as Autolab does, which quotes any word before a colon."""
    last = convert(report, "autolab").decode().splitlines()[-1]
    return json.loads(re.sub("([a-zA-Z0-9]+):", r'"\1":', last))["scores"]


@EVERY_FORMAT
def test_hidden_evidence_is_never_written(format):
    assert not re.search(b"SECRET|image/png", convert(samples.leaky(), format))


@EVERY_FORMAT
def test_control_characters_are_made_visible(format):
    assert not re.search(
        "[\0\x1b\u202e]|(?<!\\\\)\\\\u00", convert(samples.hostile(), format).decode()
    )


@EVERY_FORMAT
def test_flags_reach_only_staff(format):
    assert (b"twen" in convert(samples.typical(), format)) == (format == "gradescope")


@EVERY_FORMAT
def test_a_huge_report_is_cut_to_fit_and_keeps_its_hints(format):
    seen = Evidence(output="<é" * 2000, figures=[b"x" * 200_000])
    wrong = [
        check(f"a.c{n}", "failed", message=f"Wrong {n}.", hint="Try this.", evidence=seen)
        for n in range(400)
    ]
    content = convert(samples.report(part("a", *wrong)), format)
    assert len(content) < 1_000_000
    assert content.count(b"Try this.") >= (0 if format == "classroom50" else 400)


def test_gradescope_shows_nothing_of_hidden_checks_before_publication():
    results = as_json(samples.typical(), "gradescope")
    assert results["score"] == 27
    assert sum(test["score"] for test in results["tests"]) == 30
    assert results["output_format"] == results["test_output_format"] == "text"
    held = {t["name"].split(":")[0]: t["visibility"] for t in results["tests"]}
    assert {name: when for name, when in held.items() if when != "visible"} == {
        "forward.values": "after_published",
        "backward.deep": "after_published",
        "train.large": "after_published",
        "About this score": "after_published",
        "For staff": "hidden",
    }
    assert results["output"].startswith("3 of 6 public checks passed.")
    assert not re.search("27|30", results["output"])


def test_a_part_set_by_hand_replaces_its_checks():
    report = samples.report(part("a", check("a.x", "failed"), overridden=True, score=4.0))
    [test] = as_json(report, "gradescope")["tests"]
    assert (test["name"], test["score"], test["status"]) == ("a: A", 4, "failed")


def test_prairielearn_scores_a_fraction_of_what_is_marked():
    results = as_json(samples.typical(), "prairielearn")
    assert (results["gradable"], results["score"]) == (True, 27 / 65)
    assert sum(test["max_points"] for test in results["tests"]) == 65
    [image] = [image for test in results["tests"] for image in test["images"]]
    assert image["url"].startswith("data:image/png;base64,")
    bonus = replace(samples.typical(), score=90.0, overridden=True)
    assert as_json(bonus, "prairielearn")["score"] == 1
    assert as_json(samples.report(), "prairielearn")["score"] == 0


def test_autolab_parts_add_up_to_the_final_score():
    assert autolab_scores(samples.typical()) == {"forward": 18, "backward": 4.5, "train": 4.5}
    raised = replace(samples.typical(), score=37.0, overridden=True)
    assert autolab_scores(raised) == {"forward": 20, "backward": 9, "train": 8}
    assert autolab_scores(samples.hostile()) == {"a": 5, "b": 0}


def test_classroom50_takes_its_context_from_the_runner(monkeypatch):
    given = {"CLASSROOM": "ml", "ASSIGNMENT": "a2", "SUBMISSION_TAG": "submit/1", "COMMIT_URL": "c"}
    for variable, value in (given | {"RELEASE_URL": "r", "REVIEW_URL": ""}).items():
        monkeypatch.setenv(variable, value)
    result = as_json(samples.typical(), "classroom50")
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", result.pop("datetime"))
    assert result.pop("tests")[:2] == [
        {"test-name": "forward: Forward", "passed": True, "score": 20, "max-score": 20},
        {"test-name": "backward: Backward", "passed": False, "score": 5, "max-score": 25},
    ]
    assert result == {
        "schema": "classroom50/result/v1",
        **{"classroom": "ml", "assignment": "a2", "submission": "submit/1"},
        **{"commit": "c", "release": "r", "review": "c", "score": 27, "max-score": 65},
    }


@pytest.mark.parametrize(
    ("score", "maximum", "whole"),
    [
        (2.5, 10, (3, 10)),
        (2.4, 10, (2, 10)),
        (0.5, 3, (1, 3)),
        (9.9, 10, (9, 10)),
        (12, 10, (10, 10)),
        (7.4, 7.4, (8, 8)),
        (0, 0, (0, 0)),
    ],
)
def test_classroom50_scores_are_integers_in_range(score, maximum, whole):
    result = as_json(samples.report(part("a", score=score, max_score=maximum)), "classroom50")
    for entry in result, result["tests"][0]:
        assert (entry["score"], entry["max-score"]) == whole
        assert type(entry["score"]) is type(entry["max-score"]) is int


def test_junit_counts_and_escapes():
    root = ElementTree.fromstring(convert(samples.typical(), "junit"))
    assert [root.get(key) for key in ("tests", "failures", "errors", "skipped")] == [
        *("10", "4", "0", "2")
    ]
    assert root.find("*/properties/property[@name='score']").get("value") == "27.0"
    hostile = ElementTree.fromstring(convert(samples.hostile(), "junit"))
    assert "<script>alert(1)</script>" in hostile.find(".//failure").text


def test_markdown_renders_text_as_text():
    report = replace(samples.hostile(), title="![x](y) *z* `c`\n# h", notes=["```\n<b>"])
    page = MarkdownIt().enable("table").render(convert(report, "markdown").decode())
    assert set(re.findall(r"<(\w+)", page)) == {
        *("h2", "h3", "p", "strong", "pre", "code", "table", "thead", "tbody", "tr", "th", "td")
    }
    assert "![x](y) *z* `c` # h" in page
    assert "5 / 10</td>" in page


def test_a_grader_error_is_never_a_score():
    report = samples.grader_error()
    assert not {"score", "tests"} & set(as_json(report, "gradescope"))
    assert set(as_json(report, "prairielearn")) == {"gradable", "format_errors"}
    assert autolab_scores(report) == {}
    assert ElementTree.fromstring(convert(report, "junit")).get("errors") == "1"
    assert b"not a zero" in convert(report, "markdown")
    with pytest.raises(GraderError):
        convert(report, "classroom50")


def test_unreadable_work_scores_zero_and_says_why():
    report = samples.unreadable()
    assert as_json(report, "gradescope")["score"] == as_json(report, "classroom50")["score"] == 0
    assert autolab_scores(report) == {"a": 0}
    assert as_json(report, "prairielearn")["gradable"] is False
    assert ElementTree.fromstring(convert(report, "junit")).get("failures") == "1"
    assert all(b"work.pdf" in convert(report, f) for f in FORMATS if f != "classroom50")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ok.json").write_bytes(json_report.encode(samples.typical()))
    (tmp_path / "fault.json").write_bytes(json_report.encode(samples.grader_error()))
    (tmp_path / "other.json").write_text("{}")
    return lambda line, **options: CliRunner().invoke(main, ["convert", *line.split()], **options)


def test_the_command_writes_a_file_or_a_pipe(run, tmp_path):
    expected = convert(samples.typical(), "junit")
    assert run("ok.json --to junit --out new/results.xml").exit_code == 0
    assert (tmp_path / "new/results.xml").read_bytes() == expected
    piped = run("- --to junit --out -", input=(tmp_path / "ok.json").read_bytes())
    assert piped.stdout_bytes == expected


def test_the_command_writes_a_grader_error_and_exits_3(run, tmp_path):
    assert run("fault.json --to gradescope --out r.json").exit_code == 3
    assert "not a zero" in (tmp_path / "r.json").read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("lost.json --to junit --out r", "lost.json"),
        ("other.json --to junit --out r", "other.json: not a score report"),
        ("ok.json --to canvas --out r", "gradescope"),
        ("ok.json --to junit --out ok.json", "would replace the report"),
        ("ok.json --to junit --out r --rubric lost.yaml", "lost.yaml"),
    ],
)
def test_a_wrong_call_exits_2(run, tmp_path, line, message):
    result = run(line)
    assert result.exit_code == 2
    assert message in result.stderr
    assert not (tmp_path / "r").exists()
