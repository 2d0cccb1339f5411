"""All that a game's author needs, and a promise that it stays. See docs/adding-a-game.md.

Write `from sawbones import kit`, so that your own `Status` can subclass `kit.Status`.
"""

from msgspec import Struct, field
from msgspec.structs import replace

from sawbones.core.action import Action, Personal, Prefill
from sawbones.core.causes import Cause, from_cause
from sawbones.core.common import Add, Hide, HouseRules, Note, Remove, Rename, Reveal, Wait
from sawbones.core.corrections import (
    Correction,
    Facts,
    Foe,
    applied,
    corrected,
    facts,
    form,
    given,
    tell_changes,
)
from sawbones.core.durations import (
    DAY,
    HOUR,
    LONGEST,
    MINUTE,
    MONTH,
    ROUND,
    WEEK,
    parse_duration,
    shorthand,
    span,
)
from sawbones.core.foresight import Foresight, Forgetting
from sawbones.core.game import Forecasts, Game, Question
from sawbones.core.mistakes import Amend, Strike
from sawbones.core.numbered import (
    awaiting,
    by_number,
    check_room,
    numbered,
    one_of,
    swap,
    well_numbered,
    without,
)
from sawbones.core.options import Options
from sawbones.core.party import Character, Party
from sawbones.core.printed import PrintedRow, PrintedTable
from sawbones.core.ready import ReadyQuestion
from sawbones.core.rulebook import ours, page, parent, rule
from sawbones.core.sessions import NewSession
from sawbones.core.status import Bar, Card, Countdown, Fact, Pips, Status, Track, Widget, brief
from sawbones.core.timing import Timing
from sawbones.dice import Dice, Term, die, parse
from sawbones.dice.bands import Bands
from sawbones.dice.distribution import ways
from sawbones.errors import BadInput, PastLimit, Refusal
from sawbones.inputs.fields import (
    Amount,
    Change,
    Count,
    Hint,
    Id,
    Input,
    Offer,
    Prose,
    Several,
    Signed,
    Text,
    Who,
    Whole,
    about,
)
from sawbones.inputs.reading import as_given, chance_of, number_or_change, read, whole_number
from sawbones.kit.conformance import Conformance, Failure, check_game
from sawbones.probability.answer import (
    EVERY_PART,
    Answer,
    Breakdown,
    Figure,
    Outcome,
    Part,
    curve,
    days,
    percent,
)
from sawbones.probability.chance import Chance, Choice, Trend
from sawbones.probability.distribution import Distribution, curves
from sawbones.probability.lab import Course, Fate, Lab, Step
from sawbones.words import count, expand, fold, match, quote, series, unknown

__all__ = [
    "DAY",
    "EVERY_PART",
    "HOUR",
    "LONGEST",
    "MINUTE",
    "MONTH",
    "ROUND",
    "WEEK",
    "Action",
    "Add",
    "Amend",
    "Amount",
    "Answer",
    "BadInput",
    "Bands",
    "Bar",
    "Breakdown",
    "Card",
    "Cause",
    "Chance",
    "Change",
    "Character",
    "Choice",
    "Conformance",
    "Correction",
    "Count",
    "Countdown",
    "Course",
    "Dice",
    "Distribution",
    "Fact",
    "Facts",
    "Failure",
    "Fate",
    "Figure",
    "Foe",
    "Forecasts",
    "Foresight",
    "Forgetting",
    "Game",
    "Hide",
    "Hint",
    "HouseRules",
    "Id",
    "Input",
    "Lab",
    "NewSession",
    "Note",
    "Offer",
    "Options",
    "Outcome",
    "Part",
    "Party",
    "PastLimit",
    "Personal",
    "Pips",
    "Prefill",
    "PrintedRow",
    "PrintedTable",
    "Prose",
    "Question",
    "ReadyQuestion",
    "Refusal",
    "Remove",
    "Rename",
    "Reveal",
    "Several",
    "Signed",
    "Status",
    "Step",
    "Strike",
    "Struct",
    "Term",
    "Text",
    "Timing",
    "Track",
    "Trend",
    "Wait",
    "Who",
    "Whole",
    "Widget",
    "about",
    "applied",
    "as_given",
    "awaiting",
    "brief",
    "by_number",
    "chance_of",
    "check_game",
    "check_room",
    "corrected",
    "count",
    "curve",
    "curves",
    "days",
    "die",
    "expand",
    "facts",
    "field",
    "fold",
    "form",
    "from_cause",
    "given",
    "match",
    "number_or_change",
    "numbered",
    "one_of",
    "ours",
    "page",
    "parent",
    "parse",
    "parse_duration",
    "percent",
    "quote",
    "read",
    "replace",
    "rule",
    "series",
    "shorthand",
    "span",
    "swap",
    "tell_changes",
    "unknown",
    "ways",
    "well_numbered",
    "whole_number",
    "without",
]
