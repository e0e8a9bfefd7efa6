"""Stand-ins for forbidden libraries: importing one is free, and using one is recorded."""

from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn


class ForbiddenUse(BaseException):
    """Not an Exception, so that a fallback in `except Exception` does not hide it."""


class Libraries:
    """An import hook for the forbidden names, whether or not they are installed."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.setting_up = False
        self.used: ForbiddenUse | None = None

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        for library in self.names:
            if f"{name}.".startswith(f"{library}."):
                return ModuleSpec(name, self, loader_state=library, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return self._stand_in(spec.loader_state)

    def exec_module(self, module: ModuleType) -> None:
        pass

    def _stand_in(self, library: str) -> ModuleType:
        def refuse(*_: Any, **__: Any) -> NoReturn:
            self.used = ForbiddenUse(library)
            raise self.used

        def use(stand_in: Any, *_: Any, **__: Any) -> Any:
            # What set-up builds from the library is tainted, and fails when a graded call uses it.
            return type(stand_in)(library) if self.setting_up else refuse()

        def attribute(stand_in: Any, name: str) -> Any:
            if name.startswith("__") and name != "__version__":
                raise AttributeError(name)
            return type(stand_in)(library)

        operators = ("add", "sub", "mul", "truediv", "matmul", "pow")
        members: dict[str, Any] = {
            **{f"__{side}{name}__": use for name in operators for side in ("", "r")},
            **dict.fromkeys(("__call__", "__getitem__", "__neg__"), use),
            **dict.fromkeys(
                ("__array__", "__iter__", "__float__", "__enter__", "__exit__"), refuse
            ),
            "__getattr__": attribute,
            "__mro_entries__": lambda *_: (type("Base", (), {"__new__": refuse}),),
            # matplotlib and scipy ask any imported torch or jax whether an array is theirs.
            "__instancecheck__": lambda *_: False,
            "__subclasscheck__": lambda *_: False,
        }
        stand_in: ModuleType = type("StandIn", (ModuleType,), members)(library)
        return stand_in
