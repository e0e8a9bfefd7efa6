"""Giving a global another name in one statement, which keeps its lines."""

import ast
import copy
import re
from collections.abc import Iterator

from grader.intake import syntax
from grader.intake.facts import Facts
from grader.intake.statements import IMPORTS, Statement


def renamed(statement: Statement, old: str, new: str) -> Statement:
    node = statement.node
    if isinstance(node, IMPORTS):
        node = copy.deepcopy(node)
        node.names[0].asname = new
        return Statement(node, statement.lines, statement.offset, statement.guarded)
    step = statement.step()
    lines = step.source.encode().split(b"\n")
    word = re.compile(rb"(?<!\w)%s(?!\w)" % re.escape(old.encode()))
    places = {(each.lineno - 1, each.col_offset) for each in _mentions(_parse(lines), old)}
    for row, column in sorted(places, reverse=True):
        lines[row] = lines[row][:column] + word.sub(new.encode(), lines[row][column:], 1)
    node = _parse(lines).body[0]
    if isinstance(node, ast.If) and statement.node.col_offset and hasattr(statement.node, "body"):
        node = node.body[0]  # Out of the `if True:` that keeps its indent.
    return Statement(node, lines, step.line - 1, statement.guarded)


def _parse(lines: list[bytes]) -> ast.Module:
    tree = syntax.parse(b"\n".join(lines).decode())
    if isinstance(tree, SyntaxError):  # It has been parsed before, so only its depth can fail.
        raise RecursionError from tree
    return tree


def _mentions(tree: ast.Module, name: str) -> Iterator[ast.expr | ast.stmt]:
    stack: list[ast.AST] = list(tree.body)
    while stack:
        node = stack.pop()
        children = list(ast.iter_child_nodes(node))
        match node:
            case ast.Name(found) if found == name:
                yield node
            case ast.ClassDef():  # Its attributes keep their names.
                fields = [each for each in children if isinstance(each, ast.Assign | ast.AnnAssign)]
                children = [each for each in children if each not in fields]
                children += [each.value for each in fields if each.value]
            case ast.FunctionDef() | ast.Lambda():
                if node in tree.body and getattr(node, "name", "") == name:
                    yield node
                facts = Facts(ast.Expr(node) if isinstance(node, ast.Lambda) else node)
                if not any(name in body.reads for body in facts.later.values()):
                    children = [node.args, *getattr(node, "decorator_list", [])]  # It is a local.
        stack += children
