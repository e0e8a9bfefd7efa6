"""Which file an import means."""

import posixpath
import sys
import zlib
from collections import defaultdict
from typing import NamedTuple

from grader.intake import limits, paths
from grader.intake.facts import Import
from grader.intake.library import Library, template
from grader.intake.scopes import Dotted
from grader.intake.source import Source
from grader.intake.statements import Statement
from grader.model.assignment import Assignment
from grader.model.submission import Reading

LIBRARIES = sys.stdlib_module_names | {"numpy", "matplotlib", "pylab", "scipy", "pandas", "IPython"}
_TEMPLATE = "<template>"  # No safe path starts like this.


class Spot(NamedTuple):
    """A module or a package: where it is, and where the sandbox's imports will look for it."""

    real: str  # Both without a suffix.
    placed: str
    source: Source | None  # None for a folder without __init__.py.
    is_package: bool

    @property
    def key(self) -> str:
        return (
            posixpath.join(self.placed, "__init__.py") if self.is_package else self.placed + ".py"
        )


def spot_of(source: Source) -> Spot:
    """A file that is run or graded, under a name that can be imported."""
    name = paths.stem(source.path)
    real = posixpath.join(source.folder, name)
    if (
        name.isidentifier()
        and name.isascii()
        and name not in LIBRARIES
        and source.path == real + ".py"
    ):
        return Spot(real, real, source, False)
    placed = f"work_{zlib.crc32(source.path.encode()):08x}"
    return Spot(real, posixpath.join(source.folder, placed), source, False)


class Finder:
    def __init__(
        self, library: Library, assignment: Assignment, reading: Reading = "likely"
    ) -> None:
        self.reading = reading
        self.library = library
        self.assignment = assignment
        self.template = template(assignment.template)
        self.effort = limits.Allowance(limits.EFFORT, "is too large or tangled to analyse")
        self._files: dict[str, Source] = {}
        self._folders: set[str] = set()
        self._places: dict[str, list[str]] = defaultdict(list)
        self._exports: dict[Source, set[str]] = {}
        sources = sorted(library.sources.values(), key=_precedence, reverse=True)
        for rename in (str, paths.original, paths.importable):
            for source in sources:
                self._add(posixpath.join(source.folder, rename(paths.stem(source.path))), source)
        for path, source in self.template.sources.items():
            if path != assignment.file:
                self._add(posixpath.join(_TEMPLATE, source.folder, paths.stem(path)), source)

    def _add(self, real: str, source: Source) -> None:
        if real in self._files:
            return
        self._files[real] = source
        self._places[posixpath.basename(real)].append(real)
        while (real := posixpath.dirname(real)) and real not in self._folders:
            self._folders.add(real)
            self._places[posixpath.basename(real)].append(real)

    def _at(self, real: str, placed: str) -> Spot | None:
        package = self._files.get(posixpath.join(real, "__init__"))
        if real in self._files and not package:
            return Spot(real, placed, self._files[real], False)
        return Spot(real, placed, package, True) if real in self._folders or not real else None

    def follow(self, importer: Spot, home: str, found: Import) -> list[tuple[Spot, Dotted]]:
        """The modules that an import passes through, each with the rest of the dotted name."""
        self.effort.spend(5 + len(found.target))
        spot, rest = self._start(importer, home, found)
        trail = []
        while spot:
            trail.append((spot, rest))
            if not rest or not spot.is_package:
                break
            spot = self._at(
                posixpath.join(spot.real, rest[0]), posixpath.join(spot.placed, rest[0])
            )
            rest = rest[1:]
        return trail

    def _start(self, importer: Spot, home: str, found: Import) -> tuple[Spot | None, Dotted]:
        if found.level:
            real, placed = importer.real, importer.placed
            for _ in range(min(found.level - importer.is_package, 100)):
                real, placed = posixpath.dirname(real), posixpath.dirname(placed)
            return self._at(real, placed), found.target
        top, rest = found.target[0], found.target[1:]
        placed = posixpath.join(home, top)
        if top in LIBRARIES or top in self.assignment.forbidden:
            beside = self._files.get(placed)
            shadows = beside and beside is not importer.source and beside.path == placed + ".py"
            return self._at(placed, placed) if shadows else None, rest
        nearby = [placed, posixpath.join(posixpath.dirname(importer.real), top)]
        elsewhere = sorted(
            self._places.get(top, [])[:50], key=lambda real: (_TEMPLATE in real, len(real))
        )
        for real in nearby + elsewhere:
            if (spot := self._at(real, placed)) and spot.source is not importer.source:
                return spot, rest
        # `from drive.mine.helper import f`, where `mine` is the folder that was handed in.
        for at, name in enumerate(rest[:6]):
            inside = self._at(posixpath.join(home, name), "")
            if inside and inside.source is not importer.source:
                return self._at(home, posixpath.join(placed, *rest[:at])), rest[at:]
        return None, rest

    def target(self, importer: Source, found: Import) -> tuple[Source | None, Dotted]:
        """The own module in which an import ends, and the rest of the dotted name."""
        trail = self.follow(spot_of(importer), importer.folder, found)
        return (trail[-1][0].source, trail[-1][1]) if trail else (None, ())

    def exports(self, importer: Source, statement: Statement, depth: int = 0) -> set[str]:
        """The names that a statement's star imports take from the student's own modules."""
        names: set[str] = set()
        for found in statement.imports:
            source = self.target(importer, found)[0] if found.name == "*" else None
            if source and source not in self._exports and depth < 20:
                bound = self._exports[source] = set()
                for each in source.statements:
                    if not each.guarded or each.defines:
                        bound |= each.now.binds | self.exports(source, each, depth + 1)
            if source:
                names |= self._exports.get(source, set())
        self.effort.spend(len(names))
        return {name for name in names if name[0] not in "_*"}


def _precedence(source: Source) -> tuple[bool, int, str]:
    """Among files of one name: a script before a notebook, and the later copy first."""
    return source.path.endswith(".py"), len(source.path), source.path
