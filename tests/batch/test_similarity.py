import re
from pathlib import Path

from grader.batch.folder import Pair
from grader.batch.similarity import passages, similar

VARIANTS = Path(__file__).parents[2] / "grader/suites/regression/private/variants"
FIRST, SECOND, THIRD, *_ = CODE = [p.read_text("utf-8") for p in sorted(VARIANTS.glob("*.py"))]


def pairs(work, template="", solution=""):
    work = {id: passages([code]) for id, code in work.items()}
    return similar(work, passages([template]), passages([solution]))


def test_independent_work_is_not_similar():
    assert pairs({str(n): code for n, code in enumerate(CODE)}) == []


def test_renaming_and_commenting_hide_nothing():
    disguised = re.sub(r"(?<![.\w])(X|T|Ws)\b", r"my_\1", FIRST).replace(":\n", ":  # mine\n\n")
    assert pairs({"a": FIRST, "b": SECOND, "c": disguised}) == [Pair("a", "c", 1.0)]


def test_the_template_is_ignored():
    template = "\n".join(CODE[2:])
    work = {"a": template + FIRST, "b": template + SECOND, "c": template, "d": template}
    assert pairs(work) != []
    assert pairs(work, template) == []


def test_the_solution_is_compared_even_when_many_copy_it():
    found = pairs({str(n): FIRST for n in range(40)} | {"own": SECOND}, solution=FIRST)
    assert found == [Pair(str(n), None, 1.0) for n in range(40)]


def test_a_ring_makes_one_pair_for_each_copy():
    found = pairs({str(n): THIRD for n in range(8)})
    assert found == [Pair("0", str(n), 1.0) for n in range(1, 8)]
