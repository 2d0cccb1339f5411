"""Rolling on a table, or looking a row up in it."""

import re

from msgspec import Struct
from msgspec.structs import replace

from sawbones.asking.designs import Rolling
from sawbones.campaign.dealer import Dealer
from sawbones.campaign.script import Script, typed_dice
from sawbones.catalog.document import Document, Source, chosen, read
from sawbones.dice import parse
from sawbones.errors import BadDice, Refusal
from sawbones.inputs import reading
from sawbones.tables.counting import bare, moved
from sawbones.tables.model import RollTable, Row, totals
from sawbones.tables.modifiers import modified, nearest
from sawbones.words import expand, quote, series
from sawbones.workshop.choosing import one_column

FROM_ZERO = {"d10-1": 9, "d100-1": 99}
"""How a table from 0 to 9 or from 00 to 99 is rolled, and its top. Real dice show just those."""


class Landing(Struct, frozen=True):
    """Where a roll, or a value that was looked up, came down."""

    table: str
    die: str
    total: int
    rows: tuple[Row, ...]
    """None in a gap, and several in an overlap."""
    nearest: tuple[Row, ...]
    """If it landed on no row, the one that is nearest; or both, if two are as near."""
    explained: str
    """How the total came about: `d20+3 = 17, from 14`."""
    remark: str
    """What to tell a person if there is no row, or if a modifier that is called for is missing."""


def roll(
    source: Source,
    *,
    table: int | str | None = None,
    modifier: int | None = None,
    dice: int | str | None = None,
    value: int | None = None,
    column: str | None = None,
    seed: int | None = None,
) -> Landing:
    """Roll on a table, faults and all. `dice` is a real roll, and `value` takes no roll at all.

    `column` makes that column each row's `text`. On a recovery table it names the check.
    """
    given = {"table": table, "modifier": modifier, "dice": dice, "value": value}
    options = reading.read(Rolling, given | {"column": column, "seed": seed})
    return land(table_for(read(source), options), options)


def table_for(document: Document, options: Rolling) -> RollTable:
    """The table that is meant, cut down to its column if one was named."""
    document = chosen(document, options.table)
    if not document.tables:
        checks = {check.title: check for check in document.ladders[0].checks}
        if options.column and len(document.ladders) == 1:
            return checks[expand(options.column, checks, "check")]
        raise _say_which("severity and care", next(iter(checks), ""))
    suited = [each for each in document.tables if bool(each.die) == (options.value is None)]
    table, *others = suited or document.tables
    if others:
        raise _say_which("table", table.title)
    return one_column(table, options.column) if options.column else table


def _say_which(what: str, title: str) -> Refusal:
    example = f'--table "{title or 1}"'
    return Refusal(f"Say which {what} to roll on, such as {example}. table show lists them.")


def land(table: RollTable, options: Rolling) -> Landing:
    plain, modifier = _plain(table, options), options.modifier or 0
    # A value is the number to look up, so the 1 of a d66+1 is already in it.
    die = table.die if options.value is None else bare(table.die)
    natural, total = moved(die, plain, 0), moved(die, plain, modifier)
    name = table.die if options.value is None else table.looked_up_by or "Value"
    explained = (
        f"{name} {modifier:+} = {total}, from {natural}" if modifier else f"{name} = {total}"
    )
    table = modified(table, modifier)
    rows = tuple(table.read(total))
    near = () if rows else nearest(table, total)
    landing = Landing(table.title, table.die, total, rows, near, explained, "")
    return replace(landing, remark=_remark(table, landing, options))


def _plain(table: RollTable, options: Rolling) -> int:
    """The dice's plain total, before any modifier or counting along."""
    if options.value is not None:
        if options.dice:
            raise Refusal("Give real dice or a value to look up, not both.")
        return options.value
    if not table.die:
        by = f" by {quote(table.looked_up_by)}" if table.looked_up_by else ""
        raise Refusal(f"That table is looked up{by}, not rolled. Give a value, as in --value 3.")
    return _thrown(table.die, options.dice or "", options.seed)


def _thrown(die: str, typed: str, seed: int | None) -> int:
    """Real dice are given as their total, as each face, or as a roll for each kind of die."""
    dice = parse(die)
    if typed and die in FROM_ZERO:
        return reading.whole_number(typed, "The roll", 0, FROM_ZERO[die])
    if len(dice.terms) > 1 and re.fullmatch(r"-?[0-9]{1,9}", typed):
        if (total := int(typed) + dice.modifier) not in totals(die).ways:
            raise BadDice(f"{die} cannot show {quote(typed)}. Give each roll, with commas between.")
        return total
    rolls = (typed.replace(",", " "),) if typed and len(dice.terms) == 1 else typed_dice(typed)
    dealer = Dealer(Script(rolls), seed, 0, 0)
    total = dealer.chance(0, "").roll(dice, "")
    dealer.finish()
    return total


def _remark(table: RollTable, landing: Landing, options: Rolling) -> str:
    said = []
    if table.modifier and options.modifier is None and options.value is None:
        said.append(f"The table calls for {table.rolled_with}, and no modifier was given.")
    if not landing.rows:
        said.append(f"No row has {landing.total}.")
        if spans := [row.span.written() for row in landing.nearest]:
            said.append(f"The nearest {'are' if spans[1:] else 'is'} {series(spans)}.")
        if table.unread:
            place, cell = table.unread[0]
            said.append(f"{quote(cell)} at {place} was not understood, and may be the row.")
    return " ".join(said)
