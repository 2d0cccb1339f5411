"""Cairn (N1 to N7, and the twelve scars)."""

from oracles.evening import DAY, HOUR, MINUTE, WEEK, Character, Timer, require

ATTRIBUTES = ("str", "dex", "wil")
RESTS = {"": 10 * MINUTE, "--night": 8 * HOUR, "--week": WEEK}


class Cairn(Character):
    @staticmethod
    def setting(random):
        return {}, None

    @staticmethod
    def sheet(evening):
        scores = {key: evening.pick([3, 8, 12, 18]) for key in ATTRIBUTES}
        return scores | {"hp": evening.random.randint(1, 14), "armor": evening.pick([0, 0, 1, 3])}

    def __init__(self, evening, name, foe, sheet):
        super().__init__(evening, name, foe)
        self.armor = sheet.pop("armor")
        self.now, self.most = dict(sheet), dict(sheet)
        self.scars = []
        self.unmended = {}
        """By id, the numbers of the scars that have a roll still to come."""
        self.hungry = False
        self.fatigue = 0
        self.hour = Timer(HOUR, self.die)
        self.day = Timer(DAY, self.tire)

    @property
    def deprived(self):
        return self.hungry or bool({3, 11} & set(self.unmended.values()))

    def fields(self):
        return self.now | {
            "max_hp": self.most["hp"],
            **{f"max_{key}": self.most[key] for key in ATTRIBUTES},
            "scars": [{"number": number} for number in self.scars],
            "deprived": self.deprived,
            "fatigue": self.fatigue,
        }

    def timers(self):
        return [self.hour] * (self.status == "critical") + [self.day] * self.deprived

    def die(self):
        self.status = "dead"

    def tire(self):
        self.fatigue += 1
        self.day.left = DAY

    def begin_deprivation(self):
        if not self.deprived:
            self.day.left = DAY

    def fall(self):
        if self.status != "critical":
            self.status, self.hour.left = "critical", HOUR

    def save(self, attribute):
        die = self.roll("1d20")
        return die == 1 or (die < 20 and die <= self.now[attribute])

    def lose(self, attribute, amount):
        self.now[attribute] = max(0, self.now[attribute] - amount)
        if not self.now["str"]:
            self.die()

    def hit(self, damage):
        damage, hp = max(0, damage - self.armor), self.now["hp"]
        self.now["hp"] = max(0, hp - damage)
        if 0 < damage == hp and not self.foe:
            self.scar(min(hp, 12))
        if damage <= hp:
            return
        self.lose("str", damage - hp)
        if self.status in ("critical", "stable"):
            self.fall()
        elif not self.out:
            passed, dooms = self.save("str"), self.settle(12)
            if passed and dooms:
                self.improve("hp", "3d6")
            if not passed:
                self.die() if self.foe or dooms else self.fall()

    def settle(self, number):
        """How many scars of that number were waiting."""
        before = len(self.unmended)
        self.unmended = {id: each for id, each in self.unmended.items() if each != number}
        return before - len(self.unmended)

    def lift(self, key, amount):
        self.most[key] += amount
        self.now[key] += amount * (key != "hp")

    def improve(self, key, dice):
        self.lift(key, max(0, self.roll(dice) - self.most[key]))

    def scar(self, number):
        self.scars.append(number)
        if number in (3, 11):
            self.begin_deprivation()
        if number in (3, 4, 5, 7, 11, 12):
            self.unmended[len(self.scars)] = number
        if number in (1, 4):
            self.roll("1d6")
        if number in (1, 2):
            self.improve("hp", "1d6")
        if number == 6:
            key = ATTRIBUTES[(self.roll("1d6") - 1) // 2]
            self.now[key] = max(self.now[key], self.roll("3d6"))
            self.most[key] = max(self.most[key], self.now[key])
        if number in (8, 10) and self.save("wil"):
            self.lift("wil", self.roll("1d4" if number == 8 else "1d6"))
        if number == 9:
            self.improve("wil", "3d6")
        if number == 11:
            self.fall()

    def mend(self, id):
        require(self.unmended.get(id) in (4, 5, 7, 11))
        match self.unmended.pop(id):
            case 4 | 5:
                self.improve("hp", "2d6")
            case 7:
                self.improve("dex", "3d6")
            case 11:
                self.most["hp"] = self.roll("2d6")
                self.now["hp"] = min(self.now["hp"], self.most["hp"])

    def rest(self, length):
        if self.status == "critical":
            return
        if 11 not in self.unmended.values():
            self.status = "ok"
        for _ in range(self.settle(3) if length else 0):
            self.lift("hp", self.roll("1d6"))
        if not self.deprived:
            self.now["hp"] = self.most["hp"]
            self.fatigue *= not length
            if length == "--week":
                self.now = dict(self.most)

    @staticmethod
    def move(evening):
        pick = evening.pick
        rare = ["lose", "stabilize", "deprive"]
        match command := pick(["hit", "scar", "rest"] * 3 + ["mend"] * 2 + rare):
            case "hit":
                damage = pick([0, 1, 2, 5, "1d6", "1d10", "2d4+1"])
                for each in evening.several(command, damage):
                    each.hit(each.roll(damage))
            case "scar":
                one = evening.one("hit", 1)
                evening.say("hit", one.name, one.now["hp"] + one.armor)
                one.hit(one.now["hp"] + one.armor)
            case "lose":
                attribute, amount = pick(ATTRIBUTES), pick([1, 9, "1d4"])
                for each in evening.several(command, attribute, amount):
                    each.lose(attribute, each.roll(amount))
            case "stabilize":
                one = evening.one(command, wanted=lambda each: each.status == "critical")
                require(one.status == "critical")
                one.status = "stable"
            case "mend":
                one = evening.one(command, wanted=lambda each: each.unmended)
                id = pick([*one.unmended] * 3 + [1])
                evening.say(evening.line, "--scar", id)
                one.mend(id)
            case "deprive":
                one = evening.one(command, wanted=lambda each: not each.foe)
                evening.say(evening.line, "--over" * one.hungry)
                one.begin_deprivation()
                one.hungry = not one.hungry
            case "rest":
                length = pick(["", *RESTS])
                evening.say(command, length)
                evening.pass_time(RESTS[length])
                for each in evening.living():
                    each.rest(length)
