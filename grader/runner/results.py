"""From a check's failure to a Result that is bounded in size and safe to print."""

import msgspec

from grader.model.failure import Failure, Mistake
from grader.model.run import Evidence, Result
from grader.model.text import printable

MAX_PICTURE_BYTES = 400_000  # For a whole report, which must stay under 1 MB.
_TEXT_LIMITS = {"call": 400, "expected": 600, "actual": 600, "error": 1000, "output": 4000}


def blocked(title: str, blocker: str) -> Result:
    return Result(title=title, outcome="blocked", message=f"First get this to pass: {blocker}.")


def result(title: str, failure: Failure | None, mistake: Mistake | None) -> Result:
    if failure is None:
        return Result(title=title, outcome="passed")
    texts = {
        name: printable(value, _TEXT_LIMITS.get(name, 200))
        for name, value in msgspec.structs.asdict(failure.evidence).items()
        if isinstance(value, str)
    }
    return Result(
        title=title,
        outcome=failure.outcome,
        message=printable(failure.message),
        hint=f"It looks as if you {mistake.name}. {mistake.hint}" if mistake else "",
        mistake=mistake.name if mistake else "",
        evidence=msgspec.structs.replace(failure.evidence, **texts),
        inputs=printable(failure.inputs, 20_000),
    )


def add_pictures(results: dict[str, Result], pictures: dict[str, list[bytes]]) -> None:
    room = MAX_PICTURE_BYTES
    for check_id, drawn in pictures.items():
        kept = []
        for png in dict.fromkeys(drawn):
            if png.startswith(b"\x89PNG") and len(png) <= room:
                kept.append(png)
                room -= len(png)
        if kept:
            evidence = results[check_id].evidence or Evidence()
            results[check_id].evidence = msgspec.structs.replace(evidence, figures=kept)
