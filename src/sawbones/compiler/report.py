"""How a character of a game file is reported: their status, their card and their looks."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property
from typing import Any, get_args

from msgspec.structs import replace

from sawbones import limits
from sawbones.compiler import operations, times, tree
from sawbones.compiler.actions import ActionRule
from sawbones.compiler.character import Anatomy, Feature
from sawbones.compiler.faults import Fault, Faults
from sawbones.compiler.kinds import FLAG, NUMBER, TIME, Type
from sawbones.compiler.machine import NO_INPUTS, Inputs, Machine
from sawbones.compiler.rules import NO_NAMES, Own, formula, template
from sawbones.compiler.running import meter_in_use, metered
from sawbones.compiler.scope import ItemList, Local, Variable, tidy
from sawbones.compiler.sections import Code, Section
from sawbones.compiler.timers import Timer
from sawbones.compiler.tree import Const, Get, Node, apply
from sawbones.core.status import Bar, Card, Countdown, Fact, Pips, Status, Track, Widget, brief
from sawbones.errors import Refusal
from sawbones.words import count, series

Reading = Callable[..., Any]
"""A formula's value, for a state and house rules."""
TONES = get_args(Fact.__annotations__["tone"])
SHAPES = get_args(Pips.__annotations__["shape"])
MOST_PIPS = 40
_REPORTED: dict[str, Any] = {"number": int, "flag": bool, "time": int | None}
_REPORTED["choices"] = tuple[str, ...]
_FAILURES = ContextVar[set[Fault] | None]("failures", default=None)


@contextmanager
def blanked() -> Iterator[set[Fault]]:
    """Gathers the failures of formulas that cards and statuses meanwhile show as blank."""
    failures: set[Fault] = set()
    token = _FAILURES.set(failures)
    try:
        yield failures
    finally:
        _FAILURES.reset(token)


def _as_faults(refusal: Refusal) -> Iterator[Fault]:
    for fault in refusal.faults if isinstance(refusal, Faults) else [Fault(1, 1, str(refusal))]:
        yield replace(fault, message=f"A card shows a blank for this. {fault.message}")


class FormulaReader:
    """A formula that fails must not keep a campaign from opening, so it reads as a blank."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self.scope = machine, machine.scope

    def of(self, node: Node, blank: Any) -> Reading:
        routine, size = self.machine.routine(node), cache(lambda: tree.survey(node).size)

        def read(state: Any, rules: Any, inputs: Inputs = NO_INPUTS) -> Any:
            try:
                if inputs and size() > tree.SMALL:  # It is read once for each item of a list.
                    meter_in_use().spend(size())
                return routine.value(state, rules, inputs)
            except Refusal as refusal:
                if (failures := _FAILURES.get()) is not None:
                    failures.update(_as_faults(refusal))
                return blank

        return read

    def number(self, code: Code | None) -> Reading | None:
        return self.of(apply(int, formula(self.scope, code, NUMBER).node), 0) if code else None

    def test(self, code: Code | None, own: Own = NO_NAMES) -> Reading | None:
        return self.of(formula(self.scope, code, FLAG, own).node, True) if code else None

    def text(self, code: Code | None, own: Own = NO_NAMES) -> Reading | None:
        return self.of(apply(tidy, template(self.scope, code, own)), "?") if code else None


class ValueView:
    """One key of the sheet, value, formula or timer."""

    def __init__(
        self, declared: Feature, reader: FormulaReader, on_sheet: bool, hidden: bool
    ) -> None:
        section, meaning, scope = declared.section, declared.meaning, reader.scope
        found = meaning.read()
        self.name, self.type, self.scope = declared.name, found.type, scope
        self.stored, self.on_sheet = isinstance(meaning, Variable), on_sheet
        node = found.node
        if isinstance(meaning, Variable) and found.type.sort == "dice":
            node = Get(meaning.slot)  # They are shown as they were written.
        self.value = reader.of(node, "?" if self.annotation is str else 0)
        self.when, self.hidden = reader.test(section.code("when")), hidden
        self.note = reader.text(section.code("note"))
        self.tone = section.choice("tone", TONES, "detail" if on_sheet else "plain")
        self.bar = self.pips = None
        self.steps: tuple[str, ...] = ()
        if found.type.sort in ("number", "faulty"):
            self.bar, self.pips = map(reader.number, map(section.code, ("bar", "pips")))
            self.shape = section.choice("shape", SHAPES, "point")
            self.steps = section.texts("track")
            marks = section.section("marks")
            self.marks = {marks.written(k): reader.number(marks.code(k)) for k in marks.names()}

    @property
    def annotation(self) -> Any:
        return _REPORTED.get(self.type.sort, str)

    def reported(self, state: Any, rules: Any) -> Any:
        value = self.value(state, rules)
        if self.type == TIME:
            return times.held(value)
        return int(value) if self.type == NUMBER else value

    def words(self, value: Any) -> str:
        return tidy((operations.wording(self.type, self.scope) or str)(value))

    def widgets(self, state: Any, rules: Any) -> Iterator[Widget]:
        if not (self.when(state, rules) if self.when else not self.hidden):
            return
        label, value = self.scope.label(self.name), self.value(state, rules)
        note = self.note(state, rules) if self.note else ""
        if self.bar:
            places = ((at(state, rules), name) for name, at in self.marks.items() if at)
            marks = tuple((at, f"{name} at {at}") for at, name in places)
            yield Bar(label, int(value), max(0, self.bar(state, rules)), marks)
        elif self.pips and 0 <= value <= MOST_PIPS >= (slots := self.pips(state, rules)):
            yield Pips(label, int(value), max(0, slots), self.shape, note, self.tone)
        elif self.steps:
            yield Track(label, self.steps, min(max(int(value), 0), len(self.steps) - 1), note)
        elif self.type == NUMBER or (value and value != times.NEVER):
            words = self.words(value)
            text = f"{words} ({note})" if note and value is not True else note or words
            yield Fact(label, text, self.tone)

    def in_brief(self, state: Any, rules: Any) -> str:
        if self.type == FLAG and self.stored and not self.on_sheet:
            return self.scope.label(self.name).lower() if any(self.widgets(state, rules)) else ""
        if not (full := self.bar or self.pips) or not (self.bar or self.value(state, rules)):
            return ""
        return f"{self.scope.label(self.name)} {self.value(state, rules)}/{full(state, rules)}"


class ListView:
    def __init__(self, items: ItemList, section: Section, reader: FormulaReader) -> None:
        self.items, self.scope, self._slot = items, reader.scope, reader.scope.local()
        self.value = reader.of(Get(items.slot), ())
        own = {items.one: Local(self._slot, items.item)}
        self._shows = reader.text(section.code("shows"), own)
        self.when = reader.test(section.code("when"), own)
        self.tone = section.choice("tone", TONES, "lasting")
        self._timers = [name for name, field in items.fields.items() if field.spec.is_timer]

    def reported(self, state: Any, rules: Any) -> tuple[Any, ...]:
        def shown(item: Any) -> Any:
            spent = (name for name in self._timers if getattr(item, name) == times.SPENT)
            return replace(item, **dict.fromkeys(spent))

        return tuple(map(shown, self.value(state, rules)))

    def words(self, item: Any, state: Any, rules: Any) -> str:
        if self._shows:
            return str(self._shows(state, rules, {self._slot: item}))
        parts = (self._part(name, getattr(item, name)) for name in self.items.fields)
        return ", ".join(filter(None, parts)) or self.items.one

    def widgets(self, state: Any, rules: Any) -> Iterator[Widget]:
        for item in self.value(state, rules):
            if not self.when or self.when(state, rules, {self._slot: item}):
                label = f"{self.scope.label(self.items.one)} {item.id}"
                yield Fact(label, self.words(item, state, rules), self.tone)

    def named(self, item: Any, state: Any, rules: Any) -> str:
        return f"{self.items.one.replace('_', ' ')} {item.id} ({self.words(item, state, rules)})"

    def in_brief(self, state: Any, rules: Any) -> str:
        number = len(self.value(state, rules))
        return count(number, self.items.one, self.items.name).replace("_", " ") if number else ""

    def _part(self, name: str, value: Any) -> str:
        kind, label = self.items.fields[name].spec.type, name.replace("_", " ")
        if kind == TIME:
            return f"{label} {times.in_words(value, self.scope.round)}" if (value or 0) > 0 else ""
        return f"{label} {value}" if kind == NUMBER else label if value is True else value or ""


class Reporter:
    def __init__(
        self,
        top: Section,
        anatomy: Anatomy,
        machine: Machine,
        timers: list[Timer],
        actions: list[ActionRule],
    ) -> None:
        self.scope, reader = machine.scope, FormulaReader(machine)
        self.views: dict[str, ValueView | ListView] = {}
        for each in anatomy.shown:
            if isinstance(each.meaning, ItemList):
                self.views[each.name] = ListView(each.meaning, each.section, reader)
                continue
            on_sheet = hidden = False
            if isinstance(variable := each.meaning, Variable):
                on_sheet = bool(variable.typed)
                # A timer shows as a countdown, and a maximum on the bar that starts from it.
                hidden = variable.spec.is_timer or (on_sheet and anatomy.starts_from(variable))
            self.views[each.name] = ValueView(each, reader, on_sheet, hidden)
        self._summary = reader.text(top.code("summary"))
        self.looks = reader.text(top.code("looks"))
        self._countdowns = [(t.danger, reader.of(_countdowns(t), ())) for t in timers if t.then]
        self._in_play = reader.of(self.scope.in_play, True)
        picks = ((each, each.pick) for each in actions)
        self._picks = {
            pick.offer(action.command): (pick.picks.name, reader.of(action.able, ()))
            for action, pick in picks
            if pick and pick.picks
        }

    @cached_property
    def struct(self) -> type[Status]:
        fields = [
            (name, tuple[view.items.struct, ...] if isinstance(view, ListView) else view.annotation)  # type: ignore[name-defined]
            for name, view in self.views.items()
        ]
        return self.scope.struct("status", fields, bases=(Status,), kw_only=True)

    @metered(limits.CARD_STEPS)
    def status(self, state: Any, rules: Any) -> Status:
        values: dict[str, Any] = {
            name: view.reported(state, rules) for name, view in self.views.items()
        }
        if not self._in_play(state, rules):
            return self.struct(status=state.state, summary=self._standing(state), **values)
        coming = [
            Countdown(seconds, tidy(text).removesuffix("."), danger)
            for danger, read in self._countdowns
            for seconds, text in read(state, rules)
        ]
        coming.sort(key=lambda each: each.seconds or 0)
        summary = self._summary(state, rules) if self._summary else self._in_brief(state, rules)
        summary = summary or self._standing(state)
        return self.struct(status=state.state, summary=summary, coming=tuple(coming), **values)

    @metered(limits.CARD_STEPS)
    def card(self, state: Any, rules: Any) -> Card:
        widgets = [each for view in self.views.values() for each in view.widgets(state, rules)]
        lists = {n: view for n, view in self.views.items() if isinstance(view, ListView)}
        sources = {name: (name, view.value) for name, view in lists.items()} | self._picks
        words = cache(lambda name, item: lists[name].words(item, state, rules))
        offers = {
            source: {str(e.id): words(name, e) for e in able(state, rules)}
            for source, (name, able) in sources.items()
        }
        return Card(brief(widgets) if state.foe else tuple(widgets), offers)

    def changes(self, before: Any, after: Any, rules: Any) -> str:
        """The story of a rule that tells none."""
        told = []
        for name, view in self.views.items():
            old, new = view.value(before, rules), view.value(after, rules)
            if isinstance(view, ListView):
                gained = [each for each in new if each not in old]
                told += [view.named(each, after, rules) for each in gained]
                ids = {each.id for each in new}
                told += [f"no {view.named(e, before, rules)}" for e in old if e.id not in ids]
            elif view.stored and old != new and not (view.hidden and view.type == TIME):
                told.append(f"{self.scope.label(name)} {view.words(new)} (was {view.words(old)})")
        return f"now has {series(told)}." if told else ""

    @metered(limits.CARD_STEPS)
    def facts(self, state: Any, rules: Any) -> dict[str, Any]:
        """What a correction tells of. Text that is worked out would only repeat the rest."""
        found, round = {"status": state.state}, self.scope.round
        for name, view in self.views.items():
            if isinstance(view, ListView):
                for item in view.value(state, rules):
                    fields = times.readable(item, round)
                    found[f"{view.items.one.replace('_', ' ')} {fields.pop('id')}"] = fields
            elif view.stored or view.annotation is not str:
                value = view.reported(state, rules)
                found[name] = times.in_words(value, round) if value and view.type == TIME else value
        return found

    def _standing(self, state: Any) -> str:
        return (operations.wording(Type("state"), self.scope) or str)(state.state)

    def _in_brief(self, state: Any, rules: Any) -> str:
        return ", ".join(filter(None, (e.in_brief(state, rules) for e in self.views.values())))


def _countdowns(timer: Timer) -> Node:
    """The seconds left and the words for each of its countdowns that is running."""
    running = tree.both(apply(lambda left: (left or 0) > 0, timer.saved), timer.counts)
    pair = apply(lambda *both: both, timer.left, timer.shows)
    shown = tree.call_with(timer.left.slot, timer.saved, pair)
    over = Get(timer.items.slot) if timer.items else Const((None,))
    return tree.Each(timer.item.slot, over, running, shown)
