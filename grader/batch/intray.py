"""Everyone in the class and their work: the download, the roster and files sent in later."""

import io
import zipfile
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from grader import intake
from grader.batch.folder import Folder
from grader.model.assignment import Late
from grader.model.errors import GraderError, Unreadable, UsageError
from grader.model.storage import write_atomically
from grader.model.submission import Files
from grader.platforms.download import Download
from grader.platforms.people import Student, find
from grader.platforms.roster import enrol
from grader.platforms.sources import Source
from grader.reports.summary import count

LISTED = 8


class InTray:
    def __init__(self, download: Download, roster: Path | None, folder: Folder) -> None:
        self._download, self._folder, self.platform = download, folder, download.platform
        if roster:
            self._enrolled = enrol(roster, download.students, download.platform)
        else:
            self._enrolled = [(student, student.id) for student in download.students]
        self._enrolled.sort(key=lambda each: each[0].id)
        self._work = {student.id: work for student, work in self._enrolled}

    @property
    def students(self) -> list[Student]:
        return [self._as_graded(student) for student, _ in self._enrolled]

    def notices(self, late: Late) -> list[str]:
        """What concerns the download as a whole."""
        found = []
        if strays := self._download.strays:
            found.append(f"Not graded, because no student is named in: {_some(strays)}")
        undated = [each.id for each, work in self._enrolled if work and not each.submitted]
        # Canvas gives no times, but it flags all that is late.
        if undated and self.platform != "canvas" and (late.percent_per_day or late.flagged_percent):
            found.append(
                f"No late penalty was applied to {count(len(undated), 'submission')} for which the "
                f"download gives no time ({_some(undated)}). Check in the LMS which were late."
            )
        return found

    def has_work(self, id: str) -> bool:
        return bool(self._work[id]) or self._folder.replacement(id).exists()

    def files(self, id: str) -> Files:
        path = self._folder.replacement(id)
        if not path.exists():
            return self._download.files(self._work[id])
        try:
            with closing(Source(path)) as source:
                return source.files({name: name for name in source.paths() if name[-1] != "/"})
        except UsageError as error:
            raise GraderError(str(error)) from None

    def replace(self, id: str, path: Path) -> None:
        """Keep a copy, as one file so that it is there whole or not at all."""
        id = find(id, [student for student, _ in self._enrolled]).id
        try:
            files = intake.read(path)
        except Unreadable as error:
            raise UsageError(f"{path}: {error}") from None
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        write_atomically(self._folder.replacement(id), packed.getvalue())

    def _as_graded(self, student: Student) -> Student:
        path = self._folder.replacement(student.id)
        if not path.exists():
            return student
        flag = f"Graded from replacements/{path.name}, not from the download."
        return replace(student, team="", flags=[*student.flags, flag])


def _some(names: list[str]) -> str:
    return ", ".join(names[:LISTED]) + f" and {len(names) - LISTED} more" * (len(names) > LISTED)
