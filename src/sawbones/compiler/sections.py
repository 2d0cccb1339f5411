"""Reading a game file's TOML. A fault is noted, and reading goes on with a default."""

import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from msgspec import Struct

from sawbones import limits
from sawbones.compiler.faults import Fault, Faults, Findings, Spot
from sawbones.words import NONCHARACTERS, UNPRINTABLE, printable, quote

_TOML_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_TOML_SLIPS = (
    ("[\u2018\u2019\u201c\u201d]", "Use straight quotation marks."),
    (r"= *(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\b", "Write true or false, in small letters."),
    (r"\{[^}]*$|^[^{]*\}", "Keep { } on one line, or give it a [section] of its own."),
    (r'= *"[^"]*\(".*"', 'Inside "...", quote with \', or put the whole between """ and """.'),
    (r"^\s*\[", "A section is written [like.this], and only once."),
    ("", 'Give each key once. Text needs quotation marks, or """ at both ends of several lines.'),
)
_WORDS = {str: "text in quotation marks", bool: "true or false", int: "a whole number"}
_WORDS |= {list: "a list in square brackets", dict: "keys with values, in braces"}
# tomllib takes time in the square of a key's dots, and reads numbers that Python will not print.
_DOTS = r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){100}"""
_UNREADABLE = (
    (_DOTS, "This has too many dots.", "Nest keys less deeply."),
    (r"0[xXoObB][0-9a-fA-F_]{100}", "This number is too big.", f"Keep within {limits.NUMBER:,}."),
)


class Code(Struct, frozen=True):
    """A rule, a formula or a line of text, as it is written."""

    text: str
    spot: Spot


def identifier(key: str) -> str:
    """A key as a rule writes it: `Temp-HP` is `temp_hp`."""
    return key.strip().lower().replace("-", "_")


def typed_as(name: str) -> str:
    """A name as it is typed in a command."""
    return name.replace("_", "-")


def fit_to_show(text: str, spot: Spot) -> str:
    if odd := UNPRINTABLE.search(text) or NONCHARACTERS.search(text):
        spot.fault(f"This holds U+{ord(odd[0]):04X}, which cannot be shown.", "Take it out.")
    return printable(text)


def top_of(text: str) -> "Section":
    if len(text) > limits.GAME_BYTES or len(text.encode(errors="replace")) > limits.GAME_BYTES:
        message = f"A game file is at most {limits.GAME_BYTES // 1024} KB."
        raise Faults([Fault(1, 1, message, "Shorten it.")])
    text = text.replace("\xa0", " ")  # It comes with pasting from a web page.
    for pattern, message, hint in _UNREADABLE:
        if found := re.search(pattern, text):
            raise _at(text, found.start(), message, hint)
    try:
        return Section(tomllib.loads(text), Spot(Findings(text)))
    except (ValueError, RecursionError) as error:
        if (start := _unclosed(text)) is not None:
            message = "This text is never closed."
            raise _at(text, start, message, 'Put """ after its last line.') from None
        found = _TOML_PLACE.fullmatch(str(error))
        problem = (
            printable(found[1][:200]) if found else "A number or a nest of brackets is too big"
        )
        line = int(found[2] or text.count("\n") + 1) if found else 1
        typed = text.split("\n")[line - 1][:500]
        hint = next(hint for pattern, hint in _TOML_SLIPS if re.search(pattern, typed))
        column = int(found[3] or 1) if found else 1
        raise Faults([Fault(line, column, f"This is not TOML. {problem}.", hint)]) from None


def _at(text: str, index: int, message: str, hint: str) -> Faults:
    before = text[:index].split("\n")
    return Faults([Fault(len(before), len(before[-1]) + 1, message, hint)])


def _unclosed(text: str) -> int | None:
    """Where a text of several lines begins that runs on to the end, or to the next one's start."""
    quotes = list(re.finditer(r'(= ?)?"""', text))
    if len(quotes) % 2 == 0:
        return None
    pairs = zip_longest(quotes[::2], quotes[1::2])
    return next(first.end() - 3 for first, last in pairs if not last or last[1])


class Section:
    """Keys with values. Keys match in any letter case, and with `-` or `_`."""

    def __init__(self, raw: dict[str, Any], spot: Spot) -> None:
        self.raw, self.spot = raw, spot
        self._keys: dict[str, str] = {}
        self._places: dict[str, int] = {}
        self._asked: set[str] = set()
        self._inner: list[Section] = []
        for key in raw:
            if self._keys.setdefault(identifier(key), key) != key:
                spot.key(key).fault(f"{quote(key)} is given twice.", "Keep one of them.")

    def at(self, key: str) -> Spot:
        return self.spot.key(self._places.get(key, self._keys.get(key, key)))

    def get(self, key: str, *kinds: type) -> Any:
        """None if it is missing, or of none of these kinds."""
        self._asked.add(key)
        value = self.raw[self._keys[key]] if key in self._keys else None
        if value is None or type(value) in kinds:
            return value
        wanted = " or ".join(_WORDS[kind] for kind in kinds)
        self.at(key).fault(
            f"{quote(typed_as(key))} has the wrong kind of value.", f"Give {wanted}."
        )
        return None

    def need(self, key: str, example: str) -> None:
        if key not in self._keys:
            self.spot.fault(f"{key} is missing.", f"Add it, as in: {key} = {example}")

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.get(key, bool)
        return default if value is None else bool(value)

    def number(self, key: str, default: int) -> int:
        value: int | None = self.get(key, int)
        if value is not None and abs(value) > limits.NUMBER:
            self.at(key).fault("This number is too big.", f"Keep within {limits.NUMBER:,}.")
            return default
        return default if value is None else value

    def text(self, key: str, default: str = "", most: int = limits.TEXT) -> str:
        value = self.get(key, str)
        return default if value is None else one_line(value, self.at(key), most)

    def texts(self, key: str) -> tuple[str, ...]:
        values = self.get(key, list, str) or []
        values = [values] if isinstance(values, str) else values
        if len(values) > limits.GAME_LIST or not all(isinstance(each, str) for each in values):
            message = f"This takes a list of up to {limits.GAME_LIST} texts."
            self.at(key).fault(message, 'Write it as ["one", "two"].')
            return ()
        return tuple(one_line(each, self.at(key).key(n)) for n, each in enumerate(values))

    def choice(self, key: str, options: Sequence[str], default: str = "") -> Any:
        value = self.text(key).lower()
        if value and value not in options:
            self.at(key).unknown(value, options, key)
        return value if value in options else default

    def code(self, key: str) -> Code | None:
        value = self.get(key, str, int, bool)
        return None if value is None else Code(str(value), self.at(key))

    def section(self, key: str) -> "Section":
        return self.inner(self.get(key, dict) or {}, self.at(key))

    def inner(self, raw: dict[str, Any], spot: Spot) -> "Section":
        self._inner.append(Section(raw, spot))
        return self._inner[-1]

    def inner_list(self, values: list[Any], keys: Sequence[str], spot: Spot) -> "Section":
        """A section whose values are given in order, without their keys."""
        inner = self.inner(dict(zip(keys, values, strict=False)), spot)
        inner._places = {key: place for place, key in enumerate(keys)}
        return inner

    def names(self) -> list[str]:
        """Where the author chooses the keys, as for the names of actions."""
        self._asked |= self._keys.keys()
        if len(self._keys) > limits.GAME_LIST:
            self.spot.fault(f"There can be at most {limits.GAME_LIST} of these.", "Have fewer.")
        return list(self._keys)[: limits.GAME_LIST]

    def written(self, key: str) -> str:
        return one_line(self._keys[key], self.at(key), 200)

    def each(
        self, short_for: Callable[[object], str] | None = None
    ) -> Iterator[tuple[str, "Section"]]:
        """The sections in this one. A plain value may be short for one key of its section."""
        for key in self.names():
            value = self.raw[self._keys[key]]
            if short_for and not isinstance(value, dict):
                yield key, self.inner({short_for(value): value}, self.at(key))
            else:
                yield key, self.section(key)

    def note_strays(self) -> None:
        """Once all is read, a key that nothing asked for is a slip."""
        for key in self._keys.keys() - self._asked:
            self.at(key).unknown(self._keys[key], sorted(map(typed_as, self._asked)), "key")
        for inner in self._inner:
            inner.note_strays()


def kind_or_default(value: object) -> str:
    return "is" if isinstance(value, str | list) else "default"


def one_line(text: str, spot: Spot, most: int = limits.TEXT) -> str:
    if len(text) > most:
        spot.fault(f"This can be at most {most:,} characters long.", "Shorten it.")
    return fit_to_show(" ".join(text[:most].split()), spot)
