"""Following imports among the student's files, and slicing each module that they reach."""

from collections import defaultdict

from grader.intake import limits
from grader.intake.facts import Dotted, Import
from grader.intake.finder import Finder, Spot, spot_of
from grader.intake.slicing import Slice
from grader.intake.source import Source
from grader.intake.statements import IMPORTS, Statement

_LONGEST_NAME = 12  # Parts of a dotted name. Modules that import each other can grow one for ever.


class Unit:
    """A module in its place, with the statements that its importers need."""

    def __init__(self, finder: Finder, spot: Spot, source: Source, home: str, graded: set[str]):
        self.finder = finder
        self.spot = spot
        self.source = source
        self.home = home  # The folder that is first on its sys.path.
        self.slice = Slice(source.statements, graded, self)
        self.is_script = False
        self.asked: set[Dotted] = set()

    def exports(self, statement: Statement) -> set[str]:
        return self.finder.exports(self.source, statement)

    def is_own(self, statement: Statement) -> bool:
        return any(self.finder.follow(self.spot, self.home, found) for found in statement.imports)

    def is_forbidden(self, statement: Statement) -> bool:
        return any(each.target[0] in self.finder.assignment.forbidden for each in statement.imports)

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
        chains: dict[str, set[Dotted]] = defaultdict(set)
        for chain in self.asked.union(*(each.chains for each in running)):
            chains[chain[0]].add(chain)
        uses = set()
        for statement in running:
            for found in statement.imports:
                if found.name == "*":
                    names = self.exports(statement) | self.slice.unbound
                    stem, rests = found.target[:-1], [c for n in names for c in chains.get(n, ())]
                    uses.add(Import("", (*stem, "__name__"), found.level))
                else:
                    stem = found.target[:1] if found.whole else found.target
                    rests = [chain[1:] for chain in chains.get(found.name, ())]
                    uses.add(Import("", (*found.target, "__name__"), found.level))
                uses |= {Import("", stem + rest, found.level) for rest in rests}
        return uses


class Linker:
    def __init__(self, finder: Finder) -> None:
        self.finder = finder
        self.units: dict[str, Unit] = {}  # By the path that imports them.
        self._room = limits.Allowance(limits.MODULES, f"imports more than {limits.MODULES} modules")
        self._work = limits.Allowance(200_000, "has too many imports")

    def add_main(self, source: Source, names: list[str]) -> Unit:
        graded = set(self.finder.assignment.names)
        unit = self._unit(spot_of(source), source, source.folder, graded)
        for name in names:
            unit.asked.add((name,))
            unit.slice.want(name)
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
            self.units[spot.key] = Unit(self.finder, spot, source, home, graded)
        return self.units[spot.key]

    def _link(self, first: Unit, graded: set[str]) -> None:
        pending = {first: None}
        while pending:
            importer, _ = pending.popitem()
            for use in sorted(importer.uses()):
                self._work.spend()
                for spot, rest in self.finder.follow(importer.spot, importer.home, use):
                    if spot.source is None:
                        continue
                    unit = self._unit(spot, spot.source, importer.home, graded)
                    chain = rest[:_LONGEST_NAME] or ("*",)  # The module itself is passed around.
                    if chain not in unit.asked:
                        unit.asked.add(chain)
                        unit.slice.want(chain[0])
                        pending[unit] = None
