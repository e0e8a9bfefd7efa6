import json
import re
from datetime import datetime
from pathlib import Path

import jsonschema
import pytest
import yaml
from msgspec.structs import replace

from grader import rubric
from grader.model.errors import UsageError

BASE = """\
version: 1
seed: 0012
assignments:
  k-means:
    title: Café clusters
    file: kmeans.py
    suite: suite
    template: template
    limits: {cpu: 2}
    late: {due: 2026-03-02 23:59, timezone: America/Denver}
    parts:
      assign:
        title: Assign
        names: [assign]
        checks:
          shape: {points: 2.5}
          nearest: {points: 7.5, hidden: true, needs: [assign.shape]}
      essay: {title: Essay, question: "Why?", points: 5}
"""


@pytest.fixture
def load(tmp_path):
    for folder in "suite", "template", "course":
        (tmp_path / folder).mkdir()

    def load(text, name="rubric.yaml", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return rubric.load(tmp_path / name)

    return load


@pytest.fixture
def extend(load):
    load(BASE)
    start = "version: 1\nextends: ../rubric.yaml\nassignments:\n  k-means:\n    "
    return lambda change: load(start + change, "course/course.yaml")


def test_reads_every_field(load, tmp_path):
    loaded = load(BASE)
    entry = loaded.assignment("k-means")
    assert (entry.name, entry.seed, entry.title) == ("k-means", "0012", "Café clusters")
    assert (entry.suite, entry.solution) == (tmp_path / "suite", None)
    assert (entry.max_score, entry.limits.cpu, entry.limits.memory_mb) == (15, 2, 1024)
    assert entry.late.due == datetime(2026, 3, 2, 23, 59)
    assert entry.checks["assign.nearest"].needs == ["assign.shape"]
    assert [check.hidden for check in entry.checks.values()] == [False, True]
    assert loaded.paths == [tmp_path / "rubric.yaml"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_files_read_the_same(load, encoding):
    assert load(BASE.replace("\n", "\r\n"), encoding=encoding) == load(BASE)


def test_spaces_pasted_from_a_web_page_read_the_same(load):
    assert load(BASE.replace(" ", "\xa0")) == load(BASE)


def test_values_mean_what_was_typed(load):
    text = BASE.replace("essay: {title: Essay", "no: {title: 1.10").replace("true", "yes")
    entry = load(text.replace("points: 5", "points: 010")).assignment("k-means")
    assert (entry.parts["no"].title, entry.parts["no"].points) == ("1.10", 10)
    assert entry.checks["assign.nearest"].hidden


def test_anchors_and_merge_keys(load):
    text = BASE.replace("shape: {", "shape: &usual {").replace("points: 7.5", "<<: *usual")
    assert load(text).assignment("k-means").checks["assign.nearest"].points == 2.5


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("hidden:", "hiden:", 17, "unknown key 'hiden' in 'nearest'; did you mean 'hidden'?"),
        ("nearest:", "shape:", 17, "'shape' is already given on line 16"),
        ("nearest:", "near-est:", 17, "cannot be a name"),
        ("k-means:", "../up:", 4, "cannot be a name"),
        ("2.5", "lots", 16, "points must be a number"),
        ("2.5", ".nan", 16, "points must be a number"),
        ("2.5", "nan", 16, "points must be a number"),
        ("2.5", "inf", 16, "points must be a number"),
        ("2.5", "-1", 16, "from 0"),
        ("2.5", "true", 16, "points must be a number"),
        ("2.5", "2,5", 16, "write 2,5 as 2.5"),
        ("points: 2.5", "points:2.5", 16, "space after the colon"),
        ("{points: 2.5}", "2.5", 16, "as in {points: ...}"),
        ("{points: 2.5}", "", 16, "'shape' needs points"),
        ("cpu: 2", "cpu: 0", 9, "above 0"),
        ("cpu: 2", "memory_mb: 1.5", 9, "a whole number from 64"),
        ("true", "maybe", 17, "true or false"),
        ("[assign]", "assign", 14, "must be a list"),
        ("title: Assign", "title: [Assign]", 13, "in quotes"),
        ("title: Assign", "title: Part 1: assign", 13, "in quotes"),
        ("title: Assign", "title: As\asign", 13, "control character"),
        ("    file:", "\tfile:", 6, "tab"),
        ("kmeans.py", "../kmeans.py", 6, "no folder"),
        ("limits: {cpu: 2}", "seed: 4", 9, "top of the file"),
        ("limits: {cpu: 2}", "name: x", 9, "'title'"),
        ("{cpu: 2}", "{cpu: 2", 10, "on line 9"),
        ("{cpu: 2}", "{<<: 2}", 9, "must name a mapping"),
        ("[assign.shape]", "[shape]", 17, "did you mean 'assign.shape'?"),
        ("[assign.shape]", "[assign.nearest]", 17, "needs itself"),
        ("2.5}", "2.5, needs: [assign.nearest]}", 16, "comes after it"),
        ("2.5}\n          nearest: {points: 7.5, hidden: true", "2.5, hidden: true}\n"
         "          nearest: {points: 7.5", 17, "is public but needs the hidden assign.shape"),
        (', question: "Why?"', "", 18, "either checks, or a question and points"),
        (", points: 5", "", 18, "either checks, or a question and points"),
        ("names: [assign]", "question: Why", 12, "checks and a question"),
        ('question: "Why?"', "checks: {x: {points: 0}}", 18, "nobody can earn"),
        ("      essay:", "      a: {title: A, checks: {b_c: {points: 1}}}\n"
         "      a_b: {title: B, checks: {c: {points: 1}}}\n      essay:", 19, "both be test_a_b_c"),
        ("suite: suite", "suite: suit", 7, "no suite folder"),
        ("template: template", "template: stubs", 8, "no template folder"),
        ("Denver", "Denvr", 10, "did you mean 'America/Denver'?"),
        ("America/Denver", "/", 10, "use a name like"),
        (" 23:59", "", 10, "a date and a time of day"),
        ("2026-03-02", "03/02/2026", 10, "a date and a time of day"),
        (", timezone: America/Denver", "", 10, "due has no time zone"),
        ("version: 1", "version: 2\nnovelty: 1", 1, "upgrade"),
        ("version: 1\n", "", 1, "starts with 'version: 1'"),
        ("version: 1", "```yaml\nversion: 1", 1, "cannot start with `"),
        ("seed: 0012", "---", 2, "one YAML document"),
        ("seed: 0012", "extends: lost.yaml", 2, "there is no file"),
        ("seed: 0012", "extends: rubric.yaml", 2, "circle"),
    ],
)  # fmt: skip
def test_a_mistake_is_one_line_with_its_place_and_fix(load, tmp_path, old, new, line, message):
    assert old in BASE
    with pytest.raises(UsageError, match=re.escape(message)) as caught:
        load(BASE.replace(old, new, 1))
    assert str(caught.value).startswith(f"{tmp_path / 'rubric.yaml'}, line {line}: ")
    assert "\n" not in str(caught.value)


ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param("", "version: 1", id="empty"),
        pytest.param("[1, 2]", "version: 1", id="list"),
        pytest.param("a: &a [*a]", "aliases", id="recursive"),
        pytest.param(ALIASES, "aliases", id="exponential"),
        pytest.param("#" * 1_000_001, "over 1,000,000 bytes", id="huge"),
    ],
)
def test_other_files_are_refused(load, text, message):
    with pytest.raises(UsageError, match=message):
        load(text)


def test_a_missing_file_or_assignment_is_named(load, tmp_path):
    with pytest.raises(UsageError, match=r"lost\.yaml: cannot read"):
        rubric.load(tmp_path / "lost.yaml")
    with pytest.raises(UsageError, match="did you mean 'k-means'"):
        load(BASE).assignment("kmeans")


def test_extending_merges_and_keeps_the_order(extend, tmp_path):
    loaded = extend("parts: {essay: null, assign: {checks: {shape: {points: 1}}}}")
    entry = loaded.assignment("k-means")
    assert [(key, c.points) for key, c in entry.checks.items()] == [
        ("assign.shape", 1),
        ("assign.nearest", 7.5),
    ]
    assert (entry.max_score, entry.seed) == (8.5, "0012")
    assert loaded.paths == [tmp_path / "course/course.yaml", tmp_path / "rubric.yaml"]


def test_a_path_is_relative_to_the_file_that_gives_it(extend, tmp_path):
    entry = extend("template: .").assignment("k-means")
    assert (entry.template, entry.suite) == (tmp_path / "course", tmp_path / "suite")


def test_only_null_removes(extend):
    assert extend("limits:  # cpu: 9").assignment("k-means").limits.cpu == 2
    assert extend("limits: null").assignment("k-means").limits.cpu == 5


@pytest.mark.parametrize(
    ("change", "meant"),
    [
        ("parts: {esay: null}", "essay"),
        ("parts: {esay: {points: 1}}", "essay"),
        ("parts: {assign: {checks: {shap: {hidden: true}}}}", "shape"),
        ("parts: {assign: {checks: {shap: {points: 1}}}}", "shape"),
    ],
)
def test_a_misspelt_change_is_not_taken_for_a_new_entry(extend, change, meant):
    with pytest.raises(UsageError, match=rf"course\.yaml, line 5: .*did you mean '{meant}'"):
        extend(change)


def test_a_check_that_the_suite_has_can_be_added(extend, tmp_path):
    (tmp_path / "suite/test_more.py").write_text("def test_assign_shapes(): ...")
    loaded = extend("parts: {assign: {checks: {shapes: {points: 1}}}}")
    assert loaded.assignment("k-means").max_score == 16


def test_extending_the_packaged_rubric_with_a_seed(load):
    loaded = load("version: 1\nextends: packaged\nseed: 1e3\nassignments:\n")
    packaged = rubric.load().assignments
    assert loaded.assignments == {key: replace(a, seed="1e3") for key, a in packaged.items()}
    assert loaded.paths[1] == rubric.PACKAGED


def test_the_fingerprint_ignores_only_paths_and_the_seed(load):
    entry = load(BASE).assignment("k-means")
    moved = replace(entry, suite=Path("/a"), template=Path("/b"), solution=Path("/c"), seed="x")
    assert rubric.fingerprint(moved) == rubric.fingerprint(entry)
    changed = load(BASE.replace("7.5", "8")).assignment("k-means")
    assert rubric.fingerprint(changed) != rubric.fingerprint(entry)


def test_a_dump_reads_back_and_omits_defaults(load):
    entry = replace(load(BASE).assignment("k-means"), title="null", forbidden=[])
    relative = replace(entry, suite=Path("suite"), template=Path("template"))
    text = rubric.dump({"k-means": relative}, "0012").decode()
    assert load(text).assignments == {"k-means": entry}
    assert "suite: suite\n" in text
    assert "memory_mb" not in text
    assert b"seed" not in rubric.dump({"k-means": entry}, "")


def test_the_shipped_schema_is_current():
    shipped = json.loads(rubric.SCHEMA_FILE.read_bytes())
    assert shipped == rubric.schema(), "write json.dumps(schema(), indent=2) to SCHEMA_FILE"


def test_the_schema_allows_changes_but_not_misspellings():
    valid = jsonschema.Draft202012Validator(rubric.schema()).is_valid
    assert valid(yaml.safe_load(BASE))
    assert valid(yaml.safe_load(rubric.PACKAGED.read_bytes()))
    assert valid({"version": 1, "assignments": {"a": None, "b": {"parts": {"c": {"points": 1}}}}})
    assert not valid(yaml.safe_load(BASE.replace("hidden", "hiden")))
    assert not valid(yaml.safe_load(BASE.replace("2.5", "-1")))
