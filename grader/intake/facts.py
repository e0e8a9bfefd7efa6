"""What one top-level statement binds, reads, calls and changes."""

import ast
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from grader.intake.scopes import Dotted, Effects, Scope, dotted, root

_STORE_IN_ARGUMENT = {"setattr", "delattr", "shuffle", "fill_diagonal", "copyto", "at"}
_STORE_IN_OWNER = {"add", "append", "extend", "insert", "pop", "register", "setdefault", "update"}
_MARKS_FIELD = {"ClassVar", "InitVar", "KW_ONLY"}  # The only annotations that a dataclass reads.
_STORE = ast.Store()

_Work = list[tuple[Any, Scope]]


class Import(NamedTuple):
    name: str  # What it binds; "*" for a star import.
    target: Dotted  # What is imported.
    level: int = 0
    whole: bool = False  # `import a.b`, which binds `a`.


def _within(scope: Scope, nodes: Iterable[Any]) -> _Work:
    return [(node, scope) for node in nodes if isinstance(node, ast.AST)]


class Facts:
    """`now` happens when the statement runs, and `later` when its functions are called."""

    def __init__(self, node: ast.stmt) -> None:
        self.now = Effects()
        self.later: dict[str, Effects] = {}  # By function, ".method", class, or "" for lambdas.
        self.defines: set[str] = set()  # By def or class.
        self.values: list[tuple[str, ast.expr]] = []  # By plain assignment.
        self.counters: set[str] = set()  # By `for`.
        self.iterated: set[str] = set()
        self.imports: list[Import] = []  # Those inside functions too.
        self.chains: set[Dotted] = set()  # Every `a.b.c`, whether `a` is global or not.
        self._pending: list[tuple[Scope, set[str], str]] = []
        self._walk(node)

    @property
    def effects(self) -> list[Effects]:
        return [self.now, *self.later.values()]

    def _walk(self, statement: ast.stmt) -> None:
        # In the order of execution, and without recursion, which a long sum would overflow.
        stack: _Work = [(statement, Scope("block", None, self.now))]
        while stack:
            node, scope = stack.pop()
            visit = _VISITORS.get(type(node))
            work = visit(self, node, scope) if visit else _within(scope, ast.iter_child_nodes(node))
            stack += reversed(work)
        for scope, names, name in self._pending:  # Only now are a function's locals known.
            if name and scope.is_global(name):
                names.add(name)
            elif name in scope.effects.parameters and name != "self":
                scope.effects.stores_in_argument |= names is scope.effects.stores
                scope.effects.calls_argument |= names is scope.effects.calls
        self._pending.clear()

    def _note(self, scope: Scope, names: set[str], name: str) -> None:
        self._pending.append((scope, names, name))

    def _bind(self, scope: Scope, name: str) -> None:
        if scope.kind == "block" or name in scope.declared:
            scope.effects.binds.add(name)
        scope.names.add(name)

    def _read(self, scope: Scope, name: str) -> None:
        if scope.kind == "class" and name not in scope.names:
            scope = scope.outward[1]  # As in `rate = rate`.
        if not scope.has_set(name):
            self._note(scope, scope.effects.reads, name)

    def _name(self, node: ast.Name, scope: Scope) -> _Work:
        if isinstance(node.ctx, ast.Load):
            self.chains.add((node.id,))
            self._read(scope, node.id)
        elif isinstance(node.ctx, ast.Store):
            self._bind(scope, node.id)
        return []

    def _part(self, node: ast.Attribute | ast.Subscript, scope: Scope) -> _Work:
        chain = dotted(node)
        if not isinstance(node.ctx, ast.Load):
            self._note(scope, scope.effects.stores, root(node))
            self._note(scope, scope.effects.patches, chain[0] if chain else "")
        if chain:
            self.chains.add(chain)
            self._read(scope, chain[0])
            return []
        inner: ast.expr = node
        while isinstance(inner, ast.Attribute):
            inner = inner.value
        return _within(scope, ast.iter_child_nodes(node) if inner is node else [inner])

    def _call(self, node: ast.Call, scope: Scope) -> _Work:
        arguments = [*node.args, *(keyword.value for keyword in node.keywords)]
        callee = self._called(node.func, scope)
        if node.args and callee.lstrip(".") in _STORE_IN_ARGUMENT:
            self._note(scope, scope.effects.stores, root(node.args[0]))
        if callee in (".import_module", "import_module", "__import__") and node.args:
            target = tuple(str(getattr(node.args[0], "value", "")).split("."))
            self.imports.append(Import("", target))
        if scope.effects is self.now:
            self.now.passes |= {(callee, root(argument)) for argument in arguments}
        return _within(scope, [node.func, *arguments])

    def _called(self, callee: ast.expr, scope: Scope) -> str:
        if not isinstance(callee, ast.Attribute):
            self._note(scope, scope.effects.calls, root(callee))
            return root(callee)
        scope.effects.calls.add("." + callee.attr)
        if callee.attr in _STORE_IN_OWNER:
            self._note(scope, scope.effects.stores, root(callee))
        return "." + callee.attr

    def _expression(self, node: ast.Expr, scope: Scope) -> _Work:
        match node.value:  # A method whose result is thrown away is called for its effect.
            case ast.Call(func=ast.Attribute(attr="close")):
                pass  # Graded code may still write to its log.
            case ast.Call(func=ast.Attribute(owner, name)) if name not in _STORE_IN_ARGUMENT:
                self._note(scope, scope.effects.touches, root(owner))
        return [(node.value, scope)]

    def _assign(self, node: ast.Assign | ast.AnnAssign | ast.NamedExpr, scope: Scope) -> _Work:
        if isinstance(node, ast.AnnAssign):
            kind = node.annotation
            mark = dotted(kind.value if isinstance(kind, ast.Subscript) else kind)
            if _MARKS_FIELD.intersection(mark):
                self._read(scope, mark[0])
        if node.value is None:
            return []
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        if isinstance(node.value, ast.BinOp) and isinstance(node.value.op, ast.Add | ast.Sub):
            scope.effects.updates |= root(node.value.left) == root(targets[0]) != ""
        if isinstance(node, ast.NamedExpr) and scope.kind == "comprehension":
            self._bind(scope.outward[1], node.target.id)
        if scope.kind == "block":
            self.values += [pair for target in targets for pair in _pairs(target, node.value)]
        return _within(scope, [node.value, *targets])

    def _augment(self, node: ast.AugAssign, scope: Scope) -> _Work:
        scope.effects.updates |= isinstance(node.value, ast.BinOp) or isinstance(node.op, ast.Sub)
        if isinstance(node.target, ast.Name):
            self._read(scope, node.target.id)
        return _within(scope, [node.value, node.target])

    def _define(self, node: ast.FunctionDef | ast.ClassDef, scope: Scope) -> _Work:
        for decorator in node.decorator_list:
            callee = decorator.func if isinstance(decorator, ast.Call) else decorator
            self._called(callee, scope)
            if isinstance(callee, ast.Attribute):
                self._note(scope, scope.effects.touches, root(callee))
        if scope.kind == "block":
            self.defines.add(node.name)
        if isinstance(node, ast.ClassDef):
            header, inner = [*node.bases, *node.keywords], scope.inner("class")
            work = _within(scope, header) + _within(inner, node.body)
            if scope.effects is self.now:
                self.later[node.name] = self.later.setdefault(".__init__", Effects())
        else:
            work = self._function(node, scope)
        return [*_within(scope, node.decorator_list), *work, (ast.Name(node.name, _STORE), scope)]

    def _function(self, node: ast.FunctionDef | ast.Lambda, scope: Scope) -> _Work:
        effects = scope.effects
        if effects is self.now:
            name = "" if isinstance(node, ast.Lambda) else "." * (scope.kind == "class") + node.name
            effects = self.later.setdefault(name, Effects())
        given = node.args
        parameters = [*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg]
        inner = Scope("function", scope, effects)
        inner.names = {each.arg for each in parameters if each}
        effects.parameters |= inner.names
        body = node.body if isinstance(node.body, list) else [node.body]
        return _within(scope, [*given.defaults, *given.kw_defaults]) + _within(inner, body)

    def _comprehension(self, node: ast.ListComp, scope: Scope) -> _Work:
        first, *others = node.generators
        results = [getattr(node, name, None) for name in ("elt", "key", "value")]
        rest = [first.target, *first.ifs, *others, *results]
        return [(first.iter, scope), *_within(scope.inner("comprehension"), rest)]

    def _branches(self, node: ast.stmt, scope: Scope) -> _Work:
        scope.effects.loops |= isinstance(node, ast.For | ast.While)
        if scope.kind != "block":
            return _within(scope, ast.iter_child_nodes(node))
        work = _within(scope, [getattr(node, name, None) for name in ("test", "iter")])
        for name in ("body", "handlers", "orelse", "finalbody"):
            block = scope.inner("block")
            if name == "body" and isinstance(node, ast.For):
                self.counters |= _names(node.target)
                self.iterated |= _names(node.iter)
                work.append((node.target, block))
            work += _within(block, getattr(node, name, []))
        return work

    def _capture(self, node: ast.ExceptHandler | ast.MatchAs, scope: Scope) -> _Work:
        if scope.kind == "block" and isinstance(node, ast.ExceptHandler):
            scope = scope.inner("block")
        if node.name:
            scope.names.add(node.name)
        return _within(scope, ast.iter_child_nodes(node))

    def _global(self, node: ast.Global, scope: Scope) -> _Work:
        scope.declared.update(node.names)
        return []

    def _import(self, node: ast.Import | ast.ImportFrom, scope: Scope) -> _Work:
        module = tuple(filter(None, (getattr(node, "module", None) or "").split(".")))[:20]
        for alias in node.names:
            target = tuple(alias.name.split("."))
            if isinstance(node, ast.ImportFrom):
                found = Import(alias.asname or alias.name, module + target, node.level)
            else:
                found = Import(alias.asname or target[0], target, whole=not alias.asname)
            self.imports.append(found)
            self._bind(scope, found.name)
        return []


def _names(node: ast.expr) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _pairs(target: ast.expr, value: ast.expr) -> list[tuple[str, ast.expr]]:
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        pairs = zip(target.elts, value.elts, strict=False)
        return [(name.id, each) for name, each in pairs if isinstance(name, ast.Name)]
    return [(target.id, value)] if isinstance(target, ast.Name) else []


_VISITORS: dict[type, Callable[[Facts, Any, Scope], _Work]] = {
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
