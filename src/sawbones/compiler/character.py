"""Declaring what a character is made of: a sheet, states, values and lists."""

import re
from collections.abc import Callable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from sawbones import limits
from sawbones.compiler import tree
from sawbones.compiler.kinds import FLAG, NUMBER
from sawbones.compiler.names import RESERVED_INPUTS, RESERVED_VALUES, is_free
from sawbones.compiler.rules import Formula, formula
from sawbones.compiler.scope import TRENDS, Condition, GameScope, ItemList, Name, Variable
from sawbones.compiler.sections import Code, Section, identifier, kind_or_default, typed_as
from sawbones.compiler.specs import PLAIN, Spec, read_choices, read_spec
from sawbones.compiler.tree import Get, Node

REPORTED = ("number", "flag", "text", "time", "state", "faulty")


class Feature(Struct, frozen=True):
    """A name of the character, and the section that says how a card shows it."""

    name: str
    meaning: Name
    section: Section


class Anatomy:
    """Every name is declared before any formula is checked, so their order does not matter."""

    def __init__(self, top: Section, scope: GameScope) -> None:
        self.scope = scope
        self.sheet: dict[str, Variable] = {}
        """By the key that `add` takes."""
        self.shown: list[Feature] = []
        self.starts: dict[int, Node] = {}
        """By slot, the formulas that values start from."""
        choices = top.section("choices")
        scope.choices |= {key: read_choices(choices, key) for key in choices.names()}
        self.states = self._states(top.section("states"))
        for declare, section in (
            (self._value, top.section("values").each(self._short_for)),
            (self._list, top.section("lists").each()),
            (self._sheet, top.section("sheet").each(kind_or_default)),
        ):
            for name, spec in section:
                declare(name, spec)

    def variable(self, spec: Spec, section: Section) -> Variable:
        variable = Variable(spec, self.scope.saved(spec.name), self.scope.aspect())
        self.scope.variables.append(variable)
        self.name(spec.name, variable, section)
        return variable

    def name(self, name: str, meaning: Name, section: Section) -> None:
        if isinstance(self.scope.names.get(name), Condition):
            del self.scope.names[name]  # The state is still found where a state is wanted.
        self.scope.define(name, meaning, section.spot, RESERVED_VALUES)
        self._renamed(name, section)
        self.shown.append(Feature(name, meaning, section))
        label(self.scope, name, section)

    def check_formulas(self) -> None:
        for each in self.shown:
            if isinstance(value := each.meaning, Formula):
                if (kind := value.read().type).sort not in REPORTED:
                    value.code.spot.fault(f"This is {kind}.", "Give a number, a time or text.")
            elif isinstance(value, Variable) and value not in self.sheet.values():
                self._bound(value, each.section)

    def bounding(self, changed: int) -> Node:
        """Holds down each value whose `high` may have changed, as by holding down another."""
        steps = []
        for variable, reads in self._ceilings.items():
            if reads & changed:
                steps.append(variable.write(Get(variable.slot)))
                changed |= tree.bit(variable.slot)
        return tree.block(*steps)

    @cached_property
    def _ceilings(self) -> dict[Variable, int]:
        """What each formula for a `high` reads, with a value after those that its own reads."""
        waiting = {each: tree.survey(each.high).reads for each in self.scope.variables if each.high}
        ordered: dict[Variable, int] = {}
        while waiting:
            unsettled = sum(tree.bit(each.slot) for each in waiting)
            ready = [e for e, reads in waiting.items() if not reads & unsettled & ~tree.bit(e.slot)]
            for each in ready or list(waiting):  # Those in a circle go as they were declared.
                ordered[each] = waiting.pop(each)
        return ordered

    def starting(self, wanted: Callable[[Variable], bool]) -> Node:
        """A value may start from any that is declared above it."""
        variables = [e for e in self.scope.variables if e.slot in self.starts and wanted(e)]
        steps, unstarted = [], sum(tree.bit(each.slot) for each in variables)
        for each in variables:
            # A `high` that has not started itself is left for `bounding`.
            too_soon = self._ceilings.get(each, 0) & unstarted
            steps.append(
                (replace(each, high=None) if too_soon else each).write(self.starts[each.slot])
            )
            unstarted &= ~tree.bit(each.slot)
        return tree.block(*steps)

    def starts_from(self, variable: Variable) -> bool:
        return any(tree.survey(e).reads & tree.bit(variable.slot) for e in self.starts.values())

    def _bound(self, value: Variable, section: Section) -> None:
        kind = value.spec.type
        if kind == NUMBER and isinstance(high := section.get("high", int, str), str):
            code = Code(high, section.at("high"))
            value.high = tree.shared(formula(self.scope, code, NUMBER).node)
        if value.spec.is_timer or kind not in (NUMBER, FLAG):
            return
        if isinstance(start := section.get("start", int, bool, str), str):
            code = Code(start, section.at("start"))
            self.starts[value.slot] = formula(self.scope, code, kind).node
            if self.starts_from(value):
                message = f"{value.spec.name} is needed before it has started."
                section.at("start").fault(message, "Put it above whatever starts from it.")

    def _states(self, section: Section) -> dict[str, Section]:
        scope, states = self.scope, dict(section.each())
        for name, state in (states or {"ok": section.inner({}, section.spot)}).items():
            label(scope, name, state)
            final, first = state.flag("final"), not scope.states
            if final and first:
                state.spot.fault("Characters begin in the first state.", "Put ok = {} above this.")
            words = scope.labels.get(typed_as(name), name.replace("_", " ")).replace("OK", "well")
            tell = state.text("tell", "dies." if name == "dead" else f"is {words}.")
            trend = state.choice("trend", TRENDS, "better" if first else "worse")
            condition = Condition(name, final, tell, "grave" if final else trend, scope.aspect())
            scope.define(name, condition, state.spot)
            scope.states[name] = condition
            self._renamed(condition.key, state, typed_as)
        return states

    def _renamed(self, name: str, section: Section, saved_as: Callable[[str], str] = str) -> None:
        if was := section.text("was"):
            self.scope.former[saved_as(identifier(was))] = name

    def _short_for(self, value: object) -> str:
        """`shaken = "flag"` gives a kind, and `left = "grit"` a start."""
        kinds = {*PLAIN, *self.scope.choices}
        return "is" if isinstance(value, list) or identifier(str(value)) in kinds else "start"

    def _value(self, name: str, section: Section) -> None:
        if code := section.code("formula"):
            section.text("about")
            self.name(name, Formula(self.scope, name, code), section)
        else:
            spec = read_spec(name, section, self.scope.choices, self.scope.round, "start")
            self.variable(kept_in_play(spec), section)

    def _list(self, name: str, section: Section) -> None:
        scope = self.scope
        one = identifier(section.text("one", _singular(name)))
        others = (each.one for each in scope.lists.values())
        is_free(one, section.at("one"), {*RESERVED_INPUTS, "change", "values", *others})
        items = ItemList(name, one, scope)
        for key, field in section.section("holds").each(kind_or_default):
            if is_free(key, field.spot, {"id", "gather", *items.fields}):
                items.hold(kept_in_play(read_spec(key, field, scope.choices, scope.round)))
        scope.lists[name] = items
        self.name(name, items, section)

    def _sheet(self, key: str, section: Section) -> None:
        name = identifier(section.text("as", key))
        if name != key:
            is_free(key, section.spot, {*RESERVED_VALUES, *self.sheet})
        elif key in self.scope.taken:
            hint = f'Say what the rules call this one: as = "max_{key}".'
            section.spot.fault(f"{key} is on the sheet, and is also declared elsewhere.", hint)
            section.names()  # Its keys are no further slips.
            return
        spec = read_spec(name, section, self.scope.choices, self.scope.round)
        # Its range is for what is typed. Rules may take it further.
        in_play = replace(spec, low=min(spec.low, 0), high=limits.TOTAL, default=spec.blank)
        self.sheet[key] = self.variable(in_play, section)
        self.sheet[key].typed = spec


def kept_in_play(spec: Spec) -> Spec:
    if spec.type.sort in ("choices", "amounts"):
        spec.spot.fault("Only the sheet can hold several choices.", "Use a list for them.")
    return spec


def own_label(section: Section) -> str:
    text = section.text("label", most=limits.NAME)
    return text[:1].upper() + text[1:]


def label(scope: GameScope, name: str, section: Section) -> None:
    """For a name of the whole game. An action or an input keeps its label to itself."""
    if text := section.text("label", most=limits.NAME):
        scope.labels[typed_as(name)] = text


def _singular(name: str) -> str:
    if name.endswith("ies"):
        return name[:-3] + "y"
    return name[:-2] if name.endswith("sses") else re.sub("(?<!s)s$", "", name)
