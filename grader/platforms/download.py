"""A class's submissions: which LMS they came from, whose they are, and which attempt counts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache
from itertools import product

from grader import intake
from grader.model.errors import GraderError, Unreadable, UsageError
from grader.model.submission import Files
from grader.platforms import layouts
from grader.platforms.layouts import Piece
from grader.platforms.people import Platform, fold
from grader.platforms.sources import Source, is_litter

_LMS_RECORDS = ("index.html", "submission_metadata.yml")
_RECOGNITION_DEPTH = 4


class Download:
    """`students` are sorted by id, and `strays` are the entries that belong to none of them."""

    def __init__(self, source: Source, platform: Platform | None = None) -> None:
        self._source = source
        self._pieces = cache(self._parse)  # Recognising a layout has often done all the work.
        self.platform, self._root = self._recognise(platform)
        paths = _under(self._root, source.paths(1 if self.platform == "plain" else 32))
        pieces = self._pieces(self.platform, self._root, paths)
        if not pieces:
            named = f" named as {platform} names them" if platform else ""
            raise UsageError(f"{source.path} holds no submissions{named}")
        self._attempts = _latest_attempts(pieces, self.platform)
        self.students = [self._attempts[id][0].student for id in sorted(self._attempts)]
        self.strays = sorted(_tops(paths) - _tops([piece.path for piece in pieces]))

    def files(self, id: str) -> Files:
        """Unreadable if the student is at fault, and GraderError if the download is."""
        attempt = self._attempts[id]
        try:
            if self.platform == "plain" and (path := self._source.location(attempt[0].attempt)):
                return intake.read(path)
            paths = {piece.name: self._root + piece.path for piece in attempt if _is_file(piece)}
            return self._source.files(paths)
        except (OSError, UsageError) as error:
            raise GraderError(f"the submission could not be opened: {error}") from None

    def _recognise(self, stated: Platform | None) -> tuple[Platform, str]:
        """The LMS whose names fit most of the entries, and the folder in which they lie."""
        everything = self._source.paths(_RECOGNITION_DEPTH)
        roots = list(_wrappers(everything))
        for root, platform in product(roots, layouts.LMS_LAYOUTS):
            if stated in (None, platform):
                paths = _under(root, everything)
                fitting = _tops([piece.path for piece in self._pieces(platform, root, paths)])
                if len(fitting) > (0 if stated else len(_tops(paths)) / 2):
                    return platform, root
        # Zipping a class's folder puts that folder round it. On disk, it is one student's.
        return stated or "plain", roots[1] if roots[1:] and self._source.packed else ""

    def _parse(self, platform: Platform, root: str, paths: tuple[str, ...]) -> list[Piece]:
        def read(path: str) -> bytes:
            try:
                return self._source.files({path: root + path})[path]
            except (Unreadable, GraderError) as error:
                raise ValueError(str(error)) from None

        if platform == "plain":
            return list(layouts.plain(paths))
        return list(layouts.LMS_LAYOUTS[platform]([p for p in paths if p[-1] != "/"], read))


def _wrappers(paths: list[str]) -> Iterator[str]:
    """The top, and then each folder that holds everything."""
    root = ""
    while inner := _under(root, paths):
        yield root
        if len(_tops(inner)) != 1:
            return
        root += _tops(inner).pop() + "/"


def _under(root: str, paths: list[str]) -> tuple[str, ...]:
    inner = (path.removeprefix(root) for path in paths if path.startswith(root))
    return tuple(path for path in inner if path and not is_litter(path.partition("/")[0]))


def _tops(paths: Iterable[str]) -> set[str]:
    return {path.partition("/")[0] for path in paths}.difference(_LMS_RECORDS)


def _is_file(piece: Piece) -> bool:
    return bool(piece.name) and not piece.name.endswith("/")


def _latest_attempts(pieces: list[Piece], platform: Platform) -> dict[str, list[Piece]]:
    owners: dict[str, dict[tuple[str, str], list[Piece]]] = defaultdict(lambda: defaultdict(list))
    for piece in pieces:
        owners[fold(piece.student.id)][piece.student.id, piece.attempt].append(piece)
    latest = {}
    for attempts in owners.values():
        if len({id for id, _ in attempts}) > 1 or (platform == "plain" and len(attempts) > 1):
            names = " and ".join(each[0].path.partition("/")[0] for each in attempts.values())
            raise UsageError(f"{names} give the same id; rename one, or put them in one folder")
        attempt = _latest(list(attempts.values()))
        latest[attempt[0].student.id] = attempt
    return latest


def _latest(attempts: list[list[Piece]]) -> list[Piece]:
    """The last attempt with files in it. Files of different attempts are never mixed."""
    dated = all(attempt[0].student.submitted for attempt in attempts)
    if dated:
        attempts.sort(key=lambda attempt: attempt[0].student.submitted or datetime.min)
    chosen = next((each for each in reversed(attempts) if any(map(_is_file, each))), attempts[-1])
    student = chosen[0].student
    student.attempts = len(attempts)
    if len(attempts) > 1 and not dated:
        student.flags.append(
            f"The dates of {len(attempts)} attempts could not be read. "
            f"Check that {chosen[0].attempt} is the latest."
        )
    elif chosen is not attempts[-1]:
        student.flags.append("The latest attempt has no files, so an earlier one was graded.")
    return chosen
