"""Public names that have since moved or changed, kept importable where a release had them.

Two more stand in `Lab` itself: its method `crowd`, and the first argument of its `run`.
"""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

MODULES = {
    "sawbones.core.answer": "sawbones.probability.answer",
    "sawbones.core.chance": "sawbones.probability.chance",
    "sawbones.core.crowd": "sawbones.probability.distribution",
    "sawbones.core.fields": "sawbones.inputs.fields",
    "sawbones.core.lab": "sawbones.probability.lab",
    "sawbones.tables.bands": "sawbones.dice.bands",
}
"""Each former module, with what has taken its place."""
_RENAMED: dict[str, Callable[[ModuleType], dict[str, object]]] = {
    "sawbones.core.crowd": lambda present: {"Crowd": present.Distribution},
    "sawbones.core.lab": lambda present: {"Step": _step_with_cuts()},
}
"""The names that differ there."""


def install() -> None:
    """Each is filled when it is first used, so that importing Sawbones loads none of them."""
    for name, present in MODULES.items():
        module = sys.modules[name] = ModuleType(name, f"Now {present}.")
        vars(module)["__getattr__"] = partial(_filled, module)
        package, _, child = name.rpartition(".")
        setattr(import_module(package), child, module)


def _filled(module: ModuleType, wanted: str) -> object:
    present = import_module(MODULES[module.__name__])
    vars(module).update({k: v for k, v in vars(present).items() if k[0] != "_"})
    if renamed := _RENAMED.get(module.__name__):
        vars(module).update(renamed(present))
    vars(module).pop("__getattr__", None)
    return getattr(module, wanted)


def _step_with_cuts() -> type:
    from sawbones.probability.lab import S, Step

    class StepWithCuts(Step[S]):
        """A `Step` from when a projection was called a cut."""

        def __init__(
            self,
            *rules: Callable[[S, Any], S],
            cut: Callable[[S], S] = lambda state: state,
            part_cuts: Mapping[Any, Callable[[Any], Any]] | None = None,
            **rest: Any,
        ) -> None:
            super().__init__(*rules, projection=cut, part_projections=part_cuts, **rest)
            self.cut, self.part_cuts = cut, self.part_projections

    return StepWithCuts
