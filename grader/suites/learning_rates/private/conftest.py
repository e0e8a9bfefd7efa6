from typing import Any

from numpy.random import Generator

from grader import expect

from .. import basics, comparisons
from . import oracle


@expect.shared(hidden=True)
def linear_drawing(
    wrong_basics: list[str], student: Any, sandbox: expect.Sandbox, rng: Generator
) -> comparisons.Drawing:
    basics.repair(sandbox, student, wrong_basics)
    comparison = comparisons.linear(*oracle.points(rng, 7), 23)
    return comparison.judge(student, sandbox, lambda *arguments: oracle.line(*arguments)[2])


@expect.shared(hidden=True)
def softmax_drawing(
    wrong_basics: list[str], student: Any, sandbox: expect.Sandbox, rng: Generator
) -> comparisons.Drawing:
    basics.repair(sandbox, student, wrong_basics)
    comparison = comparisons.softmax(*oracle.classes(rng, 100, 3, 4), 11)
    return comparison.judge(student, sandbox, oracle.softmax_costs)
