"""One declared thing that holds a value: on the sheet, in an action's input, or in an item."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct
from msgspec.structs import replace

from sawbones import limits
from sawbones.compiler import times
from sawbones.compiler.faults import Spot
from sawbones.compiler.kinds import DICE, FLAG, NUMBER, TEXT, TIME, Type
from sawbones.compiler.sections import Section, identifier, one_line, typed_as
from sawbones.dice import parse
from sawbones.errors import BadInput, Refusal
from sawbones.inputs.fields import Hint, Text, about
from sawbones.words import expand, fold, quote

PLAIN: dict[str, Type] = {each.sort: each for each in (NUMBER, FLAG, TEXT, DICE, TIME)}
BLANKS: dict[str, Any] = {"number": 0, "flag": False, "text": "", "dice": "0", "time": 0}
BLANKS |= {"choices": (), "amounts": ""}
EVERY_CHOICE = "all"


class Spec(Struct, frozen=True, kw_only=True):
    name: str
    type: Type
    spot: Spot
    about: str = ""
    default: Any = UNSET
    """As it is saved, so that None is a time of never."""
    low: int = 0
    high: int = limits.TOTAL
    round: int
    is_timer: bool = False

    @property
    def key(self) -> str:
        return typed_as(self.name)

    @property
    def has_default(self) -> bool:
        return self.default is not UNSET

    @property
    def blank(self) -> Any:
        if self.has_default:
            return self.default
        if self.is_timer:
            return None
        return self.within(0) if self.type == NUMBER else BLANKS.get(self.type.sort)

    def within(self, number: int) -> int:
        return self.low if number < self.low else self.high if number > self.high else int(number)

    def as_saved(self) -> Any:
        """Its annotation in a character's state."""
        match self.type.sort:
            case "number":
                return Annotated[int, Meta(ge=self.low, le=self.high)]
            case "time":
                return times.Saved
            case "choices":
                return tuple[_one_of((*self.type.of, EVERY_CHOICE)), ...]  # type: ignore[misc]
            case "text" if self.type.of:
                return _one_of((*self.type.of, ""))
        return bool if self.type == FLAG else Text

    def as_typed(self) -> Any:
        """Its annotation in a command or a form."""
        match self.type.sort:
            case "number":
                return Annotated[int, about(self.about, self.low, min(self.high, limits.NUMBER))]
            case "dice" | "time" | "amounts":
                example = {DICE: "2d6", TIME: "3d or 2h"}.get(self.type) or f"{self.type.of[0]}:5"
                return Annotated[Text, Hint(placeholder=example), about(self.about)]
            case "text" if self.type.of:
                return Annotated[_one_of(self.type.of), about(self.about)]
        return Annotated[self.as_saved(), about(self.about)]

    def saved(self, typed: Any) -> Any:
        """What was typed, as it is saved."""
        if self.type == TIME:
            return times.held(times.fixed_time(typed, self.round))
        if self.type == DICE:
            parse(typed)
        if self.type.sort == "amounts":
            return ", ".join(_amount(part, self.type.of) for part in listed(typed))
        return tuple(dict.fromkeys(typed)) if self.type.sort == "choices" else typed

    def typed(self, saved: Any) -> Any:
        """The reverse of `saved`."""
        if self.type != TIME:
            return saved
        return times.typed(times.left(saved), self.round)


def read_spec(
    name: str, section: Section, choices: Mapping[str, Type], round: int, given: str = "default"
) -> Spec:
    """`given` is the key of its first value. With no `is`, that says what kind it is."""
    default = section.get(given, int, bool, str, list)
    kind = _kind(section, choices)
    if given != "default" and isinstance(default, str) and kind in (None, NUMBER, FLAG):
        default = None  # It is a formula.
    kind = kind or {bool: FLAG, str: TEXT}.get(type(default), NUMBER)
    if kind.sort == "text" and kind.of and section.flag("many"):
        kind = Type("choices", kind.of)
    elif kind.sort == "text" and kind.of and section.flag("amounts"):
        kind = Type("amounts", kind.of)
    low, high = 0, limits.TOTAL
    is_quoted_number = isinstance(default, str) and default.lstrip("-").isdecimal()
    if is_quoted_number and "is" not in section.raw:
        section.at(given).fault("This number is in quotation marks.", "Take them off.")
        kind, default = NUMBER, None
    if kind == NUMBER:
        low = section.number("low", 0)
        if given == "default" or not isinstance(section.get("high", int, str), str):
            high = section.number("high", limits.TOTAL)
    if low > high:
        section.at("high").fault(f"high is below low, which is {low}.", "Swap them.")
    high, about = max(low, high), section.text("about")
    spec = Spec(
        name=name, type=kind, spot=section.spot, about=about, low=low, high=high, round=round
    )
    if default is None:
        return spec
    try:
        return _with_default(spec, default, section.at(given))
    except Refusal as refusal:
        section.at(given).fault(f"This will not do as {kind}.", str(refusal))
        return spec


def read_choices(section: Section, key: str) -> Type:
    words = section.texts(key)
    if not words or len({fold(word) for word in words} - {""}) < len(words):
        section.at(key).fault("Choices must differ, and none can be blank.", "List each once.")
    return Type("text", words or ("?",))


def listed(typed: Any) -> Any:
    """`fire, cold` as two choices, and `none` as none."""
    words = typed if isinstance(typed, list | tuple) else [typed]
    parts = (part.strip() for word in words for part in re.split(r"[,;/+]| and ", str(word)))
    return [part for part in parts if fold(part) not in ("", "none")]


def amount_for(amounts: str, choice: str) -> int:
    """Of `fire 5, all 2`, the highest that applies."""
    pairs = (each.rpartition(" ") for each in amounts.split(", "))
    found = (n for word, _, n in pairs if word in (choice, EVERY_CHOICE) and n.isdecimal())
    return max(map(int, found), default=0)


def _amount(typed: str, choices: tuple[str, ...]) -> str:
    if not (found := re.fullmatch(r"(.*?)[ :=]+(\d{1,6})", typed)):
        raise BadInput(f"{quote(typed)} needs an amount, as in {choices[0]}:5.")
    return f"{expand(found[1], (*choices, EVERY_CHOICE), 'choice')} {int(found[2])}"


def _kind(section: Section, choices: Mapping[str, Type]) -> Type | None:
    if isinstance(kind := section.get("is", str, list), list):
        return read_choices(section, "is")
    known = {**PLAIN, **choices}
    if kind is not None and identifier(kind) not in known:
        section.at("is").unknown(kind, known, "kind")
    return known.get(identifier(kind or ""))


def _with_default(spec: Spec, value: Any, spot: Spot) -> Spec:
    kind = spec.type
    if kind.sort == "choices":
        value = [expand(word, (*kind.of, EVERY_CHOICE), "choice") for word in listed(value)]
    elif kind in (NUMBER, FLAG):
        if type(value) is not type(spec.blank) or (kind == NUMBER and spec.within(value) != value):
            ends = f"{spec.low:,} to {spec.high:,}" if kind == NUMBER else "true or false"
            raise BadInput(f"Give {ends}, not {quote(value)}.")
    else:
        value = one_line(str(value), spot)
        value = expand(value, kind.of, "choice") if kind.sort == "text" and kind.of else value
    return replace(spec, default=spec.saved(value))


def _one_of(words: tuple[str, ...]) -> Any:
    return Literal[words]
