"""Rules as players read them, each clause with its origin."""

from typing import Literal

from msgspec import Struct

from sawbones.core.durations import MINUTE, span
from sawbones.words import count

Origin = Literal["page", "parent", "ours"]

ORIGINS: dict[Origin, str] = {
    "page": "printed on the game's own page",
    "parent": "from another page of the game, or from the game that it is based on",
    "ours": "the sources are silent, so Sawbones chose",
}


class Clause(Struct, frozen=True):
    origin: Origin
    text: str
    switch: str = ""
    """The house rule that changes this clause."""


class Rule(Struct, frozen=True):
    id: str
    title: str
    clauses: tuple[Clause, ...]


def rule(id: str, title: str, *clauses: Clause) -> Rule:
    return Rule(id, title, clauses)


def page(text: str, switch: str = "") -> Clause:
    return Clause("page", text, switch)


def parent(text: str, switch: str = "") -> Clause:
    return Clause("parent", text, switch)


def ours(text: str, switch: str = "") -> Clause:
    return Clause("ours", text, switch)


def common_rules(round: int) -> tuple[Rule, ...]:
    """Those of every game, given the seconds in its round."""
    lasts = count(round, "second") if round % MINUTE else span(round)
    units = ours(f"A round lasts {lasts}, a month 30 days and a year 365.")
    return (_ONE_CLOCK, rule("G2", "Units of time", units), *_OTHERS)


_ONE_CLOCK = rule(
    "G1",
    "One clock",
    ours("The whole party shares a clock, and many short waits come to the same as a long one."),
    ours(
        "When things fall due together, deadlines go before rolls, characters go in the order "
        "that they joined, and older wounds go first."
    ),
)
_OTHERS = (
    rule(
        "G3",
        "Real dice",
        ours(
            "You may roll anything yourself. For each group of dice, type what they add up to, "
            "without the modifier; for a pool, type the successes. 00 on a d100 means 100."
        ),
        ours("Damage or stress is rolled first, for each target in turn, then what it causes."),
    ),
    rule(
        "G4",
        "The dead",
        ours(
            "Nothing harms or heals the dead, and only a rule of the game's own can revive them. "
            "If a death was a slip, undo it."
        ),
    ),
    rule(
        "G5",
        "The GM's word",
        ours(
            "The GM may change a value, heal or erase a wound or scar, and keep notes. "
            "The log marks these as corrections, and shows all that each one changed."
        ),
        ours(
            "A signed number, such as +3, is a change. Correcting a sheet is not harm: damage "
            "taken stays, correcting back undoes it, and it may not kill."
        ),
    ),
    rule(
        "G6",
        "Groups",
        ours(
            "A group can stand for several names: rat1-8, rat*, party, foes, all, or out for the "
            "foes who have left the game. If someone has that very name, it means them."
        ),
        ours("A group leaves out the dead, unless you remove, hide or reveal it."),
    ),
    rule(
        "G7",
        "Foes",
        ours(
            "A foe is hurt like anyone else, and there it ends. It spends and chooses nothing, "
            "bears no lasting mark and has no forecast. Time neither heals nor kills it."
        ),
        ours(
            "No wait and no ending is held up for a foe. One who stops being a foe picks up "
            "their countdowns where they stood."
        ),
    ),
    rule(
        "G8",
        "Changing the past",
        ours(
            "Strike out or amend any entry, and those after it replay with their own dice and "
            "choices. Spare dice are dropped, missing ones are rolled, and all numbering is kept."
        ),
        ours(
            "You see the outcome before you agree, and one undo reverses it. It is refused if a "
            "later entry would become impossible."
        ),
    ),
    rule(
        "G9",
        "Notes that run out",
        ours("Give a note a length of time, and it counts down. Its end is logged."),
    ),
    rule(
        "G10",
        "Waiting for trouble",
        ours("A wait can break off at the moment when anyone but a foe gets worse."),
    ),
)
