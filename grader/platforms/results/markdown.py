"""GitHub-flavoured Markdown, as for a job summary. Users' text is escaped or fenced."""

import re

from grader.model.report import Report
from grader.platforms.results import common
from grader.reports import summary


def write(report: Report, limit: int) -> bytes:
    blocks = [
        f"## {_inline(summary.heading(report))}",
        f"**{common.headline(report).strip()}** {' '.join(summary.remarks(report))}".strip(),
    ]
    if notes := common.paragraph(*report.notes, common.labelled(summary.comments(report))):
        blocks.append(_fenced(notes))
    if report.status == "graded":
        blocks += [_table(report), *_failures(report, limit)]
    return ("\n\n".join(blocks) + "\n").encode()


def _table(report: Report) -> str:
    lines = [
        f"| {_inline(part.title)} | {summary.part_score(part)} | {summary.standing(part)} |"
        for part in report.parts
    ]
    return "\n".join(["| Part | Points | Result |", "|---|--:|---|", *lines])


def _failures(report: Report, limit: int) -> list[str]:
    checks = summary.checks(report)
    blocks = []
    for check, alike in summary.failures(checks):
        row = common.check_row(check, limit)
        score = summary.out_of(row.score, row.max_score)
        blocks += [f"### ✗ {_inline(row.name)} ({score})", _fenced(row.text)]
        if alike:
            blocks.append(f"The same happened in {', '.join(_inline(c.id) for c in alike)}.")
    if blocked := summary.blocked(checks):
        ids = ", ".join(_inline(check.id) for check in blocked)
        blocks.append(f"Not run until an earlier check passes: {ids}.")
    return blocks


def _inline(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~$#@]|:(?=\S)|(?<=www)\.", r"\\\g<0>", common.name(text))


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
