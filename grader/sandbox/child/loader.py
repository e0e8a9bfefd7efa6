"""Importing a submission step by step, so that one bad statement costs only what it defines."""

import __future__

import ast
import difflib
import os
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from grader.model.submission import Step, Submission
from grader.sandbox.child import surroundings
from grader.sandbox.child.forbidden import ForbiddenUse, Libraries
from grader.sandbox.child.messages import Message, Skipped, Starting

PACKAGE = "submission"  # The submission's top folder as a package, for relative imports.
_FLAGS = __future__.annotations.compiler_flag


class Loader:
    """An import hook for the submission's modules, which lie in the current folder."""

    def __init__(
        self, submission: Submission, libraries: Libraries, tell: Callable[[Message], None]
    ) -> None:
        self._submission, self._libraries, self._tell = submission, libraries, tell
        self._root = Path.cwd()
        self.paths = {str(self._root / path): path for path in submission.modules}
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
            package.submodule_search_locations = [str(folder)]
            sys.modules[name] = module_from_spec(package)
            name, folder = f"{name}.{step.removesuffix('.py').replace('.', '_')}", folder / step
        module = sys.modules[name] = module_from_spec(self._spec(name, str(file)))
        self.exec_module(module)
        return module

    def run_script(self, path: str) -> None:
        """Run every statement as `__main__`, and then raise the first error, if there was one."""
        file = self._enter(path)
        module = sys.modules["__main__"] = ModuleType("__main__")
        module.__file__ = str(file)
        errors: list[BaseException] = []
        for step in self._submission.scripts[path]:
            try:
                exec(_compile(step, str(file)), vars(module))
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
        """Cells may have been run out of order, so a step that lacks a name waits for it."""
        path, names = self.paths[file], vars(module)
        source, first_time = self._submission.modules[path], file not in self._loaded
        self._loaded.add(file)
        failed: dict[int, str] = {}
        done: dict[str, int] = {}  # Name -> the step that set it.
        waiting: dict[str, list[int]] = {}
        pending = deque(range(len(source.steps)))
        while pending:
            index = pending.popleft()
            step = source.steps[index]
            if any(done.get(name, 0) > index for name in step.binds):
                failed.pop(index, None)  # It was replaced while it waited.
                continue
            reason = self._skip.get(f"{path}:{index}")
            try:
                if reason is None:
                    if first_time:
                        self._tell(Starting(path, index))
                    if (file, index) not in self._compiled:
                        self._compiled[file, index] = _compile(step, file)
                    exec(self._compiled[file, index], names)
                    failed.pop(index, None)
                    done |= dict.fromkeys(step.binds, index)
            except BaseException as error:
                reason = self.describe(error)
                if isinstance(error, NameError) and error.name and error.name not in names:
                    waiting.setdefault(error.name, []).append(index)
            if reason is not None:
                failed[index], place = reason, source.place(step.line)
                for name in step.binds:
                    self._lost[name] = f"`{name}` comes from {place}, which was skipped: {reason}"
            ready = [at for name in names.keys() & waiting.keys() for at in waiting.pop(name)]
            pending.extendleft(sorted(ready, reverse=True))
        stuck = {at for name in waiting.keys() & self._lost.keys() for at in waiting[name]}
        for index, reason in failed.items():
            step = source.steps[index]
            is_last = index in stuck and all(done.get(name, 0) <= index for name in step.binds)
            if not (is_last and _define_without_defaults(step, file, names)) and first_time:
                self._tell(Skipped(path, index, reason))

    def _enter(self, path: str) -> Path:
        for name in self._imported:
            sys.modules.pop(name, None)
        file = self._root / path
        os.chdir(file.parent)
        sys.path[:] = [str(file.parent), str(self._root), *self._library_path]
        sys.argv = [file.name]
        return file

    def _spec(self, name: str, file: str) -> ModuleSpec:
        self._imported.add(name)
        spec = ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]
        spec.has_location = True
        if Path(file).name == "__init__.py":
            spec.submodule_search_locations = [str(Path(file).parent)]
        return spec


def _candidates(name: str, folders: Sequence[str]) -> Iterator[str]:
    for folder in folders:
        stem = os.path.abspath(f"{folder or '.'}{os.sep}{name.rpartition('.')[2]}")  # noqa: PTH100
        yield f"{stem}{os.sep}__init__.py"
        yield f"{stem}.py"


def _define_without_defaults(step: Step, file: str, names: dict[str, Any]) -> bool:
    """Define a function whose defaults come from an experiment, as in `def use(X, Ws=Ws)`."""
    tree = ast.parse("\n" * (step.line - 1) + step.source)
    function = tree.body[0]
    if not isinstance(function, ast.FunctionDef):
        return False
    for at, default in enumerate(function.args.defaults):
        try:
            eval(compile(ast.Expression(default), file, "eval"), names)
        except Exception:
            function.args.defaults[at] = ast.copy_location(ast.Constant(None), default)
    with suppress(Exception):
        exec(compile(tree, file, "exec", _FLAGS, dont_inherit=True), names)
        return True
    return False


def _compile(step: Step, file: str) -> CodeType:
    source = "\n" * (step.line - 1) + step.source
    code: CodeType = compile(source, file, "exec", _FLAGS, dont_inherit=True)
    return code
