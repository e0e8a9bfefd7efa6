"""Importing a submission step by step, so that one bad statement costs only what it defines."""

import difflib
import os
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from grader.model.submission import Submission
from grader.sandbox.child import surroundings
from grader.sandbox.child.forbidden import ForbiddenUse, Libraries
from grader.sandbox.child.messages import Message, Skipped, Starting
from grader.sandbox.child.steps import Schedule, compiled, run_without_data

PACKAGE = "submission"  # The submission's top folder as a package, for relative imports.


class Loader:
    """An import hook for the submission's modules, which lie in the current folder."""

    def __init__(
        self, submission: Submission, libraries: Libraries, tell: Callable[[Message], None]
    ) -> None:
        self._submission, self._libraries, self._tell = submission, libraries, tell
        self._root = str(Path.cwd())  # As text: each check imports again, and Path is slow.
        self._files = {path: str(Path(self._root, path)) for path in submission.modules}
        self.paths = {file: path for path, file in self._files.items()}
        self._library_path = list(sys.path)
        self._imported: set[str] = set()
        self._loaded: set[str] = set()
        self._compiled: dict[tuple[str, int], CodeType] = {}
        self._lost = dict(submission.broken)
        self._skip: dict[str, str] = {}

    def load(self, skip: dict[str, str]) -> ModuleType:
        """A fresh copy of the main module. `skip` maps "path:index" to the reason for it."""
        self._skip = skip
        main = self._submission.main
        if main is None:
            return ModuleType(PACKAGE)
        file = self._enter(main)
        name, folder = PACKAGE, self._root
        for step in main.split("/"):
            package = ModuleSpec(name, None, is_package=True)
            package.submodule_search_locations = [folder]
            sys.modules[name] = module_from_spec(package)
            name += "." + step.removesuffix(".py").replace(".", "_")
            folder += os.sep + step
        module = sys.modules[name] = module_from_spec(self._spec(name, file))
        self.exec_module(module)
        return module

    def run_script(self, path: str) -> None:
        """Run every statement as `__main__`, and then raise the first error, if there was one."""
        file = self._enter(path)
        module = sys.modules["__main__"] = ModuleType("__main__")
        module.__file__ = file
        errors: list[BaseException] = []
        for step in self._submission.scripts[path]:
            try:
                exec(compiled(step, file), vars(module))
            except SystemExit:
                break
            except (Exception, ForbiddenUse) as error:
                errors = errors or [error]
        if errors:
            raise errors[0]

    def is_students(self, kind: type) -> bool:
        return kind.__module__ in self._imported

    def where(self, error: BaseException) -> tuple[str, int]:
        """The innermost line of the student's own code in a traceback."""
        places = [
            (self.paths[frame.f_code.co_filename], line or 0)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename in self.paths
        ]
        return places[-1] if places else ("", 0)

    def describe(self, error: BaseException) -> str:
        text = f"{type(error).__name__}: {error}".removesuffix(": ")
        if error.__cause__ is not None:
            text += f" ({error.__cause__})"
        name = getattr(error, "name", None)
        if isinstance(error, NameError | AttributeError | ImportError) and name in self._lost:
            text += f". {self._lost[name]}"
        return text.replace(f"{self._root}{os.sep}", "")[:2000].encode(errors="replace").decode()

    def why_missing(self, owner: Any, name: str) -> str:
        if name in self._lost:
            return self._lost[name]
        names = {each.lower(): each for each in dir(owner) if not each.startswith("__")}
        near = difflib.get_close_matches(name.lower(), names, n=1, cutoff=0.7)
        return f"Did you mean `{names[near[0]]}` to be named `{name}`?" if near else ""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: Any = None
    ) -> ModuleSpec | None:
        for file in _candidates(name, sys.path if path is None else path):
            if file in self.paths:
                return self._spec(name, file)
        if name in ("grader", "solution"):  # Confinement enforces this; here it reads better.
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        file = str(module.__file__)
        before, self._libraries.setting_up = self._libraries.setting_up, True
        used = self._libraries.used
        with surroundings.optional_arguments():
            self._run_steps(module, file)
        self._libraries.setting_up, self._libraries.used = before, used

    def _run_steps(self, module: ModuleType, file: str) -> None:
        path, names = self.paths[file], vars(module)
        steps, first_time = self._submission.modules[path].steps, file not in self._loaded
        self._loaded.add(file)
        schedule = Schedule(steps, names)
        self._follow(schedule, file, names, first_time)
        for index in sorted(schedule.failed):
            lacks_data = schedule.lacks_data(index, self._lost)
            if lacks_data and run_without_data(steps[index], file, names):
                schedule.failed[index] += ". It then ran with None in that place."
                schedule.done(index)
                self._follow(schedule, file, names, first_time)
        for index, reason in schedule.failed.items() if first_time else ():
            self._tell(Skipped(path, index, reason))

    def _follow(self, schedule: Schedule, file: str, names: dict[str, Any], tell: bool) -> None:
        path = self.paths[file]
        source = self._submission.modules[path]
        for index in schedule:
            step = source.steps[index]
            if reason := self._skip.get(f"{path}:{index}"):
                schedule.fail(index, reason)
            else:
                try:
                    if tell:
                        self._tell(Starting(path, index))
                    if (file, index) not in self._compiled:
                        self._compiled[file, index] = compiled(step, file)
                    exec(self._compiled[file, index], names)
                    schedule.done(index)
                except BaseException as error:
                    schedule.fail(index, reason := self.describe(error), error)
            for name in step.binds if reason else ():
                place = source.place(step.line)
                self._lost[name] = f"`{name}` comes from {place}, which was skipped: {reason}"

    def _enter(self, path: str) -> str:
        for name in self._imported:
            sys.modules.pop(name, None)
        file = self._files[path]
        folder, name = os.path.split(file)
        os.chdir(folder)
        sys.path[:] = [folder, self._root, *self._library_path]
        sys.argv = [name]
        return file

    def _spec(self, name: str, file: str) -> ModuleSpec:
        self._imported.add(name)
        spec = ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]
        spec.has_location = True
        if file.endswith(f"{os.sep}__init__.py"):
            spec.submodule_search_locations = [str(Path(file).parent)]
        return spec


def _candidates(name: str, folders: Sequence[str]) -> Iterator[str]:
    for folder in folders:
        stem = os.path.abspath(f"{folder or '.'}{os.sep}{name.rpartition('.')[2]}")  # noqa: PTH100
        yield f"{stem}{os.sep}__init__.py"
        yield f"{stem}.py"
