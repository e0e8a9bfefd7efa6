"""JUnit XML: a suite for each part, with scores as properties. `error` is only ever our fault."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.model.report import Report
from grader.platforms.results import common
from grader.reports import summary

COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def write(report: Report, limit: int) -> bytes:
    root = Element("testsuites", name=common.name(report.assignment))
    whole = _suite(root, "submission", report.score, report.max_score)
    if report.status != "graded":
        kind = "error" if report.score is None else "failure"
        _problem(_case(whole, "The work was graded"), kind, report.status, common.overview(report))
    SubElement(whole, "system-out").text = common.overview(report)
    for part in report.parts:
        suite = _suite(root, part.id, None if part.pending else part.score, part.max_score)
        if part.pending:
            _problem(_case(suite, part.title), "skipped", "", summary.standing(part))
        for row in common.part_rows(part, limit):
            case = _case(suite, row.name)
            if row.outcome != "passed":
                kind = "skipped" if row.outcome == "blocked" else "failure"
                _problem(case, kind, row.outcome, row.text)
    for group in root, *root:
        group.attrib |= {key: str(len(list(group.iter(tag)))) for key, tag in COUNTED.items()}
    indent(root)
    content: bytes = tostring(root, "utf-8", xml_declaration=True)
    return content + b"\n"


def _suite(root: Element, name: str, score: float | None, maximum: float) -> Element:
    suite = SubElement(root, "testsuite", name=common.name(f"{root.get('name')}.{name}"))
    properties = SubElement(suite, "properties")
    for key, value in ("score", score), ("max_score", maximum):
        if value is not None:
            SubElement(properties, "property", name=key, value=str(value))
    return suite


def _case(suite: Element, name: str) -> Element:
    return SubElement(suite, "testcase", classname=suite.attrib["name"], name=common.name(name))


def _problem(case: Element, kind: str, outcome: str, text: str) -> None:
    problem = SubElement(case, kind, message=text.partition("\n")[0])
    if kind != "skipped":
        problem.set("type", outcome)
        problem.text = text
