"""Game files that nobody meant: shipped ones spoiled, and rules made up at random."""

import json
import re
import tomllib

from sawbones.authoring.starting import starter
from sawbones.catalog.games import shipped

SOURCES = [starter(), *(path.read_text("utf-8") for path in shipped().values())]
TOKEN = re.compile(r"[\w-]+|[^\w\s]{1,2}")
ODD_NAMES = [
    *("__class__", "__init__", "__struct_fields__", "_", "self", "cls", "None", "True", "class"),
    *("gather", "play", "prefill", "command", "example", "arguments", "role", "recorded", "create"),
    *("switches", "switched", "tables", "table", "brings", "who", "name", "id", "status", "notes"),
    *(
        "summary",
        "coming",
        "foe",
        "hidden",
        "state",
        "count",
        "dice",
        "yes",
        "json",
        "help",
        "roll",
    ),
    *("wait", "add", "undo", "party", "cause", "sheet", "measure", "rules", "game", "constructor"),
    *("é", "鼠", "ﬁx", "a b", "a.b", "A", "1a", "-", "a-", "a_b", "a-b", "", "x" * 300, "<b>"),
]
ODD_NUMBERS = [0, 1, -1, 2, 100, 101, 10**6, 10**6 + 1, 2**53, 2**63, -(2**63), 10**30, 1.5]
ODD_TEXTS = [
    *("{", "}", "{}", "{{", "{0}", "{a.b}", "{state!r}", "{state:>999999999}", "%s", "\\", "\n"),
    *("\x00", "\x1b[2J", "\u202e", "\ufffe", "0s", "1s", "never", "999999999y", "d0", "1d1!"),
    *("100d10000", "1d4 hours", "-1", "1/0", "1 // 0", "true", "()", "x" * 5000, " "),
]
ODD_VALUES = [True, False, [], {}, [[]], [{}], {"": {}}, *ODD_NUMBERS, *ODD_NAMES, *ODD_TEXTS]
NOT_OURS = [
    *("().__class__", "left.__class__", "cut.__dict__", "__import__('os')", "open('f')", "b'x'"),
    *("(lambda: 1)()", "[x for x in range(9)]", "{1: 2}", "{1}", "(x := 1)", "f'{left}'", "..."),
    *("2 ** 99 ** 99", "1 << 99", "'a' * 99999", "1e308", "1j", "None", "cuts[0]", "min(*cuts)"),
    *("min(**cuts)", "(yield)", "await left", "left is left", "~left", "left @ left", "roll"),
]
NOT_STATEMENTS = [
    *("import os", "while true: pass", "def f(): pass", "class A: pass", "del left", "global left"),
    *("raise left", "assert left", "with left: pass", "a, b = 1, 2", "left: int = 1", "break"),
    *("continue", "pass", "state = dead", "foe = true", "cut = 1", "ok = 1", "min = 1", "act()"),
]


def any_file(random):
    make = random.choice([respelled, reshaped, renamed, invented, invented])
    return make(random.choice(SOURCES), random)


def respelled(text, random):
    """A word, a sign or a line is changed."""
    for _ in range(random.choice([1, 1, 2, 5])):
        if random.random() < 0.25:
            lines = text.split("\n")
            lines[random.randrange(len(lines))] = random.choice(["", random.choice(lines)])
            text = "\n".join(lines)
            continue
        tokens = list(TOKEN.finditer(text))
        old = random.choice(tokens)
        alike = [each[0] for each in tokens if _kind(each[0]) == _kind(old[0])]
        odd = ODD_NUMBERS if old[0].isdecimal() else ODD_VALUES
        new = random.choice(random.choice([alike, alike, odd]))
        text = f"{text[: old.start()]}{new}{text[old.end() :]}"
    return text


def _kind(token):
    return token.isdecimal(), token[0].isalpha()


def reshaped(text, random):
    """It stays TOML, but a declaration is dropped, renamed or given another's value."""
    document = tomllib.loads(text)
    for _ in range(random.choice([1, 1, 3])):
        slots = list(_slots(document))
        (holder, key), (other, its_key) = random.choice(slots), random.choice(slots)
        borrowed = json.loads(json.dumps(other[its_key]))
        match random.randrange(5):
            case 0:
                del holder[key]
            case 1:
                holder[key] = borrowed
            case 2 if isinstance(holder, dict):
                holder[str(its_key)] = borrowed
            case 3 if isinstance(holder, dict):
                holder[random.choice(ODD_NAMES)] = holder.pop(key)
            case _:
                holder[key] = json.loads(json.dumps(random.choice(ODD_VALUES)))
    return "\n".join(_pairs(document))


def _slots(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _slots(holder[key])


def _pairs(table):
    return [f"{_toml(key)} = {_toml(value)}" for key, value in table.items()]


def _toml(value):
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def renamed(text, random):
    """One name is changed wherever it stands, so that only the name can be at fault."""
    document = tomllib.loads(text)
    own = ("sheet", "values", "states", "timers", "lists", "actions", "house-rules", "tables")
    names = [name for section in own for name in document.get(section, ())]
    names += re.findall(r"(?m)^(?:takes|options|columns)\.(\w+)", text)
    names += re.findall(r"(\w+) = \"(?:text|flag|time|number)\"", text)
    new = random.choice(random.choice([ODD_NAMES, ODD_NAMES, names]))
    return re.sub(rf"(?<![\w-]){random.choice(names)}(?![\w-])", new, text)


def invented(_, random):
    """Rules that are mostly well typed, on declarations of every kind."""
    make = Inventor(random)
    document = {
        "format": 2,
        "id": "invented",
        "title": "Invented",
        "round": random.choice(["1s", "6s", "7s", "1min"]),
        "house-rules": {"harsh": {"is": "flag", "about": "Harsh."}},
        "sheet": {"grit": {"default": 4, "low": 1, "high": 9, "about": "Grit."}},
        "values": {
            "left": {"start": "grit", "high": random.choice(["grit", 9]), "bar": "grit"},
            "slips": {"high": 3, "pips": 3},
            "debt": {"low": random.choice([0, -5]), "high": random.choice([4, "slips + 2"])},
            "marked": {"is": "flag"},
            "strain": {"formula": random.choice(["grit - left", "count(cuts) + slips"])},
        },
        "states": {
            "ok": {},
            "down": {random.choice(["every", "after"]): make.time(), "then": make.rule()},
            "dead": {"final": True},
        },
        "lists": {"cuts": {"one": "cut", "holds": {"depth": {"high": 3}}, "shows": "{cut.depth}"}},
        "timers": {
            "ache": {"while": make.pure("flag"), "every": make.time(), "then": make.rule()},
            "knit": {"of": "cuts", "every": make.time(), "then": make.rule(cut=True)},
        },
        "actions": {
            "hit": {
                "about": "Hit.",
                "takes": {"damage": {"is": "dice", "about": "Damage."}},
                "rule": f"left -= damage\n{make.rule()}\nif left == 0: become(down)",
            },
            "act": {"about": "Act.", "when": make.pure("flag"), "rule": make.rule()},
            "rest": {"about": "Rest.", "party": True, "lasts": "2r", "rule": make.rule()},
        },
        "rules": {"watch": f"{make.rule(rolls=False)}\nif slips == 3: become(dead)"},
        "questions": {
            "Asked": {
                "play": random.choices(["hit 1d3", "50% hit 2; act", "wait 2r", "rest"], k=3),
                "measure": random.sample(["left", "debt", "cuts", "strain"], random.randrange(2)),
            }
        },
    }
    return "\n".join(_pairs(document))


class Inventor:
    def __init__(self, random):
        self.random, self.odd = random, random.choice([0, 0, 0, 0.02])
        self.cut, self.rolls = False, False

    def time(self):
        return self.random.choice(["1r", "1r", "2r", "1d2 rounds", "1h"])

    def pure(self, kind):
        self.cut, self.rolls = False, False
        return self.filled(f"<{kind}>", 2)

    def rule(self, cut=False, rolls=True):
        self.cut, self.rolls = cut, rolls
        return "\n".join(self.block(2))

    def block(self, depth):
        return [line for _ in range(self.random.randint(1, 2)) for line in self.statement(depth)]

    def statement(self, depth):
        if self.random.random() < self.odd:
            return [self.random.choice(NOT_STATEMENTS)]
        if depth and self.random.random() < 0.5:
            return self.compound(depth)
        forms = ["left = <number>", "left -= <number>", "slips += 1", "debt += <number>"]
        forms += ["debt = <number>", "marked = <flag>", "become(<state>)", "grit = <number>"]
        forms += ["if count(cuts) < 3: add(cuts, depth=<number>)", "tell('has {debt}.')"]
        forms += ["if <flag>: return", "if <flag> and debt == 2: refuse('cannot.')"]
        forms += ["cut.depth += <number>", "if <flag>: remove(cut)"] * 3 * self.cut
        return [self.filled(self.random.choice(forms), 2)]

    def compound(self, depth):
        cut, loops = self.cut, [] if self.cut else ["for cut in cuts:"]
        head = self.random.choice(
            ["if <flag>:", "if <flag>:", f"for n{depth} in range(2):", *loops]
        )
        lines = [self.filled(head, 2)]
        self.cut |= head in loops
        lines += [f"    {line}" for line in self.block(depth - 1)]
        self.cut = cut
        if head.startswith("if") and self.random.random() < 0.4:
            lines += ["else:", *(f"    {line}" for line in self.block(depth - 1))]
        return lines

    def filled(self, form, depth):
        return re.sub("<(number|flag|state)>", lambda hole: self.value(hole[1], depth), form)

    def value(self, kind, depth):
        if self.random.random() < self.odd:
            return str(self.random.choice([*NOT_OURS, *ODD_NUMBERS, "ok", "cuts", "'1r'", "ache"]))
        leaves = {
            "number": ["0", "1", "2", "left", "slips", "debt", "grit", "strain", "count(cuts)"],
            "flag": ["marked", "harsh", "foe", "state == ok", "state != down", "true"],
            "state": ["ok", "ok", "down", "down", "dead"],
        }[kind]
        if kind == "number":
            leaves += ["cut.depth"] * 2 * self.cut
            leaves += ["roll('d2', 'it')", "max(pool(2, 'd2', 'them'))"] * self.rolls
        branches = {
            "number": [
                *(f"(<number> {sign} <number>)" for sign in "++--*"),
                *("(<number> // 2)", "(<number> % (slips + 1))", "min(<number>, <number>)"),
                *("(<number> if <flag> else <number>)", "lookup([2, 0, 1], <number>)"),
                "count(each.depth > 1 for each in cuts)",
            ],
            "flag": [
                *(f"<number> {sign} <number>" for sign in ("<", "==", ">=")),
                *("(<flag> and <flag>)", "(<flag> or <flag>)", "(not <flag>)"),
            ],
        }.get(kind)
        if not depth or not branches or self.random.random() < 0.45:
            return self.random.choice(leaves)
        return self.filled(self.random.choice(branches), depth - 1)
