"""A question that is answered by playing it, for any game."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import starmap
from operator import itemgetter, mul
from typing import Any, NamedTuple

from msgspec.structs import replace

from sawbones import limits
from sawbones.asking import scenario
from sawbones.asking.measures import full_name, number_in
from sawbones.asking.scenario import HERO, Command, Passage
from sawbones.asking.solo import Life, Solo
from sawbones.asking.stage import Stage
from sawbones.catalog.games import AnyGame
from sawbones.core.action import Action
from sawbones.core.common import Wait
from sawbones.core.foresight import Foresight, Forgetting
from sawbones.core.game import Question
from sawbones.core.status import WELL, Status
from sawbones.errors import Refusal
from sawbones.inputs.fields import fields_of
from sawbones.inputs.reading import as_given, read
from sawbones.probability.answer import EVERY_PART, Answer, Curve, Measure, Outcome, Part
from sawbones.probability.distribution import Distribution
from sawbones.probability.lab import Lab, Step
from sawbones.words import fold, quote

STATUSES_KEPT = 4096


class Standing(NamedTuple):
    status: str
    out: bool


class Enactment(Question[Any], frozen=True, kw_only=True):
    """Commands played on one character, who is made from a sheet or taken from a campaign."""

    game: AnyGame
    play: tuple[str, ...]
    measure: tuple[str, ...] = ()
    sheet: dict[str, Any]
    start: Life | None = None
    foe: bool = False
    forget: bool = True
    """False keeps every state whole, which is slow, and what projections are tested against."""

    def ask(self, rules: Any, lab: Lab, brief: bool) -> Answer:
        return self.answer(rules, lab, EVERY_PART - {"curve"} if brief else EVERY_PART)

    def answer(self, rules: Any, lab: Lab, parts: frozenset[Part]) -> Answer:
        return _Run(self, rules, lab, parts).answer()

    def ends(self, rules: Any, lab: Lab) -> Distribution[Standing]:
        return _Run(self, rules, lab, frozenset()).play()[1][-1]


def enactment(game: AnyGame, given: Mapping[str, Any], **how: Any) -> Enactment:
    """Besides `play` and `measure`, a key fills a blank in the commands, or else is the sheet's."""
    loose = {key: value for key, value in given.items() if value is not None}
    loose |= as_given(loose.pop("sheet", {}), "sheet")
    own = {fold(key): loose.pop(key) for key in list(loose) if fold(key) in ("play", "measure")}
    play, measure = (_texts(own.get(name, ()), name) for name in ("play", "measure"))
    blanks = {fold(name) for text in play for name in scenario.BLANK.findall(text)}
    sheet = {key: value for key, value in loose.items() if fold(key) not in blanks}
    if how.get("start") and sheet:
        raise Refusal(f"A forecast starts from the real character. Leave out {quote(min(sheet))}.")
    play = tuple(scenario.filled(play, loose))
    return Enactment(game=game, play=play, measure=measure, sheet=sheet, **how)


def joining(game: AnyGame, sheet: Mapping[str, Any]) -> Action[Any, Any]:
    """The action that makes the character from a sheet."""
    add, sheet = game.actions["add"], dict(sheet)
    given = {"name": HERO, "foe": sheet.pop("foe", None)}
    group = next((field.name for field in fields_of(add) if field.kind == "group"), None)
    return read(add, given | ({group: sheet} if group else sheet), "key")


def _texts(value: object, name: str) -> tuple[str, ...]:
    texts = tuple(value) if isinstance(value, list | tuple) else (value,)
    if len(texts) > limits.ODDS_COMMANDS or not all(isinstance(each, str) for each in texts):
        raise Refusal(f"{name} takes text, or a list of up to {limits.ODDS_COMMANDS} texts.")
    return texts


class _Run:
    def __init__(self, question: Enactment, rules: Any, lab: Lab, parts: frozenset[Part]) -> None:
        self.question, self.game, self.rules = question, question.game, rules
        self.lab, self.parts = lab, parts
        self.status: Callable[[Any], Status] = lru_cache(STATUSES_KEPT)(
            lambda state: self.game.status(state, rules)
        )
        self.foe = question.foe
        self.standing = cache(self._standing)
        self.start = self._start()
        self.sample = next(iter(self.start.weights)).state
        passages = scenario.passages(self.game, question.play, self._offers)
        self.passages = list(map(self._named_in_full, passages))
        wanted = question.measure if "measures" in parts else ()
        self.measured = {typed: full_name(self.status(self.sample), typed) for typed in wanted}
        solo = Solo(self.game, rules, self.foe)
        self.stage = Stage(solo, lab, self.status, self._forgetting())

    def answer(self) -> Answer:
        lives, statuses = self.play()
        shares, curve = _lines(statuses), None
        if "curve" in self.parts:
            at = tuple(map(Fraction, range(len(statuses))))
            curve = Curve("step", at, shares, ("the start", *_labels(self.passages)))
        return Answer(
            title=self._title(),
            outcomes={name: Outcome(line[-1]) for name, line in shares.items()},
            measures={typed: self._measure(lives, name) for typed, name in self.measured.items()},
            curve=curve,
            notes=self.stage.remarks(),
        )

    def play(self) -> tuple[Distribution[Life], list[Distribution[Standing]]]:
        """The lives at the end, and how they stand: then, and for a curve before each step too."""
        lives, statuses, every = self.start.map(self.stage.project), [], "curve" in self.parts
        for passage in self.passages:
            for after in self.stage.play(lives, passage, every):
                if every:
                    statuses.append(lives.map(self.standing))
                lives = after
        return lives, [*statuses, lives.map(self.standing)]

    def _offers(self, source: str) -> Collection[str]:
        return self.game.card(self.sample, self.rules).offers.get(source, ())

    def _start(self) -> Distribution[Life]:
        if self.question.start:
            return self.lab.certain(self.question.start)
        action = joining(self.game, self.question.sheet)
        self.foe = getattr(action, "foe", False)
        solo = Solo(self.game, self.rules, self.foe)
        adding = Step[Life](lambda life, chance: solo.play(action, life, chance))
        return self.lab.after(self.lab.certain(Life(None, self.game.first_phase)), adding, 1)

    def _named_in_full(self, passage: Passage) -> Passage:
        def command(old: Command) -> Command:
            tests = (
                test
                if test.field == "status"
                else replace(test, field=full_name(self.status(self.sample), test.field))
                for test in old.tests
            )
            return replace(old, tests=tuple(tests))

        return replace(passage, commands=tuple(map(command, passage.commands)))

    def _forgetting(self) -> Forgetting[Any]:
        if not self.question.forget:
            return Forgetting()
        passages, measured = self.passages, self.measured.values()
        commands = [command for passage in passages for command in passage.commands]
        fields = {*measured, *(test.field for each in commands for test in each.tests)} - {"status"}
        chooses = any(command.policy for command in commands)
        plays = sum(passage.times * len(passage.commands) for passage in passages)
        actions = tuple(each.action for each in commands)
        starts = tuple(life.state for life in self.start.weights)
        ahead = Foresight(actions, frozenset(fields), chooses, plays, starts, _waited(passages))
        return self.game.forgets(ahead, self.rules)

    def _standing(self, life: Life) -> Standing:
        state, quickly = life.state, self.stage.forgetting.status
        status = quickly(state) if quickly else self.status(state).status
        return Standing(status, self.game.out(state))

    def _measure(self, end: Distribution[Life], name: str) -> Measure:
        numbers = end.map(lambda life: number_in(self.status(life.state), name))
        shares = numbers.shares(lambda number: number)
        return Measure(numbers.mean(lambda n: n), {str(n): shares[n] for n in sorted(shares)})

    def _title(self) -> str:
        sheet = " ".join(f"{key}={value}" for key, value in self.question.sheet.items())
        return ", then ".join(self.question.play) + (f", on {sheet}" if sheet else "")


def _labels(passages: Sequence[Passage]) -> Iterator[str]:
    for passage in passages:
        text = "; ".join(command.text for command in passage.commands)
        for n in range(passage.times):
            yield f"{text} ({n + 1})" if passage.times > 1 else text


def _waited(passages: Sequence[Passage]) -> int | None:
    waits = [
        (p.times, c.seconds) for p in passages for c in p.commands if isinstance(c.action, Wait)
    ]
    return sum(starmap(mul, waits)) if all(seconds for _, seconds in waits) else None


def _lines(history: Sequence[Distribution[Standing]]) -> dict[str, tuple[Fraction, ...]]:
    """The share with each status that occurs, the worst first as far as can be told."""
    out = dict(standing for each in history for standing in each.weights)
    order = sorted(out, key=lambda name: (not out[name], name == WELL, name))
    statuses = [each.map(itemgetter(0)) for each in history]
    return {name: tuple(each.share(name.__eq__) for each in statuses) for name in order}
