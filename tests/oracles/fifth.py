"""Fifth edition (F1 to F11)."""

from oracles.evening import HOUR, Timer, require
from oracles.injuries import Injured, Table, care

HIT_DICE = {"1d8": [8], "3d6": [6, 6, 6], "2d6+2d10": [10, 10, 6, 6], "1d12+1d8": [12, 8]}


class Fifth(Injured):
    ROUND = 6

    @staticmethod
    def setting(random):
        rules = {"injure-on": random.choice(["zero", "critical", "either", "never"])}
        return rules, Table(random) if random.random() < 0.6 else None

    @staticmethod
    def sheet(evening):
        sheet = {
            "hp": evening.pick([1, 6, 11, 20, 33]),
            "con": evening.pick([3, 9, 10, 15]),
            "hit-dice": evening.pick(list(HIT_DICE)),
        }
        for key in ("resist", "vulnerable", "immune"):
            if evening.chance(0.25):
                sheet[key] = evening.pick(["fire", "cold", "fire,cold", "all"])
        return sheet

    def __init__(self, evening, name, foe, sheet):
        super().__init__(evening, name, foe)
        self.given = sheet
        self.hp = self.most = sheet["hp"]
        self.hit_dice = HIT_DICE[sheet["hit-dice"]]
        self.temp = self.exhaustion = 0
        self.become("ok")

    def fields(self):
        return {
            "hp": self.hp,
            "max_hp": self.most,
            "temp_hp": self.temp,
            "successes": self.successes,
            "failures": self.failures,
            "exhaustion": self.exhaustion,
            "hit_dice": len(self.hit_dice),
            "injuries": self.listed(),
        }

    def timers(self):
        return [self.timer] * bool(self.timer) + super().timers()

    def become(self, status):
        self.status = status
        self.successes = self.failures = 0
        self.timer, self.saved_by_hand = None, False
        if status == "dying":
            self.timer = Timer(self.ROUND, self.round_ends, rolls=True)
        if status == "stable":
            self.timer = Timer(self.roll("1d4") * HOUR, lambda: self.heal(1))

    def die(self):
        self.status, self.hp = "dead", 0

    def survived(self):
        return self.roll("1d20") - 2 * self.exhaustion >= 10

    def round_ends(self):
        self.timer.left = self.ROUND
        if not self.saved_by_hand:
            self.death_save()
        self.saved_by_hand = False

    def death_save(self):
        die = self.roll("1d20")
        if die == 20:
            self.heal(1)
        elif die == 1 or die - 2 * self.exhaustion < 10:
            self.fail(1 + (die == 1))
        elif self.successes == 2:
            self.become("stable")
        else:
            self.successes += 1

    def fail(self, times):
        self.failures += times
        if self.failures >= 3:
            self.die()

    def hit(self, damage, critical, half, type):
        def has(key):
            return {type, "all"} & set(self.given.get(key, "none").split(","))

        damage = max(0, damage) // (2 if half else 1) // (2 if has("resist") else 1)
        damage *= 0 if has("immune") else 2 if has("vulnerable") else 1
        harmed = damage > 0
        self.temp, damage = max(0, self.temp - damage), max(0, damage - self.temp)
        dropped = 0 < self.hp <= damage
        if damage < self.hp or not damage:
            self.hp -= damage
        elif self.foe or damage - self.hp >= self.most:
            self.die()
        elif dropped:
            self.hp = 0
            self.become("dying")
        else:
            if self.status == "stable":
                self.become("dying")
            self.fail(1 + critical)
        crit = critical and harmed
        due = {"zero": dropped, "critical": crit, "either": dropped or crit, "never": False}
        spared = self.foe or self.out or not self.evening.table
        if due[self.evening.rules["injure-on"]] and not spared:
            self.injure()

    def heal(self, amount):
        if amount > 0:
            self.hp = min(self.most, self.hp + amount)
            self.become("ok")

    def spend(self, dice):
        spent, self.hit_dice = self.hit_dice[:dice], self.hit_dice[dice:]
        for sides in spent:
            self.heal(max(1, self.roll(f"1d{sides}") + (self.given["con"] - 10) // 2))

    def sleep(self):
        self.hp = self.most = self.given["hp"]
        self.hit_dice = HIT_DICE[self.given["hit-dice"]]
        self.temp, self.exhaustion = 0, max(0, self.exhaustion - 1)

    @staticmethod
    def move(evening):
        pick, number = evening.pick, evening.pick([1, 2, 4, 9])
        rare = ["temp-hp", "stabilize", "revive", "exhaust", "drain", "short-rest", "long-rest"]
        match command := pick(["hit"] * 7 + ["death-save", "heal", "care"] * 2 + rare):
            case "hit":
                damage = pick([0, 1, 3, 6, 11, 24, "1d8+3", "2d6", "1d4-2", "1d6+1d4+1"])
                critical, half = evening.chance(0.25), evening.chance(0.2)
                type = pick(["", "", "fire", "cold", "acid"])
                flags = "--critical" * critical, "--half" * half, type and f"--type {type}"
                targets = evening.several(command, damage, *flags)
                rolled = evening.roll(damage, 1 + critical)
                for each in targets:
                    each.hit(rolled, critical, half, type)
            case "heal" if evening.chance(0.5):
                for each in evening.several(command, number):
                    each.heal(number)
            case "heal":
                evening.one(command, "2d4+2").heal(evening.roll("2d4+2"))
            case "temp-hp":
                for each in evening.several(command, number):
                    each.temp = max(each.temp, number)
            case "death-save" | "stabilize":
                one = evening.one(command, wanted=lambda each: each.status == "dying")
                require(one.status == "dying")
                one.saved_by_hand = True
                one.death_save() if command == "death-save" else one.become("stable")
            case "revive":
                hp = pick(["", 3, 50])
                one = evening.one(command, hp, wanted=lambda each: each.out)
                require(one.out)
                one.most, one.exhaustion = max(1, one.most), max(0, one.exhaustion - 1)
                one.heal(hp or 1)
                for injury in one.injuries:
                    if injury.limit:
                        injury.limit.left = injury.period
            case "exhaust":
                levels = pick(["", "", 2, 5])
                for each in evening.several(command, levels):
                    each.exhaustion = min(6, each.exhaustion + (levels or 1))
                    if each.exhaustion == 6:
                        each.die()
            case "drain":
                for each in evening.several(command, number):
                    each.most = max(0, each.most - number)
                    each.hp = min(each.hp, each.most)
                    if not each.most:
                        each.die()
            case "short-rest":
                spent = {
                    each: pick([1, 1, 2, 3]) for each in evening.living() if evening.chance(0.4)
                }
                evening.say(command, *(f"--spend {each.name}={n}" for each, n in spent.items()))
                require(all(each.hp and n <= len(each.hit_dice) for each, n in spent.items()))
                evening.pass_time(HOUR)
                for each in evening.living():
                    each.spend(spent.get(each, 0))
            case "long-rest":
                evening.say(command)
                rested = [each for each in evening.living() if each.hp]
                evening.pass_time(8 * HOUR)
                for each in rested:
                    if not each.out:
                        each.sleep()
            case "care":
                care(evening)
