"""Following imports among the student's files, and slicing each module that they reach."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from grader.intake import limits
from grader.intake.facts import Import
from grader.intake.finder import Finder, Spot, spot_of
from grader.intake.scopes import Dotted
from grader.intake.slicing import EVERYTHING, Slice
from grader.intake.source import Source
from grader.intake.statements import IMPORTS, Statement

_LONGEST_NAME = 12  # Parts of a dotted name. Modules that import each other can grow one for ever.
_LOADED = ("__name__",)  # Asking for this includes a module, and none of its statements.


class Unit:
    """A module in its place, with the statements that its importers need."""

    def __init__(self, finder: Finder, spot: Spot, source: Source, home: str, graded: set[str]):
        self.finder = finder
        self.effort = finder.effort
        self.spot = spot
        self.source = source
        self.home = home  # The folder that is first on its sys.path.
        self.slice = Slice(source.statements, graded, self, finder.reading)
        self.is_script = False
        self.asked: set[Dotted] = set()
        for index in _acting_abroad(finder, source, self.slice.statements):
            if not self.slice.supply.roles[index]:
                self.slice.keep(index)

    def exports(self, statement: Statement) -> set[str]:
        return self.finder.exports(self.source, statement)

    def is_own(self, statement: Statement) -> bool:
        return any(self.finder.follow(self.spot, self.home, found) for found in statement.imports)

    def is_forbidden(self, statement: Statement) -> bool:
        return any(each.target[0] in self.finder.assignment.forbidden for each in statement.imports)

    def is_given(self, statement: Statement, name: str) -> bool:
        template = self.finder.template
        if not isinstance(statement.node, IMPORTS):
            return name in statement.defines and template.holds(statement.step().source)
        target = self.finder.target(self.source, statement.imports[0])[0]
        return bool(target and template.holds(target.text))

    def fits(self, statement: Statement) -> bool:
        stubs = self.finder.template.sources.get(self.finder.assignment.file)
        return all(
            each.arities[-1] in statement.arities
            for each in (stubs.statements if stubs else [])
            if each.defines & statement.defines and each.arities and statement.arities
        )

    def ask(self, chain: Dotted) -> bool:
        """Keep what a dotted name needs. False if it was asked for before."""
        is_new = chain not in self.asked
        self.asked.add(chain)
        if chain != _LOADED:
            self.slice.want(chain[0])
        return is_new

    def script(self) -> list[Statement]:
        """Every statement, except `%run` of a file that is not there."""
        return [
            each
            for each in self.source.statements
            if not (isinstance(each.node, IMPORTS) and each.is_run_magic) or self.is_own(each)
        ]

    def uses(self) -> set[Import]:
        """The running imports, extended by the attributes that the running code takes from them."""
        kept = [self.slice.statements[index] for index in self.slice.kept]
        running = self.script() if self.is_script else kept
        chains: dict[str, list[Dotted]] = defaultdict(list)
        for chain in self.asked.union(*(each.chains for each in running)):
            chains[chain[0]].append(chain[:_LONGEST_NAME])
        self.effort.spend(sum(len(each.chains) + 1 for each in running))
        uses = set()
        for statement in running:
            for found in statement.imports:
                targets = self._targets(found, statement, chains)
                self.effort.spend(len(targets))
                uses |= {Import("", target, found.level) for target in targets}
        return uses

    def _targets(
        self, found: Import, statement: Statement, chains: dict[str, list[Dotted]]
    ) -> list[Dotted]:
        if not self.finder.follow(self.spot, self.home, found):
            return []
        if found.name == "*":
            unbound = {name for name in self.slice.supply.unbound if not self._is_submodule(name)}
            names = self.exports(statement) | unbound
            taken = [chain for name in names for chain in chains.get(name, [])]
            return [found.target[:-1] + chain for chain in [_LOADED, *taken]]
        stem = found.target[:1] if found.whole else found.target
        taken = chains.get(found.name, []) if found.name else [("",)]
        return [found.target + _LOADED, *(stem + chain[1:] for chain in taken)]

    def _is_submodule(self, name: str) -> bool:
        """Looking for one in a package's star imports would lead back to the package."""
        inside = Import("", (name,), level=1)
        return self.spot.is_package and len(self.finder.follow(self.spot, self.home, inside)) > 1


def _acting_abroad(
    finder: Finder, source: Source, statements: list[Statement], deep: bool = True
) -> Iterator[int]:
    """The statements that change another own module, as `config.RATE = 1` and `set_rate(1)` do."""
    own: dict[str, tuple[Source, Dotted]] = {}
    for index, each in enumerate(statements):
        if isinstance(each.node, IMPORTS):
            target, rest = finder.target(source, each.imports[0])
            if target:
                own |= {name: (target, (name,)) for name in finder.exports(source, each)}
                own[each.imports[0].name] = (target, rest)
                if deep and any(
                    True for _ in _acting_abroad(finder, target, target.statements, False)
                ):
                    yield index  # It is imported for what it does.
            continue
        finder.effort.spend()
        setters = (
            own[chain[0]][0].setters.intersection([*own[chain[0]][1], *chain[1:]][:1])
            for chain in each.chains
            if chain[0] in own and each.now.calls & {chain[-1], "." + chain[-1]}
        )
        is_loop = isinstance(each.node, ast.For | ast.While) and each.now.updates
        objects = {name for name in each.now.touches if name in own and own[name][1]}
        if not is_loop and (objects or own.keys() & each.now.stores or any(setters)):
            yield index


class Linker:
    def __init__(self, finder: Finder) -> None:
        self.finder = finder
        self.units: dict[str, Unit] = {}  # By the path that imports them.
        self._room = limits.Allowance(limits.MODULES, f"imports more than {limits.MODULES} modules")

    def add_module(self, source: Source, names: list[str], graded: set[str]) -> Unit:
        """A module that must offer `names`. Running `graded` code counts as an experiment."""
        unit = self._unit(spot_of(source), source, source.folder, graded)
        for name in names:
            unit.ask((name,))
        self._link(unit, graded)
        return unit

    def add_script(self, source: Source) -> Unit:
        # A script may import what another has trained, so nothing it asks for is an experiment.
        unit = self._unit(spot_of(source), source, source.folder, set())
        unit.is_script = True
        self._link(unit, set())
        return unit

    def _unit(self, spot: Spot, source: Source, home: str, graded: set[str]) -> Unit:
        if spot.key not in self.units:
            self._room.spend()
            self.finder.effort.spend(len(source.text) // 4)
            self.units[spot.key] = Unit(self.finder, spot, source, home, graded)
        return self.units[spot.key]

    def _link(self, first: Unit, graded: set[str]) -> None:
        pending = {first: None}
        while pending:
            importer = next(iter(pending))
            del pending[importer]
            for use in sorted(importer.uses()):
                for spot, rest in self.finder.follow(importer.spot, importer.home, use):
                    if spot.source:
                        unit = self._unit(spot, spot.source, importer.home, graded)
                        # With no name after it, the module itself is passed around.
                        if unit.ask(rest[:_LONGEST_NAME] or (EVERYTHING,)):
                            pending[unit] = None
