"""The roll table that a GM brings to a game."""

from msgspec.structs import replace

from sawbones.catalog.document import Source, chosen, read
from sawbones.catalog.games import AnyGame
from sawbones.errors import Refusal
from sawbones.tables.model import RollTable
from sawbones.words import quote, series

MOST_LISTED = 12

Brought = Source | RollTable


def with_table(game: AnyGame, source: Brought, which: int | str | None = None) -> AnyGame:
    """The game with the GM's table. `which` picks one of a file's, by its number or its title."""
    check_takes_table(game)
    return replace(game, designed=game.rules().with_table(table_in(source, which)))


def check_takes_table(game: AnyGame) -> None:
    if not game.options.brings:
        raise Refusal(f"{game.title} takes no table. Leave it out.")


def table_in(source: Brought, which: int | str | None = None) -> RollTable:
    if isinstance(source, RollTable):
        return source
    tables = chosen(read(source), which).tables
    if not tables:
        raise Refusal("That is a recovery table. Bring one that has rolls beside its results.")
    if len(tables) > 1:
        titles = [f"{n} {quote(each.title or each.place)}" for n, each in enumerate(tables, 1)]
        listed = series(titles[:MOST_LISTED] + ["more"] * (len(titles) > MOST_LISTED))
        raise Refusal(
            f"That has {len(tables)} tables: {listed}. "
            "Bring one alone, or pick it by number or title (--which)."
        )
    return tables[0]
