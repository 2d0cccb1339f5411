"""The base of each game's house rules."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

from msgspec import Struct, defstruct, field
from msgspec.structs import asdict, fields, replace

from sawbones.errors import Refusal
from sawbones.inputs.fields import Field, Input, fields_of
from sawbones.inputs.reading import as_mapping, read
from sawbones.words import fold, match

if TYPE_CHECKING:
    from sawbones.tables.model import RollTable


class Options(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    """A game's switches, and any tables that a designer has put in place of its own."""

    tables: ClassVar[tuple[str, ...]] = ()
    """The fields that hold a designer's tables. Every other field is a switch."""
    brings: ClassVar[str] = ""
    """What the roll table is for that a GM may bring to this game, if it takes one."""

    @classmethod
    def switch_fields(cls) -> tuple[Field, ...]:
        return fields_of(_switches(cls))

    def switches(self) -> dict[str, str]:
        """Each switch's value, as it is typed."""
        values = as_mapping(self)
        return {f.name: str(values[f.name]).lower() for f in self.switch_fields()}

    def switched(self, given: Mapping[str, Any]) -> Self:
        """These rules, with some switches set from what a person typed."""
        described = {f.name: f for f in self.switch_fields()}
        current = as_mapping(self)
        values = {name: current[name] for name in described}
        for key, value in given.items():
            name = match(key, described, "house rule")
            unset = described[name].default is None and fold(str(value)) in ("", "none")
            values[name] = None if unset else value
        return replace(self, **asdict(read(_switches(type(self)), values)))

    def varied(self, given: Mapping[str, Any]) -> Self:
        """As `switched`, for a row of a comparison, which may set a designer's table aside."""
        return self.switched(given)

    def with_table(self, table: "RollTable") -> Self:
        """These rules, with the roll table that the GM brings."""
        raise Refusal("This game takes no table. Leave it out.")

    def table_reading(self) -> tuple[str, ...]:
        """Remarks on how the table that was brought has been read, if there is one."""
        return ()

    def cell_names(self) -> list[str]:
        """The cells of a table that a form can offer to vary."""
        return []

    def is_cell(self, key: str) -> bool:
        """Whether a key is meant for one cell of a table, which only a question may set."""
        return False

    def with_cells(self, given: Mapping[str, Any]) -> tuple[Self, tuple[str, ...]]:
        """These rules with cells set, and notes of what gave way to them."""
        raise NotImplementedError

    def value_of(self, key: str) -> str:
        """A switch or a cell as it bears on play, which a designer's table may decide."""
        switches = self.switches()
        return switches[key if key in switches else match(key, switches, "house rule")]


@cache
def _switches(options: type[Options]) -> type[Input]:
    """A struct of the switches alone, so that no typed word can reach a table."""
    switches = [
        (info.name, info.type, field(default=info.default, name=info.encode_name))
        for info in fields(options)
        if info.name not in options.tables
    ]
    return cast(type[Input], defstruct(options.__name__, switches, bases=(Input,), frozen=True))
