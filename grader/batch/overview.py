"""The files about the class as a whole: grades.csv, the overview and the marking pages."""

import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grader.batch.folder import Folder, Record
from grader.model.errors import UsageError
from grader.model.storage import write_atomically
from grader.platforms import tables
from grader.platforms.people import without_zeros
from grader.platforms.tables import figure, inert

BINS = 10
COMMON_MISTAKES = 12


def pages(folder: Folder, record: Record) -> list[Path]:
    return [folder.grades, folder.overview, *map(folder.marking, _questions(record))]


def write(folder: Folder, record: Record) -> None:
    write_atomically(folder.grades, _grades(folder, record))
    shared = {"folder": folder, "record": record, "assignment": record.assignment}
    _page(folder.overview, "overview.html", **shared, **_statistics(record))
    for id in _questions(record):
        work = _work(folder, record, id)
        _page(folder.marking(id), "marking.html", **shared, id=id, work=work, reflow=_reflow)


def require_unedited(folder: Folder, record: Record) -> None:
    """A score that was typed into grades.csv would neither count nor survive."""
    try:
        table = tables.read(folder.grades, ("id", "score").__contains__, "scores")
    except (OSError, UsageError):
        return
    scores: dict[str, list[float | None]] = defaultdict(list)
    for each in record.rows:
        scores[without_zeros(inert(each.student.id))].append(each.score)
    id, column = table.column("id"), table.column("score")
    for row in table.rows:
        typed, ours = tables.number(row[column]), scores.get(without_zeros(row[id]))
        if (
            ours
            and typed is not None
            and not any(abs(typed - s) < 0.006 for s in ours if s is not None)
        ):
            raise UsageError(
                f"{table.where(row)}: the score was changed by hand, which has no effect here; "
                "enter it in marks.csv as a (total) mark, and delete grades.csv"
            )


def unmarked(record: Record) -> dict[str, int]:
    """How many students still wait for each question's mark."""
    waiting = [row for row in record.rows if row.status == "graded" and not row.overridden]
    return {id: sum(id not in row.parts for row in waiting) for id in _questions(record)}


def _questions(record: Record) -> list[str]:
    return [id for id, part in record.assignment.parts.items() if part.manual]


def _page(path: Path, template: str, **context: Any) -> None:
    from grader.reports import html  # An unchanged rerun draws nothing.

    write_atomically(path, html.render(template, package="grader.batch", **context).encode())


def _grades(folder: Folder, record: Record) -> bytes:
    parts = record.assignment.parts
    titles = ["id", "name", "status", "score", "max_score", "raw_score", "late_penalty"]
    titles += ["pending_score", *(f"part_{id}" for id in parts), "submitted", "late", "review"]
    table = tables.new(folder.grades, titles)
    table.codec = "utf_8"  # Programs read this file too, and most take a BOM for part of "id".
    for row in record.rows:
        student = row.student
        scores = [row.score, record.assignment.max_score, row.raw_score]
        scores += [None, None] if row.raw_score is None else [row.late_penalty, row.pending_score]
        scores += map(row.parts.get, parts)
        time = student.submitted.isoformat(timespec="seconds") if student.submitted else ""
        late = "yes" if student.late or row.late_penalty else ""
        who = [inert(student.id), inert(student.name), row.status]
        table.append([*who, *map(figure, scores), time, late, inert(" ".join(row.review))])
    return table.encode()


def _statistics(record: Record) -> dict[str, Any]:
    graded = [row for row in record.rows if row.status == "graded"]
    scores = [row.score for row in graded if row.score is not None]
    width = record.assignment.max_score / BINS or 1.0
    bins = Counter(min(int(round(score / width, 6)), BINS - 1) for score in scores)
    mistakes = Counter(mistake for row in graded for mistake in row.mistakes)
    return {
        "statuses": Counter(row.status for row in record.rows),
        "median": statistics.median(scores) if scores else None,
        "mean": statistics.fmean(scores) if scores else None,
        "histogram": [(n * width, (n + 1) * width, bins[n]) for n in range(BINS)],
        "failures": Counter(id for row in graded for id in row.failed),
        "mistakes": mistakes.most_common(COMMON_MISTAKES),
        "unmarked": unmarked(record),
        "by_id": {row.student.id: row for row in record.rows},
    }


def _reflow(answer: str) -> str:
    """Join the lines that an editor wrapped, and leave lists, code and short lines alone."""
    return re.sub(r"(?<=[^\n]{60})\n(?![\s#|>]|[-*+] |\d+[.)] |```)", " ", answer)


def _work(folder: Folder, record: Record, id: str) -> Iterator[dict[str, Any]]:
    """One report at a time, since each holds its figures."""
    for row in record.rows:
        if row.run:
            parts = folder.stored_report(row.student.id).parts
            yield {
                "row": row,
                "part": next((part for part in parts if part.id == id), None),
                "plots": sorted(folder.plots(row).glob("*.png")),
                "documents": sorted(folder.documents(row).glob("*.pdf")),
            }
