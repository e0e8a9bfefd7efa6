"""A finished batch into the LMS's gradebook, and its feedback into the zip that it takes back."""

import io
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from grader.batch import marks
from grader.batch.folder import Folder, Record, Row
from grader.model.errors import UsageError
from grader.model.storage import write_atomically
from grader.platforms.gradebook import Column, open_column
from grader.platforms.people import join
from grader.platforms.tables import figure

NOT_IN_GRADEBOOK = "Not matched to a row of the gradebook"
NO_SUBMISSION = "In the gradebook with no submission, so left as they were"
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
        raise UsageError(
            f"{gradebook} has none of the batch's ids, such as {record.rows[0].student.id}; "
            "give grader batch a --roster that has both kinds of id"
        )
    result = Export(column.title)
    for person in column.people:
        if person not in joined:
            id = next(iter(person.ids.values()))
            result.left_out[NO_SUBMISSION].append(f"{id} {person.name}".strip())
            continue
        row = rows[joined[person].id]
        if (reason := _held_back(row)) or row.score is None:
            result.left_out[reason].append(row.student.label)
        elif column.differs(person.row, row.score * factor) and not overwrite:
            grades = f"{person.row[column.index]}, not {figure(round(row.score * factor, 2))}"
            result.left_out[KEPT].append(f"{row.student.label} ({grades})")
        else:
            column.fill(person.row, row.score * factor)
            result.filled.append(row)
    matched = {student.id for student in joined.values()}
    for id in rows.keys() - matched:
        result.left_out[NOT_IN_GRADEBOOK].append(rows[id].student.label)
    if column.maximum is None:
        result.notices.append("The gradebook states no maximum, so it could not be compared.")
    write_atomically(out, column.table.encode())
    result.feedback = _pack_feedback(folder, result.filled, out)
    return result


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


def _pack_feedback(folder: Folder, rows: list[Row], gradebook: Path) -> Path | None:
    """Only beside a grade that went out, so nobody reads a score that was held back."""
    path = gradebook.with_name(f"{gradebook.stem}-feedback.zip")
    pages = {row.student.return_as: row for row in rows if row.run and row.student.return_as}
    if not gradebook.is_file() or not (pages or path.exists()):
        return None
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, row in pages.items():
            archive.writestr(name, folder.feedback(row.student.id).read_bytes())
    write_atomically(path, packed.getvalue())
    return path
