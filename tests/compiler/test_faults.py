"""What is said of a game file that is wrong, and where."""

import ast
from pathlib import Path

import pytest
from compiler.writing import HEAD, game_of, text_of

import sawbones.compiler
from sawbones.authoring.checking import check_file
from sawbones.compiler import compile_game
from sawbones.compiler.faults import Faults

WOUNDS = '[lists.wounds]\nholds = { level = "number" }\n'


def faults_of(text):
    with pytest.raises(Faults) as raised:
        compile_game(text)
    return raised.value.faults


def marked(text):
    """The text without its one `^`, and the line and column at which that stood."""
    before, after = text.split("^")
    return before + after, (before.count("\n") + 1, len(before.split("\n")[-1]) + 1)


def has_one_fault(text, says):
    text, place = marked(text)
    (fault,) = faults_of(text)
    assert (fault.line, fault.column) == place
    assert says in f"{fault.message} {fault.suggestion}"
    assert fault.suggestion


@pytest.mark.parametrize(
    ("rule", "says"),
    [
        ("n = ^mihgt + 1", "Did you mean might?"),
        ("^mihgt = 1", "Did you mean might?"),
        ("n = ^rol('d6')", "Did you mean roll?"),
        ("n = ^len([1])", "count("),
        ("n = ^'2d6'", 'roll("2d6")'),
        ("n = roll(^2d6)", "quotation marks"),
        ("n = roll(^'2d')", "not dice"),
        ("word = ^3", "where text is wanted"),
        ("n = ^hours(1) + 5", "Give it a unit"),
        ("n = ^might / 2", "//"),
        ("n = ^0.5", "whole numbers"),
        ("n = ^d4", 'roll("d4")'),
        ("n = ^might < 0", "low = -99"),
        ("n = ^might <= -might", "low = -99"),
        ("if ^n = 1: pass", "=="),
        ("if n > 1^\n    n = 0", "colon"),
        ("^n == 1", "does nothing"),
        ("tell('é has {^mihgt}')", "Did you mean might?"),
        ("tell('has {^might')", "braces"),
        ("tell(^f'has {might}')", "Leave out the f"),
        ("tell('hurt', ^'worse')", "no quotation marks"),
        ("^tell()", 'tell("is hurt.", worse)'),
        ("^state = ok", "become"),
        ("become(^dead)", "no state 'dead'"),
        ("if n: x = 1\nn = ^x", "no value yet"),
        ("for i in range(n): x = i\nn = ^x", "no value yet"),
        ("for ^might in [1]: pass", "already means"),
        ("for i in ^3: pass", "a list"),
        ("n = lookup([1, ^'a'], 1)", "where a number"),
        ("n = ^[1][0]", "lookup"),
        ("n = ^IF(n, 1, 2)", "b if a else c"),
        ("if n == 3 or ^4: pass", "in [3, 4]"),
        ("n =^- might", "-="),
        ("n = MAX(0^; n)", "commas"),
    ],
)
def test_a_slip_in_a_rule(rule, says):
    has_one_fault(text_of(rule), says)


@pytest.mark.parametrize(
    "rule",
    [
        "import os",
        "from os import system",
        "while true: pass",
        "def f(): pass",
        "class C: pass",
        "n = (lambda: 1)()",
        "n = word.__class__",
        "n = ().__class__.__mro__",
        "n = word.upper()",
        "n = __import__('os')",
        "n = eval('1')",
        "n = open('file')",
        "n = 9 ** 9 ** 9",
        "n = 1 << 99",
        "word = 'a' * 999",
        "word = '%s' % n",
        "word = '{n.__class__}'",
        "n = (x := 1)",
        "n = max(*[1])",
        "n = {1: 2}",
        "with n: pass",
        "try: pass\nfinally: pass",
        "global n",
        "del n",
        "assert n",
        "yield n",
        "n: int = 1",
        "n, might = 1, 2",
        "n = b'1'",
        "n = None",
        "n = 99999999999",
        "n = " + "(" * 300 + "1" + ")" * 300,
        "n = " + "-" * 5000 + "1",
        "n = 1" + " + 1" * 2000,
        "n = 1 if " + " and ".join(["n"] * 1000) + " else 0",
        "n = 1\n" * 2000,
        r"tell('\x1b[2J')",
    ],
    ids=lambda rule: rule[:24],
)
def test_nothing_else_of_python_passes(rule):
    assert all(fault.line >= 11 for fault in faults_of(text_of(rule)))


def test_the_compiler_hands_nothing_to_python_to_run():
    trees = (
        ast.parse(p.read_text("utf-8")) for p in Path(sawbones.compiler.__path__[0]).glob("*.py")
    )
    names = {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}
    assert "parse" in names
    assert not names & {"eval", "exec", "compile", "__import__", "open"}


@pytest.mark.parametrize(
    ("more", "says"),
    [
        ("[values.x]\n^hihg = 3", "Did you mean high?"),
        ("[^valeus]", "Did you mean values?"),
        ("[values.x]\n^is = 'numbr'", "Did you mean number?"),
        ("[values.x]\n^low = 'one'", "whole number"),
        ("[sheet.x]\n^default = 5\nhigh = 4", "0 to 4"),
        ("[values.^status]", "already means"),
        ("[values.^'a b']", "cannot be a name"),
        ("[sheet.^n]", 'as = "max_n"'),
        ("[values.x]\n^formula = 'x + 1'", "depends on itself"),
        ("[values.x]\n^formula = 'roll(\"d6\")'", "cannot roll"),
        ("[values.x]\nstart = 'y'\n[values.y]\n^start = 'might'", "before it has started"),
        ("[states]\nok = {}\n^lost = {}", "become(lost)"),
        ("[states]\nok = {}\n^lost = { every = '1r', then = 'become(lost)' }", "Nothing leads"),
        ("[rules]\n^spare = 'n = 1'", "Nothing uses"),
        ("[rules]\nwatch = 'again()'\nagain = '^watch()'", "back to itself"),
        ("[rules]\nwatch = 'n = f()'\n^f = 'if n: return 1'", "always return"),
        ("[rules]\nwatch = '^f(1, 2)'\n'f(x)' = 'n = x'", "f(x)"),
        ("[timers.t]\n^every = '3 fortnights'\nthen = 'n = 1'", "not a time"),
        ("[timers.^t]\nevery = '1h'", "then is missing"),
        ("[timers.t]\n^then = 'refuse(\"no\")'", "cannot be refused"),
        ("[timers.t]\n^while = 't > \"1h\"'", "cannot read a timer"),
        (WOUNDS + "[timers.t]\n^of = 'wound'", "Did you mean wounds?"),
        (WOUNDS + "[rules]\nwatch = 'add(wounds, ^levl=1)'", "Did you mean level?"),
        ("[house-rules]\nk = ['a', 'bb']\n[rules]\nwatch = 'n = k == ^\"bbb\"'", "mean bb?"),
        ("[house-rules]\nk = 1\n[rules]\nwatch = '^k = 2'", "cannot change"),
        ("[actions.^undo]\nrule = 'pass'", "already means"),
        ("[actions.x]\nrule = 'pass'\ntakes.^dice = 'dice'", "already means"),
        ("[actions.x]\nrule = 'pass'\nparty = true\n^lasts = 'hours(might)'", "one clock"),
        ("[tables.t]\n^dice = 'd4'\nrows = [[1], ['3-4']]", "roll of 2"),
        ("[tables.t]\nrows = [['1-3'], { ^on = 3 }]", "overlaps"),
        ("[tables.t]\ncolumns.c = 'time'\nrows = [[1, ^'soon']]", "D6 hours"),
        ("[rulebook]\n^'A1 X' = 'ours (nope): y'", "no house rule"),
        ("[values^]", "not TOML"),
        ("[states]\nok = { final = ^TRUE }", "small letters"),
        ("[sheet.x]\n^default = '6'\nlow = 1", "Take them off"),
        (
            "[states]\nok = {}\nout = {}\n[rules]\nwatch = 'if ^n = 0: go()'\ngo = 'become(out)'",
            "==",
        ),
    ],
)
def test_a_slip_in_a_declaration(more, says):
    has_one_fault(text_of("pass", more), says)


def test_every_fault_is_given_at_once_and_each_only_once():
    rule = "x = mihgt\nn = x + 1\nword = 3\nbecome(daed)"
    faults = faults_of(text_of(rule, "[states]\nok = {}\nlost = { finl = true }"))
    assert [(fault.line, fault.column) for fault in faults] == [
        (12, 5),
        (14, 8),
        (15, 8),
        (19, 1),
        (19, 10),
    ]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (HEAD, "needs an action"),
        (text_of().replace("format = 2", "format = 3"), "newer Sawbones"),
        (text_of().replace('id = "probe"', ""), "id is missing"),
        (text_of().replace('"probe"', '"../x"'), "cannot be an id"),
        (text_of().replace('"6s"', '"2h"'), "1 second to 1 hour"),
        (text_of() + "#" * 2**17, "at most 128 KB"),
        (text_of() + "a" + ".a" * 5000 + " = 1", "too many dots"),
        (text_of() + "a = " + "[" * 5000, "not TOML"),
    ],
    ids=lambda value: value[-16:],
)
def test_a_slip_in_the_whole(text, says):
    assert says in faults_of(text)[0].message


def test_rules_that_double_one_another_are_too_big():
    rules = "".join(f"r{n} = '''\nr{n + 1}()\nr{n + 1}()'''\n" for n in range(25))
    assert "too big" in faults_of(text_of("r0()", f"[rules]\n{rules}r25 = 'n += 1'"))[0].message


def test_a_file_as_people_save_it_is_the_same_game():
    clean = game_of("n += 1", "[house-rules]\nslow-heal = false")
    untidy = clean.source.replace("[sheet]", "[Sheet]").replace("house-rules", "House_Rules")
    game = compile_game(untidy.replace("n += 1", "N\xa0+= 1").replace("\n", "\r\n"))
    assert (game.actions.keys(), game.rules().switches()) == (
        clean.actions.keys(),
        {"slow-heal": "false"},
    )


def test_given_is_not_for_an_option_with_a_default():
    has_one_fault(text_of("n = given(^bonus)", takes="options.bonus = 2"), "no default")


def test_a_column_of_rules_with_no_rows():
    more = '[tables.harms]\ncolumns.effect = "rule"\n^rows = []'
    has_one_fault(text_of("lookup(harms, 1).effect()", more), "from 1 to 1,000 rows")


def test_a_formula_that_fails_on_a_card_is_found_by_a_check():
    more = '[values.share]\nformula = "1 + ^might // n"\n[examples]\nBegin = "add Ana"'
    text, place = marked(text_of(more=more))
    (fault,) = check_file(text, random_play=False).findings
    assert (fault.line, fault.column) == place
    assert fault.message == "A card shows a blank for this. This divided by 0."


def test_a_column_of_rules_that_is_not_called():
    table = "[tables.t]\ncolumns.effect = 'rule'\nrows = [[1, 'become(dead)']]"
    states = "[states]\nok = {}\ndead.final = true"
    has_one_fault(text_of("^lookup(t, 1).effect", f"{table}\n{states}"), "Put () after it")


def test_a_text_that_is_never_closed_is_marked_where_it_opens():
    has_one_fault(text_of(more='[rules]\na = ^"""\nn = 1\nb = """\nn = 2\n"""\n'), "never closed")
