"""What the models share: dice that remember their rolls, one clock (G1) and groups (G6)."""

import random
import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800


class Refused(Exception):
    """Raised before anything has changed."""


def require(condition):
    if not condition:
        raise Refused


@dataclass
class Timer:
    left: int
    fire: object
    rolls: bool = False


class Character:
    ROUND = 10

    def __init__(self, evening, name, foe):
        self.evening, self.name, self.foe = evening, name, foe
        self.roll = evening.roll
        self.status = "ok"

    @property
    def out(self):
        return self.status in ("dead", "retired")

    def timers(self):
        return []


class Evening:
    def __init__(self, model, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.model = model
        self.rules, self.table = model.setting(self.random)
        self.characters = []
        self.numbers = count(1)
        self.clock = 0
        self.typed = []
        self.line = ""

    def chance(self, p):
        return self.random.random() < p

    def note(self, total):
        self.typed.append(total)
        return total

    def roll(self, dice, times=1):
        """A sum such as 1d8+1d4-2, with `times` as many dice. Each term is typed as its total."""
        total = 0
        for number, sides, plain in re.findall(r"(\d+)d(\d+)|([+-]?\d+)(?![d\d])", str(dice)):
            faces = [self.random.randint(1, int(sides)) for _ in range(int(number or 0) * times)]
            total += int(plain) if plain else self.note(sum(faces))
        return total

    def living(self, foes=(False,)):
        return [each for each in self.characters if not each.out and each.foe in foes]

    def one(self, command, *words, wanted=None):
        """Type a command for one character, usually one who is `wanted`."""
        likely = list(filter(wanted, self.characters) if wanted else self.living((True, False)))
        chosen = self.pick(likely if likely and self.chance(0.9) else self.characters)
        self.say(command, chosen.name, *words)
        require(command == "revive" or not chosen.out)
        return chosen

    def several(self, command, *words):
        if self.chance(0.8):
            return [self.one(command, *words)]
        groups = {"party": (False,), "foes": (True,), "all": (True, False)}
        group = self.pick(list(groups))
        self.say(command, group, *words)
        require(self.living(groups[group]))
        return self.living(groups[group])

    def say(self, *words):
        self.line = " ".join(str(word) for word in words if word != "")

    def add(self):
        foe = bool(self.characters) and self.chance(0.3)
        name, sheet = f"{'Rat' if foe else 'Pip'}{next(self.numbers)}", self.model.sheet(self)
        self.say("add", name, *(f"{key}={value}" for key, value in sheet.items()), "--foe" * foe)
        self.characters.append(self.model(self, name, foe, sheet))

    def wait(self):
        units = {"r": self.model.ROUND, "min": MINUTE, "h": HOUR, "d": DAY, "w": WEEK}
        unit = self.pick(["r", "r", "r", "r", "min", "h", "h", "d", "d", "w"])
        number = self.pick([1, 1, 1, 2, 3, 5, 7] + [23, 59] * (unit in ("min", "h")))
        self.say("wait", f"{number}{unit}")
        self.pass_time(number * units[unit])

    def pass_time(self, seconds):
        def running():
            return [timer for each in self.living() for timer in each.timers()]

        while seconds:
            step = min([seconds, *(timer.left for timer in running())])
            seconds -= step
            self.clock += step
            for timer in running():
                timer.left -= step
            while due := [timer for timer in running() if not timer.left]:
                min(due, key=lambda timer: timer.rolls).fire()

    def move(self):
        """Play something. Returns its line, and the dice to type or None if it is refused."""
        self.typed = []
        try:
            if len(self.living((True, False))) < 2 or self.chance(0.03):
                self.add()
            elif self.chance(0.2):
                self.wait()
            else:
                self.model.move(self)
        except Refused:
            return self.line, None
        return self.line, self.typed


class Loaded:
    """Dice that fall as told, and then on 1. Each other face that they could show is kept."""

    def __init__(self, faces):
        self.faces, self.rolled, self.untried = faces, [], []
        self.chance = Fraction(1)

    def randint(self, low, high):
        if len(self.rolled) < len(self.faces):
            face = self.faces[len(self.rolled)]
        else:
            face = low
            self.untried += [[*self.rolled, other] for other in range(low + 1, high + 1)]
        self.rolled.append(face)
        self.chance /= high - low + 1
        return face


def every_way(model):
    """An evening with no table for each way that the dice can fall. Play each before the next."""
    evening, untried = Evening(model, 0), [[]]
    evening.table = None
    while untried:
        evening.characters, evening.random = [], Loaded(untried.pop())
        yield evening
        untried += evening.random.untried
