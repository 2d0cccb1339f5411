"""A brought table of injuries (K3 to K6)."""

from dataclasses import dataclass

from oracles.evening import DAY, HOUR, MINUTE, WEEK, Character, Timer, require

D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
RESULTS = {"d66": D66, "2d6": range(2, 13), "1d20": range(1, 21), "1d100": range(1, 101)}
# Each cell as it is written, and what it means: dice and seconds, where None is a round.
LIMITS = {
    "-": None,
    "1 round": ("1", None),
    "D6 rounds": ("1d6", None),
    "2d6 minutes": ("2d6", MINUTE),
    "D6 hours": ("1d6", HOUR),
    "6 hours": ("6", HOUR),
    "1 day": ("1", DAY),
}
HEALING = {
    "-": ("0", 0),
    "": ("0", 0),
    "0": ("0", 0),
    "Permanent": None,
    "D6": ("1d6", DAY),
    "3": ("3", DAY),
    "2d6 days": ("2d6", DAY),
    "1d4+1 hours": ("1d4+1", HOUR),
    "2 weeks": ("2", WEEK),
}


class Table:
    def __init__(self, random):
        self.die = random.choice(list(RESULTS))
        results = RESULTS[self.die]
        starts = [0, *sorted(random.sample(range(1, len(results)), 6)), len(results)]
        self.rows = []
        for number in range(7):
            lethal = random.random() < 0.4
            limit = random.choice(list(LIMITS)) if lethal else "-"
            held = results[starts[number] : starts[number + 1]]
            self.rows.append((held, f"Hurt {number}", lethal, limit, random.choice(list(HEALING))))

    def csv(self):
        return f"{self.die},Injury,Lethal,Time limit,Healing time\n".encode() + "".join(
            f"{held[0]}-{held[-1]},{name},{'yes' if lethal else 'no'},{limit},{healing}\n"
            for held, name, lethal, limit, healing in self.rows
        ).encode("ascii")

    def draw(self, evening, modifier):
        results = RESULTS[self.die]
        rolled = evening.note(evening.pick(D66)) if self.die == "d66" else evening.roll(self.die)
        result = results[max(0, min(results.index(rolled) + modifier, len(results) - 1))]
        return next(row[1:] for row in self.rows if result in row[0])


@dataclass(eq=False)
class Injury:
    id: int
    name: str
    period: int | None
    limit: Timer | None = None
    healing: Timer | None = None
    tended: bool = False


class Injured(Character):
    """A game's own model says how to `die`, and whether a death save is `survived`."""

    def __init__(self, *identity):
        super().__init__(*identity)
        self.injuries = []
        self.taken = 0

    def seconds(self, time):
        dice, unit = time
        return self.roll(dice) * (self.ROUND if unit is None else unit)

    def injure(self, modifier=0):
        name, lethal, limit, healing = self.evening.table.draw(self.evening, modifier)
        if lethal and not LIMITS[limit]:
            self.die()
            return
        period = self.seconds(LIMITS[limit]) if lethal else None
        lasts = HEALING[healing] and self.seconds(HEALING[healing])
        if lasts == 0 and not lethal:
            return
        self.taken += 1
        injury = Injury(self.taken, name, period)
        self.injuries.append(injury)

        def save():
            injury.limit.left = period
            if not self.survived():
                self.die()

        if lethal:
            injury.limit = Timer(period, save, rolls=True)
        if lasts is not None:
            injury.healing = Timer(lasts, lambda: self.injuries.remove(injury))

    def timers(self):
        return [timer for each in self.injuries if (timer := each.limit or each.healing)]

    def listed(self):
        return [
            {
                "id": each.id,
                "name": each.name,
                "lethal": bool(each.limit),
                "heals_in": each.healing and each.healing.left,
            }
            for each in self.injuries
        ]

    def treat(self, injury):
        require(injury.limit)
        injury.limit = None
        if injury.healing and not injury.healing.left:
            self.mend(injury)

    def tend(self, injury):
        require(injury.healing and not injury.tended)
        injury.tended = True
        injury.healing.left //= 2

    def mend(self, injury):
        self.injuries.remove(injury)


def care(evening):
    command = evening.pick(["injure", "treat", "treat", "tend", "tend", "mend"])
    if command == "injure":
        patient = evening.one(command)
        require(evening.table and not patient.foe)
        patient.injure()
        return
    patient = evening.one(command, wanted=lambda each: each.injuries)
    id = evening.pick([each.id for each in patient.injuries] * 5 + [1])
    evening.say(evening.line, "--injury", id)
    found = [each for each in patient.injuries if each.id == id]
    require(found)
    getattr(patient, command)(*found)
