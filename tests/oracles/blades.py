"""Blades in the Dark (B1 to B7)."""

from oracles.evening import Character, require

RATINGS = ("insight", "prowess", "resolve")
ROOM = {1: 2, 2: 2, 3: 1}
CRITICAL = 7
TICKS = {1: 1, 2: 1, 3: 1, 4: 2, 5: 2, 6: 3, CRITICAL: 5}


class Blades(Character):
    ROUND = 5

    @staticmethod
    def setting(random):
        return {}, None

    @staticmethod
    def sheet(evening):
        return {key: evening.random.randint(0, 4) for key in RATINGS}

    def __init__(self, evening, name, foe, sheet):
        super().__init__(evening, name, foe)
        self.ratings = sheet
        self.stress = self.trauma = self.ticks = self.catastrophes = 0
        self.harms = []

    def fields(self):
        return {
            "stress": self.stress,
            "trauma": self.trauma,
            "healing_clock": self.ticks,
            "harm": [{"level": level} for level in self.harms],
            "catastrophes": [{}] * self.catastrophes,
        }

    def pool(self, dice):
        faces = [self.roll("1d6") for _ in range(dice or 2)]
        return min(faces) if not dice else CRITICAL if faces.count(6) > 1 else max(faces)

    def mark(self, stress):
        self.stress = max(0, self.stress + stress)
        if self.stress >= 9:
            self.stress, self.trauma = 0, self.trauma + (not self.foe)
        if self.trauma == 4:
            self.status = "retired"

    def harm(self, level, rating, armor):
        cost = 6 - self.pool(self.ratings[rating]) if rating else 0
        level -= armor + bool(rating)
        if level == 4:
            self.status = "dead"
            return
        if level > 0:
            self.ticks = 0
            free = [each for each in range(level, 4) if self.harms.count(each) < ROOM[each]]
            self.harms += free[:1]
            self.catastrophes += not free and not self.foe
        self.mark(cost)

    def recover(self, quality):
        require(self.harms)
        filled, self.ticks = divmod(self.ticks + TICKS[self.pool(quality or 0)], 4)
        self.harms = [level - filled for level in self.harms if level > filled]
        self.ticks *= bool(self.harms)
        self.mark(quality is None)

    @staticmethod
    def move(evening):
        pick = evening.pick
        match command := pick(["harm"] * 5 + ["recover"] * 3 + ["stress", "stress", "indulge"]):
            case "harm":
                level = pick([1, 1, 1, 2, 2, 2, 3, 3, 4])
                rating, armor = pick(["", "", *RATINGS]), pick([0, 0, 0, 1, 2])
                flags = rating and f"--resist {rating}", f"--armor {armor}" if armor else ""
                for each in evening.several(command, level, pick(["", "Cut"]), *flags):
                    each.harm(level, rating, armor)
            case "stress":
                amount = pick([1, 2, 5, 9, "1d6"])
                for each in evening.several(command, amount):
                    each.mark(each.roll(amount))
            case "recover":
                quality = pick([None, None, 0, 1, 2, 4])
                flag = "--alone" if quality is None else f"--quality {quality}"
                evening.one(command, flag, wanted=lambda each: each.harms).recover(quality)
            case "indulge":
                for each in evening.several(command):
                    each.mark(-min(6, each.pool(min(each.ratings.values()))))
