"""Which file holds the work, and which assignment it is for."""

import ast
import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass

from grader.intake import paths
from grader.intake.finder import Finder
from grader.intake.library import Library
from grader.intake.source import Source
from grader.intake.statements import DEFINITIONS, IMPORTS, Statement
from grader.model.assignment import Assignment
from grader.model.errors import Unreadable, UsageError
from grader.model.submission import Files

_OLD = re.compile(r"(?<![a-z])(old|backup|bak|draft|scratch|starter|template|untitled)(?![a-z])")
_PLOTS = ("matplotlib", "pylab", "seaborn", ".plot(")


@dataclass
class Candidate:
    """A file that offers graded names."""

    source: Source
    names: set[str]  # All that it offers, be they stubs, broken or imported.
    done: set[str]  # Those that are not stubs.
    work: dict[str, str]  # Name -> code, for those that are not the template's either.
    own: set[str]  # The work that it does not import.


def _code(statement: Statement) -> str:
    return "".join(statement.step().source.split())


class Survey:
    """The files that offer graded names, the most plausible first."""

    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self._names = finder.assignment.names
        self._offers: dict[Source, dict[str, tuple[Source, Statement | None]]] = {}
        self._given = {
            "".join(source.text.split()): source for source in finder.template.sources.values()
        }
        sources = (each for each in finder.library.sources.values() if each.mentions(self._names))
        found = [each for each in map(self._candidate, sources) if each.names]
        self._most = max((len(each.done) for each in found if each.work), default=0)
        self.candidates = sorted(found, key=self._rank, reverse=True)

    def _offered(
        self, source: Source, depth: int = 0
    ) -> dict[str, tuple[Source, Statement | None]]:
        """Each graded name's last definition, followed through imports. None if it is broken."""
        if source in self._offers or depth > 20:
            return self._offers.get(source, {})
        offers = self._offers[source] = {}
        for each in source.statements:
            for name in each.now.binds.intersection(self._names):
                if name in each.defines or (name not in offers and _may_be_function(each, name)):
                    offers[name] = (source, each)
            for found in each.imports if each.now.binds & {"*", *self._names} else []:
                target, rest = self._finder.target(source, found)
                if target and found.name == "*":
                    offers |= self._offered(target, depth + 1)
                elif target and found.name in self._names:
                    known = self._offered(target, depth + 1).get(rest[0] if rest else "")
                    offers[found.name] = known or (source, each)
        for name in {name for each in source.problems for name in each.names} & {*self._names}:
            if name not in offers or (last := offers[name][1]) is None or last.is_stub:
                offers[name] = (source, None)
        return offers

    def _candidate(self, source: Source) -> Candidate:
        offers = self._offered(source)
        done = {name for name, (_, each) in offers.items() if not (each and each.is_stub)}
        work = {}
        for name in done:
            statement = offers[name][1]
            code = _code(statement) if statement else "broken"
            if not any(code in text for text in self._given):
                work[name] = code
        own = {name for name in work if offers[name][0] is source}
        return Candidate(source, set(offers), done, work, own)

    def _rank(self, candidate: Candidate) -> tuple[object, ...]:
        path, expected = candidate.source.path, paths.stem(self._finder.assignment.file)
        name = paths.stem(path)
        named = paths.original(name).lower() == expected.lower()
        supplied = posixpath.basename(path) in self._finder.template.sources and not named
        old = bool(_OLD.search(path.lower()))
        return (
            bool(candidate.work),
            not supplied,
            named and not old and bool(candidate.own) and 2 * len(candidate.done) > self._most,
            len(candidate.done),
            not old,
            len(candidate.own),
            named,
            -path.count("/"),
            [int(digits) for digits in re.findall(r"\d{1,9}", name)],  # The later copy.
            path.endswith(".py"),
        )

    def rivals(self, main: Candidate) -> list[Candidate]:
        """The files with other versions of about as much of the work."""
        return [
            each
            for each in self.candidates
            if each.own and len(each.done) >= len(main.done) and not self._is_supplied(each, main)
            if any(each.work[name] != main.work.get(name) for name in each.own)
        ]

    def _is_supplied(self, each: Candidate, main: Candidate) -> bool:
        return each is main or _same_code(each, main, self._offers)

    def scripts(self) -> list[Source]:
        """The student's files that may draw a plot when run, the most plausible first."""
        sources = self._finder.library.sources.values()
        plotters = {
            paths.original(paths.stem(each.path))
            for each in sources
            if any(word in each.text for word in _PLOTS)
        }
        found = [
            source
            for source in sources
            if "".join(source.text.split()) not in self._given
            if plotters & set(re.findall(r"\w+", source.text))
            or any(w in source.text for w in _PLOTS)
            if any(map(_acts, source.statements))
        ]
        return sorted(found, key=_plausibility, reverse=True)


def _same_code(
    one: Candidate,
    other: Candidate,
    offers: dict[Source, dict[str, tuple[Source, Statement | None]]],
) -> bool:
    """Whether only comments and layout differ, as in a notebook and its export."""

    def dump(source: Source, name: str) -> str:
        statement = offers[source].get(name, (source, None))[1]
        return ast.dump(statement.node) if statement else ""

    return all(dump(one.source, name) == dump(other.source, name) for name in one.own)


def _may_be_function(statement: Statement, name: str) -> bool:
    kinds = ast.Lambda | ast.Name | ast.Attribute | ast.Call | ast.IfExp | ast.Subscript
    imported = any(each.name == name and each.target[0] == "scipy" for each in statement.imports)
    return imported or any(n == name and isinstance(value, kinds) for n, value in statement.values)


def _acts(statement: Statement) -> bool:
    return bool(statement.now.calls) and not isinstance(statement.node, DEFINITIONS + IMPORTS)


def _plausibility(source: Source) -> tuple[object, ...]:
    signs = sum(word in source.text for word in ("plot(", "legend", "show(", "savefig"))
    return not _OLD.search(source.path.lower()), min(signs, 3), -source.path.count("/")


def infer(files: Files, assignments: Iterable[Assignment]) -> Assignment:
    """The assignment that the files' names or definitions point to."""
    assignments = list(assignments)
    if len(assignments) == 1:
        return assignments[0]
    advice = f"Name it with -a: {', '.join(each.name for each in assignments)}."
    try:
        library = Library(files)
        evidence = [_evidence(library, each) for each in assignments]
    except Unreadable as error:
        raise UsageError(f"Cannot tell which assignment this is. {error} {advice}") from error
    best = max(evidence, default=(False, False, 0.0))
    if not any(best) or evidence.count(best) > 1:
        why = "".join(f" {reason}" for reason in list(library.rejected.values())[:1])
        raise UsageError(f"Cannot tell which assignment this is.{why} {advice}")
    return assignments[evidence.index(best)]


def _evidence(library: Library, assignment: Assignment) -> tuple[bool, bool, float]:
    """Whether it defines most of the names, whether a file is named for it, and the tie-break."""
    candidates = Survey(Finder(library, assignment)).candidates
    defined = {name for each in candidates for name in each.names}
    share = len(defined) / max(len(assignment.names), 1)
    word = re.escape(paths.stem(assignment.file).lower()).replace("_", "[-_ ]?")
    named = any(
        re.search(rf"(?<![a-z]){word}(?![a-z])", paths.stem(path).lower())
        for path in [*library.sources, *library.rejected]
    )
    if named:  # A folder of several assignments, each in its own file, is ambiguous.
        return share > 0.5, True, 0.0 if share > 0.5 else share
    return share > 0.5, False, share if len(defined) > 1 else 0.0
