"""Turning what people type into declared input, or into a refusal that they can act on."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from types import NoneType
from typing import Any, TypeVar, cast

import msgspec

from sawbones import limits
from sawbones.errors import BadInput, PastLimit, WrongType
from sawbones.inputs.fields import Field, Input, fields_of, group_type
from sawbones.words import (
    GROUPED,
    NONCHARACTERS,
    UNPRINTABLE,
    as_number,
    expand,
    fold,
    match,
    quote,
    series,
)

T = TypeVar("T")
In = TypeVar("In", bound=Input)

_TRUE = ("true", "yes", "on", "1")
_FALSE = ("false", "no", "off", "0")


def read(struct: type[In], given: Mapping[str, Any], what: str = "field") -> In:
    """Build and check `struct`. Keys and choices match in any case, and numbers may be text."""
    check_size(given)
    try:
        return msgspec.convert(_tidy(struct, given, what), struct, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(f"That cannot be used: {error}.") from None


def expect(value: T, kinds: type | tuple[type, ...], name: str, wanted: str = "") -> T:
    """For what a program passes, which its type checker may never have seen."""
    kinds = kinds if isinstance(kinds, tuple) else (kinds,)
    if not isinstance(value, kinds) or (isinstance(value, bool) and bool not in kinds):
        wanted = wanted or series((kind.__name__ for kind in kinds), "or")
        raise WrongType(f"{name} must be {wanted}, not {type(value).__name__}.")
    return value


def flag(value: bool, name: str) -> bool:
    return bool(expect(value, (bool, int, NoneType), name, "True or False"))


def one_or_more(given: object, kinds: tuple[type, ...], name: str) -> list[Any]:
    several = isinstance(given, Iterable) and not isinstance(given, (*kinds, bytes, Mapping))
    return [expect(each, kinds, name) for each in cast(Any, given if several else [given])]


def check_size(given: object) -> None:
    """Refuse a heap or a deep nest before anything loops or recurses over it."""
    level, values = [given], 0
    for _ in range(limits.INPUT_DEPTH):
        inner: list[object] = []
        for value in level:
            if isinstance(value, msgspec.Struct):
                value = msgspec.structs.astuple(value)
            if isinstance(value, dict | list | tuple):
                values += len(value)
                if values > limits.INPUT_VALUES:
                    raise PastLimit(
                        f"Input holds at most {limits.INPUT_VALUES:,} values. Give fewer."
                    )
                inner += value.values() if isinstance(value, dict) else value
        if not inner:
            return
        level = inner
    raise PastLimit(f"Input nests at most {limits.INPUT_DEPTH} deep. Give plain values.")


def as_mapping(value: msgspec.Struct) -> dict[str, Any]:
    return dict(zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True))


def pairs(words: Iterable[str]) -> dict[str, str]:
    """Read `key=value` words. A bare word means `word=true`."""
    found: dict[str, str] = {}
    for word in words:
        key, equals, value = word.partition("=")
        if fold(key) in map(fold, found):
            raise BadInput(f"{quote(key)} is given twice. Give it once.")
        found[key.strip()] = value.strip() if equals else "true"
    return found


def _tidy(struct: type[Input], given: Mapping[str, Any], what: str) -> dict[str, Any]:
    fields = {field.name: field for field in fields_of(struct)}
    tidy: dict[str, Any] = {}
    for key, value in struct.gather(dict(given)).items():
        field = fields[key if key in fields else match(str(key), fields, what)]
        if value is None:
            continue
        if field.kind == "group":
            inner = as_given(value, field.name)
            tidy[field.name] = _tidy(group_type(struct, field.name), inner, "key")
        else:
            tidy[field.name] = _value(field, value)
    for field in fields.values():
        if field.required and field.name not in tidy:
            raise BadInput(f"Give {field.name}. {field.help}".strip())
    return tidy


def _value(field: Field, value: Any) -> Any:
    match field.kind:
        case "flag":
            word = str(value).lower()
            if word not in _TRUE + _FALSE:
                raise BadInput(f"{field.name} is true or false, not {quote(value)}.")
            return word in _TRUE
        case "number":
            read_number = number_or_change if field.signed else whole_number
            return read_number(value, field.name, field.low, field.high)
        case "choice":
            return expand(str(value), field.choices, field.name)
        case "list":
            items = value if isinstance(value, list | tuple) else [value]
            texts = [_text(field, item) for item in items]
            return [expand(t, field.choices, field.name) for t in texts] if field.choices else texts
        case "map":
            if field.offer == "characters" and isinstance(value, Mapping):
                value = {_text(field, key): each for key, each in value.items()}
            given = as_given(value, field.name)
            counted = field.item == "number"
            return {_text(field, key): _text(field, each, counted) for key, each in given.items()}
        case _:
            return _text(field, value)


def whole_number(value: Any, name: str, low: int | None = None, high: int | None = None) -> int:
    low, high = low or 0, limits.NUMBER if high is None else high
    text = str(value).strip().replace("−", "-").removesuffix("%")
    if re.fullmatch(f"[-+]?{GROUPED}", text):
        text = text.replace(",", "")
    if not re.fullmatch(r"[-+]?\d{1,18}", text) or not low <= int(text) <= high:
        raise BadInput(f"{name} is a whole number from {low:,} to {high:,}, not {quote(value)}.")
    return int(text)


def number_or_change(
    value: Any, name: str, low: int | None = None, high: int | None = None
) -> int | str:
    """A number, or with a sign a `Change`, whose range is checked once it is applied.

    Where a number can be below 0, text sets it so with a further `=`, and an int is itself.
    """
    if (low or 0) < 0 and (isinstance(value, int) or str(value).startswith("=")):
        return whole_number(str(value).removeprefix("="), name, low, high)
    if str(value).strip().startswith(("+", "-", "−")):
        return f"{whole_number(value, f'A change of {name}', -limits.NUMBER):+}"
    return whole_number(value, name, low, high)


def chance_of(typed: str) -> Fraction:
    text = typed.replace(" ", "")
    if re.fullmatch(r"\d{1,6}/0*[1-9]\d{0,5}|(\d{1,3}(\.\d{0,20})?|\.\d{1,20})%?", text):
        chance = Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        chance = chance.limit_denominator(10**8)  # So that a program's float 1/3 is a third.
        if chance <= 1:
            return chance
    raise BadInput(f"{quote(typed)} is not a chance. Write it as 1/2, 0.5 or 50%.")


def as_given(value: Any, name: str) -> dict[str, Any]:
    """Names with values, from a mapping or from a struct."""
    if isinstance(value, Input):
        return as_mapping(value)
    if not isinstance(value, Mapping):
        raise BadInput(f"{name} takes names with values, not {quote(value)}.")
    return {expect(key, str, f"Each name in {name.lower()}"): each for key, each in value.items()}


def _text(field: Field, value: Any, counted: bool = False) -> str:
    if isinstance(value, dict | list | tuple):
        raise BadInput(f"{field.name} takes text, not {quote(value)}.")
    if field.file:
        return str(value)
    if field.offer == "characters" and type(value) is int and 0 < value < 10**15 and not counted:
        return as_number(value)
    text = str(value).replace("\r\n", "\n").strip()
    if len(text) > limits.TEXT:
        raise PastLimit(f"{field.name} can be at most {limits.TEXT:,} characters long.")
    if re.search("[\ud800-\udfff]", text):
        raise BadInput(f"{field.name} is not in UTF-8. Set the terminal to it, and type it again.")
    # What is on offer is saved already, and must stay within reach whatever it holds.
    if not field.offer and (odd := NONCHARACTERS.search(text)):
        raise BadInput(f"{field.name} holds {quote(odd[0])}, which is no character. Take it out.")
    if UNPRINTABLE.search(text):
        raise BadInput(f"{field.name} holds a control character. Type it again as plain text.")
    return text


def texts_in(value: object) -> Iterator[str]:
    """Every string in a piece of JSON, keys included."""
    level = [value]
    while level:
        item = level.pop()
        if isinstance(item, str):
            yield item
        elif isinstance(item, dict):
            level += [*item, *item.values()]
        elif isinstance(item, list | tuple):
            level += item
