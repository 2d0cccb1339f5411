"""What the names in a game file mean, and the slots that hold their values."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import count
from typing import Any, Protocol

from msgspec import Struct, defstruct
from msgspec.structs import replace

from sawbones import limits
from sawbones.compiler import times, tree
from sawbones.compiler.faults import Spot
from sawbones.compiler.kinds import DICE, FLAG, NUMBER, STATE, TIME, TREND, Type
from sawbones.compiler.names import is_free
from sawbones.compiler.sections import typed_as
from sawbones.compiler.specs import Spec
from sawbones.compiler.tree import Const, Get, Node, apply
from sawbones.dice import parse
from sawbones.errors import PastLimit
from sawbones.inputs.fields import Id
from sawbones.probability.chance import Chance, Trend

STATE_SLOT, FOE_SLOT = 0, 1
TRENDS = ("grave", "worse", "lasting", "better", "steady")


class TypedNode(Struct, frozen=True):
    node: Node
    type: Type


class Name(Protocol):
    """What a name stands for."""

    def read(self) -> TypedNode: ...


class Fixed(Struct, frozen=True):
    """A name that no rule can change."""

    value: TypedNode

    def read(self) -> TypedNode:
        return self.value


class Local(Struct, eq=False):
    """An input, a parameter or a working value."""

    slot: int
    type: Type
    given: Node | None = None
    """For an option, whether it was typed."""
    used: bool = False

    def read(self) -> TypedNode:
        self.used = True
        return TypedNode(Get(self.slot), self.type)


class Variable(Struct, eq=False):
    """A slot of the character, or of the house rules."""

    spec: Spec
    slot: int
    seen: int
    """The aspect of being read by a rule, and not only counted down."""
    high: Node | None = None
    """A bound that other values decide."""
    typed: Spec | None = None
    """For a key of the sheet, the narrower range in which it is typed."""

    def read(self) -> TypedNode:
        return TypedNode(as_read(self.spec, Get(self.slot, self.seen)), self.spec.type)

    def write(self, value: Node) -> Node:
        bounded = apply(min, value, self.high) if self.high else value
        return tree.Set(self.slot, as_held(self.spec, bounded))


class ItemField(Struct, frozen=True):
    spec: Spec
    aspect: int
    seen: int


class ItemList:
    """A character's injuries, scars or the like. A rule holds an item by its id."""

    def __init__(self, name: str, one: str, scope: "GameScope") -> None:
        self.name, self.one, self._scope = name, one, scope
        self.slot, self.counter = scope.saved(name), scope.saved(f"{name}__last")
        self.order, self.numbers = scope.aspect(), scope.numbers
        self.listed, self.timed = scope.aspect(), scope.aspect()
        """The aspects of being gone through: by a rule, and by the clock for its timers."""
        self.rewound = False
        """Whether more than an item's own fields can start one of its timers again."""
        self.fields: dict[str, ItemField] = {}

    def hold(self, spec: Spec) -> ItemField:
        self.fields[spec.name] = ItemField(spec, self._scope.aspect(), self._scope.aspect())
        return self.fields[spec.name]

    @cached_property
    def struct(self) -> type[Any]:
        fields = [(n, f.spec.as_saved(), f.spec.blank) for n, f in self.fields.items()]
        return self._scope.struct(self.one, [("id", Id), *fields], forbid_unknown_fields=True)

    @property
    def item(self) -> Type:
        return Type("item", self)

    def read(self) -> TypedNode:
        return TypedNode(Get(self.slot, self.listed), Type("list", self.item))

    def saved(self, item: Node, name: str, aspects: int) -> Node:
        """A field as it is saved. An item that has gone keeps what it had when it was picked."""

        def field(items: tuple[Any, ...], item: Any) -> Any:
            for each in items:
                if each.id == item.id:
                    return getattr(each, name)
            return getattr(item, name)

        return apply(field, Get(self.slot, aspects), item)

    def field(self, item: Node, name: str) -> TypedNode:
        if name == "id":
            return TypedNode(self.saved(item, name, self.numbers), NUMBER)
        field = self.fields[name]
        saved = self.saved(item, name, field.aspect | field.seen)
        return TypedNode(as_read(field.spec, saved), field.spec.type)

    def save(self, item: Node, name: str, value: Node) -> Node:
        @tree.costs(100)
        def changed(item: Any, value: Any, items: tuple[Any, ...]) -> tuple[Any, ...]:
            return tuple([replace(e, **{name: value}) if e.id == item.id else e for e in items])

        # The list is read last, since working out the value may change it.
        after = apply(changed, item, value, Get(self.slot))
        return tree.Set(self.slot, after, self.fields[name].aspect)

    def add(self, given: dict[str, Node]) -> Node:
        """Gives the new item. Lists share one numbering, since a rewrite reuses its numbers."""
        slot, names = self._scope.local(), list(given)

        def made(chance: Chance, *values: Any) -> Any:
            *values_given, last, items = values
            if len(items) >= limits.WOUNDS:
                raise PastLimit(f"A character holds {limits.WOUNDS} {self.name}. Erase some first.")
            return self.struct(chance.number(last), **dict(zip(names, values_given, strict=True)))

        fields = ((self.fields[name], value) for name, value in given.items())
        values = [tree.Held(f.aspect, as_held(f.spec, value), f.spec.blank) for f, value in fields]
        last = apply(max, Const(0), *(Get(each.counter) for each in self._scope.lists.values()))
        steps = tree.block(
            tree.Set(slot, tree.Draw(made, (*values, last, Get(self.slot)))),
            tree.Set(self.counter, apply(lambda i, n: max(i.id, n), Get(slot), Get(self.counter))),
            tree.Set(self.slot, apply(lambda old, new: (*old, new), Get(self.slot), Get(slot))),
            tree.RuleExit(Get(slot)),
        )
        return tree.call(steps)

    def remove(self, item: Node) -> Node:
        def without(item: Any, items: tuple[Any, ...]) -> tuple[Any, ...]:
            return tuple([each for each in items if each.id != item.id])

        return tree.Set(self.slot, apply(without, item, Get(self.slot)))


class Condition(Struct, frozen=True):
    """One of the `[states]`."""

    name: str
    final: bool
    tell: str
    trend: Trend
    entered: int
    """The aspect of being passed to `become`."""

    @property
    def key(self) -> str:
        return typed_as(self.name)

    def read(self) -> TypedNode:
        return TypedNode(Const(self.key), STATE)


class GameScope:
    """A frame has the character's slots, then the house rules', then the working ones."""

    def __init__(self, id: str, round: int) -> None:
        self.id, self.round = id, round
        self.saved_as = ["state", "foe"]
        """The name of each of the character's slots. No name of an author's has `__` in it."""
        self.slots = len(self.saved_as)
        self.labels: dict[str, str] = {"ok": "OK"}
        self.choices: dict[str, Type] = {}
        self.states: dict[str, Condition] = {}
        self.state_timers: dict[str, int] = {}
        """The slot of each state's own timer, if it has one."""
        self.variables: list[Variable] = []
        self.rule_slots = 0
        self.former: dict[str, str] = {}
        """The names of today, by what an earlier version of the file called them."""
        self.lists: dict[str, ItemList] = {}
        self.rules: dict[str, Any] = {}
        self.names: dict[str, Name] = {
            "state": Fixed(TypedNode(Get(STATE_SLOT), STATE)),
            "foe": Fixed(TypedNode(Get(FOE_SLOT), FLAG)),
            "true": Fixed(TypedNode(tree.TRUE, FLAG)),
            "false": Fixed(TypedNode(tree.FALSE, FLAG)),
            "never": Fixed(TypedNode(Const(times.NEVER), TIME)),
        }
        self.names |= {trend: Fixed(TypedNode(Const(trend), TREND)) for trend in TRENDS}
        self.depth = 0
        """How deep the checker is, through every rule that has led to this one."""
        self._aspects, self._cells = count(), 0
        self.numbers = self.aspect()
        """The aspect of an item's number being read."""

    @property
    def taken(self) -> set[str]:
        """A trend's name may be put to other use."""
        return self.names.keys() - TRENDS

    def define(self, name: str, meaning: Name, spot: Spot, reserved: Iterable[str] = ()) -> None:
        if is_free(name, spot, {*self.taken, *reserved}):
            self.names[name] = meaning

    def saved(self, key: str) -> int:
        assert self.slots == len(self.saved_as), "The character's slots come first."
        self.saved_as.append(key)
        return self.local()

    def local(self) -> int:
        self.slots += 1
        return self.slots - 1

    def may_change(self, variable: Variable) -> bool:
        """Not a house rule, nor the choices or the amounts on a sheet."""
        fixed = variable.spec.type.sort in ("choices", "amounts")
        return variable.slot < len(self.saved_as) and not fixed

    def count_cells(self, cells: int, spot: Spot) -> None:
        """A short file can stand for many: rows leave cells out, and a call reaches every row."""
        self._cells += cells
        if self._cells > limits.GAME_CELLS:
            most = f"{limits.GAME_CELLS:,} cells, counting a column of rules at each call"
            spot.fault(f"The game's tables come to over {most}.", "Make them smaller.")
            spot.findings.refuse_any()

    def aspect(self) -> int:
        return tree.aspect(next(self._aspects))

    def label(self, key: str) -> str:
        words = typed_as(key).split("-")
        text = self.labels.get("-".join(words)) or " ".join(self.labels.get(w, w) for w in words)
        return text[:1].upper() + text[1:]

    def struct(self, name: str, fields: list[Any], **how: Any) -> type[Any]:
        title = name.title().replace("_", "")
        module = f"sawbones.games.{self.id.replace('-', '_')}"
        return defstruct(title, fields, module=module, frozen=True, **how)

    @property
    def character(self) -> int:
        """The bits of the character's slots."""
        return sum(map(tree.bit, range(len(self.saved_as))))

    @property
    def lasting(self) -> int:
        """With the house rules' too."""
        return sum(map(tree.bit, range(len(self.saved_as) + self.rule_slots)))

    @property
    def working(self) -> int:
        """The bits of the slots that do not outlast a rule."""
        return sum(map(tree.bit, range(len(self.saved_as) + self.rule_slots, self.slots)))

    @cached_property
    def is_final(self) -> Callable[[str], bool]:
        return frozenset(each.key for each in self.states.values() if each.final).__contains__

    @cached_property
    def in_play(self) -> Node:
        going = frozenset(each.key for each in self.states.values() if not each.final)
        return apply(going.__contains__, Get(STATE_SLOT))


def as_read(spec: Spec, saved: Node) -> Node:
    if spec.type == TIME:
        return apply(times.left, saved)
    return apply(parse, saved) if spec.type == DICE else saved


def as_held(spec: Spec, value: Node) -> Node:
    """Within its bounds."""
    if spec.type == NUMBER:
        return apply(spec.within, value)
    if spec.type.sort == "text" and not spec.type.of:
        return apply(tidy, value)
    if spec.type == DICE:
        return apply(str, value)
    return apply(times.held, value) if spec.type == TIME else value


@tree.costs(300)
def tidy(text: str) -> str:
    """A blank that was filled with nothing leaves no gap, and a sentence in one no second stop."""
    return re.sub(r"(?<=[^.][.!?])\.(?= |$)", "", " ".join(text.split()))
