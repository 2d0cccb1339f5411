"""Small game files for tests."""

from sawbones.compiler import compile_game

HEAD = """format = 2
id = "probe"
round = "6s"
[sheet]
might = { default = 3, high = 9 }
[values]
n = { low = -1000 }
word = { is = "text" }
"""


def text_of(rule="pass", more="", takes=""):
    """A game whose one action, `go`, has this rule. The rule's first line is line 12."""
    return f"{HEAD}[actions.go]\n{takes}\nrule = '''\n{rule}\n'''\n{more}"


def game_of(*parts, **named):
    return compile_game(text_of(*parts, **named))
