"""The types of what a rule works with."""

from typing import Any, Literal

from msgspec import Struct

from sawbones.words import series

Sort = Literal[
    "number", "flag", "text", "choices", "amounts", "dice", "time", "rolled time", "state", "trend",
    "list", "item", "table", "row", "nothing", "faulty",
]  # fmt: skip


class Type(Struct, frozen=True):
    sort: Sort
    of: Any = None
    """A list's element type; the `ItemList` of an item; the `GameTable` of a table or a row; and
    for text, choices or amounts, the only words that it can be."""

    def __str__(self) -> str:
        match self.sort:
            case "text" if self.of:
                return f"one of {series(self.of, 'or')}"
            case "item" | "row":
                return f"{'an' if self.sort == 'item' else 'a'} {self.sort} of {self.of.name}"
            case "flag":
                return "true or false"
            case "text" | "choices" | "amounts" | "dice" | "nothing":
                return self.sort
            case _:
                return f"a {self.sort}"

    def accepts(self, other: "Type") -> bool:
        if "faulty" in (self.sort, other.sort) or (self.sort, other.sort) == ("number", "flag"):
            return True
        if self.sort != other.sort:
            return False
        if self.sort == "list":
            return bool(self.of.accepts(other.of))
        return self.of is None or self.of == other.of


NUMBER, FLAG, TEXT, DICE = Type("number"), Type("flag"), Type("text"), Type("dice")
TIME, ROLLED_TIME = Type("time"), Type("rolled time")
STATE, TREND, NOTHING = Type("state"), Type("trend"), Type("nothing")
FAULTY = Type("faulty")
"""Of whatever has had its fault noted. It fits anywhere, so that one slip is reported once."""


def wider(one: Type, other: Type) -> Type:
    """The one that can hold both, or else the first."""
    if one.sort == other.sort == "text" and one != other:
        return TEXT
    return other if other.accepts(one) and not one.accepts(other) else one
