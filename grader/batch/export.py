"""A finished batch into the LMS's gradebook, and its feedback into the zip that it takes back."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader.batch import marks
from grader.batch.folder import Folder, Record, Row
from grader.model.errors import UsageError
from grader.model.storage import write_atomically
from grader.platforms.gradebook import Column, open_column
from grader.platforms.people import join, no_match
from grader.platforms.roster import feedback_name
from grader.platforms.tables import figure

NOT_IN_GRADEBOOK = "Not matched to a row of the gradebook"
NO_SUBMISSION = "In the gradebook with no submission, so left as they were"
LOCKED = "Locked in Moodle, which would skip the grade"
KEPT = "Kept the gradebook's grade, which --overwrite replaces"


@dataclass
class Export:
    column: str
    filled: list[Row] = field(default_factory=list)
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # By reason.
    notices: list[str] = field(default_factory=list)
    feedback: Path | None = None


def export(
    folder: Folder,
    record: Record,
    gradebook: Path,
    title: str,
    out: Path,
    *,
    overwrite: bool = False,
    scale: bool = False,
) -> Export:
    if out.match(marks.PATTERN) and out.resolve().parent == folder.path.resolve():
        raise UsageError(f"{out} is a name for hand marks; choose another --out")
    if out.resolve() == folder.grades.resolve():
        raise UsageError(f"{out} is the batch's own table; choose another --out")
    column = open_column(gradebook, title, record.platform)
    factor = _factor(column, record.assignment.max_score, scale)
    rows = {row.student.id: row for row in record.rows}
    joined = join([row.student for row in record.rows], column.people, record.platform)
    if not joined:
        raise no_match(gradebook, [row.student for row in record.rows], record.platform)
    result, pages = Export(column.title), dict[str, Row]()
    for person in column.people:
        if person not in joined:
            id = next(iter(person.ids.values()))
            result.left_out[NO_SUBMISSION].append(f"{id} {person.name}".strip())
            continue
        row = rows[joined[person].id]
        if (reason := _held_back(row)) or row.score is None:
            result.left_out[reason].append(row.student.label)
        elif column.is_locked(person.row):
            result.left_out[LOCKED].append(row.student.label)
        elif column.differs(person.row, row.score * factor) and not overwrite:
            grades = f"{person.row[column.index]}, not {figure(round(row.score * factor, 2))}"
            result.left_out[KEPT].append(f"{row.student.label} ({grades})")
        else:
            column.fill(person.row, row.score * factor)
            result.filled.append(row)
            if row.run and (name := feedback_name(person, row.student, record.platform)):
                pages[name] = row
    matched = {student.id for student in joined.values()}
    for id in rows.keys() - matched:
        result.left_out[NOT_IN_GRADEBOOK].append(rows[id].student.label)
    result.notices = list(_notices(column, out))
    write_atomically(out, column.table.encode())
    result.feedback = _pack_feedback(folder, pages, out)
    return result


def _notices(column: Column, out: Path) -> Iterator[str]:
    if column.maximum is None:
        yield "The gradebook states no maximum, so it could not be compared."
    if column.table.delimiter == "\t" and column.table.path.suffix == ".xls" != out.suffix:
        yield f"{out} is tab-separated: Blackboard takes it only if named .xls."


def _factor(column: Column, ours: float, scale: bool) -> float:
    theirs = column.maximum
    if scale and not (theirs and ours):
        raise UsageError(f"--scale needs a maximum for {column.title}, and the gradebook has none")
    if theirs is None or abs(theirs - ours) < 0.005:
        return 1.0
    if not scale:
        raise UsageError(
            f"{column.title} is out of {figure(theirs)}, but the rubric is out of {figure(ours)}; "
            "change one, or add --scale"
        )
    return theirs / ours


def _held_back(row: Row) -> str:
    if row.stale:
        return "Held back: a hand mark was made on an older submission"
    if row.overridden and row.score is not None:
        return ""
    return {
        "missing": NO_SUBMISSION,
        "grader_error": "Held back: the grader failed",
        "unreadable": "Held back: unreadable (a (total) mark in marks.csv gives a score)",
        "graded": "Held back: hand marking is unfinished" if row.pending_score else "",
    }[row.status]


def _pack_feedback(folder: Folder, pages: dict[str, Row], gradebook: Path) -> Path | None:
    """Only beside a grade that went out, so nobody reads a score that was held back."""
    path = gradebook.with_name(f"{gradebook.stem}-feedback.zip")
    if not gradebook.is_file() or not (pages or path.exists()):
        return None
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, row in pages.items():
            archive.writestr(name, folder.feedback(row.student.id).read_bytes())
    write_atomically(path, packed.getvalue())
    return path
