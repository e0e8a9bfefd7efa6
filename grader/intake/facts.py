"""What one top-level statement binds, reads, calls and changes."""

import ast
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Dotted = tuple[str, ...]

_CHANGE_FIRST_ARGUMENT = {"setattr", "delattr", "shuffle", "fill_diagonal", "copyto", "put", "at"}
_CHANGING_METHODS = {"pop", "setdefault", "register", "update", "append", "add"}


class Import(NamedTuple):
    name: str  # What it binds; "*" for a star import.
    target: Dotted  # What is imported.
    level: int = 0
    whole: bool = False  # `import a.b`, which binds `a`.


@dataclass
class Effects:
    """What running some code does with global names. A called method appears as ".name"."""

    reads: set[str] = field(default_factory=set)
    calls: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    patches: set[str] = field(default_factory=set)  # Changed by `name.attribute = ...`.
    passes: set[tuple[str, str]] = field(default_factory=set)  # (callee, argument)
    changes_locals: bool = False  # And so, perhaps, its arguments.
    loops: bool = False
    updates: bool = False  # As in `w -= rate * gradient`.


@dataclass
class _Scope:
    kind: str  # "block" (at the top level), "class", "function" or "comprehension".
    parent: "_Scope | None"
    effects: Effects
    names: set[str] = field(default_factory=set)
    declared: set[str] = field(default_factory=set)

    def is_global(self, name: str) -> bool:
        scope: _Scope | None = self
        while scope and scope.kind != "block" and name not in scope.declared:
            if name in scope.names and (scope is self or scope.kind != "class"):
                return False
            scope = scope.parent
        return True

    def has_set(self, name: str) -> bool:
        """Whether the statement itself has surely bound this global by now."""
        scope: _Scope | None = self
        while scope and scope.kind != "function":
            if scope.kind == "block" and name in scope.names:
                return True
            scope = scope.parent
        return False


_Work = list[tuple[Any, _Scope]]


def dotted(node: ast.AST) -> Dotted:
    """`a.b.c` -> ("a", "b", "c"); empty for any other expression."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return (node.id, *reversed(parts)) if isinstance(node, ast.Name) else ()


def root(node: ast.AST) -> str:
    """`a[0].b` -> "a"; empty for any other expression."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Starred):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _within(scope: _Scope, nodes: Iterable[Any]) -> _Work:
    return [(node, scope) for node in nodes if isinstance(node, ast.AST)]


class Facts:
    """`now` happens when the statement runs, and `later` when its functions are called."""

    def __init__(self, node: ast.stmt) -> None:
        self.now = Effects()
        self.later: dict[str, Effects] = {}  # By function, ".method", class, or "" for lambdas.
        self.defines: set[str] = set()  # By def or class.
        self.values: list[tuple[str, ast.expr]] = []  # By plain assignment.
        self.counters: set[str] = set()  # By `for` or `with`.
        self.imports: list[Import] = []  # Those inside functions too.
        self.chains: set[Dotted] = set()  # Every `a.b.c`, whether `a` is global or not.
        self._pending: list[tuple[_Scope, set[str], str]] = []
        self._walk(node)

    def _walk(self, statement: ast.stmt) -> None:
        # In the order of execution, and without recursion, which a long sum would overflow.
        stack: _Work = [(statement, _Scope("block", None, self.now))]
        while stack:
            node, scope = stack.pop()
            visit = _VISITORS.get(type(node))
            work = visit(self, node, scope) if visit else _within(scope, ast.iter_child_nodes(node))
            stack += reversed(work)
        for scope, names, name in self._pending:  # Only now are a function's locals known.
            if scope.is_global(name):
                names.add(name)
            elif names is scope.effects.changes:
                scope.effects.changes_locals = True

    def _note(self, scope: _Scope, names: set[str], name: str) -> None:
        if name:
            self._pending.append((scope, names, name))

    def _bind(self, scope: _Scope, name: str) -> None:
        if scope.kind == "block" or name in scope.declared:
            scope.effects.binds.add(name)
        scope.names.add(name)

    def _read(self, scope: _Scope, name: str) -> None:
        if scope.kind == "class" and name not in scope.names and scope.parent:
            self._note(scope.parent, scope.effects.reads, name)  # As in `rate = rate`.
        elif not scope.has_set(name):
            self._note(scope, scope.effects.reads, name)

    def _name(self, node: ast.Name, scope: _Scope) -> _Work:
        if isinstance(node.ctx, ast.Load):
            self.chains.add((node.id,))
            self._read(scope, node.id)
        elif isinstance(node.ctx, ast.Store):
            self._bind(scope, node.id)
        return []

    def _part(self, node: ast.Attribute | ast.Subscript, scope: _Scope) -> _Work:
        chain = dotted(node)
        if not isinstance(node.ctx, ast.Load):
            self._note(scope, scope.effects.changes, root(node))
            self._note(scope, scope.effects.patches, chain[0] if chain else "")
        if chain:
            self.chains.add(chain)
            self._read(scope, chain[0])
            return []
        inner: ast.expr = node
        while isinstance(inner, ast.Attribute):
            self.chains.add(("", inner.attr))
            inner = inner.value
        return _within(scope, ast.iter_child_nodes(node) if inner is node else [inner])

    def _call(self, node: ast.Call, scope: _Scope) -> _Work:
        arguments = [*node.args, *(keyword.value for keyword in node.keywords)]
        callee = self._called(node.func, scope)
        if callee.lstrip(".") in _CHANGE_FIRST_ARGUMENT and node.args:
            self._note(scope, scope.effects.changes, root(node.args[0]))
        if scope.effects is self.now:
            self.now.passes |= {(callee, root(argument)) for argument in arguments}
        return _within(scope, [node.func, *arguments])

    def _called(self, callee: ast.expr, scope: _Scope) -> str:
        if not isinstance(callee, ast.Attribute):
            self._note(scope, scope.effects.calls, root(callee))
            return root(callee)
        scope.effects.calls.add("." + callee.attr)
        if callee.attr in _CHANGING_METHODS:
            self._note(scope, scope.effects.changes, root(callee))
        return "." + callee.attr

    def _expression(self, node: ast.Expr, scope: _Scope) -> _Work:
        call = node.value
        if isinstance(call, ast.ListComp):
            call = call.elt
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute):
            self._note(scope, scope.effects.changes, root(call.func))  # Why else call it?
        return [(node.value, scope)]

    def _assign(self, node: ast.Assign | ast.AnnAssign | ast.NamedExpr, scope: _Scope) -> _Work:
        if node.value is None:
            return []
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        if isinstance(node.value, ast.BinOp) and isinstance(node.value.op, ast.Add | ast.Sub):
            scope.effects.updates |= root(node.value.left) == root(targets[0]) != ""
        if isinstance(node, ast.NamedExpr) and scope.kind == "comprehension" and scope.parent:
            self._bind(scope.parent, node.target.id)
        if scope.kind == "block":
            self.values += [pair for target in targets for pair in _pairs(target, node.value)]
        return _within(scope, [node.value, *targets])

    def _augment(self, node: ast.AugAssign, scope: _Scope) -> _Work:
        scope.effects.updates |= isinstance(node.value, ast.BinOp) or isinstance(node.op, ast.Sub)
        if isinstance(node.target, ast.Name):
            self._read(scope, node.target.id)
        return _within(scope, [node.value, node.target])

    def _define(self, node: ast.FunctionDef | ast.ClassDef, scope: _Scope) -> _Work:
        for decorator in node.decorator_list:
            callee = decorator.func if isinstance(decorator, ast.Call) else decorator
            self._called(callee, scope)
            if isinstance(callee, ast.Attribute):
                self._note(scope, scope.effects.changes, root(callee))
        if scope.kind == "block":
            self.defines.add(node.name)
        if isinstance(node, ast.ClassDef):
            inner = _Scope("class", scope, scope.effects)
            work = _within(scope, [*node.bases, *node.keywords]) + _within(inner, node.body)
            if scope.effects is self.now:
                self.later[node.name] = self.later.setdefault(".__init__", Effects())
        else:
            work = self._function(node, scope)
        return [*_within(scope, node.decorator_list), *work, (ast.Name(node.name, _STORE), scope)]

    def _function(self, node: ast.FunctionDef | ast.Lambda, scope: _Scope) -> _Work:
        effects = scope.effects
        if effects is self.now:
            name = "" if isinstance(node, ast.Lambda) else "." * (scope.kind == "class") + node.name
            effects = self.later.setdefault(name, Effects())
        given = node.args
        parameters = [*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg]
        inner = _Scope("function", scope, effects, {each.arg for each in parameters if each})
        body = node.body if isinstance(node.body, list) else [node.body]
        return _within(scope, [*given.defaults, *given.kw_defaults]) + _within(inner, body)

    def _comprehension(self, node: ast.ListComp, scope: _Scope) -> _Work:
        first, *others = node.generators
        inner = _Scope("comprehension", scope, scope.effects)
        results = [getattr(node, name, None) for name in ("elt", "key", "value")]
        return [(first.iter, scope), *_within(inner, [first.target, *first.ifs, *others, *results])]

    def _branches(self, node: ast.stmt, scope: _Scope) -> _Work:
        scope.effects.loops |= isinstance(node, ast.For | ast.While)
        if scope.kind != "block":
            return _within(scope, ast.iter_child_nodes(node))
        work = _within(scope, [getattr(node, name, None) for name in ("test", "iter")])
        for name in ("body", "handlers", "orelse", "finalbody"):
            block = _Scope("block", scope, scope.effects)
            if name == "body" and isinstance(node, ast.For):
                self.counters |= set(map(root, getattr(node.target, "elts", [node.target])))
                work.append((node.target, block))
            work += _within(block, getattr(node, name, []))
        return work

    def _capture(self, node: ast.ExceptHandler | ast.MatchAs, scope: _Scope) -> _Work:
        if scope.kind == "block" and isinstance(node, ast.ExceptHandler):
            scope = _Scope("block", scope, scope.effects)
        if node.name:
            scope.names.add(node.name)
        return _within(scope, ast.iter_child_nodes(node))

    def _global(self, node: ast.Global, scope: _Scope) -> _Work:
        scope.declared.update(node.names)
        return []

    def _import(self, node: ast.Import | ast.ImportFrom, scope: _Scope) -> _Work:
        for alias in node.names:
            target = tuple(alias.name.split("."))
            if isinstance(node, ast.ImportFrom):
                module = node.module.split(".") if node.module else []
                found = Import(alias.asname or alias.name, (*module, *target), node.level)
            else:
                found = Import(alias.asname or target[0], target, whole=not alias.asname)
            self.imports.append(found)
            self._bind(scope, found.name)
        return []


def _pairs(target: ast.expr, value: ast.expr) -> list[tuple[str, ast.expr]]:
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        pairs = zip(target.elts, value.elts, strict=False)
        return [(name.id, each) for name, each in pairs if isinstance(name, ast.Name)]
    return [(target.id, value)] if isinstance(target, ast.Name) else []


_STORE = ast.Store()
_VISITORS: dict[type, Callable[[Facts, Any, _Scope], _Work]] = {
    ast.Constant: lambda *_: [],
    ast.Name: Facts._name,
    ast.Call: Facts._call,
    ast.Expr: Facts._expression,
    ast.AugAssign: Facts._augment,
    ast.Lambda: Facts._function,
    ast.Global: Facts._global,
    **dict.fromkeys([ast.Attribute, ast.Subscript], Facts._part),
    **dict.fromkeys([ast.Assign, ast.AnnAssign, ast.NamedExpr], Facts._assign),
    **dict.fromkeys([ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef], Facts._define),
    **dict.fromkeys(
        [ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp], Facts._comprehension
    ),
    **dict.fromkeys([ast.If, ast.For, ast.While, ast.Try], Facts._branches),
    **dict.fromkeys([ast.ExceptHandler, ast.MatchAs, ast.MatchStar], Facts._capture),
    **dict.fromkeys([ast.Import, ast.ImportFrom], Facts._import),
}
