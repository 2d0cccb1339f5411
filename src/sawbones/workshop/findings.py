"""What `check` reports: a fault, its place and a repair."""

from typing import Literal

from msgspec import Struct

Kind = Literal["gap", "overlap", "blank", "unreachable", "sum", "endless", "disagree"]


class Finding(Struct, frozen=True):
    kind: Kind
    message: str
    repair: str
    table: str
    place: str
