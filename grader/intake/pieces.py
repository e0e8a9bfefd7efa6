"""The imports and assignments that can be lifted out of a larger statement."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from grader.intake.facts import Facts
from grader.intake.limits import Allowance
from grader.intake.statements import Statement, single_imports

_BLOCKS = (ast.For, ast.While, ast.With, ast.Try)


class Piece(NamedTuple):
    code: str
    line: int
    reads: set[str]


def piece(statement: Statement, name: str, effort: Allowance) -> Piece | None:
    """How a block, a tuple assignment or a function's body sets a global, if in one way only."""
    node = statement.node
    is_block = isinstance(node, _BLOCKS)
    is_tuple = isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple)
    is_setter = isinstance(node, ast.FunctionDef) and name != node.name
    if not (is_block or is_tuple or is_setter):
        return None
    nodes = list(ast.walk(node))
    effort.spend(len(nodes) // 4)
    first, *others = [*_ways(nodes, name)] or [None]
    if not first or not all(each and ast.dump(each) == ast.dump(first) for each in others):
        return None
    reads = Facts(first).now.reads
    # What a block computes is likely an experiment's, or the very thing that failed.
    return None if is_block and reads else Piece(ast.unparse(first), statement.line, reads)


def _ways(nodes: list[ast.AST], name: str) -> Iterator[ast.stmt | None]:
    """Each binding of the name as a statement of its own. None where it cannot be one."""
    values: dict[ast.expr, ast.expr] = {}
    for node in nodes:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(items)) if len(targets) == len(items):
                values.update(zip(targets, items, strict=True))
            case ast.Assign([target], value):
                values[target] = value
            case ast.Name(found, ast.Store()) if found == name:
                yield ast.Assign([node], values[node], lineno=1) if node in values else None
            case ast.Import() | ast.ImportFrom():
                yield from (each for each in single_imports(node) if name in Facts(each).now.binds)
