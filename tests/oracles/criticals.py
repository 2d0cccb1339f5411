"""Health and a table of critical injuries (K1, K2)."""

from oracles.evening import HOUR, Timer
from oracles.injuries import Injured, Table, care


class Criticals(Injured):
    @staticmethod
    def setting(random):
        return {}, Table(random)

    @staticmethod
    def sheet(evening):
        return {"health": evening.pick([1, 2, 3, 5, 8]), "stamina": evening.pick([1, 3, 5, 9])}

    def __init__(self, evening, name, foe, sheet):
        super().__init__(evening, name, foe)
        self.health = self.most = sheet["health"]
        self.stamina = sheet["stamina"]
        self.recovery = None

    def fields(self):
        return {"health": self.health, "injuries": self.listed()}

    def timers(self):
        return [self.recovery] * bool(self.recovery) + super().timers()

    def die(self):
        self.status = "dead"

    def survived(self):
        return self.evening.note(sum(self.evening.chance(1 / 6) for _ in range(self.stamina)))

    def hit(self, damage, modifier):
        if damage < 1:
            return
        self.health = max(0, self.health - damage)
        self.recovery = self.recovery or Timer(6 * HOUR, self.recover)
        if not self.health and self.foe:
            self.die()
        elif not self.health:
            self.status = "broken"
            self.injure(modifier)

    def recover(self):
        self.recovery.left = 6 * HOUR
        self.heal(1)

    def heal(self, amount):
        self.health = min(self.most, self.health + amount)
        if self.health:
            self.status = "ok"
        if self.health == self.most:
            self.recovery = None

    @staticmethod
    def move(evening):
        amount = evening.pick([0, 1, 1, 2, 3, 7, "1d4", "1d6-2"])
        match evening.pick(["hit", "hit", "hit", "heal", "care", "care", "care"]):
            case "hit":
                modifier = evening.pick([0, 0, 0, 1, -1, 7, -40, 100])
                flag = f"--modifier={modifier}" if modifier else ""
                for each in evening.several("hit", amount, flag):
                    each.hit(each.roll(amount), modifier)
            case "heal":
                amount = evening.pick([1, 2, 9])
                for each in evening.several("heal", amount):
                    each.heal(amount)
            case "care":
                care(evening)
