"""Rows of text: what every table format is read into and written from."""

from msgspec import Struct


class Grid(Struct, frozen=True):
    rows: tuple[tuple[str, ...], ...]
    """The header, if there is one, comes first."""
    title: str = ""
