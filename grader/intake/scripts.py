"""Which files may be scripts that plot."""

import re

from grader.intake import paths
from grader.intake.calls import Calls
from grader.intake.finder import Finder
from grader.intake.scopes import spread
from grader.intake.source import Source
from grader.intake.statements import DEFINITIONS, IMPORTS

_DRAWS = ("plot", "semilogy", "semilogx", "loglog", "lineplot", "legend", "show", "savefig")
_DRAWING = re.compile(rf"\b({'|'.join(_DRAWS)}) *\(")


def plotting_scripts(finder: Finder) -> list[Source]:
    """The student's files whose top level may reach a plot, the most plausible first."""
    sources = finder.library.sources.values()
    drawers = {each for each in sources if _DRAWING.search(each.text)}
    found = [
        source
        for source in sources
        if (source in drawers or "import" in source.text) and _plots(finder, source)
        if not finder.template.holds(source.text)
    ]
    return sorted(found, key=lambda each: _plausibility(each, each in drawers), reverse=True)


def _plots(finder: Finder, source: Source) -> bool:
    seeds = {dot + name for name in _DRAWS for dot in ("", ".")}
    for each in source.statements:
        for found in each.imports:
            target = finder.target(source, found)[0]
            finder.effort.spend(len(target.text) // 50 if target else 0)
            if target and _DRAWING.search(target.text):
                names = {name for other in target.statements for name in other.later}
                seeds |= {found.name} | names | {"." + name for name in names}
    drawing = spread(seeds, Calls(source.statements, set()).callers)
    acts = (each for each in source.statements if not isinstance(each.node, DEFINITIONS + IMPORTS))
    return any(each.now.calls & drawing for each in acts)


def _plausibility(source: Source, draws: bool) -> tuple[object, ...]:
    return not paths.looks_old(source.path), draws, "legend" in source.text, -source.path.count("/")
