"""Putting a Submission together."""

import posixpath
from difflib import get_close_matches

from grader.intake import answers, limits, paths
from grader.intake.finder import Finder
from grader.intake.library import Library, describe
from grader.intake.linking import Linker, Unit
from grader.intake.scripts import plotting_scripts
from grader.intake.source import Source
from grader.intake.survey import Candidate, Survey
from grader.model.assignment import Assignment
from grader.model.errors import Unreadable
from grader.model.submission import Files, Reading, Step, Submission
from grader.model.text import printable

_LISTED = 3  # Notes of one kind.


def prepare(files: Files, assignment: Assignment, reading: Reading = "likely") -> Submission:
    """The code to load for an assignment. Unreadable if there is none."""
    try:
        return _Preparation(Library(files), assignment, reading).submission()
    except RecursionError as error:
        raise Unreadable("The code is nested too deeply to be read.") from error


class _Preparation:
    def __init__(self, library: Library, assignment: Assignment, reading: Reading) -> None:
        self.library = library
        self.assignment = assignment
        self.finder = Finder(library, assignment, reading)
        self.survey = Survey(self.finder)
        self.linker = Linker(self.finder)
        self.notes = list(library.rejected.values())[:_LISTED]
        self.flags: list[str] = []
        self.broken: dict[str, str] = {}
        self.borrowed: list[Step] = []

    def submission(self) -> Submission:
        scripts = plotting_scripts(self.finder) if self.assignment.scripts else []
        if self.survey.candidates:
            main: Unit | None = self._main(self.survey.candidates[0], bool(scripts))
        else:
            meant = None if scripts else self.survey.fallback()
            main = self._load(meant) if meant else None
        if len(scripts) > limits.SCRIPTS:
            self._decided(f"Only {limits.SCRIPTS} of the {len(scripts)} scripts were run.")
        runnable = [self.linker.add_script(source) for source in scripts[: limits.SCRIPTS]]
        if not main and not runnable:
            raise Unreadable(self._why_nothing())
        if main and not main.is_script:
            self._note_experiments(main)
            self._note_reuses(main)
        units = dict(sorted(self.linker.units.items()))
        for unit in sorted(units.values(), key=lambda unit: unit is not main):
            self._note_losses(unit)
        steps = {key: unit.slice.steps() for key, unit in units.items()}
        if main:
            steps[main.spot.key] += self.borrowed
        return Submission(
            main=main.spot.key if main else None,
            modules={key: unit.source.module(steps[key]) for key, unit in units.items()},
            scripts={unit.spot.key: [each.step() for each in unit.script()] for unit in runnable},
            data=_data(self.library, self.finder.template, units),
            broken=self.broken,
            other_readings=sorted(
                {r for unit in units.values() for r in unit.slice.other_readings}
            ),
            answers=answers.find(self.library, main.source.path if main else "", self.assignment),
            notes=list(dict.fromkeys(self.notes))[:20],
            flags=list(dict.fromkeys(self.flags))[:20],
        )

    def _decided(self, message: str) -> None:
        self.notes.append(message)
        self.flags.append(message)

    def _main(self, best: Candidate, has_scripts: bool) -> Unit:
        names = self.assignment.names
        # Scripts have a `sigmoid` of their own, and may import each other's results.
        if has_scripts and 2 * len(best.offers) <= len(names):
            return self.linker.add_module(best.source, sorted(best.offers), set())
        main = self._load(best.source)
        used = {unit.source for unit in self.linker.units.values()}
        if rivals := [each.origin for each in self.survey.rivals(best) if each not in used]:
            self._decided(
                f"{best.source.origin} was graded, but another version of the work is in "
                f"{', '.join(rivals[:_LISTED])}."
            )
        for name, source in sorted(self.survey.elsewhere(best).items()):
            module = posixpath.basename(
                self.linker.add_module(source, [name], set(names)).spot.placed
            )
            self.borrowed.append(Step(f"from {module} import {name}", 1, [name]))
            self.notes.append(f"The work is in several files: {source.origin} was graded too.")
        if not best.work and self.library.rejected:
            self.flags += self.notes  # The real work may be in the file that could not be read.
        return main

    def _load(self, source: Source) -> Unit:
        defined = {name.lower(): name for each in source.statements for name in each.defines}
        wanted = self.assignment.names
        # A misspelt definition is loaded, so that the message for the missing one can name it.
        missing = [name.lower() for name in wanted if name not in defined.values()]
        others = sorted(name for name in defined if len(name) < 60)[:200]
        near = [
            defined[each] for name in missing for each in get_close_matches(name, others, 1, 0.7)
        ]
        return self.linker.add_module(source, wanted + near, set(wanted))

    def _why_nothing(self) -> str:
        library, wanted = self.library, self.assignment.file
        reasons = list(library.rejected.values())
        for source in list(library.sources.values())[:_LISTED]:
            names = ", ".join(self.assignment.names)
            lacks = f"defines none of {names}" if source.text.strip() else "is empty"
            if not source.statements and source.problems:
                lacks = f"is not Python: {source.problems[0].cause}"
            reasons.append(printable(f"{source.origin} {lacks}."))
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

    def _note_reuses(self, main: Unit) -> None:
        reuses = [each for each in main.slice.reuses if each.name in main.slice.needed]
        for reuse in reuses[:_LISTED]:
            self.notes.append(
                f"{printable(reuse.name, 80)} changes at {main.source.place(reuse.line)}. "
                "The code above it was graded with the earlier value, which it first ran with."
            )

    def _note_losses(self, unit: Unit) -> None:
        source = unit.source
        for name, line in sorted(unit.slice.supply.lost.items())[:100]:
            self.broken.setdefault(
                name,
                f"{name} is set only by an experiment ({source.place(line)}), which the grader "
                "does not run. Graded code must work from its arguments.",
            )
        wanted = {*unit.slice.needed, *self.assignment.names}
        for number, problem in enumerate(source.problems[:500]):
            message = printable(f"{source.place(problem.line)}: {problem.cause}.")
            for name in problem.names:
                self.broken.setdefault(name, message)
            if number < _LISTED:
                self.notes.append(f"Code that does not parse was skipped. {message}")
            matters = problem.in_class or wanted.intersection(problem.names)
            if problem.version and (matters or unit.is_script):
                self.flags.append(f"A Python version may be to blame. {message}")
        name = posixpath.basename(unit.spot.real)
        if not unit.spot.is_package and paths.stem(source.path) != name:
            self.notes.append(f"{source.origin} was imported as {name}.")


def _data(library: Library, template: Library, units: dict[str, Unit]) -> Files:
    """The student's data, smallest first while there is room, and then the template's."""
    own = {paths.original_path(path): content for path, content in library.data.items()}
    data: Files = {}
    room = limits.DATA_BYTES
    for path, content in sorted((own | library.data).items(), key=lambda item: len(item[1])):
        room -= len(content)
        if room >= 0 and len(data) < limits.DATA_FILES:
            data[path] = content
    for home in sorted({unit.home for unit in units.values()}):
        for path, content in template.data.items():
            data.setdefault(posixpath.join(home, path), content)
    return paths.without_clashes(data, units)
