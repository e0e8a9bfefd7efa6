import json

import jsonschema
import pytest

from grader.model.errors import UsageError
from grader.reports import json_report
from tests.reports import samples


@pytest.mark.parametrize("sample", samples.ALL)
def test_reads_back_and_fits_the_schema(sample):
    data = json_report.encode(sample())
    assert json_report.decode(data) == sample()
    jsonschema.validate(json.loads(data), json_report.schema())


def test_a_curve_that_diverges_stays_strict_json():
    report = samples.typical()
    report.parts[2].checks[0].evidence.curves[0].actual[:2] = [float("nan"), float("inf")]
    again = json_report.decode(json_report.encode(report))
    assert again.parts[2].checks[0].evidence.curves[0].actual[:2] == [None, None]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_reads_what_powershell_saves(encoding):
    data = json_report.encode(samples.typical()).decode().encode(encoding)
    assert json_report.decode(data) == samples.typical()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"schema_version": 1', b'"schema_version": 2'),
        (b'"score": 27.0', b'"score": NaN'),
        (b'"score": 27.0', b'"score": null'),
        (b'"score": 27.0', b'"score": -1'),
        (b'"graded"', b'"grader_error"'),
        (b"{", b""),
    ],
)
def test_refuses_what_is_not_a_report(old, new):
    with pytest.raises(UsageError, match="not a score report"):
        json_report.decode(json_report.encode(samples.typical()).replace(old, new, 1))


def test_the_shipped_schema_is_current():
    shipped = json.loads(json_report.SCHEMA_FILE.read_bytes())
    assert shipped == json_report.schema(), "write json.dumps(schema(), indent=2) to SCHEMA_FILE"
