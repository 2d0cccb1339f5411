"""Checking statements, and the named rules and formulas that call one another."""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from sawbones import limits
from sawbones.compiler import tree
from sawbones.compiler.expressions import NOTED, TERMS, TOO_DEEP, Expressions, Forms
from sawbones.compiler.faults import Spot
from sawbones.compiler.functions import FUNCTIONS, INSTEAD, Arguments
from sawbones.compiler.kinds import FAULTY, FLAG, NOTHING, TEXT, Type
from sawbones.compiler.names import is_free
from sawbones.compiler.operators import OPERATORS, arithmetic
from sawbones.compiler.scope import GameScope, ItemList, Local, Name, TypedNode, Variable, as_held
from sawbones.compiler.sections import Code, identifier
from sawbones.compiler.syntax import Source
from sawbones.compiler.tree import PASS, Const, Get, Node, RuleCall
from sawbones.words import count, quote, unknown

Own = Mapping[str, Name]
"""The names that one piece of code has to itself, such as an action's inputs."""
NO_NAMES: Own = {}


class Checker(Expressions):
    def __init__(self, scope: GameScope, code: Code, own: Own) -> None:
        super().__init__(scope, Source(code), dict(own))
        self.gives: Type | None = None
        self._made: dict[str, tuple[Local, ast.expr]] = {}
        self._ended = False
        """Whether every way to here has returned or refused."""

    def body(self) -> RuleCall:
        node = self._block(self.source.statements() or [])
        if self.gives not in (None, NOTHING, FAULTY) and not self._ended:
            hint = "End it with a return."
            self.source.code.spot.fault("This rule does not always return.", hint)
        for name, (local, target) in self._made.items():
            if not local.used:
                near = str(unknown(name, self.scope.taken, "value")).partition(". ")[2]
                hint = near if near.startswith("Did") else "To keep it, declare it under [values]."
                self.fault(target, f"{quote(name)} is set here and never used.", hint)
        return within_limits(node, self.source.code.spot)

    def _call(self, node: ast.Call, wanted: Type | None) -> TypedNode:
        name = node.func.id.lower() if isinstance(node.func, ast.Name) else ""
        if node.keywords and name != "add":
            return self.fault(node.keywords[0], "Only add() takes names.", "Give the value alone.")
        if isinstance(node.func, ast.Attribute):
            return self._row_rule(node, node.func)
        if name in self.scope.rules:
            return self._run([self.scope.rules[name]], node)[0]
        if function := FUNCTIONS.get(name):
            if function.fewest <= len(node.args) <= function.most:
                return function.check(Arguments(self, node, wanted))
            given = count(len(node.args), "argument")
            return self.fault(node, f"{name} cannot take {given}.", f"Write {function.usage}.")
        if usage := INSTEAD.get(name):
            return self.fault(node, f"There is no rule or function '{name}'.", f"Write {usage}.")
        self.source.spot(node).unknown(name, [*self.scope.rules, *FUNCTIONS], "rule or function")
        for arg in node.args:
            self.check(arg)
        return NOTED

    forms: ClassVar[Forms] = TERMS | OPERATORS | {ast.Call: _call}

    def _run(self, rules: Sequence["NamedRule"], node: ast.Call) -> list[TypedNode]:
        """Calls of rules that take the same parameters."""
        first = rules[0]
        if len(node.args) != len(first.parameters):
            usage = f"Write {first.name}({', '.join(first.parameters)})."
            takes = count(len(first.parameters), "argument")
            for rule in rules:
                rule.called = True
            return [self.fault(node, f"{first.name} takes {takes}.", usage)] * len(rules)
        kinds: Sequence[Type | None] = first.takes or list(map(first.guess, first.parameters))
        args = [self.check(arg, kind) for arg, kind in zip(node.args, kinds, strict=True)]
        calls = [rule.run(args, self.source.spot(node)) for rule in rules]
        for arg, found, kind in zip(node.args, args, first.takes or (), strict=False):
            self.fitted(found, kind, arg)
        return calls

    def _row_rule(self, node: ast.Call, cell: ast.Attribute) -> TypedNode:
        row, name = self.check(cell.value), cell.attr.lower()
        if row.type.sort != "row" or name not in row.type.of.rules:
            hint = "Only a table's column of rules is called with a dot. To add: add(list, ...)."
            return NOTED if row.type == FAULTY else self.fault(node, "This is no rule.", hint)
        if not (rules := row.type.of.rules[name]):
            return NOTED  # The table has no rows, which is noted there.
        self.scope.count_cells(len(rules), self.source.spot(node))
        calls = self._run(rules, node)
        cases = [each.node if each.type == NOTHING else tree.Drop(each.node) for each in calls]
        index = tree.apply(lambda row: row.index, row.node)
        return TypedNode(tree.Switch(index, (*cases, PASS)), NOTHING)  # The last is for a gap.

    def _block(self, statements: Sequence[ast.stmt]) -> Node:
        if statements and self.scope.depth >= limits.GAME_DEPTH:
            return self.fault(statements[0], TOO_DEEP, "Look it up in a list or a table.").node
        self.scope.depth += 1
        steps = [
            method(self, each) if (method := _STATEMENTS.get(type(each))) else self._other(each)
            for each in statements
        ]
        self.scope.depth -= 1
        return tree.block(*steps)

    def _other(self, node: ast.stmt) -> Node:
        return self.not_allowed(node, node).node

    def _expr(self, node: ast.Expr) -> Node:
        found = self.check(node.value)
        if not isinstance(node.value, ast.Call) and found.type != FAULTY:
            hint = "To set a value, write one =. To run a rule, put () after its name."
            self.fault(node, "This line does nothing.", hint)
        self._ended |= isinstance(found.node, tree.Draw) and found.node.effect == tree.REFUSES
        return found.node if found.type == NOTHING else tree.Drop(found.node)

    def _assign(self, node: ast.Assign) -> Node:
        if re.search(r"=[-+] ", self.source.line_of(node).split("(")[0]):
            self.fault(node.value, "This sets it, and does not change it.", "Write -= or +=.")
        targets = [self._target(each) for each in node.targets]
        value = self.check(node.value, targets[0][0])
        first: Node = PASS
        if len(targets) > 1 and not isinstance(value.node, Const):
            first = tree.Set(slot := self.scope.local(), value.node)
            value = TypedNode(Get(slot), value.type)
        return tree.block(first, *(write(value, node.value) for _, write in targets))

    def _augassign(self, node: ast.AugAssign) -> Node:
        if isinstance(node.target, ast.Attribute) and not isinstance(node.target.value, ast.Name):
            hint = "Name the item first."
            return self.fault(node, "This needs a name before its dot.", hint).node
        value = arithmetic(self, node.op, self.check(node.target), node.value, node)
        return PASS if value.type == FAULTY else self._target(node.target)[1](value, node.target)

    def _target(self, node: ast.expr) -> tuple[Type | None, Callable[[TypedNode, ast.expr], Node]]:
        """Its type, unless it is new, and how to put something there."""
        if isinstance(node, ast.Attribute):
            return self._field(node)
        name = node.id.lower() if isinstance(node, ast.Name) else ""
        meaning = self.own.get(name) or self.scope.names.get(name)
        if isinstance(meaning, Variable) and self.scope.may_change(meaning):
            kind, write = meaning.spec.type, meaning.write
            return kind, lambda new, at: write(self.fitted(new, kind, at))
        if name and (meaning is None or isinstance(meaning, Local)):
            now = meaning.type if meaning else None
            return now, lambda new, at: self._set_local(name, node, new, at)
        hint = "Use become(...)." if name == "state" else "Set a value, a field or a new name."
        self.fault(node, "A rule cannot change this.", hint)
        return FAULTY, lambda new, at: PASS

    def _field(self, node: ast.Attribute) -> tuple[Type, Callable[[TypedNode, ast.expr], Node]]:
        now, name = self.check(node), node.attr.lower()
        owner = self.check(node.value) if isinstance(node.value, ast.Name) else None
        if owner and isinstance(items := owner.type.of, ItemList) and name in items.fields:
            spec = items.fields[name].spec
            return spec.type, lambda new, at: items.save(
                owner.node, name, as_held(spec, self.fitted(new, spec.type, at))
            )
        if now.type != FAULTY:
            hint = "Set a field of an item that has a name."
            self.fault(node, "A rule cannot change this.", hint)
        return FAULTY, lambda new, at: PASS

    def _set_local(self, name: str, target: ast.expr, new: TypedNode, at: ast.expr) -> Node:
        if not isinstance(local := self.own.get(name), Local):
            is_free(name, self.source.spot(target), self.scope.taken)
            if new.type == NOTHING:
                new = self.fault(at, "This gives nothing to keep.", "Call it on a line of its own.")
            local = Local(self.scope.local(), new.type, used=new.type == FAULTY)
            self.own, self._made[name] = self.own | {name: local}, (local, target)
        self.unset = self.unset - {name}
        return tree.Set(local.slot, self.fitted(new, local.type, at))

    def _if(self, node: ast.If) -> Node:
        test = self.test(node.test)
        before, unset, ended = set(self.own), self.unset, self._ended
        then = self._block(node.body)
        first = set() if self._ended else self.own.keys() - self.unset
        first_ended, self._ended = self._ended, ended
        self.unset = unset | (self.own.keys() - before)
        otherwise = self._block(node.orelse)
        unset_first = set() if first_ended else self.own.keys() - first
        self.unset = (set() if self._ended else self.unset) | unset_first
        self._ended &= first_ended
        return tree.If(test, then, otherwise)

    def _for(self, node: ast.For) -> Node:
        if node.orelse:
            self.fault(node, "A for loop has no else.", "Line the else up with its if.")
        over, (outer, unset, ended) = self.check(node.iter), (self.own, self.unset, self._ended)
        elements = self.in_order(over)
        local = self.bind(node.target, self.element(over, node.iter))
        body = self._block(node.body)
        made = {name: each for name, each in self.own.items() if each is not local}
        self.own, self.unset, self._ended = made | outer, unset | (made.keys() - outer), ended
        return tree.Loop(local.slot, elements, body)

    def _return(self, node: ast.Return) -> Node:
        value = self.check(node.value, self.gives) if node.value else TypedNode(PASS, NOTHING)
        self.gives, self._ended = self.gives or _widened(value.type), True
        return tree.RuleExit(self.fitted(value, self.gives, node))


_STATEMENTS: dict[type, Callable[[Checker, Any], Node]] = {
    ast.Expr: Checker._expr,
    ast.Assign: Checker._assign,
    ast.AugAssign: Checker._augassign,
    ast.If: Checker._if,
    ast.For: Checker._for,
    ast.Return: Checker._return,
    ast.Pass: lambda checker, node: PASS,
}


class NamedRule:
    """One of the `[rules]`. Its first call says what types its parameters have."""

    def __init__(self, scope: GameScope, name: str, parameters: Sequence[str], code: Code) -> None:
        self.scope, self.name, self.parameters, self.code = scope, name, parameters, code
        self.takes: list[Type] | None = None
        self.called = False
        self._checked: tuple[RuleCall, Type] | None = None

    def guess(self, parameter: str) -> Type | None:
        """So that `"2d6"` can be passed to a rule that rolls it."""
        rolled = re.findall(r"\b(?:roll|twice|sides)\(\s*(\w+)\s*[,)]", self.code.text.lower())
        return Type("dice") if parameter in rolled else None

    def run(self, args: Sequence[TypedNode], spot: Spot) -> TypedNode:
        self.called = True
        if self.takes is None:
            self.takes = [_widened(arg.type) for arg in args]
            typed = zip(self.parameters, self.takes, strict=True)
            own = {name: Local(self.scope.local(), kind) for name, kind in typed}
            checker = Checker(self.scope, self.code, own)
            body = checker.body()
            slots = tuple(local.slot for local in own.values())
            self._checked = replace(body, slots=slots), checker.gives or NOTHING
        if not self._checked:
            spot.fault(f"{self.name} leads back to itself.", "Repeat with for n in range(10).")
            return NOTED
        call, gives = self._checked
        return TypedNode(replace(call, args=tuple(each.node for each in args)), gives)

    def check_if_unused(self) -> None:
        if not self.called:
            if not self.code.spot.findings.may_hide(rf"(?m)(?<!^[\"'])\b{self.name}\("):
                self.code.spot.fault(
                    f"Nothing uses the rule {self.name}.", "Call it, or take it out."
                )
            self.run([NOTED] * len(self.parameters), self.code.spot)


class Formula:
    """A value that is worked out from others."""

    def __init__(self, scope: GameScope, name: str, code: Code) -> None:
        self.scope, self.name, self.code = scope, name, code
        self._value: TypedNode | None = None
        self._begun = False

    def read(self) -> TypedNode:
        if not self._begun:
            self._begun = True
            found = formula(self.scope, self.code)
            self._value = TypedNode(tree.call(tree.RuleExit(found.node)), found.type)
        if not self._value:
            self.code.spot.fault(f"{self.name} depends on itself.", "Work it out from others.")
        return self._value or NOTED


def signature(written: str, scope: GameScope, spot: Spot) -> tuple[str, list[str]]:
    """Read `heal(amount)`."""
    name, _, rest = identifier(written).partition("(")
    parameters: list[str] = []
    for each in filter(None, map(str.strip, rest.removesuffix(")").split(",")[: limits.GAME_LIST])):
        if is_free(each, spot, {*scope.taken, *parameters}):
            parameters.append(each)
    return name.strip(), parameters


def statements(scope: GameScope, code: Code | None, own: Own = NO_NAMES) -> Node:
    """A rule that stands by itself, such as an action's."""
    if not code:
        return PASS
    checker = Checker(scope, code, own)
    body = checker.body()
    return body if checker.gives in (None, NOTHING) else tree.Drop(body)


def formula(
    scope: GameScope, code: Code, wanted: Type | None = None, own: Own = NO_NAMES, may: int = 0
) -> TypedNode:
    """An expression that changes nothing, and has no effects but those that it `may`."""
    checker = Checker(scope, code, own)
    if not (node := checker.source.expression()):
        return NOTED
    if wanted == FLAG:
        found = TypedNode(tree.apply(bool, checker.test(node)), FLAG)
    else:
        found = TypedNode(checker.expect(node, wanted), wanted) if wanted else checker.check(node)
    return found if _is_pure(scope, found.node, code, may) else NOTED


def template(scope: GameScope, code: Code, own: Own = NO_NAMES) -> Node:
    text = Checker(scope, code, own).text(code)
    return text if _is_pure(scope, text, code, 0) else Const("")


def within_limits(node: Node, spot: Spot) -> RuleCall:
    call = tree.call(node)
    if call.survey.size <= limits.GAME_SIZE and call.survey.depth <= 3 * limits.GAME_DEPTH:
        return call
    spot.fault("With all that it calls, this is too big or nests too deep.", "Make it simpler.")
    return tree.call(PASS)


def _is_pure(scope: GameScope, node: Node, code: Code, may: int) -> bool:
    call = within_limits(node, code.spot)
    if call.survey.writes & (scope.character | tree.EFFECTS) & ~may:
        code.spot.fault("A formula cannot roll, tell or change anything.", "Do that in a rule.")
        return False
    return call.body is node


def _widened(kind: Type) -> Type:
    """Later calls and returns need not keep to the choices that the first one had."""
    return TEXT if kind.sort == "text" else kind
