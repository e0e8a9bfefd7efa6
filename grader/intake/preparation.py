"""Putting a Submission together."""

import posixpath

from grader.intake import answers, limits, paths
from grader.intake.choice import Candidate, Survey
from grader.intake.finder import Finder
from grader.intake.library import Library, describe
from grader.intake.linking import Linker, Unit
from grader.model.assignment import Assignment
from grader.model.errors import Unreadable
from grader.model.submission import Files, Submission
from grader.model.text import printable

_LISTED = 3  # Notes of one kind.


def prepare(files: Files, assignment: Assignment) -> Submission:
    """The code to load for an assignment. Unreadable if there is none."""
    try:
        return _Preparation(Library(files), assignment).submission()
    except RecursionError as error:
        raise Unreadable("The code is nested too deeply to be read.") from error


class _Preparation:
    def __init__(self, library: Library, assignment: Assignment) -> None:
        self.library = library
        self.assignment = assignment
        self.finder = Finder(library, assignment)
        self.survey = Survey(self.finder)
        self.linker = Linker(self.finder)
        self.notes = list(library.rejected.values())[:_LISTED]
        self.flags: list[str] = []
        self.broken: dict[str, str] = {}

    def submission(self) -> Submission:
        scripts = self.survey.scripts() if self.assignment.scripts else []
        main = self._main(self.survey.candidates[0]) if self.survey.candidates else None
        if len(scripts) > limits.SCRIPTS:
            self._decided(f"Only {limits.SCRIPTS} of the {len(scripts)} scripts were run.")
        runnable = [self.linker.add_script(source) for source in scripts[: limits.SCRIPTS]]
        if not main and not runnable:
            raise Unreadable(self._why_nothing())
        if main and not main.is_script:
            self._note_experiments(main)
        units = dict(sorted(self.linker.units.items()))
        for unit in sorted(units.values(), key=lambda unit: unit is not main):
            self._note_losses(unit)
        return Submission(
            main=main.spot.key if main else None,
            modules={key: unit.source.module(unit.slice.steps()) for key, unit in units.items()},
            scripts={unit.spot.key: [each.step() for each in unit.script()] for unit in runnable},
            data=self._data(),
            broken=self.broken,
            answers=answers.find(self.library, main.source.path if main else "", self.assignment),
            notes=list(dict.fromkeys(self.notes))[:20],
            flags=list(dict.fromkeys(self.flags))[:20],
        )

    def _decided(self, message: str) -> None:
        self.notes.append(message)
        self.flags.append(message)

    def _main(self, best: Candidate) -> Unit:
        main = self.linker.add_main(best.source, self.assignment.names)
        used = {unit.source for unit in self.linker.units.values()}
        rivals = [
            each.source.origin for each in self.survey.rivals(best) if each.source not in used
        ]
        is_script_form = self.assignment.scripts and 2 * len(best.names) <= len(
            self.assignment.names
        )
        if rivals and not is_script_form:
            self._decided(
                f"{best.source.origin} was graded, but another version of the work is in "
                f"{', '.join(rivals[:_LISTED])}."
            )
        if not best.work and self.library.rejected:
            self.flags += self.notes
        return main

    def _why_nothing(self) -> str:
        library, wanted = self.library, self.assignment.file
        reasons = list(library.rejected.values())
        for source in list(library.sources.values())[:_LISTED]:
            names = ", ".join(self.assignment.names)
            reasons.append(f"{source.origin} defines none of the graded names ({names}).")
            if source.statements is not None and source.problems:
                first = source.problems[0]
                reasons.append(f"{source.place(first.line)}: {first.cause}.")
        if reasons:
            return " ".join(reasons[:_LISTED])
        found = [
            printable(path, 80) + (f", which is {kind}" if (kind := describe(data)) else "")
            for path, data in list(library.files.items())[:_LISTED]
        ]
        holds = (
            f"holds no Python script or notebook, only {'; '.join(found)}" if found else "is empty"
        )
        return f"The submission {holds}. Hand in {wanted} or your notebook."

    def _note_experiments(self, main: Unit) -> None:
        if skipped := main.slice.experiments():
            count = (
                f"{len(skipped)} top-level statements" if skipped[1:] else "1 top-level statement"
            )
            self.notes.append(
                f"Skipped {count} that the graded code does not need, starting at "
                f"{main.source.place(skipped[0].line)}. Experiments cost no points."
            )

    def _note_losses(self, unit: Unit) -> None:
        source = unit.source
        for name, line in sorted(unit.slice.lost.items()):
            self.broken.setdefault(
                name,
                f"{name} is set only by an experiment ({source.place(line)}), which the grader "
                "does not run. Graded code must work from its arguments.",
            )
        for number, problem in enumerate(source.problems):
            message = printable(f"{source.place(problem.line)}: {problem.cause}.")
            for name in problem.names:
                self.broken.setdefault(name, message)
            if number < _LISTED:
                self.notes.append(f"Code that does not parse was skipped. {message}")
            matters = not problem.names or unit.slice.needed.intersection(problem.names)
            if problem.version and (matters or unit.is_script):
                self.flags.append(f"A Python version may be to blame. {message}")
        name = posixpath.basename(unit.spot.real)
        if not unit.spot.is_package and paths.stem(source.path) != name:
            self.notes.append(f"{source.origin} was imported as {name}.")

    def _data(self) -> Files:
        """The student's data, smallest first while there is room, and then the template's."""
        data: Files = {}
        room = limits.DATA_BYTES
        for path, content in sorted(self.library.data.items(), key=lambda item: len(item[1])):
            room -= len(content)
            if room >= 0 and len(data) < limits.DATA_FILES:
                data[path] = content
        for home in sorted({unit.home for unit in self.linker.units.values()}):
            for path, content in self.finder.template.data.items():
                data.setdefault(posixpath.join(home, path), content)
        return paths.without_clashes(data, self.linker.units)
