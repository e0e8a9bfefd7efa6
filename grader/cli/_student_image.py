"""A step of the Dockerfile: write what the student image holds, as one kit for all assignments."""

import sys
from pathlib import Path

from grader import rubric
from grader.authoring import kit, leaks
from grader.model.storage import write_atomically
from grader.pack import PACKAGE, folder_files, pack_all

# With `convert`, a workflow can write its job summary.
_BEYOND_A_KIT = ("container/entry.sh", "cli/convert.py", "platforms/__init__.py")


def main(out: Path) -> None:
    assignments = rubric.load().assignments.values()
    files = {f"grader/{path}": (PACKAGE / path).read_bytes() for path in _BEYOND_A_KIT}
    files |= folder_files(PACKAGE / "platforms" / "results", kit.OURS / "platforms" / "results")
    for assignment in assignments:
        files |= {p: data for p, data in kit.files(assignment).items() if p.startswith("grader/")}
    files["rubric.yaml"] = pack_all(assignments, "student", kit.OURS)["rubric.yaml"]
    for assignment in assignments:
        if leak := next(leaks.find(files, assignment), None):
            raise SystemExit(f"the student image was not built: {leak}")
    for path, content in files.items():
        write_atomically(out / path, content)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
