"""Game files that are meant to do harm, or to take for ever."""

HEAD = 'format = 2\nid = "x"\nround = "1s"\n'
CUTS = '[lists.cuts]\nholds = { n = "number", t = "text" }\n'
FILL = "for a in range(100 - count(cuts)): add(cuts, n=a)\n"


def game(rule="v += 1", more="", values="", top=""):
    return f"{HEAD}{top}\n[values]\nv = 0\n{values}\n[actions.hit]\nrule = '''\n{rule}\n'''\n{more}"


def looped(statement, depth=4):
    heads = "".join(f"{' ' * n}for n{n} in range(100):\n" for n in range(depth))
    return f"{heads}{' ' * depth}{statement}"


def each(count, line):
    """`@` is the line's number, and `%` the one before."""
    return "".join(line.replace("@", str(n)).replace("%", str(n - 1)) for n in range(1, count + 1))


def table(dice=""):
    rows = each(1000, "[@, @],")
    return f'[tables.t]\n{dice}\ncolumns = {{ n = "number" }}\nrows = [{rows}]\n'


BUSY = "[rules]\nf = '''\n" + "v += 1\n" * 300 + "'''\ng = '''\n" + "f()\n" * 8 + "'''\n"
HEAVY = "sum(sum(a + b for b in range(100)) for a in range(100))"

FILES = {
    "nested arrays": HEAD + "a = " + "[" * 60_000 + "]" * 60_000,
    "arrays that just nest": HEAD + "a = " + "[" * 300 + "]" * 300,
    "tables that just nest": HEAD + "a = " + "{a=" * 300 + "1" + "}" * 300,
    "dotted keys": HEAD + "a." * 60_000 + "a = 1",
    "dotted and quoted keys": HEAD + '"\\"".' * 20_000 + "a = 1",
    "nearly too many dots": HEAD + "#" + (".a" * 99 + "!") * 600,
    "a long number": HEAD + "a = " + "9" * 100_000,
    "a long number in hex": game(values="w = { formula = 0x" + "f" * 9000 + " }"),
    "a long default in hex": game(values="w = 0x" + "f" * 9000),
    "a long number in a list": game(
        more="[sheet]\ns = { is = ['a'], many = true, default = [0x" + "f" * 9000 + "] }"
    ),
    "a long number in a rule": game("v = 0x" + "f" * 9000),
    "a long number for a state": game("become(0x" + "f" * 9000 + ")"),
    "brackets": game("v = " + "(" * 4000 + "1" + ")" * 4000),
    "signs": game("v = " + "-" * 9000 + "1"),
    "sums": game("v = " + "1+" * 4900 + "1"),
    "ors": game("v = " + "v or " * 1900 + "v"),
    "dots in a rule": game("v = v" + ".v" * 4900),
    "calls of calls": game("v" + "()" * 4900),
    "elifs": game("if v: pass\n" + "elif v: v = 1\n" * 700),
    "text in text": game('tell("' + "{" * 4000 + "v" + "}" * 4000 + '")'),
    "many blanks": game(top='summary = "' + "{v}" * 4000 + '"'),
    "rules that double": game(
        "r40()", "[rules]\nr0 = 'v += 1'\n" + each(40, "r@ = 'r%(); r%()'\n")
    ),
    "formulas that double": game(
        "v = f40", values="f0.formula = 'v'\n" + each(40, "f@.formula = 'f% + f%'\n")
    ),
    "a long chain": game("r99()", "[rules]\nr0 = 'v += 1'\n" + each(99, "r@ = 'if v < 9: r%()'\n")),
    "a big bound, often written": game(
        "r1()",
        "[rules]\nr1 = '" + "w=1;" * 2400 + "'\n",
        "w = { high = 'max(" + ("max(" + "v," * 99 + "),") * 45 + ")' }",
    ),
    "rules of many rows": game(
        "r = lookup(t, 1)\n" + "r.f()\n" * 1600,
        '[tables.t]\ncolumns = { f = "rule" }\nrows = [' + each(1000, "[@, 'v = 1'],") + "]",
    ),
    "tables of many dice": game(
        more=each(100, "[tables.t@]\ndice = '20d@00kh3'\nrows = [['1+']]\n")
    ),
    "tables of wide dice": game(more=each(10, "[tables.t@]\ndice = '3d900+@'\nrows = [['1+']]\n")),
    "a wide table": game(
        more="[tables.t]\n"
        + each(100, "columns.c@ = { is = 'time', missing = '1d6 days' }\n")
        + "rows = ["
        + each(1000, "[@],")
        + "]"
    ),
    "many wide tables": game(
        more=each(
            12,
            "[tables.t@]\n"
            + each(100, "columns.c@='rule'\n")
            + "rows = ["
            + each(1000, "[@],")
            + "]\n",
        )
    ),
    "loops": game(looped("v += 1", 9)),
    "endless story": game(looped("tell('is told.')")),
    "endless dice": game(looped("v = roll('100d10000')")),
    "endless pools": game(looped("v = max(pool(20, '100d6'))")),
    "endless questions": game(looped("if ask('Well?'): v = 1")),
    "endless new dice": game(looped("v = count(sides('{n3}d{n2 + 100 * n1}'))")),
    "endless look-ups": game(looped("v = lookup(t, 1000).n"), table()),
    "endless items": game(FILL + "c = lookup(cuts, 100)\n" + looped("c.n += 1"), CUTS),
    "endless tidying": game(looped("t = '{t} a b c d e f'"), values="t = { is = 'text' }"),
    "endless joining": game(
        looped("t = join(l)").replace("for n0", "l = range(100)\nfor n0"),
        values="t = { is = 'text' }",
    ),
    "text that doubles": game(looped("t = '{t}{t}x'", 1), values="t = { is = 'text' }"),
    "numbers that square": game("a = 9\n" + looped("a *= a", 1) + "\nv = a"),
    "a timer for ever": game(more="[timers.t]\nevery = '0'\nthen = 't = 0'"),
    "timers that set each other": game(
        "a = 0", "[timers.a]\nthen = 'b = 0'\n[timers.b]\nthen = 'a = 0'"
    ),
    "busy timers": game(more=BUSY + each(100, "[timers.t@]\nevery = '1s'\nthen = 'g()'\n")),
    "idle timers": game(
        FILL, CUTS + each(20, "[timers.t@]\nof = 'cuts'\nevery = '1s'\nthen = 'pass'\n")
    ),
    "a heavy card": game(
        FILL,
        CUTS
        + f"shows = '{{{HEAVY}}}'\n"
        + each(90, "[actions.a@]\noptions.c = 'cuts'\nrule = 'c.n = 1'\n"),
        each(99, f"w@.formula = '{HEAVY}'\n"),
    ),
    "heavy countdowns": game(
        FILL,
        CUTS
        + each(
            20, f"[timers.t@]\nof = 'cuts'\nevery = '1h'\nthen = 'pass'\nshows = '{{{HEAVY}}}'\n"
        ),
    ),
    "a long rest": game(
        more="[actions.rest]\nparty = true\nlasts = '99y'\nrule = 'pass'\n"
        "[timers.t]\nevery = '1s'\nthen = 'v += 1'"
    ),
    "control codes": game('tell("a\\x1b[2J\\ud800\\r\\u202e")', top='title = "\\u001b]0;x\\u0007"'),
    "a null": game("v = 1\x00"),
    "a form feed": game('v = 1\n\x0c\nw = "é" + z'),
    "objects": game(
        "v = ().__class__.__base__\nv = v.__dict__\ntell('{v.__class__}')\n__import__('os')"
    ),
}
