"""What is derived from a game file's rules, held exactly to play that forgets nothing."""

from random import Random

import pytest
from compiler.writing import game_of
from msgspec.structs import replace

from sawbones.asking.enactment import enactment
from sawbones.catalog.bringing import with_table
from sawbones.catalog.games import find_game, shipped
from sawbones.compiler import compile_game
from sawbones.engine.budget import Budget, TooBig
from sawbones.engine.exact import ExactLab
from sawbones.probability.answer import EVERY_PART

TABLE = b"""d4,Injury,Lethal,Time limit,Healing time
1,Graze,no,-,-
2,Sprain,no,-,d2 hours
3,Gash,yes,d2 hours,1 day
4,Stump,no,-,permanent
"""
INJURIES = ["injure", "treat", "treat --injury 1", "tend", "tend --injury 2", "mend"]
SCENES = {
    "5e": (
        ["hp=4", "hp=6 con=8 hit-dice=1d4+1d2", "hp=5 resist=all vulnerable=fire", "hp=3 foe=true"],
        ["hit 1d4+1", "hit 3 --critical", "hit 1d3 fire", "hit 5 --half", "hit 4"],
        [
            *("heal 1d2", "temp-hp 2", "death-save", "stabilize", "revive", "exhaust 3", "drain 2"),
            *("wait 1r", "wait 2r", "wait 2h", "short-rest --spend 1", "long-rest", *INJURIES),
        ],
        ["hp", "max-hp", "temp-hp", "failures", "hit-dice", "injuries", "next-save", "bloodied"],
    ),
    "cairn": (
        [f"hp={hp} str=4 dex=5 wil=6" for hp in range(1, 13)] + ["hp=2 armor=1 foe=true"],
        ["hit {hp}", "hit {hp}", "hit 1d2+1"],
        [
            *("lose wil 5", "lose str 1d2", "stabilize", "mend", "mend --scar 1", "deprive"),
            *("deprive --over", "rest", "rest --night", "rest --week", "wait 30min", "wait 25h"),
        ],
        ["hp", "max-hp", "str", "max-dex", "wil", "scars", "deprived", "fatigue"],
    ),
    "blades": (
        ["prowess=2 insight=0", "prowess=1 resolve=2", "foe=true"],
        ["harm 2 --resist prowess", "harm 1 Cut", "harm 3", "harm 4 --resist insight", "stress 8"],
        [
            *("recover --quality 2", "recover --alone", "indulge", "harm 2 --armor 1", "stress 9"),
            *("stress 9 choose 2", "name-trauma Cold", "name-catastrophe Lame --which 1"),
        ],
        ["stress", "trauma", "harm", "healing-clock", "catastrophes"],
    ),
    "criticals": (
        ["health=2 stamina=1", "health=3 stamina=2", "health=2 foe=true"],
        ["hit 1d3", "hit 3", "hit 2 --modifier 1"],
        ["heal 1", "wait 1r", "wait 90min", "wait 3h", "wait 7h", *INJURIES],
        ["health", "injuries", "next-health"],
    ),
}


def agree(game, question, rules=None):
    """False if plain play is too big to follow quickly."""
    rules = game.rules(rules)
    try:
        whole = enactment(game, question, forget=False)
        whole = whole.answer(rules, ExactLab(Budget(6_000)), EVERY_PART)
    except TooBig:
        return False
    quick = enactment(game, question).answer(rules, ExactLab(), EVERY_PART)
    # Why a command is passed over may be told of any one life.
    assert replace(quick, notes=()) == replace(whole, notes=()), (question, game.source)
    return True


def chancy(random, commands, number):
    return [random.choice(["", "", "50% "]) + random.choice(commands) for _ in range(number)]


def shipped_question(id, random):
    sheets, harms, others, fields = SCENES[id]
    sheet = dict(pair.split("=") for pair in random.choice(sheets).split())
    play = chancy(random, harms, random.randint(1, 2)) + chancy(random, harms + others * 2, 3)
    play = [each.replace("{hp}", sheet.get("hp", "")) for each in play]
    if random.random() < 0.2:
        play[-1] += f" if {random.choice(fields)} > 1"
    game, rules = find_game(id), {}
    if game.options.brings and (id == "criticals" or random.random() < 0.5):
        game = with_table(game, TABLE)
    for switch in game.options.switch_fields():
        rules[switch.name] = random.choice(switch.choices)
    return (
        game,
        {**sheet, "play": play, "measure": random.sample(fields, random.randint(0, 2))},
        rules,
    )


@pytest.mark.parametrize("id", shipped())
def test_every_shipped_file(id):
    compared = sum(agree(*shipped_question(id, Random(seed))) for seed in range(30))
    assert compared >= 20


class Scribbler:
    """Writes small games at random, with every construct that slicing has to see through."""

    def __init__(self, random):
        self.random, self.loops = random, 0

    def number(self, names, item, depth=0):
        choices = [*names, "a", "b", "c", "1", "2", "count(marks)", "fuse // '1r' % 2", "twice_a"]
        choices += [f"{item}.size", f"{item}.id"] if item else []
        if depth < 2:
            one, other = (self.number(names, item, depth + 1) for _ in range(2))
            choices += [f"({one} {sign} {other})" for sign in "+-+"]
            choices += [f"({one} if {other} > 1 else 0)", f"max({one}, {other})", "roll('d2')"]
            choices += ["max(pool(2, 'd2'))", f"sum(m{depth}.size for m{depth} in marks)"]
            choices += [f"helper(0 + {one})"] * ("n" not in names) * 2
            choices += ["(lookup(marks, 1).size if marks else 0)", "ask('Well?')"]
        return self.random.choice(choices)

    def block(self, names, item, ways_out, depth=0):
        return [
            "    " * bool(depth) + line
            for _ in range(self.random.randint(1, 3 - bool(depth)))
            for line in self.statement(names, item, ways_out, depth)
        ]

    def statement(self, names, item, ways_out, depth):
        random, value = self.random, self.number(names, item)
        kind = random.choice(
            ["set"] * 4 + ["list", "state", "timer"] + ["if", "if", "for"] * (depth < 2)
        )
        if kind == "if":
            lines = [f"if {value} > 1:", *self.block(names, item, ways_out, depth + 1)]
            lines += [f"    {random.choice(ways_out)}"] * (random.random() < 0.3)
            if random.random() < 0.4:
                lines += ["else:", *self.block(names, item, ways_out, depth + 1)]
            return lines
        if kind == "for":
            self.loops += 1
            name = f"each{self.loops}"
            if item or random.random() < 0.3:
                return [
                    f"for {name} in [1, 2]:",
                    *self.block([*names, name], item, ways_out, depth + 1),
                ]
            return [f"for {name} in marks:", *self.block(names, name, ways_out, depth + 1)]
        target, sign = random.choice(["a", "b", "c", *names[:1]]), random.choice(["=", "+=", "-="])
        choices = {
            "set": [f"{target} {sign} {value}"],
            "list": [f"remove({item})", f"{item}.size += {value}"]
            if item
            else [f"add(marks, size={value})"],
            "state": ["become(ok)", "become(down)", "become(down)", "become(dead)"],
            "timer": ["fuse = rounds(1 + a)", "fuse = never", "fuse = '1h'"],
        }
        return [random.choice(choices[kind])]

    def rule(self, names=(), item="", ways_out=("return",), end=()):
        return "'''\n" + "\n".join([*self.block(list(names), item, ways_out), *end]) + "\n'''"

    def game(self):
        exits = ("return", "refuse('will not.')")
        return f"""
format = 2
id = "scribble"
[states]
ok = {{}}
down = {{ {self.random.choice(["every", "after"])} = "2r", then = {self.rule()} }}
dead = {{ final = true }}
[values]
a = {{ high = 2 }}
b = {{ start = 1, high = "a + 2" }}
c = {{ high = 3 }}
twice_a = {{ formula = "2 * a" }}
[lists.marks]
holds = {{ size = {{ high = 2 }} }}
[timers]
fuse = {{ while = "c < 3", then = {self.rule()} }}
fades = {{ of = "marks", every = "3r", while = "mark.size > 0", then = {self.rule(item="mark")} }}
[actions.hit]
takes.damage = "dice"
rule = {self.rule(["damage"], ways_out=exits, end=["add(marks, size=damage)"])}
[actions.poke]
options.mark = "marks"
when = "mark.size < 2"
rule = {self.rule(item="mark", ways_out=exits)}
[actions.camp]
party = true
lasts = "2r"
when = "a < 2"
rule = {self.rule(ways_out=exits)}
[actions.end]
rule = '''
if helper(1): become(dead)
else: become(down)
'''
[actions.raise]
out = true
rule = "become(ok)"
[rules]
"helper(n)" = {self.rule(["n"], ways_out=["return n"], end=["return c"])}
watch = "if c == 3 and b == 0: become(dead)"
"""


def scribbled_question(random):
    commands = ["hit 1d2", "hit 1", "hit 1 choose yes", "poke", "poke --mark 2", "camp", "end"]
    commands += ["raise", "wait 1r", "wait 3r"]
    fields = random.sample(["a", "b", "c", "marks", "fuse", "twice-a"], random.randint(0, 1))
    game = compile_game(Scribbler(random).game())
    return game, {"play": ["hit 1d2", *chancy(random, commands, 3)], "measure": fields}


def test_games_that_are_written_at_random():
    compared = sum(agree(*scribbled_question(Random(seed))) for seed in range(60))
    assert compared >= 45


@pytest.mark.parametrize(
    "rule",
    [
        "n = lookup(marks, 1).size",
        "for mark in marks: n = mark.size",
        "sizes = [mark.size for mark in marks]\nn = lookup(sizes, 2)",
        "n = join(mark.size for mark in marks) == '2, 1'",
        "for mark in marks:\n    if mark.size == 1: remove(mark)\nn = sum(m.id for m in marks)",
        "x = y = 0\nfor turn in range(3):\n    n = x\n    x = y\n    y = roll('d2')",
        "for turn in range(2):\n    n = might\n    might = roll('d2')",
    ],
)
def test_what_matters_only_in_a_roundabout_way_is_kept(rule):
    more = """[lists.marks]
holds.size = "number"
[actions.mark]
rule = "add(marks, size=roll('d2'))"
"""
    assert agree(game_of(rule, more), {"play": ["mark", "mark", "go", "go"], "measure": ["n"]})


def states_met(id, question):
    game, seen = find_game(id), set()

    def watched(ahead, rules):
        forgetting = game.forgets(ahead, rules)

        def projection(state):
            seen.add(state := forgetting.projection(state))
            return state

        return forgetting._replace(projection=projection)

    enactment(replace(game, forgets=watched), question).answer(game.rules(), ExactLab(), EVERY_PART)
    return len(seen)


def test_what_nothing_depends_on_is_forgotten():
    # 9 boxes of stress for each of 0 to 3 traumas, and the retired.
    assert states_met("blades", {"prowess": 3, "play": ["60x harm 1 --resist prowess"]}) == 37
    # 1 to 10 HP; 3 by 3 tallies of saves; stable, whatever the hour of waking; and dead.
    assert states_met("5e", {"hp": 10, "play": ["9x 50% hit 1d4; wait 1r"]}) == 10 + 9 + 1 + 1
    # Unhurt; on 0 HP with 1 to 18 STR, and down on 1 to 17; 1 HP; and dead. No scar is kept.
    question = {"hp": 2, "str": 18, "play": ["12x 50% hit 1d6"]}
    assert states_met("cairn", question) == 1 + 18 + 17 + 1 + 1
    # Well, dead, and broken with none, one or two injuries that call for a save in this round.
    assert states_met("criticals", {"play": ["2x hit 5", "wait 1r"]}) == 2 + 3


def test_items_keep_their_order_if_one_timer_is_wound_by_the_others():
    more = """[lists.marks]
holds.size = "number"
[timers.fades]
of = "marks"
while = "might == 0"
after = "rounds(1 + count(m.fades < never for m in marks))"
then = "n += mark.size"
[actions.mark]
rule = "add(marks, size=roll('d2'))"
"""
    question = {"play": ["mark", "mark", "go", "wait 1r"], "measure": ["n"]}
    assert agree(game_of("might = 0", more), question)
