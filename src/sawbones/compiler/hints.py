"""What to suggest for the slips of authors who know Python or spreadsheets."""

import ast

SLIPS = (
    ("[\u2018\u2019\u201c\u201d]", "Use straight quotation marks."),
    (r"^\s*else\s+if\b", "Write elif."),
    (r"^\s*=", "Leave out the first =."),
    (r"\([^)]*;", "Put commas between arguments."),
    (r"\d%\s*($|[):,*])", "For 50%, write x * 50 // 100."),
    (r"(?i)^\s*(el)?if\b.*\bthen\b", "Write a colon in place of then, and != for <>."),
    (r"&&|\|\||!(?!=)", "Write and, or, not."),
    (r"<>|=<|=>", "Compare with !=, <= or >=."),
    (r"""(?<!["'\w])\d+d\d""", 'Dice go in quotation marks, as in roll("2d6").'),
    (r"""(?<!["'\w])\d+ ?(r|h|d|w|min|hours?|days?)\b""", 'Write a time as "2h" or hours(2).'),
    (r"(?i)\bif\s*\(.*,.*,", "Write: this if condition else that."),
    (r"^\s*(el)?if\b.*[^=!<>]=[^=].*:", "To compare, write ==."),
    (r"^\s*((el)?if|else|for)\b[^:]*$", "End the line with a colon."),
    (r"\b(IF|ELSE|AND|OR|NOT|FOR|If|Else)\b", "Write if, else, and, or, not in small letters."),
)
"""For a line that cannot be parsed, by the first pattern that it has."""

FOR_SYNTAX: dict[type, str] = {
    ast.JoinedStr: "Leave out the f: any text fills in its {names}.",
    ast.Subscript: "Use lookup(list, n), which counts from 1.",
    ast.Div: "Write // to round down, or ceil(a / b) to round up.",
    ast.BitAnd: 'Write and. To join text, write "{a}{b}".',
    ast.BitOr: "Write or.",
    ast.BitXor: "Multiply instead.",
    ast.Pow: "Multiply instead.",
    ast.Is: "Write ==.",
    ast.IsNot: "Write !=.",
    ast.While: "Use for n in range(10), with an if inside.",
    ast.FunctionDef: "Put it under [rules].",
    ast.Break: "Put the loop in a rule of its own, and return from that.",
    ast.Continue: "Put the rest of the loop under an if.",
}

TO_MAKE = {
    ("dice", "number"): "Roll them: roll(dice).",
    ("rolled time", "time"): "Roll it: roll(time).",
    ("text", "number"): 'Dice are rolled with roll("2d6"), and a number has no quotation marks.',
    ("number", "time"): "Give it a unit, as in hours(2).",
    ("number", "flag"): "Compare it, as in x > 0.",
    ("number", "text"): 'Put it in text, as in "{x}".',
    ("text", "dice"): 'Declare it as dice, or write "{name}".',
    ("list", "number"): "Use count(), sum() or max() of it.",
    ("text", "state"): "A state's name has no quotation marks.",
    ("text", "trend"): "Write worse, better, lasting, grave or steady, with no quotation marks.",
}
"""By the sort of value that was found, and the sort that was wanted."""
