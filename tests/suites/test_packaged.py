"""The five packaged assignments, with a quick audit. `grader audit` runs the whole corpus."""

import pytest
from msgspec import structs

from grader import rubric
from grader.authoring import audit, corpus

ASSIGNMENTS = rubric.load().assignments
every_assignment = pytest.mark.parametrize("assignment", ASSIGNMENTS.values(), ids=ASSIGNMENTS)


def test_the_parts_are_worth_what_the_handouts_promise():
    worth = {name: [p.max_score for p in each.parts.values()] for name, each in ASSIGNMENTS.items()}
    assert worth == {
        "feedforward": [3, 1, 7, 5, 1, 1, 1, 1],
        "regression": [10, 10, 15, 25, 25, 15],
        "logistic": [10, 12, 5, 10, 5, 18],
        "learning_rates": [1, 5, 3, 8, 3],
        "supervised": [6, 6, 14, 8, 6],
    }


@every_assignment
def test_the_public_checks_hold_under_a_quarter_of_the_points(assignment):
    checks = assignment.checks.values()
    assert 4 * sum(c.points for c in checks if not c.hidden) < sum(c.points for c in checks)


@every_assignment
def test_work_that_hangs_everywhere_fits_half_a_core_for_ten_minutes(assignment):
    total = 0
    for part in assignment.parts.values():
        limits = sum(check.cpu or assignment.limits.cpu for check in part.checks.values())
        total += min(limits, part.budget or limits)
    assert total < 240


@every_assignment
def test_the_corpus_is_large_and_most_bugs_have_a_named_mistake(assignment):
    samples = corpus.samples(assignment)
    bugs = [sample.bug for sample in samples if sample.bug]
    assert sum(sample.kind == "correct" for sample in samples) > 6 and len(bugs) >= 25
    assert sum(bool(bug.mistake) for bug in bugs) >= 0.8 * len(bugs)


@every_assignment
def test_a_quick_audit_finds_nothing(assignment):
    samples = corpus.samples(assignment)
    correct = [sample for sample in samples if sample.kind == "correct"]
    bugs = [sample for sample in samples if sample.bug]
    template = [sample for sample in samples if sample.kind == "template"]
    chosen = [correct[0], *correct[-2:], *template, *bugs[:: len(bugs) // 5]]
    findings = audit.audit(assignment, audit.plan(chosen, seeds=1, every_seed=False), jobs=1)
    assert findings.gradings.total() == len(chosen)
    assert findings.wrongly_failed == findings.wrongly_passed == []
    assert findings.wrong_hints == findings.missing_hints == []


def test_a_draw_that_tells_nothing_does_not_fail_a_falling_step_size():
    assignment = ASSIGNMENTS["feedforward"]
    (sample,) = (s for s in corpus.samples(assignment) if s.name == "short_batch_dropped_matrices")
    assert audit.audit(assignment, [(sample, 34)], jobs=1).wrongly_failed == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("0.05 *", "1 / np.sqrt(numIter) *"),
        ("0.05 *", "50 / numIter *"),
        (
            "self.step(self.training, stepSize)",
            "for k in range(len(self.training) // 2): "
            "self.step(self.training[2 * k : 2 * k + 2], stepSize)",
        ),
    ],
    ids=["root of the run's length", "the run's length", "whole pairs of rows only"],
)
def test_unusual_but_allowed_steps_lose_nothing(old, new):
    assignment = ASSIGNMENTS["feedforward"]
    (sample,) = (s for s in corpus.samples(assignment) if s.name == "textbook")
    ((name, code),) = sample.files.items()
    assert old.encode() in code
    changed = structs.replace(sample, files={name: code.replace(old.encode(), new.encode())})
    assert audit.audit(assignment, [(changed, 0)], jobs=1).wrongly_failed == []


def test_scripts_that_read_the_data_from_their_authors_folder_lose_nothing():
    assignment = ASSIGNMENTS["logistic"]
    (sample,) = (s for s in corpus.samples(assignment) if s.name == "script_own_functions")
    files = {
        name: code.replace(b'"data', b'"C:/ml/data').replace(b"gradient_descent", b"descend")
        for name, code in sample.files.items()
    }
    assert sum(code.count(b"C:/ml/") for code in files.values()) == 2
    moved = structs.replace(sample, files=files)
    assert audit.audit(assignment, [(moved, 0)], jobs=1).wrongly_failed == []
