"""The stretch of a handout that restates the rubric: points, limits and dates."""

import re
import textwrap
from pathlib import Path

from grader.model.assignment import Assignment, Late, Part
from grader.model.errors import UsageError
from grader.model.text import decode
from grader.reports.summary import count, points

FILE = "README.md"
START, END = "<!-- rubric -->", "<!-- /rubric -->"

_BLOCK = re.compile(r"<!--\s*rubric\s*-->.*?<!--\s*/rubric\s*-->", re.DOTALL | re.IGNORECASE)
_MARK = re.compile(r"<!--\s*/?rubric\s*-->", re.IGNORECASE)


def with_table(assignment: Assignment) -> str:
    """The handout with the rubric between its two marks, or at the end if it has none."""
    path = assignment.template / FILE
    try:
        text = decode(path.read_bytes())[0] if path.exists() else f"# {assignment.title}\n"
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not (marks := _MARK.findall(text)):
        text = f"{text.rstrip()}\n\n## Points and limits\n\n{START}{END}\n"
    elif len(marks) != 2 or not _BLOCK.search(text):
        raise UsageError(f"{path} needs one line {START} and, after it, one line {END}")
    paragraphs = [_shares(assignment), _limits(assignment), _dates(assignment.late)]
    paragraphs = [textwrap.fill(each, 100) for each in [*paragraphs, _hand_in(assignment)] if each]
    block = "\n\n".join([START, _table(assignment), *paragraphs, END])
    return _BLOCK.sub(lambda _: block, text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def _table(assignment: Assignment) -> str:
    rows = [["Part", "Title", "Points", "Hidden", "CPU time"], ["---", "---", "--:", "--:", "---"]]
    for part_id, part in assignment.parts.items():
        title = re.sub(r"([|<])", r"\\\1", one_line(part.title))
        hidden = "by hand" if part.manual else points(_hidden(part))
        rows.append([f"`{part_id}`", title, points(part.max_score), hidden, _cpu(part, assignment)])
    hidden = points(sum(map(_hidden, assignment.parts.values())))
    rows.append(["", "**Total**", f"**{points(assignment.max_score)}**", f"**{hidden}**", ""])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _hidden(part: Part) -> float:
    return sum(part.worth(check) for check in part.checks.values() if check.hidden)


def _cpu(part: Part, assignment: Assignment) -> str:
    limits = [check.cpu or assignment.limits.cpu for check in part.checks.values()]
    if not limits:
        return ""
    span = " to ".join(map(points, sorted({min(limits), max(limits)})))
    return f"{span} s a check" + (f", {points(part.budget)} s in all" if part.budget else "")


def _shares(assignment: Assignment) -> str:
    parts = assignment.parts.values()
    hidden, manual = sum(map(_hidden, parts)), sum(p.max_score for p in parts if p.manual)
    public = assignment.max_score - hidden - manual
    text = f"The public checks, which you can run yourself, hold {count(public, 'point')}."
    if hidden:
        text += f" Hidden checks, which run when your work is graded, hold {points(hidden)}."
    return text + (f" Written answers hold {points(manual)}." if manual else "")


def _limits(assignment: Assignment) -> str:
    limits = assignment.limits
    return (
        f"Loading your code may take {points(limits.setup_cpu)} s of CPU time. It may use "
        f"{limits.memory_mb} MB of memory and write {limits.disk_mb} MB of files."
    )


def _dates(late: Late) -> str:
    said = []
    if late.due:
        zone = late.due.tzname() or late.timezone
        said.append(f"**Due:** {late.due:%A} {late.due.day} {late.due:%B %Y, %H:%M} ({zone}).")
    if late.due and late.percent_per_day:
        grace = f"After {count(late.grace_minutes, 'minute')} of grace, each"
        said.append(
            f"{grace if late.grace_minutes else 'Each'} day or part of a day late costs "
            f"{points(late.percent_per_day)}% of your score."
        )
    elif late.flagged_percent:
        said.append(f"Late work loses {points(late.flagged_percent)}% of its score.")
    if late.max_percent < 100 and (late.flagged_percent or (late.due and late.percent_per_day)):
        said.append(f"The penalty is at most {points(late.max_percent)}%.")
    return " ".join(said)


def _hand_in(assignment: Assignment) -> str:
    stem = Path(assignment.file).stem
    text = f"**Hand in** `{stem}.py` or `{stem}.ipynb`, with any module of yours that it imports."
    if assignment.scripts:
        text += " Plain scripts are accepted too."
    if any(part.manual for part in assignment.parts.values()):
        text += " Write your answers under the headings in the notebook, or hand in `answers.md`."
    return text
