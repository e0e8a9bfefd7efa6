"""Reports for the tests of every view."""

import io
import math

from msgspec.structs import replace
from PIL import Image

from grader.model.report import CheckReport, PartReport, Report, SubmissionRef
from grader.model.run import Curve, Environment, Evidence

HOSTILE = '<script>alert(1)</script> [bold]x[/nope] \x1b[2J\0 ``` |a| ]]> "q" {{7*7}} \u202e'


def png():
    file = io.BytesIO()
    Image.new("RGB", (64, 48), "steelblue").save(file, "PNG")
    return file.getvalue()


def check(check_id, outcome="passed", points=5.0, **fields):
    fields = {"title": f"The title of {check_id}", "hidden": False} | fields
    score = points if outcome == "passed" else 0.0
    return CheckReport(id=check_id, outcome=outcome, score=score, max_score=points, **fields)


def part(part_id, *checks, **fields):
    totals = {
        "title": part_id.capitalize(),
        "manual": not checks,
        "score": sum(each.score for each in checks),
        "max_score": sum(each.max_score for each in checks),
    }
    return PartReport(id=part_id, checks=list(checks), **totals | fields)


def report(*parts, **fields):
    score = sum(each.score for each in parts)
    usual = {
        "assignment": "regression",
        "title": "Neural network regression",
        "submission": SubmissionRef("ivaroga", "ab12" * 16),
        "status": "graded",
        "score": score,
        "raw_score": score,
        "max_score": sum(each.max_score for each in parts),
        "pending_score": sum(each.max_score for each in parts if each.pending),
        "environment": Environment(grader="1", python="3.11", numpy="2.0", isolation="landlock"),
    }
    return Report(parts=list(parts), **usual | fields)


def typical():
    steps = [float(step) for step in range(1, 101)]
    curve = Curve(
        "Training RMSE by epoch",
        steps,
        [0.55 + 0.45 * math.exp(-x / 9) + 0.01 * math.sin(x) for x in steps],
        [0.1 + 0.9 * math.exp(-x / 18) for x in steps],
    )
    wrong = Evidence(
        call="backward(X, T, Ws)", expected="[[0.132, -0.41]]", actual="[[0.377, -0.93]]"
    )
    crash = Evidence(
        call="use(X, Ws)",
        error="ValueError: matmul: size 3 is different from 4",
        place="A2.ipynb, cell 7, line 4",
        source_line="    Y = X @ W",
        output="shape (5, 3)\n",
    )
    graded = report(
        part("forward", check("forward.shape"), check("forward.values", points=15.0, hidden=True)),
        part(
            "backward",
            check("backward.shape"),
            check(
                "backward.gradient",
                "failed",
                15.0,
                title="backward returns the gradient of the mean squared error",
                message="The gradient for layer 1 of 3 is wrong; the output layer's is right.",
                hint="It matches a backward pass that leaves out the derivative of tanh, 1 - Z**2.",
                evidence=wrong,
            ),
            check("backward.deep", "blocked", hidden=True, message="It needs backward.gradient."),
            comment="Close: look again at the hidden layers.",
        ),
        part(
            "train",
            check(
                "train.learns", "failed", message="It stalls.", evidence=Evidence(curves=[curve])
            ),
            check("train.use", "crashed", message="use raised an error.", evidence=crash),
            check("train.plot", evidence=Evidence(figures=[png()])),
            check("train.large", "timeout", hidden=True, message="It took over 5 s."),
        ),
        part("discussion", max_score=10.0, pending=True, answer="More units fit the noise."),
        notes=["Cell 9 was skipped: SyntaxError on line 2."],
        flags=["It resembles the work of twen."],
        comment="A good start.",
    )
    return replace(graded, score=27.0, late_penalty=3.0)


def hostile():
    """Every text field holds markup of every kind."""
    texts = dict.fromkeys(["call", "expected", "actual", "place", "source_line", "output"], HOSTILE)
    seen = Evidence(**texts, error=f"E{HOSTILE}", curves=[Curve(HOSTILE, [0, 1], [1, 2], [2, 1])])
    failed = check("a.x", "failed", title=HOSTILE, message=HOSTILE, hint=HOSTILE, evidence=seen)
    return report(
        part("a", failed, check("a.y", title=HOSTILE), title=HOSTILE, comment=HOSTILE),
        part("b", max_score=5.0, answer=HOSTILE),
        title=HOSTILE,
        submission=SubmissionRef(HOSTILE, ""),
        notes=[HOSTILE],
        comment=HOSTILE,
    )


def leaky():
    """A hidden check that wrongly carries evidence."""
    seen = Evidence(call="SECRET", figures=[png()], curves=[Curve("SECRET", [0], [1], [2])])
    return report(part("a", check("a.x", "failed", hidden=True, evidence=seen)))


def grader_error():
    notes = ["The suite could not be collected."]
    return report(status="grader_error", score=None, raw_score=None, max_score=75.0, notes=notes)


def unreadable():
    lost = part("a", check("a.x", "blocked"))
    return report(lost, status="unreadable", notes=["work.pdf holds no Python code."])


ALL = [typical, hostile, leaky, grader_error, unreadable]
