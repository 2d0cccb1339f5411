"""One wait in a campaign: its warnings, its notes that run out, and where it stops (G10)."""

from collections.abc import Callable, Hashable, Iterator
from typing import Generic, TypeVar

from sawbones.core import notes
from sawbones.core.durations import LONGEST, span
from sawbones.core.party import Character, Party
from sawbones.core.status import WELL
from sawbones.core.timing import Stretch
from sawbones.dice import Dice
from sawbones.dice.bands import Bands
from sawbones.errors import Refusal
from sawbones.probability.chance import Chance, Choice, Trend

S = TypeVar("S")
R = TypeVar("R")
T = TypeVar("T")
A = TypeVar("A", bound=Hashable)


class Vigil(Generic[S, R]):
    """One wait, moment by moment. A foe neither holds it up nor stops it (G7)."""

    def __init__(self, party: Party[S, R], careful: bool) -> None:
        self.party, everyone = party, party.everyone()
        self.round = party.game.timing.round
        self.dangers = ("death", "may-die") if careful else ("death",)
        touched = (each for each in everyone if party.game.timing.foes or not each.foe)
        self.patients = [each for each in touched if not party.game.out(each.state)]
        self.watches = [_Watch(party.chance(each)) for each in self.patients]
        states = [each.state for each in self.patients]
        self.stretch = Stretch(party.game.timing, states, party.rules, self.watches)
        self.noted = {each.id: each for each in everyone if each.note_ends}
        ends = {(end, id) for id, each in self.noted.items() for end in each.note_ends if end}
        self.endings = sorted(((end - party.clock, id) for end, id in ends), reverse=True)
        """The moments at which notes run out, and whose; the soonest last."""

    def first_moment(self) -> int:
        if (moment := self._next_moment()) is None:
            raise Refusal("Nothing is due to happen. Give a length of time, such as 1d.")
        return moment

    def sit_out(self, seconds: int) -> None:
        everyone, length = range(len(self.patients)), span(seconds, self.round)
        if warnings := [text for who in everyone for text in self._warnings(who, seconds)]:
            self.party.dealer.confirm(" ".join([*warnings, f"This wait lasts {length}."]))
        self.party.dealer.announce(f"Time passes: {length}.")
        for moment in self._moments(seconds):
            self._play(moment)
        self._finish(seconds)

    def until_worse(self, most: int | None) -> None:
        """With no `most`, it ends when nothing more is due."""
        party, warned = self.party, set[int]()
        moment = self.first_moment() if most is None else most
        limit = "" if most is None else f", for up to {span(most, self.round)}"
        party.dealer.announce(f"Time passes until someone gets worse{limit}.")
        for moment in self._moments(LONGEST if most is None else most):
            due = {who: self._status(who) for who in self.stretch.due_at(moment)}
            self._warn_once([who for who in due if who not in warned], moment, warned)
            self._play(moment)
            if worse := [who for who, before in due.items() if self._is_worse(who, before)]:
                self._stop(moment, [self.patients[who] for who in worse])
                return
        if most is None and self._next_moment() is None:
            self._stop(moment, [], "Nothing more is due.")
        else:
            self._stop(LONGEST if most is None else most, [], "Nobody got worse.")

    def _warn_once(self, due: list[int], moment: int, warned: set[int]) -> None:
        """Only now, since the wait might have stopped short of this moment."""
        found = {who: texts for who in due if (texts := self._warnings(who, moment))}
        if found:
            warnings = [text for texts in found.values() for text in texts]
            self.party.dealer.confirm(" ".join([*warnings, "The wait would not stop first."]))
            warned |= found.keys()

    def _warnings(self, who: int, moment: int) -> list[str]:
        if self.patients[who].foe:
            return []
        state, seen = self.stretch.last_seen(who)
        since = f"After {span(seen, self.round)}, " if seen else ""
        return [
            f"{since}{self.patients[who].name} {each.text}."
            for each in self.party.game.status(state, self.party.rules).coming
            if each.danger in self.dangers and each.seconds and seen + each.seconds <= moment
        ]

    def _status(self, who: int) -> str:
        return self.party.game.status(self.stretch.last_seen(who)[0], self.party.rules).status

    def _is_worse(self, who: int, before: str) -> bool:
        """Where a game tells no trend, a change of status has to stand for one."""
        if self.patients[who].foe:
            return False
        if trends := self.watches[who].take():
            return bool(trends & {"worse", "grave"})
        return self._status(who) not in (before, WELL)

    def _next_moment(self) -> int | None:
        moments = [self.stretch.next_moment, *(moment for moment, _ in self.endings[-1:])]
        return min((moment for moment in moments if moment is not None), default=None)

    def _moments(self, last: int) -> Iterator[int]:
        while (moment := self._next_moment()) is not None and moment <= last:
            yield moment

    def _play(self, moment: int) -> None:
        while self.endings and self.endings[-1][0] <= moment:
            notes.run_out(self.party, self.noted[self.endings.pop()[1]], moment)
        self.stretch.run(moment)

    def _stop(self, moment: int, worse: list[Character[S]], why: str = "") -> None:
        """Who got worse is for them to know, and not announced to everybody."""
        self.party.dealer.chance(0, "").at(moment)
        self.party.dealer.announce(f"The wait ends after {span(moment, self.round)}. {why}".strip())
        for character in worse:
            self.party.chance(character).tell("has got worse, which stops the wait.")
        self._finish(moment)

    def _finish(self, moment: int) -> None:
        party = self.party
        for character, state in zip(self.patients, self.stretch.finish(moment), strict=True):
            party.update(party.changed.get(character.id) or character, state)
        party.clock += moment


class _Watch:
    """A `Chance` that remembers which way its character's story has gone."""

    def __init__(self, chance: Chance) -> None:
        self._chance, self._trends = chance, set[Trend]()

    def take(self) -> set[Trend]:
        """The trends that have been told since this was last called."""
        trends, self._trends = self._trends - {""}, set()
        return trends

    def tell(self, line: str, trend: Trend = "") -> None:
        self._trends.add(trend)
        self._chance.tell(line, trend)

    def part(self, rule: Callable[[A, Chance], T], given: A) -> T:
        return rule(given, self)

    def roll(self, dice: Dice, why: str) -> int:
        return self._chance.roll(dice, why)

    def band(self, bands: Bands[T], why: str) -> T:
        return self._chance.band(bands, why)

    def choose(self, choice: Choice) -> int:
        return self._chance.choose(choice)

    def number(self, last: int) -> int:
        return self._chance.number(last)

    def at(self, seconds: int) -> None:
        self._chance.at(seconds)
