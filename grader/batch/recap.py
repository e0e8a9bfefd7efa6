"""What a batch and an export tell the instructor when they end."""

from collections import Counter
from pathlib import Path

from grader.batch import marks, overview
from grader.batch.export import Export
from grader.batch.folder import Folder, Record
from grader.batch.publish import Change
from grader.model.text import printable
from grader.reports.summary import count, points

LISTED = 20


def of_batch(folder: Folder, record: Record, changes: list[Change], new_runs: int) -> str:
    rows = record.rows
    source = "folder" if record.platform == "plain" else f"{record.platform.title()} download"
    statuses = Counter(row.status.replace("_", " ") for row in rows)
    tally = ", ".join(f"{number} {status}" for status, number in statuses.most_common())
    questions = [
        f"{count(number, 'answer')} on {folder.marking(id)}"
        for id, number in overview.unmarked(record).items()
        if number
    ]
    review = [f"{row.student.label}: {' '.join(row.review)}" for row in rows if row.review]
    pairs = [
        f"{pair.first} and {pair.second or 'the reference solution'}: {pair.shared:.0%}"
        for pair in record.pairs
    ]
    return _text(
        [
            f"{record.assignment.title}: {count(len(rows), 'student')} from a {source}",
            f"{tally}; {count(new_runs, 'submission')} run this time",
        ],
        _changes(changes),
        _section("Missing", [row.student.label for row in rows if row.status == "missing"], LISTED),
        _section("To review", record.notices + review, LISTED),
        _section("Unusually similar", pairs, LISTED),
        _section(f"To mark by hand in {folder.path / marks.FILE}", questions),
        [f"Overview: {folder.overview}", f"Grades:   {folder.grades}"],
    )


def of_export(export: Export, changes: list[Change], out: Path) -> str:
    flagged = [
        f"{row.student.label}: {' '.join(row.review)}" for row in export.filled if row.review
    ]
    return _text(
        _changes(changes),
        *(_section(reason, sorted(names)) for reason, names in sorted(export.left_out.items())),
        _section("Exported, though listed for review", flagged),
        export.notices,
        [f"{count(len(export.filled), 'grade')} in {export.column}: {out}"]
        + [f"Feedback to upload: {export.feedback}"] * bool(export.feedback),
    )


def _changes(changes: list[Change]) -> list[str]:
    def shown(score: float | None) -> str:
        return "no score" if score is None else points(score)

    lines = [f"{row.student.label}: {shown(old)} -> {shown(row.score)}" for row, old in changes]
    return _section("Scores that changed (earlier reports are in history/)", lines)


def _section(title: str, lines: list[str], most: int | None = None) -> list[str]:
    shown = [f"  {line}" for line in lines[:most]]
    rest = [f"  and {len(lines) - len(shown)} more, in the overview"] * (len(lines) > len(shown))
    return [f"{title}:", *shown, *rest] if lines else []


def _text(*blocks: list[str]) -> str:
    """A name that holds a line break cannot pass for a line of ours."""
    return "\n\n".join(
        "\n".join(printable(line).replace("\n", " ") for line in block) for block in blocks if block
    )
