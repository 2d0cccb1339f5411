"""The declaration from which a game gets its commands, forms, routes, storage and odds."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from sawbones.core import common, corrections, kept, mistakes, sessions
from sawbones.core.action import Action
from sawbones.core.foresight import Foresight, Forgetting
from sawbones.core.options import Options
from sawbones.core.ready import ReadyQuestion
from sawbones.core.rulebook import Rule, common_rules
from sawbones.core.status import WELL, Card, Status
from sawbones.core.timing import Timing
from sawbones.inputs.fields import Input
from sawbones.inputs.reading import as_given
from sawbones.probability.answer import Answer, Part
from sawbones.probability.lab import Lab
from sawbones.words import fold

S = TypeVar("S")
R = TypeVar("R", bound=Options)
V = TypeVar("V", bound=Status)

_COMMON_ACTIONS: tuple[type[Action[Any, Any]], ...] = (
    common.Wait,
    common.Note,
    corrections.CorrectFoe,
    sessions.NewSession,
    kept.AddKept,
    common.Rename,
    common.Hide,
    common.Reveal,
    common.Remove,
    common.HouseRules,
    mistakes.Strike,
    mistakes.Amend,
)


class Question(Input, Generic[R], frozen=True):
    """What a designer can ask a game. Its docstring is its help, and its fields are its input."""

    example: ClassVar[str]
    sample: ClassVar[dict[str, Any]] = {}
    """Input that makes a good first question."""
    leans_on: ClassVar[tuple[str, ...]] = ()
    """The ids of the rules that the answer depends on."""
    unused: ClassVar[tuple[str, ...]] = ()
    """Keys of the sheet that a form need not offer, since odds have no use for them."""

    @classmethod
    def gather(cls, given: dict[str, Any]) -> dict[str, Any]:
        """The keys of a character sheet may stand beside the question's own."""
        own = {fold(name) for name in cls.__struct_encode_fields__}
        loose = {key: given.pop(key) for key in list(given) if fold(key) not in own}
        if loose and "sheet" in own:
            sheet = given.get("sheet") or {}
            return given | {"sheet": as_given(sheet, "sheet") | loose}
        return given | loose

    @classmethod
    def offers(cls, rules: R) -> dict[str, dict[str, str]]:
        """What a form can offer for the fields, as in `Card.offers`."""
        return {}

    def ask(self, rules: R, lab: Lab, brief: bool) -> Answer:
        """A `brief` answer is one row of a comparison, and may leave out what is costly."""
        raise NotImplementedError

    def answer(self, rules: R, lab: Lab, parts: frozenset[Part]) -> Answer:
        """At least these parts. Override this to work out nothing else."""
        return self.ask(rules, lab, brief=parts <= {"outcomes", "days", "mean_days"})

    def overview(self, rules: R) -> Mapping[str, tuple[str, ...]]:
        """Inputs to sweep when the question leaves them open."""
        return {}


class Forecasts(Struct, Generic[S, R], frozen=True):
    """The odds for a character in a campaign."""

    line: Callable[[S, R, Lab], str]
    """A single line, cheap enough for every `status`."""
    choices: Callable[[S, R], Mapping[str, Callable[[Lab], Answer]]]
    """What could be done from here, each with a way to work out how it ends."""
    leans_on: tuple[str, ...] = ()


class Example(Struct, frozen=True):
    """Commands as they are typed at the table, one to a line, with what should come of them."""

    title: str
    text: str


class Game(Struct, Generic[S, R, V], frozen=True, kw_only=True, eq=False):
    """A rule set, over its character state `S`, house rules `R` and reported status `V`."""

    id: str
    title: str
    state: type[S]
    options: type[R]
    reports: type[V]
    own_actions: tuple[type[Action[S, R]], ...]
    """The first is the game's way of dealing harm. One must subclass `common.Add`."""
    timing: Timing[S, R]
    out: Callable[[S], bool]
    """Whether a character has left the game (G4)."""
    status: Callable[[S, R], V]
    card: Callable[[S, R], Card]
    question: type[Question[R]] | None = None
    """With none, a question is played: the first that is ready, if it gives no commands."""
    forecasts: Forecasts[S, R] | None = None
    own_rules: tuple[Rule, ...] = ()
    cautions: Callable[[R], tuple[str, ...]] = lambda rules: ()
    """What to tell whoever picks these house rules."""
    sound: Callable[[S, R], bool] = lambda state, rules: True
    """Whether the rules can work on a state. A campaign that holds any other is damaged."""
    reachable: Callable[[S | None, S], bool] = lambda before, after: True
    """Whether one action could lead to a state, from another or from nothing. An import asks."""
    labels: Mapping[str, str] = {}
    """How a status, an outcome or a field is written, where a capital letter is not enough."""
    first_phase: str = ""
    phases: tuple[str, ...] = ()
    """If any are listed, an import refuses every other."""
    designed: R | None = None
    """Rules with a designer's tables in them, for a game that was read from a file."""
    evening: tuple[tuple[Action[S, R], tuple[int, ...]], ...] = ()
    """A short example of play: actions, each with the dice that fell."""
    tables: Callable[[R], tuple[Struct, ...]] = lambda rules: ()
    """The tables in its rulebook: each a `PrintedTable`, or a recovery ladder."""
    own_looks: Callable[[S, R], str] | None = None
    """How a character seems to their friends, with no numbers: `badly hurt, unconscious`."""
    forgets: Callable[[Foresight, R], Forgetting[S]] = lambda ahead, rules: Forgetting()
    """What a question that is played may forget. It makes odds quicker, and changes none."""
    ready_questions: tuple[ReadyQuestion, ...] = ()
    """For the Lab to offer. With none, it offers the first action, played three times."""
    credit: str = ""
    """Whose game it is, and under what licence."""
    source: str = ""
    """The game file that it was compiled from, if any. A campaign keeps a copy."""
    examples: tuple[Example, ...] = ()
    """Its author's tests. The first stands in for an `evening`."""
    adopt: Callable[[Mapping[str, Any], R], S] | None = None
    """Its own state for a character, from what another version of it saved. No rule is played."""
    revised: Callable[[S, R], S] = lambda state, rules: state
    """What its rules make of such a state at once, when a campaign moves to it."""

    @property
    def actions(self) -> dict[str, type[Action[S, R]]]:
        own = {action.command: action for action in self.own_actions}
        return own | {each.command: each for each in _COMMON_ACTIONS if each.command not in own}

    def label(self, key: str) -> str:
        """A status or a field in words. A label for one of its words serves too: `Max HP`."""
        text = self.labels.get(key) or " ".join(self.labels.get(w, w) for w in key.split("-"))
        return text[:1].upper() + text[1:]

    def badge(self, status: Status) -> str:
        return "" if status.status == WELL else self.label(status.status)

    def looks(self, state: S, rules: R) -> str:
        """For a game with no words of its own, the status and whether death is near."""
        if self.own_looks:
            return self.own_looks(state, rules)
        status = self.status(state, rules)
        near_death = any(each.danger == "death" for each in status.coming)
        return self.badge(status).lower() or ("in danger" if near_death else "still standing")

    def rules(self, switches: Mapping[str, Any] | None = None) -> R:
        rules = self.designed or self.options()
        return rules.switched(switches) if switches else rules

    @property
    def rulebook(self) -> tuple[Rule, ...]:
        return self.own_rules + common_rules(self.timing.round)
