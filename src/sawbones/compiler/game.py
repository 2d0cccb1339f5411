"""Putting a game file's parts together as a `Game`."""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import field
from msgspec.structs import replace

from sawbones.compiler import adding, tree, words
from sawbones.compiler.actions import ActionRule
from sawbones.compiler.brought import Brought
from sawbones.compiler.character import Anatomy, label
from sawbones.compiler.corrections import Corrector
from sawbones.compiler.functions import FUNCTIONS
from sawbones.compiler.kinds import DICE, TIME, Type
from sawbones.compiler.machine import Machine
from sawbones.compiler.names import RESERVED_COMMANDS, RESERVED_SWITCHES, is_free
from sawbones.compiler.performing import as_action
from sawbones.compiler.report import Reporter
from sawbones.compiler.rules import NamedRule, signature, within_limits
from sawbones.compiler.running import metered
from sawbones.compiler.scope import Fixed, GameScope, TypedNode
from sawbones.compiler.sections import Section, kind_or_default, top_of
from sawbones.compiler.specs import Spec, read_spec
from sawbones.compiler.tables import GameTable
from sawbones.compiler.timers import Timer, clockwork, declare_timers
from sawbones.compiler.times import fixed_time
from sawbones.compiler.tree import PASS, Get, Node, apply
from sawbones.compiler.upkeep import Upkeep
from sawbones.core import common
from sawbones.core.durations import HOUR, ROUND, parse_duration
from sawbones.core.foresight import Foresight, Forgetting
from sawbones.core.game import Game
from sawbones.core.options import Options
from sawbones.core.party import Party
from sawbones.dice import parse
from sawbones.errors import Refusal

if TYPE_CHECKING:
    from sawbones.tables.model import RollTable

FORMAT = 2


class MeteredWait(common.Wait[Any, Any], frozen=True):
    """Let time pass for everyone."""

    def play(self, party: Party[Any, Any]) -> None:
        with metered():
            super().play(party)


class Compilation:
    """Names are declared, then rules are checked, and only a file with no fault is built."""

    def __init__(self, text: str, on_demand: bool = False) -> None:
        self.text, self.top = text, top_of(text)
        top = self.top
        self._check_format()
        self.scope = scope = GameScope(self._id(), self._round())
        self.title, self.credit = top.text("title", scope.id, most=100), top.text("credit")
        self.anatomy = Anatomy(top, scope)
        self.timers: list[Timer] = declare_timers(top, self.anatomy)
        house_rules = top.section("house_rules").each(kind_or_default)
        self.switches = [self._switch(*each) for each in house_rules]
        self.tables = [self._table(*each) for each in top.section("tables").each()]
        self.brought = [each for each in self.tables if each.brought]
        scope.rule_slots = len(self.switches) + len(self.brought)
        self._declare_rules(top.section("rules"))
        self.machine = Machine(scope)

        self.anatomy.check_formulas()
        self.watch = self._watch()
        for timer in self.timers:
            timer.check()
        self.upkeep = Upkeep(self.anatomy, self.machine, self.watch, self.timers)
        self.clock = clockwork(scope, self.timers, self.upkeep.follow)
        within_limits(tree.block(*self.clock.fall_due), top.at("timers"))
        self.actions = self._actions(top.section("actions"))
        self._bodies: list[Node] = []
        self.reporter = Reporter(top, self.anatomy, self.machine, self.timers, self.actions)
        switch_keys = [each.key for each in self.switches]
        self.rulebook = tuple(words.rulebook(top.section("rulebook"), switch_keys))
        self.questions = tuple(words.questions(top.section("questions")))
        self.examples = tuple(words.examples(top.section("examples")))
        if not on_demand:
            self._check_rules(self.actions)
            self._note_unused()
        top.note_strays()
        top.spot.findings.refuse_any()

    def game(self) -> Game[Any, Any, Any]:
        scope, machine, reporter, upkeep = self.scope, self.machine, self.reporter, self.upkeep
        harm, *others = (as_action(each, reporter.changes) for each in self.actions)
        add = adding.add_action(self.anatomy, machine, upkeep.whole)
        corrections = Corrector(self.anatomy, machine, reporter, upkeep).actions()
        return Game(
            id=scope.id,
            title=self.title,
            credit=self.credit,
            source=self.text,
            state=machine.state,
            options=self._options(),
            reports=reporter.struct,
            own_actions=(harm, add, *others, MeteredWait, *corrections),
            timing=self.clock.timing(machine.routine),
            out=lambda state: scope.is_final(state.state),
            status=reporter.status,
            card=reporter.card,
            own_looks=reporter.looks,
            labels=scope.labels,
            phases=("",),
            sound=lambda state, rules: adding.is_sound(scope, state),
            adopt=partial(adding.adopted, self.anatomy, machine),
            revised=upkeep.revised,
            forgets=self._forgets,
            tables=self._printed,
            cautions=self._cautions,
            own_rules=self.rulebook,
            ready_questions=self.questions,
            examples=self.examples,
        )

    def _check_format(self) -> None:
        top = self.top
        top.need("format", str(FORMAT))
        if (found := top.number("format", FORMAT)) > FORMAT:
            message = f"This is format {found}, from a newer Sawbones."
            raise top.at("format").failure(message, "Upgrade first.")
        if found < FORMAT:
            top.at("format").fault("A game with rules of its own is format 2.", "Write format = 2.")

    def _id(self) -> str:
        self.top.need("id", '"my-game"')
        id = self.top.text("id", "game").lower()
        if re.fullmatch(r"(?=.{1,30}$)[a-z0-9]+(-[a-z0-9]+)*", id):
            return id
        self.top.at("id").fault("This cannot be an id.", "Use up to 30 of a to z, digits and -.")
        return "game"

    def _round(self) -> int:
        try:
            seconds = parse_duration(self.top.text("round", f"{ROUND}s"), 1)
        except Refusal:
            seconds = 0
        if 1 <= seconds <= HOUR:
            return seconds
        self.top.at("round").fault("A round lasts from 1 second to 1 hour.", 'Write round = "6s".')
        return ROUND

    def _switch(self, name: str, section: Section) -> Spec:
        scope = self.scope
        spec = read_spec(name, section, scope.choices, scope.round)
        if spec.type.sort == "choices":
            section.at("many").fault("A house rule has one value.", "Make a flag of each choice.")
        if spec.type.of and not spec.has_default:
            spec = replace(spec, default=spec.type.of[0])
        # It is saved as it is typed.
        readers: dict[Type, Callable[[str], Any]] = {
            DICE: parse,
            TIME: partial(fixed_time, round=scope.round),
        }
        reader = readers.get(spec.type)
        saved = Get(scope.local())
        value = TypedNode(apply(reader, saved) if reader else saved, spec.type)
        scope.define(name, Fixed(value), section.spot, RESERVED_SWITCHES)
        label(scope, name, section)
        return spec

    def _table(self, name: str, section: Section) -> GameTable:
        table = GameTable(name, section, self.scope)
        self.scope.define(name, table, section.spot)
        return table

    def _declare_rules(self, section: Section) -> None:
        scope = self.scope
        if len(self.brought) > 1:
            spot = self.top.section("tables").at(self.brought[1].name)
            spot.fault("A GM can bring one table.", "Write this one's rows in the file.")
        for key in section.names():
            name, parameters = signature(key, scope, section.at(key))
            taken = {*FUNCTIONS, *scope.rules}
            if is_free(name, section.at(key), taken) and (code := section.code(key)):
                scope.rules[name] = NamedRule(scope, name, parameters, code)

    def _watch(self) -> Node:
        if not (rule := self.scope.rules.get("watch")):
            return PASS
        watch = tree.Drop(rule.run([], rule.code.spot).node) if not rule.parameters else PASS
        if rule.parameters or tree.survey(watch).writes & tree.REFUSES:
            rule.code.spot.fault("watch takes nothing and refuses nothing.", "Use another name.")
        return watch

    def _actions(self, section: Section) -> list[ActionRule]:
        actions: list[ActionRule] = []
        for name, action in section.each(lambda value: "rule"):
            taken = {*RESERVED_COMMANDS, *(each.command for each in actions)}
            is_free(name, action.spot, taken, keywords_too=True)
            actions.append(ActionRule(name, action, self.machine, self._body, first=not actions))
        if not actions:
            section.spot.fault("A game needs an action.", "Add [actions.hit], with its rule.")
        return actions

    def _check_rules(self, actions: list[ActionRule]) -> None:
        """Always in the file's order, since a named rule's first call says what it takes."""
        for each in actions[len(self._bodies) :]:
            self._bodies.append(each.check_rule(self.upkeep.follow))

    def _body(self, action: ActionRule) -> Node:
        place = self.actions.index(action)
        self._check_rules(self.actions[: place + 1])
        self.top.spot.findings.refuse_any()
        return self._bodies[place]

    def _note_unused(self) -> None:
        columns = (rule for table in self.tables for each in table.rules.values() for rule in each)
        rules = [*self.scope.rules.values(), *(each for each in columns if each.code.text)]
        # Checking one unused rule may use another, so those with no parameters to guess go first.
        for rule in sorted(rules, key=lambda rule: len(rule.parameters)):
            rule.check_if_unused()
        entered = tree.survey(tree.block(self.watch, *self._bodies)).writes
        first, *others = self.scope.states.values()
        entered |= first.entered
        for _ in self.timers:  # A state's own timer counts only once that state is reached.
            for timer in self.timers:
                if not timer.state or timer.state.entered & entered:
                    entered |= timer.survey.writes
        for state in others:
            hidden = self.top.spot.findings.may_hide(rf"become\(.*\b{re.escape(state.name)}\b")
            if not (state.entered & entered or hidden):
                hint = f"Add become({state.name}) to a rule, or take the state out."
                self.anatomy.states[state.name].spot.fault(f"Nothing leads to {state.name}.", hint)

    def _options(self) -> type[Options]:
        switches, table = self.switches, next(iter(self.brought), None)
        fields: list[Any] = [
            (each.name, each.as_typed(), field(default=each.typed(each.blank), name=each.key))
            for each in switches
        ]

        def switched(rules: Options, given: Any) -> Options:
            rules = Options.switched(rules, given)
            for each in switches:
                each.saved(getattr(rules, each.name))
            return rules

        def with_table(rules: Options, brought: "RollTable") -> Options:
            assert table
            return replace(rules, table=table.bring(brought))

        def table_reading(rules: Any) -> tuple[str, ...]:
            return (table.reading(rules.table).account(),) if table and rules.table else ()

        own: dict[str, Any] = {"switched": switched, "table_reading": table_reading}
        if table:
            fields.append(("table", Brought | None, None))
            own |= {"tables": ("table",), "brings": table.brought, "with_table": with_table}
        return self.scope.struct("options", fields, bases=(Options,), namespace=own)

    def _printed(self, rules: Any) -> tuple[Any, ...]:
        in_use = (each.in_use(rules.table) if each.brought else each.own for each in self.tables)
        return tuple(each.printed() for each in in_use if each)

    def _cautions(self, rules: Any) -> tuple[str, ...]:
        return self.brought[0].reading(rules.table).cautions if self.brought and rules.table else ()

    def _forgets(self, ahead: Foresight, rules: Any) -> Forgetting[Any]:
        from sawbones.compiler.forgetting import forgets  # kept out of start-up

        return forgets(self.machine, self.clock, ahead, rules)
