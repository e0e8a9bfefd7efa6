"""One batch from start to finish."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from msgspec.structs import replace

from grader import intake
from grader.batch.dispatch import Dispatcher
from grader.batch.folder import Entry, Folder, Record, file_name, stamp
from grader.batch.intray import InTray
from grader.batch.publish import Change, Publisher
from grader.model.assignment import Assignment
from grader.model.errors import GraderError, Unreadable, UsageError
from grader.model.run import Run
from grader.model.storage import write_atomically
from grader.model.submission import Files, Submission, digest
from grader.pack import pack, run_key
from grader.platforms.people import Student
from grader.runner.pool import Pool, not_run

MAX_DOCUMENTS = 10


@dataclass
class Batch:
    assignment: Assignment
    isolation: str
    intray: InTray
    folder: Folder
    rubric: str = ""
    new_runs: set[str] = field(default_factory=set)

    def grade(
        self,
        pool: AbstractContextManager[Pool],
        progress: Callable[[Iterator[Entry], int], Iterable[Entry]] = lambda entries, _: entries,
    ) -> tuple[Record, list[Change]]:
        """The caller holds the folder's lock."""
        before, students = self.folder.record(), self.intray.students
        if before and before.assignment.name != self.assignment.name:
            raise UsageError(
                f"{self.folder.path} holds the batch of {before.assignment.name}; "
                "choose another --out"
            )
        if before and before.rubric and not self.rubric:
            raise UsageError(
                f"{self.folder.path} was graded by {before.rubric}; pass it again with --rubric"
            )
        record = Record(
            rubric=self.rubric,
            assignment=replace(self.assignment, seed=""),
            platform=self.intray.platform,
            notices=self.intray.notices(self.assignment.late),
            titles=before.titles if before else {},
        )
        publisher = Publisher(self.folder, record, students, before)
        publisher.begin(student.id for student in students if self.intray.has_work(student.id))
        rules = stamp(run_key(self.assignment), self.isolation)
        with Dispatcher(pool) as dispatcher:
            entries = self._entries(students, rules, dispatcher)
            for entry in progress(entries, len(students)):
                record.rows.append(publisher.row(entry, entry.run in self.new_runs))
        self._compare(record, rules, before)
        return record, publisher.finish()

    def _entries(self, students: list[Student], rules: str, jobs: Dispatcher) -> Iterator[Entry]:
        """Each student as soon as their run is stored. Identical work is run once."""
        waiting: dict[str, list[Entry]] = {}

        def store(finished: Iterable[tuple[str, Run]]) -> Iterator[Entry]:
            for key, run in finished:
                self.folder.store(key, run)
                self.new_runs.add(key)
                yield from waiting.pop(key)

        for student in students:
            if not self.intray.has_work(student.id):
                yield Entry(student=student)
                continue
            try:
                files = self.intray.files(student.id)
            except (Unreadable, GraderError) as error:
                yield self._unopened(student, error)
                continue
            sha256 = digest(files)
            entry = Entry(student=student, sha256=sha256, run=stamp(rules, sha256))
            if entry.run in waiting:
                waiting[entry.run].append(entry)
            elif self.folder.can_reuse(entry.run):
                yield entry
            else:
                waiting[entry.run] = [entry]
                self._keep_documents(entry, files)
                yield from store(jobs.submit(entry.run, files))
        yield from store(jobs.drain(lambda key: self.intray.files(waiting[key][0].student.id)))

    def _unopened(self, student: Student, error: Exception) -> Entry:
        run = not_run(str(error), digest({}))
        if isinstance(error, Unreadable):
            run = replace(run, status="unreadable", notes=[str(error)])
        self.folder.store(stamp(run), run)
        return Entry(student=student, sha256=run.sha256, run=stamp(run))

    def _keep_documents(self, entry: Entry, files: Files) -> None:
        """The PDFs that a marker may need."""
        if not any(part.manual for part in self.assignment.parts.values()):
            return
        with suppress(Unreadable):  # The run will say why.
            found = [each for each in intake.unpack(files).items() if each[1].startswith(b"%PDF")]
            for number, (path, content) in enumerate(found[:MAX_DOCUMENTS], 1):
                name = f"{number}-{file_name(PurePosixPath(path).stem)}.pdf"
                write_atomically(self.folder.documents(entry) / name, content)

    def _compare(self, record: Record, rules: str, before: Record | None) -> None:
        """Find the similar pairs and the model answers, unless no work has changed."""
        authors = {}
        for row in sorted(record.rows, key=lambda row: row.student.id, reverse=True):
            if row.status == "graded":  # A group's members are not each other's copies.
                authors[row.student.team or ("", row.student.id), row.run] = row.student.id
        runs = dict(sorted((id, run) for (_, run), id in authors.items()))
        record.compared = stamp(rules, runs)
        if before and before.finished and before.compared == record.compared:
            record.pairs, record.model_answers = before.pairs, before.model_answers
            return
        from grader.batch.similarity import passages, similar

        template, solution = _reference(self.assignment)
        record.model_answers = solution.answers
        record.pairs = similar(
            {id: passages(self.folder.run(key).code.values()) for id, key in runs.items()},
            passages(module.text for module in template.modules.values()),
            passages(module.text for module in solution.modules.values()),
        )


def _reference(assignment: Assignment) -> Iterator[Submission]:
    """The template and the solution, each read as a student's work would be."""
    files = pack(assignment, "staff")
    for folder in "student_template/", "solutions/":
        own = {path: content for path, content in files.items() if path.startswith(folder)}
        try:
            yield intake.prepare(own, assignment)
        except Unreadable:
            yield Submission(main=None, modules={})
