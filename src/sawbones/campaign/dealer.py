"""Chance at the table: typed dice, rolled dice, people's choices, and the story."""

import os
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from sawbones import limits
from sawbones.campaign.records import Line, Roll, Telling
from sawbones.campaign.script import Query, QueryKind, Script, Settled, Unused
from sawbones.dice import Dice, Term, die
from sawbones.dice.bands import Bands
from sawbones.errors import BadDice, BadInput, Cancelled, PastLimit, Unconfirmed
from sawbones.inputs.reading import expect, whole_number
from sawbones.probability.chance import Chance, Choice, Trend
from sawbones.words import count, expand, fold, quote

T = TypeVar("T")
A = TypeVar("A", bound=Hashable)

NOTHING_TO_ASK = "Things have changed, so there is nothing left to ask about this."
AGREEMENT = {"y": True, "yes": True, "n": False, "no": False}


class Prompt(Struct, frozen=True):
    """A question that an action has for a person. It changes nothing until all are answered."""

    kind: QueryKind
    """Answer a roll with its total or a blank, a choice with its index, a confirm with `yes`."""
    text: str
    options: tuple[str, ...] = ()
    character: int = 0
    """The character whose player may answer; 0 if only the GM may."""
    story: tuple[Line, ...] = ()
    """What has happened so far in this action."""
    dice: Term | None = None

    def check(self, reply: str) -> str:
        """Refuse a slip of the finger now, so that the question can be put again."""
        _value(self, reply)
        return reply

    def __str__(self) -> str:
        options = (f"{number}. {option}" for number, option in enumerate(self.options))
        return "\n".join([*map(str, self.story), self.text, *options])


def _value(prompt: Prompt, reply: str) -> int | None:
    reply = expect(reply, str, "A reply", 'text, such as "1" or "yes"').strip()
    if prompt.dice:
        return prompt.dice.read(reply) if reply else None
    agreed = AGREEMENT.get(reply.lower())
    if not prompt.options:
        if reply and agreed is None:
            raise BadInput(f"Answer yes or no, not {quote(reply)}.")
        return int(bool(agreed))
    if agreed is not None:  # The first option is always to leave things be.
        return int(agreed)
    return whole_number(reply or 0, "The choice", 0, len(prompt.options) - 1)


def _option(query: Query, typed: str) -> int:
    """By its words, which may be cut short; by its number; or as yes or no."""
    options = query.options
    if fold(typed) not in map(fold, options) and (typed.isdecimal() or typed.lower() in AGREEMENT):
        return _value(Prompt("choice", query.text, options), typed) or 0
    return options.index(expand(typed, options, "option"))


class Asking(Struct, frozen=True):
    """A query, as it is put to a person."""

    query: Query
    prompt: Prompt

    def settled_by(self, reply: str) -> Settled:
        return Settled(self.query, _value(self.prompt, reply), asked=True)


class Unanswered(Exception):
    def __init__(self, asking: Asking) -> None:
        self.asking = asking


class Dealer:
    """Runs one action from its script, and stops at the first question that has no reply."""

    rewriter: Callable[[Any, "Dealer", int, Mapping[str, str] | None], dict[int, Telling]]
    """Set by the journal, which has the past."""

    def __init__(self, script: Script, seed: int | None, dice_rolled: int, clock: int) -> None:
        self.script, self.dice_rolled = script, max(dice_rolled, script.dice_rolled)
        self.start = self.clock = clock
        self.lines: list[Line] = []
        self.settled: list[Settled] = []
        self.numbers: dict[int, list[int]] = defaultdict(list)
        self.meanings = dict(script.meanings)
        self.retold: dict[int, Telling] = {}
        self.typed, self.unused = deque(script.dice), Unused(script.settled)
        self.choices = deque(script.choices)
        self._seed = seed

    def chance(self, id: int, name: str, **how: Any) -> "Seat":
        return Seat(self, id, name, **how)

    def announce(self, line: str) -> None:
        self.lines.append(Line(line, self.clock))

    def confirm(self, warning: str, preview: bool = False) -> None:
        """With `preview`, it is the story so far that the GM agrees to."""
        if self.script.yes:
            return
        whole = " ".join([*(line.text for line in self.lines if preview), warning])
        if not self.script.interactive:
            raise Unconfirmed(f"{whole} To go ahead, pass --yes, or set yes in a program.")
        self._agree(Asking(Query("confirm", 0, whole), Prompt("confirm", warning)))

    def _agree(self, asking: Asking) -> None:
        agreed = self.unused.take(asking.query) or self.ask(asking)
        if not agreed.value:
            raise Cancelled("Cancelled. Nothing has changed.")
        self.settled.append(agreed)

    def rewrite(self, party: Any, entry: int, values: Mapping[str, str] | None) -> None:
        self.retold = self.rewriter(party, self, entry, values)

    def choose(self, query: Query, seat: "Seat") -> int:
        made = self.unused.take(query) or self.new_choice(query, seat)
        self.settled.append(replace(made, query=query))
        return whole_number(made.value, "The choice", 0, len(query.options) - 1)

    def new_choice(self, query: Query, seat: "Seat") -> Settled:
        if self.choices and (typed := self.choices.popleft()):
            return Settled(query, _option(query, typed))
        if not self.script.interactive:
            return Settled(query, 0)
        text, player = f"{seat.name}: {query.text}", 0 if seat.gm_chooses else seat.id
        return self.ask(Asking(query, Prompt("choice", text, query.options, player)))

    def throw(self, term: Term, why: str, seat: "Seat") -> Roll:
        query = Query("roll", seat.id, why, str(term))
        made = self.unused.take(query) or self.new_roll(query, term, seat)
        if made.value is None:
            made = self.roll(query, term)
        self.settled.append(replace(made, query=query))
        return Roll(str(term), term.read(str(made.value)), made.faces)

    def new_roll(self, query: Query, term: Term, seat: "Seat") -> Settled:
        if self.typed:
            typed = str(self.typed.popleft()).strip()
            return Settled(query, term.read(typed) if typed else None)
        if not (self.script.real_dice and self.script.interactive):
            return Settled(query, None)
        text, player = f"{seat.name}, {query.text}: {term}", 0 if seat.gm_rolls else seat.id
        return self.ask(Asking(query, Prompt("roll", text, character=player, dice=term)))

    def number(self, about: int, last: int) -> int:
        self.numbers[about].append(last + 1)
        return last + 1

    def ask(self, asking: Asking) -> Settled:
        raise Unanswered(replace(asking, prompt=replace(asking.prompt, story=tuple(self.lines))))

    def roll(self, query: Query, term: Term) -> Settled:
        faces: list[int] = []

        def draw(options: Sequence[int]) -> int:
            faces.append(self._face(options))
            return faces[-1]

        return Settled(query, term.roll(draw), tuple(faces))

    def so_far(self) -> Script:
        """The script with which to go on. What was not reached this time may be reached later."""
        settled = (*self.settled, *self.unused.rest())
        return replace(
            self.script,
            dice=tuple(self.typed),
            choices=tuple(self.choices),
            settled=settled,
            dice_rolled=self.dice_rolled,
            resumed=True,
        )

    def played(self, cast: dict[str, int]) -> Script:
        """What the journal keeps, so that the action can be played again."""
        settled = (replace(e, asked=False) for e in self.settled if e.query.kind != "confirm")
        numbers = {about: tuple(given) for about, given in self.numbers.items() if given}
        return Script(settled=tuple(settled), cast=cast, numbers=numbers, meanings=self.meanings)

    def finish(self) -> None:
        if self.script.held:
            story = " ".join([*(line.text for line in self.lines), NOTHING_TO_ASK])
            self._agree(Asking(Query("confirm", 0, story), Prompt("confirm", NOTHING_TO_ASK)))
        if self.typed and not self.script.resumed:
            used = count(sum(each.query.kind == "roll" for each in self.settled), "roll")
            left = quote(",".join(map(str, self.typed)))
            raise BadDice(f"This took {used}, which leaves {left} over. Give fewer dice.")
        if self.choices and not self.script.resumed:
            used = count(sum(each.query.kind == "choice" for each in self.settled), "choice")
            left = quote(",".join(self.choices))
            raise BadInput(f"This had {used}, which leaves {left} over. Choose less.")

    def _face(self, faces: Sequence[int]) -> int:
        self.dice_rolled += 1
        if self._seed is None:
            return faces[int.from_bytes(os.urandom(32)) % len(faces)]
        from hashlib import sha256  # slow to import

        # The nth die depends on the seed and n alone, so it is the same in every Python.
        digest = sha256(f"{self._seed}:{self.dice_rolled}".encode()).digest()
        return faces[int.from_bytes(digest) % len(faces)]


class Scout(Dealer):
    """Plays past each open question with a guess, to find who else is going to be asked."""

    def __init__(self, script: Script, clock: int) -> None:
        super().__init__(script, 0, 0, clock)
        self.askings: list[Asking] = []
        self._guessed: set[int] = set()
        """The characters whose story from here on rests on a guess."""

    def ask(self, asking: Asking) -> Settled:
        query = asking.query
        if query.about not in self._guessed:
            self.askings.append(asking)
        self._guessed.add(query.about)
        return asking.settled_by("yes" if query.kind == "confirm" else "")

    def roll(self, query: Query, term: Term) -> Settled:
        self._guessed.add(query.about)
        return super().roll(query, term)


class Seat(Struct):
    """The `Chance` of one character."""

    dealer: Dealer
    id: int
    name: str
    gm_rolls: bool = False
    gm_chooses: bool = False
    secret: bool = False
    foe: bool = False
    last_number: int = 0

    def roll(self, dice: Dice, why: str) -> int:
        rolls = [self.dealer.throw(term, why, self) for term in dice.terms]
        total = dice.total(roll.total for roll in rolls)
        if rolls:
            self._write(f"{self.name}, {why}: {dice} = {total}{each_die(rolls, total)}.", *rolls)
        return total

    def band(self, bands: Bands[T], why: str) -> T:
        while (face := self.roll(die(bands.sides), why)) > bands.covered:
            self.tell("rolls again: that row is blank.")
        return bands.read(face)

    def choose(self, choice: Choice) -> int:
        query = Query("choice", self.id, choice.question(), options=tuple(choice.options()))
        return 0 if self.foe else self.dealer.choose(query, self)

    def number(self, last: int) -> int:
        return self.dealer.number(self.id, max(last, self.last_number))

    def part(self, rule: Callable[[A, Chance], T], given: A) -> T:
        return rule(given, self)

    def tell(self, line: str, trend: Trend = "") -> None:
        self._write(f"{self.name} {line}", trend=trend)

    def at(self, seconds: int) -> None:
        self.dealer.clock = self.dealer.start + seconds

    def _write(self, text: str, *rolls: Roll, trend: Trend = "") -> None:
        if len(self.dealer.lines) >= limits.STORY_LINES:
            raise PastLimit(
                f"That makes over {limits.STORY_LINES:,} lines of story. Do it in steps."
            )
        self.dealer.lines.append(Line(text, self.dealer.clock, self.id, self.secret, rolls, trend))


def each_die(rolls: Sequence[Roll], total: int) -> str:
    """A bracket to follow the total, unless the total already says it all."""
    groups = [" ".join(map(str, roll.faces or [roll.total])) for roll in rolls]
    details = [] if groups == [str(total)] else [", ".join(groups)]
    if any(not roll.faces for roll in rolls):
        details.append("real dice")
    return f" ({'; '.join(details)})" if details else ""
