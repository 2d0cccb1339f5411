"""What a campaign saves. The journal holds results, so opening it never reruns a rule."""

from collections.abc import Iterable
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct, field

from sawbones.campaign.edits import Edit
from sawbones.campaign.script import Script
from sawbones.core.party import Character
from sawbones.core.plain import Plain
from sawbones.inputs.fields import Whole
from sawbones.probability.chance import Trend

S = TypeVar("S")
R = TypeVar("R")

Kind = Literal["action", "correction", "undo", "redo"]
Reversal = Literal["undo", "redo"]


class Unplayable(Exception):
    """Its message says what was saved that play could not have made."""


class Roll(Struct, frozen=True, forbid_unknown_fields=True):
    """One group of dice."""

    dice: str
    total: int
    faces: tuple[int, ...]
    """Empty if a person rolled real dice and typed the total."""


class Line(Struct, frozen=True, forbid_unknown_fields=True):
    """One sentence of the story."""

    text: str
    clock: Whole
    character: Whole = 0
    """Whom it is about; 0 for everybody."""
    secret: bool = False
    rolls: tuple[Roll, ...] = ()
    trend: Trend = ""

    def __str__(self) -> str:
        return self.text


class Entry(Plain, frozen=True, forbid_unknown_fields=True):
    """One action in the journal, or the undoing or redoing of one."""

    number: Whole
    kind: Kind
    command: str
    input: dict[str, Any]
    lines: tuple[Line, ...]
    of: Whole = 0
    """For an undo or a redo, the number of the action."""
    undone: bool = False
    """Worked out when the log is read, and never saved as true."""
    struck: bool = False
    """Likewise. The `input` and `lines` of any entry are then as a rewrite has left them."""

    @property
    def stands(self) -> bool:
        """It is an action that still counts."""
        return not (self.of or self.undone or self.struck)

    @property
    def gist(self) -> str:
        return next((line.text for line in self.lines if not line.rolls), self.command)

    def __str__(self) -> str:
        fate = " (undone)" if self.undone else " (struck out)" if self.struck else ""
        return f"{self.number}{fate}. {' '.join(map(str, self.lines)) or self.command}"


class Telling(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry as it stands after a rewrite."""

    input: dict[str, Any]
    lines: tuple[Line, ...]
    script: Script | None
    struck: bool = False


class Snapshot(Struct, Generic[S, R], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The campaign at one moment. It may have only the rules and the people that matter."""

    clock: Whole
    phase: str
    dice_rolled: Whole
    rules: R | None = None
    characters: dict[Whole, Character[S] | None] = field(default_factory=dict)
    source: str | None = None
    """The game file. With it come the rules and everyone, since they are in its terms."""

    def holds(self, edit: Edit) -> bool:
        """Whether it has the part of the campaign that an edit is to."""
        if edit.at[:1] == ("rules",):
            return self.rules is not None
        if edit.at[:1] == ("source",):
            return self.source is not None
        return _character(edit) in (None, *self.characters)


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    entry: Entry
    edits: tuple[Edit, ...]
    """What it did to the campaign, taken as a `Snapshot`."""
    script: Script | None = None
    """Its dice and choices. An undo or a redo has none, nor has `revise` or format 1."""
    retold: dict[Whole, Telling] = field(default_factory=dict)
    """For a strike or an amendment, the earlier entries that it made come out differently."""

    @property
    def mentions(self) -> set[int]:
        """Whom it concerns. 0 is among them if something was announced to everybody."""
        return mentioned(self.entry.lines) | {*edited(self.edits)}


def mentioned(lines: Iterable[Line]) -> set[int]:
    return {line.character for line in lines if line.character or not line.secret}


def edited(edits: Iterable[Edit]) -> list[int]:
    """The characters whom these edits change."""
    return list(dict.fromkeys(filter(None, map(_character, edits))))


def to_part(part: Literal["rules", "source"], edits: Iterable[Edit]) -> list[Edit]:
    return [edit for edit in edits if edit.at[:1] == (part,)]


def _character(edit: Edit) -> int | None:
    match edit.at:
        case ("characters", str(id), *_) if id.isdecimal() and len(id) < 16:
            return int(id)
    return None


class Marks(Struct, frozen=True):
    """After entry `number`: the entries that an undo and a redo would reverse, or 0."""

    number: int = 0
    undo: int = 0
    redo: int = 0
