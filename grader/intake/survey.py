"""Which file holds the work."""

import posixpath
import re
from typing import NamedTuple

from grader.intake import paths
from grader.intake.finder import Finder
from grader.intake.roles import Roles
from grader.intake.source import Source
from grader.intake.statements import Statement


class Offer(NamedTuple):
    """The definition of a graded name."""

    source: Source
    statement: Statement | None  # None if it does not parse.

    @property
    def is_stub(self) -> bool:
        return bool(self.statement and self.statement.is_stub)


class Candidate(NamedTuple):
    source: Source
    offers: dict[str, Offer]
    done: set[str]  # The names that are not stubs.
    work: set[str]  # Those of them that are not copied from the template either.
    own: set[str]  # Those of them that it does not import.


class Survey:
    """The files that offer graded names, the most plausible first."""

    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self._names = set(finder.assignment.names)
        self._offers: dict[Source, dict[str, Offer]] = {}
        self._is_given: dict[Statement | None, bool] = {None: False}
        sources = (each for each in finder.library.sources.values() if each.mentions(self._names))
        found = [each for each in map(self._candidate, sources) if each.offers]
        self._most = max((len(each.done) for each in found if each.work), default=0)
        self.candidates = sorted(found, key=self._rank, reverse=True)

    def _offered(self, source: Source, depth: int = 0) -> dict[str, Offer]:
        """Each graded name's last definition, followed through imports."""
        if source in self._offers or depth > 20:
            return self._offers.get(source, {})
        offers = self._offers[source] = {}
        functions = [each.defines for each in source.statements]
        if any(name in self._names for each in source.statements for name, _ in each.values):
            functions = Roles(source.statements, self._names).functions
        for each, made in zip(source.statements, functions, strict=True):
            for name in self._names & made:
                offers[name] = Offer(source, each)
            if "*" in each.now.binds or self._names & each.now.binds:
                self._add_imported(source, each, depth)
        for name in self._names & {name for each in source.problems for name in each.names}:
            offers.setdefault(name, Offer(source, None))
        return offers

    def _add_imported(self, source: Source, statement: Statement, depth: int) -> None:
        offers = self._offers[source]
        for found in statement.imports:
            target, rest = self._finder.target(source, found)
            theirs = self._offered(target, depth + 1) if target else {}
            if found.name == "*":
                offers |= (theirs | offers) if statement.is_run_magic else theirs
            elif found.name in self._names and (target or found.name not in offers):
                offers[found.name] = theirs.get(rest[0] if rest else "", Offer(source, statement))

    def _candidate(self, source: Source) -> Candidate:
        offers = self._offered(source)
        done = {name for name, offer in offers.items() if not offer.is_stub}
        work = {name for name in done if not self._copied(offers[name].statement)}
        own = {name for name in work if offers[name].source is source}
        return Candidate(source, offers, done, work, own)

    def _copied(self, statement: Statement | None) -> bool:
        if statement and statement not in self._is_given:
            self._is_given[statement] = self._finder.template.holds(statement.step().source)
        return self._is_given[statement]

    def _is_named(self, source: Source) -> bool:
        expected = paths.stem(self._finder.assignment.file)
        return paths.original(paths.stem(source.path)).lower() == expected.lower()

    def _is_supplied(self, source: Source) -> bool:
        """Whether it is a helper module of the template, edited or not."""
        name = posixpath.basename(source.path)
        return name in self._finder.template.sources and not self._is_named(source)

    def _rank(self, candidate: Candidate) -> tuple[object, ...]:
        source = candidate.source
        named, old = self._is_named(source), paths.looks_old(source.path)
        return (
            bool(candidate.work),
            not self._is_supplied(source),
            named and not old and bool(candidate.own) and 2 * len(candidate.done) > self._most,
            len(candidate.done),
            not old,
            len(candidate.own),
            named,
            -source.path.count("/"),
            [int(digits) for digits in re.findall(r"\d{1,9}", source.origin)],  # The later copy.
            source.path.endswith(".py"),
        )

    def fallback(self) -> Source | None:
        """With no graded name anywhere: the file meant as the work, whose names are wrong."""
        sources = list(self._finder.library.sources.values())
        meant = [each for each in sources if self._is_named(each)] or sources[: len(sources) == 1]
        return next((each for each in meant if each.statements), None)

    def rivals(self, main: Candidate) -> list[Source]:
        """The files that hold as much of the work, in a version of their own."""
        return [
            each.source
            for each in self.candidates
            if each is not main and len(each.done) >= len(main.done)
            if not all(_same(each.offers[name], main.offers.get(name)) for name in each.own)
        ]

    def elsewhere(self, main: Candidate) -> dict[str, Source]:
        """Names that `main` lacks and a file beside it defines, as when each part has a file."""
        return {
            name: each.source
            for each in reversed(self.candidates)
            if each.source.folder == main.source.folder and not paths.looks_old(each.source.path)
            if not self._is_supplied(each.source) and each.done.isdisjoint(main.own)
            for name in sorted(each.own - main.done)
            if (statement := each.offers[name].statement) and name in statement.defines
        }


def _same(one: Offer, other: Offer | None) -> bool:
    """Whether only comments and layout differ, as in a notebook and its export."""
    if not (other and one.statement and other.statement):
        return False
    return one.statement.fingerprint == other.statement.fingerprint
