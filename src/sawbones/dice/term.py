"""Like dice that are thrown together and read as one number, such as `4d6kh3` or `2d6!`."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from sawbones import limits
from sawbones.errors import BadDice
from sawbones.words import quote

Faces = tuple[int, int]
"""From one face to another, inclusive."""
Draw = Callable[[Sequence[int]], int]
"""Throws one die that has these faces."""

D66, D666 = (
    tuple(int("".join(digits)) for digits in product("123456", repeat=places)) for places in (2, 3)
)
FUDGE = (-1, 0, 1)


class Throw(Struct, frozen=True):
    """What came of one die."""

    counted: tuple[int, ...]
    """Its face, and those of its explosions."""
    shown: tuple[str, ...]
    """Every face that came up, with `!` if it exploded and in brackets if it was rolled again."""


class Term(Struct, frozen=True, cache_hash=True):
    count: int
    sides: int
    negative: bool = False
    keep: int = 0
    """How many of the highest dice count; below zero, of the lowest; zero for all."""
    success: int = 0
    """In a pool, the lowest face that is a success. The term is then a count of successes."""
    d66: bool = False
    """Each digit is a d6, so `sides` is 66 or 666."""
    success_to: int = 0
    """The highest face that is a success, if there is one above which dice fail again."""
    fudge: bool = False
    reroll: Faces | None = None
    until: bool = False
    """Whether a die is rolled again for as long as it shows `reroll`, and not only once."""
    explode: Faces | None = None
    compound: bool = False
    """Whether an explosion adds to its die, and is not a die of its own."""

    @property
    def faces(self) -> Sequence[int]:
        """Those on which one die can come to rest."""
        if self.d66:
            return D66 if self.sides == 66 else D666
        if self.reroll and self.until:
            return _without(self.sides, self.reroll)
        return FUDGE if self.fudge else range(1, self.sides + 1)

    @property
    def kept(self) -> int:
        return abs(self.keep) or self.count

    @property
    def low(self) -> int:
        return self.kept * _extreme(self, min)

    @property
    def high(self) -> int:
        return self.kept * _extreme(self, max)

    def score(self, face: int) -> int:
        return int(self.success <= face <= (self.success_to or face)) if self.success else face

    def explodes(self, face: int) -> bool:
        return within(self.explode, face)

    def roll(self, draw: Draw) -> int:
        """The number that the dice come to, before the term's sign."""
        throws = [self._throw(draw) for _ in range(self.count)]
        return sum(self._value(throws[place]) for place in self._kept(throws))

    def total(self, faces: Sequence[int]) -> int:
        """What these faces come to, in the order that they were thrown."""
        left = iter(faces)
        total = self.roll(lambda options: self._next(left, options))
        if (spare := next(left, None)) is not None:
            raise BadDice(f"{self} has no die left to show {spare}. Give fewer faces.")
        return total

    def explain(self, faces: Sequence[int]) -> str:
        """`6! 2 (1)`: each face, with those that do not count in brackets."""
        left = iter(faces)
        throws = [self._throw(lambda options: next(left)) for _ in range(self.count)]
        kept, shown = self._kept(throws), (" ".join(throw.shown) for throw in throws)
        return " ".join(text if place in kept else f"({text})" for place, text in enumerate(shown))

    def read(self, typed: int | str) -> int:
        """The total that a person rolled with real dice, or each of their faces: `3 4`."""
        words = re.split(r"\s+\+?\s*|(?<=\d)\+\s*", str(typed).strip().replace("−", "-"))
        if self.d66:
            words = ["".join(words)]
        if all(re.fullmatch(r"[-+]?\d{1,9}" if self.fudge else r"\d{1,9}", w) for w in words):
            numbers = [100 if (word, self.sides) == ("00", 100) else int(word) for word in words]
            if len(numbers) > 1:
                return self.total(numbers)
            if self._can_total(numbers[0]) and (words[0] != "00" or self.count == 1):
                return numbers[0]
        digits = f"{'two' if self.sides == 66 else 'three'} digits from 1 to 6"
        span = f"a number from {self.low} to {self.high}"
        shows = (
            digits if self.d66 else "its total, or each face, as in 6 2" if self.explode else span
        )
        raise BadDice(f"{self} cannot show {quote(typed)}. Give {shows}.")

    def written(self, foundry: bool = False) -> str:
        """In notation, without its sign."""
        count = str(self.count) if self.count != 1 or foundry else ""
        plain_66 = self.sides in (66, 666) and not self.d66 and not foundry
        words = [
            count,
            "d",
            "F" if self.fudge else f"({self.sides})" if plain_66 else str(self.sides),
        ]
        if self.reroll:
            words += ["rr" if self.until else "r" if foundry else "ro", self._target(self.reroll)]
        if self.explode:
            # Without its face, a comparison that follows would be taken for the explosion's.
            bare = self.explode == (self.sides, self.sides) and not (self.success and not self.keep)
            words += ["x" if foundry else "!!" if self.compound else "!"]
            words += [] if bare else [self._target(self.explode)]
        if self.keep:
            words += ["kh" if self.keep > 0 else "kl", str(self.kept)]
        if self.success:
            exactly = "=" if self.success == self.success_to else ""
            target = f"<={self.success_to}" if self.success_to else f">={self.success}"
            words += ["cs" if foundry else "", f"={self.success}" if exactly else target]
        return "".join(words)

    def __str__(self) -> str:
        """As a person is asked to roll it."""
        if self.success and not self.success_to:
            return f"{replace(self, success=0).written()} (successes at {self.success}+)"
        return self.written()

    def _target(self, faces: Faces) -> str:
        low, high = faces
        return str(low) if low == high else f">={low}" if high == self.sides else f"<={high}"

    def _throw(self, draw: Draw) -> Throw:
        counted, shown = [], []
        for depth in range(limits.EXPLOSIONS + 1):
            face = draw(self.faces)
            if within(self.reroll, face):
                shown.append(f"({face})")
                face = draw(self.faces)
            goes_on = self.explodes(face) and depth < limits.EXPLOSIONS
            counted.append(face)
            shown.append(f"{face}{'!' if goes_on else ''}")
            if not goes_on:
                break
        return Throw(tuple(counted), tuple(shown))

    def _value(self, throw: Throw) -> int:
        if self.compound:
            return self.score(sum(throw.counted))
        return sum(map(self.score, throw.counted))

    def _kept(self, throws: Sequence[Throw]) -> list[int]:
        places = sorted(range(self.count), key=lambda place: sum(throws[place].counted))
        return places[-self.kept :] if self.keep > 0 else places[: self.kept]

    def _next(self, left: Iterator[int], options: Sequence[int]) -> int:
        for face in left:
            if face in options:
                return face
            if not (self.until and within(self.reroll, face)):
                raise BadDice(f"A die of {self} cannot show '{face}'.")
        raise BadDice(f"{self} takes more faces than that. Give each one, or else their total.")

    def _can_total(self, total: int) -> bool:
        from sawbones.dice.distribution import possible

        if not self.low <= total <= self.high:
            return False
        return not (self.d66 or self.until or self.explode) or possible(self, total)


def within(faces: Faces | None, face: int) -> bool:
    return bool(faces and faces[0] <= face <= faces[1])


@lru_cache(maxsize=32)
def _without(sides: int, faces: Faces) -> tuple[int, ...]:
    return tuple(face for face in range(1, sides + 1) if not within(faces, face))


@lru_cache(maxsize=256)
def _extreme(term: Term, pick: Callable[..., int]) -> int:
    """The least or the most that one die can be worth, with its explosions."""
    if not (term.success or term.explode):
        return pick(term.faces[0], term.faces[-1])
    score = (lambda face: face) if term.compound else term.score
    ends = {score(face) for face in term.faces if not term.explodes(face)}
    goes_on = {score(face) for face in term.faces if term.explodes(face)}
    value = pick(ends | goes_on)
    for _ in range(limits.EXPLOSIONS if goes_on else 0):
        value = pick(*ends, pick(goes_on) + value)
    return pick(0, 1) if term.compound and term.success else value
