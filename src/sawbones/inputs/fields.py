"""Declared input: one struct gives the command's flags, the web form and the API's schema."""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from sawbones import limits

Kind = Literal["flag", "number", "text", "choice", "list", "map", "group"]


class Input(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of every action, sheet, question and set of house rules."""

    @classmethod
    def gather(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Rearrange typed `key=value` pairs that are not fields of their own."""
        return given


class Offer:
    """Marks a field whose values a form can offer: `characters`, or a key of `Card.offers`."""

    def __init__(self, source: str) -> None:
        self.source = source


class Signed:
    """Marks a number that may also be given as a change, such as `+3`."""


class Hint(Struct, frozen=True):
    """Marks a field with how a form should ask for it. `Field` says what each means."""

    placeholder: str = ""
    prose: bool = False
    suggests: bool = False
    other: bool = False
    dice: bool = False
    file: bool = False
    asked: bool = False


def about(description: str, low: int | None = None, high: int | None = None) -> Meta:
    """A field's help text and, for a number, its range."""
    return Meta(description=description, ge=low, le=high)


Text = Annotated[str, Meta(max_length=limits.TEXT)]
Id = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Whole = Annotated[int, Meta(ge=0, le=2**53)]
"""For saved state, which can outgrow any one input. JavaScript reads this much exactly."""
Prose = Annotated[Text, Hint(prose=True)]
Amount = Annotated[int | str, Hint(placeholder="4 or 1d8+1", dice=True)]
"""A number, or dice."""
Change = Annotated[str, Meta(pattern=r"^[-+][0-9]{1,7}$"), Signed()]
"""In a union with a number: so much more or less than it is now (G5)."""
Who = Annotated[str, Offer("characters"), about("The character.")]
Several = Annotated[str | tuple[str, ...], Offer("characters"), about("One or more characters.")]


class Field(Struct, frozen=True, omit_defaults=True):
    """One field of an `Input`, as a front end needs to know it."""

    name: str
    kind: Kind
    help: str = ""
    required: bool = False
    default: Any = None
    low: int | None = None
    high: int | None = None
    choices: tuple[str, ...] = ()
    offer: str = ""
    item: Kind = "text"
    """What a map's values are."""
    fields: "tuple[Field, ...]" = ()
    signed: bool = False
    """Whether the number, or each of a map's, may be a change such as `+3`."""
    label: str = ""
    """What to call it. Unless the field has a title, a game's declaration fills this in."""
    placeholder: str = ""
    prose: bool = False
    """Whether it is for sentences, and not a word or two."""
    suggests: bool = False
    """Whether what is on offer may be typed over."""
    other: bool = False
    """Whether it is a character who acts on `who`, and so is seldom the same one."""
    dice: bool = False
    """Whether it is a number or dice."""
    file: bool = False
    """Whether it is the text of a file, which is taken as it is."""
    asked: bool = False
    """Whether a question comes for it if it is left out, so that a quick form need not have it."""


@cache
def fields_of(struct: type[Input]) -> tuple[Field, ...]:
    return tuple(_describe(info) for info in msgspec.structs.fields(struct))


@cache
def group_type(struct: type[Input], name: str) -> type[Input]:
    """The struct that a field of the kind `group` holds."""
    info = next(info for info in msgspec.structs.fields(struct) if info.encode_name == name)
    inner: type[Input] = _unwrap(info.type)[0][0]
    return inner


def _describe(info: msgspec.structs.FieldInfo) -> Field:
    types, marks = _unwrap(info.type)
    metas = [mark for mark in marks if isinstance(mark, Meta)]
    kind = _kind(types, marks)
    items: list[Any] = []
    item_marks: list[Any] = []
    if kind in ("list", "map") and (held := get_args(types[-1])):
        items, item_marks = _unwrap(held[1] if kind == "map" else held[0])
    plain_default = info.default is not msgspec.NODEFAULT and kind not in ("group", "list")
    return Field(
        name=info.encode_name,
        kind=kind,
        help=next((meta.description for meta in metas if meta.description), ""),
        required=info.required,
        default=info.default if plain_default else None,
        low=next((int(meta.ge) for meta in metas if meta.ge is not None), None),
        high=next((int(meta.le) for meta in metas if meta.le is not None), None),
        choices=next((get_args(t) for t in types + items if get_origin(t) is Literal), ()),
        item=_kind(items, item_marks) if kind == "map" else "text",
        offer=next((mark.source for mark in marks if isinstance(mark, Offer)), ""),
        fields=fields_of(types[0]) if kind == "group" else (),
        signed=_signed(marks + item_marks),
        label=next((meta.title for meta in metas if meta.title), ""),
        **asdict(next((mark for mark in marks if isinstance(mark, Hint)), Hint())),
    )


def _unwrap(annotation: Any) -> tuple[list[Any], list[Any]]:
    """The types that an annotation allows besides None, and its marks, outermost first."""
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        types, marks = _unwrap(args[0])
        return types, [*reversed(args[1:]), *marks]
    if origin in (Union, UnionType):
        members = [_unwrap(arg) for arg in args if arg is not NoneType]
        return [t for types, _ in members for t in types], [m for _, ms in members for m in ms]
    return [annotation], []


def _signed(marks: list[Any]) -> bool:
    return any(isinstance(mark, Signed) for mark in marks)


def _kind(types: list[Any], marks: list[Any]) -> Kind:
    if _signed(marks):
        return "number"
    classes = {get_origin(each) or each for each in types}
    kinds: dict[Any, Kind] = {
        tuple: "list",
        dict: "map",
        Literal: "choice",
        str: "text",
        bool: "flag",
        int: "number",
    }
    return next((kind for cls, kind in kinds.items() if cls in classes), "group")
