"""The `sandbox` fixture: what a check can do with a submission beyond calling it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from grader.model.failure import Crashed, Failure
from grader.model.figure import Figure
from grader.model.submission import Files
from grader.sandbox.remote import Origin, Remote
from grader.sandbox.session import Session


class Script(NamedTuple):
    """A script's figures, also those drawn before it failed, hung or crashed."""

    path: str
    figures: list[Figure]
    failure: Failure | None


class Sandbox:
    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def scripts(self) -> list[str]:
        """The files that `script` can run, if the rubric says `scripts: true`."""
        return list(self._session.submission.scripts)

    def watch(self, function: Any, *args: Any) -> tuple[Any, list[Any]]:
        """Call a student's function. Gives its result, and its arguments as it left them."""
        reply = self._session.perform(_calling(function, args), "watch", [function, args, {}])
        match reply:
            case [result, list(after)] if len(after) == len(args):
                return result, after
        raise Crashed("Your code wrote to the grader's own channel.")

    def draw(self, function: Any, *args: Any) -> tuple[Any, list[Figure]]:
        """Call a student's function. Gives its result, and every state of the figures it drew."""
        figures: list[Figure] = []
        origin = _calling(function, args)
        return self._session.perform(origin, "call", [function, args, {}], figures), figures

    def script(self, path: str, files: Files, cpu: float) -> Script:
        """Run one of `scripts` with `files` beside it. Objects from earlier calls are lost."""
        figures: list[Figure] = []
        try:
            self._session.run_script(path, files, cpu, figures)
        except Failure as failure:
            return Script(path, figures, failure)
        return Script(path, figures, None)

    def reload(self, seed: int) -> None:
        """Import the submission afresh with all randomness seeded, to replay a call exactly."""
        self._session.reload(int(seed))

    def arrays(self, owner: Any) -> dict[str, np.ndarray]:
        """Every float array, list of floats and float that `owner` can reach, by its path."""
        found = self._session.perform(Origin(), "arrays", [owner])
        if not isinstance(found, dict):
            raise Crashed("Your code wrote to the grader's own channel.")
        return {str(path): a.astype(float) for path, a in found.items() if type(a) is np.ndarray}

    def write(self, owner: Any, arrays: Mapping[str, np.ndarray]) -> None:
        """Overwrite some of what `arrays` found, in place."""
        self._session.perform(Origin(), "write", [owner, dict(arrays)])

    def replace(self, owner: Any, name: str, value: Any) -> None:
        """Set an attribute, for this check only. `value` may be a function of the suite."""
        self._session.replace(owner, name, value)


def keep(function: Any, *args: Any) -> Any:
    """Call a student's function, for a result whose items will be passed back in.

    An item that plain data cannot stand for, such as an np.matrix, arrives as a handle.
    """
    origin = _calling(function, args)
    return function._perform(origin, "keep", [function, args, {}])


def _calling(function: Any, args: tuple[Any, ...]) -> Origin:
    if not isinstance(function, Remote):
        raise Failure("What should be a function is some other value.")
    return Origin(function, "", args)
