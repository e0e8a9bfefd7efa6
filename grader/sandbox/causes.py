"""Telling a student what an exception of theirs means."""

import re

from grader.model.assignment import Assignment
from grader.model.failure import Crashed, Failure, Forbidden, Missing, StudentError
from grader.sandbox.child.messages import Raised

VERSION_FLAG = "A failure may come only from the numpy version: the code uses what numpy removed."

_REMOVED = re.compile(
    r"module 'numpy[\w.]*' has no attribute "
    r"'(float|int|object|str|complex|asscalar|alen|trapz|in1d|product|cumproduct|row_stack|math"
    r"|alltrue|sometrue|NAN|msort|find_common_type)'"
    r"|was removed in the NumPy|cannot import name '\w+' from 'numpy"
    r"|'numpy.ndarray' object has no attribute '(ptp|itemset|tostring)'"
)
_ONE_ELEMENT = "only 0-dimensional arrays can be converted to Python scalars"


def failure(raised: Raised, name: str, assignment: Assignment) -> Failure:
    """The message is ours alone; the student's text goes in the evidence."""
    subject = f"`{name}`" if name else "Your code"
    detail = raised.text.partition(": ")[2]
    error: Failure
    if raised.kind == "Undefined":
        error = Missing(f"{subject} is not defined.")
        error.evidence.error = detail
        return error
    if raised.kind == "NotImplementedError":
        return Missing(f"{subject} is not implemented yet.")
    library = next((each for each in assignment.forbidden if each == detail), None)
    if raised.kind == "ForbiddenUse" and library:
        return Forbidden(f"{subject} uses {library}, but this assignment is done from scratch.")
    if raised.kind == "MemoryError":
        return Crashed(f"{subject} needed more than {assignment.limits.memory_mb} MB of memory.")
    error = StudentError(f"{subject} raised an error.")
    error.evidence.error = explained(raised.text.removeprefix("TooLarge: "))
    return error


def explained(text: str) -> str:
    if _REMOVED.search(text):
        return f"{text.partition(chr(10))[0]} Older numpy had this name; it has been removed."
    if _ONE_ELEMENT in text:
        return f"{text}. Older numpy took a one-element array for a number; use .item()."
    if missing := re.search(r"No module named '([\w.]+)'", text):
        return f"{text}. `{missing[1]}` is neither installed for grading nor among your files."
    return text


def is_version_difference(text: str) -> bool:
    return _ONE_ELEMENT in text or bool(_REMOVED.search(text))
