"""Lines and columns in TOML. Each expected place is found by searching the text."""

import tomllib
from pathlib import Path

import pytest

from sawbones.compiler.places import Places

TEXT = '''\
# [not.a] = "table"
top = 1979-05-27 07:32:00  # a = 1
dotted . "quo\\u0074ed" . 'lit.eral' = true
inline = { first = [ 10, [ 20, 30 ], # ]
  { deep = "a, ] } # b" }, ], last = -1e3}
"" = ""

[outer.inner]
text = """
[fake]
key = 1"""
after = 2

[outer]

[[rows]]
one = 1
[[ rows ]]
two = 2
[rows.more]
three = 3
'''


def place(text, found):
    before = text[: text.index(found)]
    return before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("path", "found"),
    [
        (("top",), "top"),
        (("dotted", "quoted"), '"quo'),
        (("dotted", "quoted", "lit.eral"), "'lit"),
        (("inline", "first", 0), "10"),
        (("inline", "first", 1, 1), "30"),
        (("inline", "first", 2, "deep"), "deep"),
        (("inline", "last"), "last"),
        (("",), '"" ='),
        (("outer",), "outer]"),
        (("outer", "inner", "after"), "after"),
        (("outer", "inner", "missing", 3), "inner"),
        (("rows", 0), "rows]]"),
        (("rows", 1), "rows ]]"),
        (("rows", 1, "two"), "two"),
        (("rows", 1, "more", "three"), "three"),
        (("fake", "key"), "# [not"),
        ((), "# [not"),
    ],
)
def test_a_key_is_found_where_it_is_written(path, found, newline):
    text = TEXT.replace("\n", newline)
    tomllib.loads(text)
    assert Places(text).of(path) == place(text, found)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "string",
    [
        '"X"',
        r'"a\tb\"\\\u00e9\U0001F600é😀 X"',
        r"'a\tb\ X'",
        '"""\n\none\n  two "" X"""""',
        '"""\\\n   joined \\  \n\n  on\\n X\n"""',
        "'''\n'one' \\\n  ''X'''''",
    ],
)
def test_a_character_of_a_string_is_found_however_it_is_written(string, newline):
    text = f"a = [0, {string}]\nb = 1\n".replace("\n", newline)
    offset = tomllib.loads(text)["a"][1].index("X")
    places = Places(text)
    assert places.of(("a", 1), offset) == place(text, "X")
    assert places.of(("b",)) == place(text, "b = 1")


def test_an_offset_that_is_in_no_string_falls_back():
    places = Places('number = 12\nword = "ab"')
    assert places.of(("number",), 1) == (1, 1)
    assert places.of(("word",), 99) == (2, 11)
    assert Places("").of(("word",), 0) == (1, 1)


def test_every_key_of_a_real_file_is_found():
    text = (Path(__file__).parents[2] / "pyproject.toml").read_text()
    places, lines = Places(text), text.split("\n")

    def walk(value, path):
        inside = {dict: dict.items, list: enumerate}.get(type(value), lambda _: ())(value)
        for key, each in inside:
            line, column = places.of((*path, key))
            assert isinstance(key, int) or lines[line - 1][column - 1 :].startswith(key)
            walk(each, (*path, key))

    walk(tomllib.loads(text), ())
