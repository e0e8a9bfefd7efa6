"""Which assignment a submission is for."""

import re
from collections.abc import Iterable

from grader.intake import paths
from grader.intake.finder import Finder
from grader.intake.library import Library
from grader.intake.survey import Survey
from grader.model.assignment import Assignment
from grader.model.errors import Unreadable, UsageError
from grader.model.submission import Files


def infer(files: Files, assignments: Iterable[Assignment]) -> Assignment:
    """The assignment that the files' names or definitions point to."""
    assignments = list(assignments)
    if len(assignments) == 1:
        return assignments[0]
    advice = f"Name it with -a: {', '.join(each.name for each in assignments)}."
    try:
        library = Library(files)
        evidence = [_evidence(library, each) for each in assignments]
    except Unreadable as error:
        raise UsageError(f"Cannot tell which assignment this is. {error} {advice}") from error
    best = max(evidence, default=(False, False, 0.0))
    if not any(best) or evidence.count(best) > 1:
        why = "".join(f" {reason}" for reason in list(library.rejected.values())[:1])
        raise UsageError(f"Cannot tell which assignment this is.{why} {advice}")
    return assignments[evidence.index(best)]


def _evidence(library: Library, assignment: Assignment) -> tuple[bool, bool, float]:
    """Whether it defines most names, whether it has the assignment's file, and weaker signs."""
    candidates = Survey(Finder(library, assignment)).candidates
    defined = {name for each in candidates for name in each.offers}
    share = len(defined) / max(len(assignment.names), 1)
    stems = [paths.stem(path).lower() for path in [*library.sources, *library.rejected]]
    expected = paths.stem(assignment.file).lower()
    word = re.escape(expected).replace("_", "[-_ ]?")
    if any(paths.original(stem) == expected for stem in stems):
        return share > 0.5, True, 0.0  # So a folder of several assignments is a tie.
    if any(re.search(rf"(?<![a-z]){word}(?![a-z])", stem) for stem in stems):
        return share > 0.5, False, 1 + share
    return share > 0.5, False, share if len(defined) > 1 else 0.0
