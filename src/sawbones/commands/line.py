"""A command as it is typed at the table: `hit Roo Pip 1d8 --luck 1`, or just `r3 5`.

The command line, `play` and the page's one line of input all read their words here.
"""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise, takewhile
from typing import Any

from msgspec import Struct

from sawbones import limits
from sawbones.commands.how import How
from sawbones.core.action import Action
from sawbones.core.game import Game
from sawbones.errors import PastLimit, Refusal
from sawbones.inputs.fields import Field, Input, fields_of, group_type
from sawbones.inputs.reading import pairs, read
from sawbones.words import completions, expand, fold, quote, series, unknown

Knows = Callable[[str], bool]
"""Whether a word or a few could name some character or group, perhaps ambiguously."""

# A quotation opens only at the start of a word or a value, so `the doctor's fee` needs none.
_WORD = re.compile(r"""(\S*?=|)(?:"([^"]*)"|“([^”]*)”|'([^']*)')(?!\S)|(\S+)""")
_AMOUNT = re.compile(r"[-+−(\[.\d]|d[\d%f]", re.IGNORECASE)
TAKE_AN_AMOUNT = ("amend", "answer", "redo", "roll", "strike", "undo", "wait")
"""Only these, cut short, could be mistaken for a name that is followed by its harm."""
LONGEST_NAME = 8
"""In words."""


class Word(Struct, frozen=True):
    text: str
    typed: str
    """With its quotation marks."""
    start: int


class Order(Struct, frozen=True):
    action: Action[Any, Any]
    how: How


def split(line: str) -> list[str]:
    return [word.text for word in words_of(line)]


def words_of(line: str) -> list[Word]:
    if len(line) > 2 * limits.TEXT:
        raise PastLimit(f"A line can be at most {2 * limits.TEXT:,} characters long.")
    return [Word("".join(each.groups("")), each[0], each.start()) for each in _WORD.finditer(line)]


def command_of(
    words: Sequence[str], game: Game[Any, Any, Any], others: Collection[str], knows: Knows
) -> tuple[str, list[str]]:
    """The command that a line gives, and its words. A line that starts with a name deals harm."""
    if not words:
        raise Refusal("Type a command, or a name and an amount.")
    (first, *rest), actions = words, game.actions
    harm, commands = game.own_actions[0].command, [*actions, *others]
    found = completions(first, commands)
    if found and fold(found[0]) == fold(first):
        return found[0], rest
    if len(found) > 1 or (rest and knows(first)):
        named = bool(rest) and knows(rest[0])
        found = [name for name in found if named or not _is_personal(actions.get(name))]
    if rest and knows(first) and _AMOUNT.match(rest[0]):
        found = [name for name in found if name in TAKE_AN_AMOUNT]
    meanings = [*found, *([f"{harm} {first}"] if rest and knows(first) else [])]
    if len(meanings) > 1:
        raise Refusal(f"{quote(first)} could be {series(meanings, 'or')}. Type more of it.")
    if meanings:
        return (found[0], rest) if found else (harm, list(words))
    if knows(first):
        raise Refusal(f"Say what happens to {quote(first)}, as in: {harm} {actions[harm].example}")
    raise unknown(first, commands, "command or character")


def order(
    kind: type[Action[Any, Any]],
    words: Sequence[str],
    knows: Knows,
    offers: Callable[[str], Collection[str]],
) -> Order:
    """`offers` gives the values that a field with that `Offer` can take."""
    own = [field for field in fields_of(kind) if field.kind != "group"]
    given, loose = options([*own, *how_fields(kind)], words)
    how = {f.name: given.pop(f.name) for f in how_fields(kind) if f.name in given}
    for name, value in _Binder(kind, given, knows, offers).bind(loose).items():
        given[name] = value
    for field in own:
        if field.required and field.name not in given:
            what = field.name.upper() if field.name in kind.arguments else f"--{field.name}"
            raise Refusal(f"Give {what}. {field.help} For example: {kind.command} {kind.example}")
    return Order(read(kind, given), read(How, how))


def how_fields(kind: type[Action[Any, Any]]) -> list[Field]:
    """An installed game's own `--choose` is older than the one that every action takes."""
    own = {field.name for field in fields_of(kind)} & {"choose"}
    return [field for field in fields_of(How) if field.name not in own]


def options(fields: Sequence[Field], words: Sequence[str]) -> tuple[dict[str, Any], list[str]]:
    """The values that `--name value` gives, and the other words."""
    known = {field.name: field for field in fields}
    given: dict[str, Any] = {}
    loose: list[str] = []
    left = iter(words)
    for word in left:
        if word == "--":
            loose += left
        elif word.startswith("--") or word == "-y":
            name, equals, value = ("yes" if word == "-y" else word[2:]).partition("=")
            field = known[expand(name, known, "option", "--")]
            if (
                not equals
                and (value := "true" if field.kind == "flag" else next(left, "--")) == "--"
            ):
                raise Refusal(f"--{field.name} needs a value. {field.help}")
            given[field.name] = _added(field, given.get(field.name), value)
        else:
            loose.append(word)
    return given, loose


def _added(field: Field, earlier: Any, value: str) -> Any:
    if field.kind == "map":
        if "=" not in value:
            raise Refusal(f"--{field.name} takes NAME=VALUE. {field.help}")
        return pairs([*map("=".join, (earlier or {}).items()), value])
    if field.kind == "list":
        return [*(earlier or ()), value]
    return f"{earlier},{value}" if field.name == "dice" and earlier is not None else value


def _is_personal(kind: type[Action[Any, Any]] | None) -> bool:
    return bool(kind and kind.arguments[:1] == ("who",))


class _Binder:
    """Shares the loose words among an action's arguments."""

    def __init__(
        self,
        kind: type[Action[Any, Any]],
        flagged: Collection[str],
        knows: Knows,
        offers: Callable[[str], Collection[str]],
    ) -> None:
        self.kind, self.knows, self.offers = kind, knows, offers
        fields = {field.name: field for field in fields_of(kind)}
        arguments = [fields[name] for name in kind.arguments if name not in flagged]
        arguments += [field for field in fields.values() if field.kind == "group"]
        self.keyed = next((each for each in arguments if each.kind in ("map", "group")), None)
        self.plain = [each for each in arguments if each is not self.keyed]

    def bind(self, words: list[str]) -> dict[str, Any]:
        given: dict[str, Any] = {}
        if self.keyed:
            words, keys = self._without_keys(self.keyed, words)
            given |= {self.keyed.name: pairs(keys)} if keys else {}
        for place, field in enumerate(self.plain):
            if words:
                given[field.name], words = self._take(field, self.plain[place + 1 :], words)
        if words:
            raise self._stray(words[0])
        return given

    def _take(self, field: Field, later: list[Field], words: list[str]) -> tuple[Any, list[str]]:
        if field.offer == "characters":
            return self._names(field, later, words)
        if later:
            values = [fold(value) for value in self._values(field)]
            sizes = (n for n in range(len(words), 1, -1) if fold(" ".join(words[:n])) in values)
            size = next(sizes, 1)
            return " ".join(words[:size]), words[size:]
        if field.dice and len(words) > 1 and not words[-1].isdecimal() and self.knows(words[-1]):
            # It would pass for a kind of damage, and they would not be hit.
            raise Refusal(f"{quote(words[-1])} is a name. Put every name before the {field.name}.")
        return words if field.kind == "list" else " ".join(words), []

    def _names(self, field: Field, later: list[Field], words: list[str]) -> tuple[Any, list[str]]:
        """Names run on until a word suits the next argument."""
        several = field.kind == "list" and not (later and later[0].prose)
        spare = max(1, len(words) - sum(each.required for each in later))
        names: list[str] = []
        start = 0
        while start < spare and (several or not names):
            ends = range(min(spare, start + LONGEST_NAME), start, -1)
            end = next((end for end in ends if self._is_name(words[start:end])), None)
            if names and later and self._suits(later[0], words[start], known=bool(end)):
                break
            names.append(" ".join(words[start : end or start + 1]))
            start = end or start + 1
        if field.kind == "list" and not several:
            more, text = self._before_prose(words[start:])
            return names + more, text
        return names if field.kind == "list" else names[0], words[start:]

    def _is_name(self, words: list[str]) -> bool:
        """Names match without their spaces, so `rat1 2` must not be taken for Rat 12."""
        runs_on = any(a.isdecimal() or (a[-1:] + b[:1]).isdecimal() for a, b in pairwise(words))
        return not runs_on and self.knows(" ".join(words))

    def _before_prose(self, words: list[str]) -> tuple[list[str], list[str]]:
        """Further names, and the text. A word of text could begin a name, so these are whole."""
        known = set(map(fold, self.offers("characters")))

        def is_name(word: str) -> bool:
            numbered = word[-1:].isdecimal() and word[:1].isalpha()
            return fold(word) in known or (numbered and self.knows(word))

        names = list(takewhile(is_name, words[:-1]))
        if names and len(words) > len(names) + 1:
            raise Refusal(
                f"{quote(names[0])} could be one more name, or begin the text. "
                "Put the text in quotation marks."
            )
        return names, words[len(names) :]

    def _suits(self, field: Field, word: str, known: bool) -> bool:
        """Whether a word is meant for this field, though it may be `known` as a name too."""
        if values := completions(word, self._values(field)):
            return not known or fold(values[0]) == fold(word)
        return not known and bool(_AMOUNT.match(word))

    def _values(self, field: Field) -> Collection[str]:
        return field.choices or (self.offers(field.offer) if field.offer else ())

    def _without_keys(self, keyed: Field, words: list[str]) -> tuple[list[str], list[str]]:
        """The first word is an argument whatever it holds, unless it is one of the flags."""
        flags = {fold(field.name) for field in keyed.fields if field.kind == "flag"}
        plain: list[str] = []
        keys: list[str] = []
        for word in words:
            first = not plain and bool(self.plain)
            named = first and bool(self.plain[0].offer) and self.knows(word)
            if (fold(word) in flags and not named) or ("=" in word and not first):
                keys.append(word)
            elif (
                not first
                and keyed.kind == "group"
                and _is_key(group_type(self.kind, keyed.name), word)
            ):
                raise Refusal(f"{quote(word)} needs a value, as in {word}=VALUE.")
            else:
                plain.append(word)
        return plain, keys

    def _stray(self, word: str) -> Refusal:
        if not self.keyed:
            example = f"{self.kind.command} {self.kind.example}".strip()
            return Refusal(f"{quote(word)} is one word too many. For example: {example}")
        flags = [field.name for field in self.keyed.fields if field.kind == "flag"]
        return Refusal(
            f"{quote(word)} is not {series(['KEY=VALUE', *flags], 'or')}. "
            "If it is part of a name, put the whole name in quotation marks."
        )


def _is_key(group: type[Input], word: str) -> bool:
    try:
        gathered = group.gather({word: "1"})
    except Refusal:
        return False
    return word not in gathered or fold(word) in map(fold, group.__struct_encode_fields__)
