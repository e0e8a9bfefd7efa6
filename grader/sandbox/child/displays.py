"""Silent stand-ins for the progress displays of notebooks. Like printing, they are free."""

from collections.abc import Iterable, Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Self


class Inert:
    def __call__(self, *_: Any, **__: Any) -> Self:
        return self

    def __getattr__(self, name: str) -> Self:
        return self


class Progress(Inert):
    write = Inert()

    def __init__(self, iterable: Iterable[Any] = (), *_: Any, **__: Any) -> None:
        self._iterable = iterable

    def __iter__(self) -> Iterator[Any]:
        return iter(self._iterable)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass


_MEMBERS: dict[str, dict[str, Any]] = {
    # matplotlib asks any imported IPython for these two.
    "IPython": {"get_ipython": lambda: None, "version_info": (9, 0), "display": Inert()},
    "tqdm": {
        **dict.fromkeys(("tqdm", "tqdm_notebook"), Progress),
        **dict.fromkeys(("trange", "tnrange"), lambda *bounds, **_: Progress(range(*bounds))),
    },
}


class Displays:
    """An import hook, so that the outcome is the same whether or not they are installed."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        known = name.partition(".")[0] in _MEMBERS
        return ModuleSpec(name, self, is_package=True) if known else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        def anything(name: str) -> Inert:
            if name.startswith("__"):
                raise AttributeError(name)
            return Inert()

        members = _MEMBERS[module.__name__.partition(".")[0]]
        vars(module).update(members, clear_output=Inert(), __getattr__=anything)
