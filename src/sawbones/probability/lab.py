"""What a game's odds questions may ask of the engine, exact or simulated alike."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, Literal, Protocol, TypeVar

from sawbones.dice.bands import Bands
from sawbones.probability.chance import Chance
from sawbones.probability.distribution import Distribution

S = TypeVar("S")

Fate = Literal["failed", "done", "open"]
"""How a whole stands: one of its parts has failed, all are over and none failed, or neither."""


class Step(Generic[S]):
    """Play rules that run in turn, as one attack, scene or day.

    `projection` follows each rule and forgets whatever the question does not need, so that like
    states merge. `part_projections` does the same for the results of sub-rules. `policy` makes the
    players' choices. States for which `over` holds stay as they are.
    """

    def __init__(
        self,
        *rules: Callable[[S, Chance], S],
        projection: Callable[[S], S] = lambda state: state,
        over: Callable[[S], bool] = lambda state: False,
        policy: Callable[[Any], int] = lambda choice: 0,
        part_projections: Mapping[Any, Callable[[Any], Any]] | None = None,
    ) -> None:
        self.rules, self.projection, self.over, self.policy = rules, projection, over, policy
        self.part_projections = part_projections or {}


class Sometimes(Generic[S]):
    """A rule that a state plays with some chance, and is otherwise left as it is.

    The exact engine asks `odds` once for a state, and not again on each of the rule's branches.
    """

    def __init__(
        self, rule: Callable[[S, Chance], S], odds: Callable[[S], tuple[int, int]]
    ) -> None:
        """`odds` are so many times, out of so many."""
        self.rule, self.odds = rule, odds

    def __call__(self, state: S, chance: Chance) -> S:
        times, out_of = self.odds(state)
        if 0 < times < out_of:
            times = chance.band(Bands([(1, times), (0, out_of - times)]), "whether it happens")
        return self.rule(state, chance) if times else state


class Course(Protocol[S]):
    """A distribution followed until everyone's story is over."""

    @property
    def ends(self) -> Distribution[S]:
        """Where everyone finishes. A state that is not over stands for a story that never is."""

    def after(self, steps: int) -> Distribution[S]: ...

    def curves(
        self, steps: int, tests: Mapping[str, Callable[[S], bool]]
    ) -> dict[str, tuple[Fraction, ...]]:
        """The share who meet each test, at the start and after each step."""

    def mean_time(self, end: Callable[[S], bool], step_length: Fraction) -> Fraction | None:
        """The mean time of those who come to such an end, as someone must; None if too costly."""

    def steps_until(self, share: Fraction, end: Callable[[S], bool]) -> int | None:
        """When this share of those who come to such an end have; None if too far off to count."""


class Lab(Protocol):
    def certain(self, state: S) -> Distribution[S]:
        """The distribution in which one state has all the weight."""

    def crowd(self, state: S) -> Distribution[S]:
        """The former name of `certain`."""
        return self.certain(state)

    def charge(self, rolls: int) -> None:
        """Count other work against the budget, as the rolls that would take as long to follow."""

    def run(self, crowd: Distribution[S], step: Step[S], times: int) -> list[Distribution[S]]:
        """The distribution at the start and after each of `times` steps."""

    def after(self, crowd: Distribution[S], step: Step[S], times: int) -> Distribution[S]:
        """The last of `run`."""
        return self.run(crowd, step, times)[-1]

    def follow(self, history: Sequence[Distribution[S]], step: Step[S]) -> Course[S]:
        """Go on from the last distribution of `history`, repeating `step` until all is over."""

    def follow_parts(
        self,
        histories: Sequence[Sequence[Distribution[S]]],
        step: Step[S],
        failed: Callable[[S], bool],
    ) -> Course[Fate]:
        """Follow independent parts side by side, at little more than the cost of each alone.

        The histories are equally long, and made by the same steps. A state that has `failed`
        must be over.
        """

    def ends_of_parts(
        self,
        histories: Sequence[Sequence[Distribution[S]]],
        step: Step[S],
        merge: Callable[[S, S], S],
    ) -> Distribution[S]:
        """Where such parts finish when each is followed to its own end, merged into one state."""
