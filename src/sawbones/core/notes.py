"""The GM's notes on a character, which may run out (G9)."""

from collections.abc import Sequence
from itertools import chain, repeat
from typing import Annotated, Any, NamedTuple, TypeVar

from msgspec import field
from msgspec.structs import replace

from sawbones import limits
from sawbones.core.action import Action
from sawbones.core.durations import LONGEST, parse_duration, span
from sawbones.core.party import Character, Party
from sawbones.core.status import Countdown
from sawbones.errors import BadInput, PastLimit, Refusal
from sawbones.inputs.fields import Id, Prose, Several, Text, about
from sawbones.words import quote

S = TypeVar("S")


class Jotting(NamedTuple):
    text: str
    ends: int
    """A time on the clock and not a countdown, so that a wait need not touch it. 0 for never."""


class Note(Action[Any, Any], frozen=True):
    """Keep a note on characters, for good or for a time. Players never see it."""

    command = "note"
    example = 'Roo "owes the doctor a favour"'
    arguments = ("who", "text")
    role = "correction"
    needs_living = False
    who: Several
    text: Annotated[Prose, about("The note.")] = ""
    erase: Annotated[Id | None, about("The number of a note to erase.")] = None
    lasts: Annotated[Text, about("How long it lasts, such as 3r or 10min.")] = field(
        default="", name="for"
    )

    def play(self, party: Party[Any, Any]) -> None:
        if not self.text and (self.lasts or not self.erase):
            raise BadInput("Give the note's text, or the number of a note to erase.")
        round = party.game.timing.round
        seconds = parse_duration(self.lasts, round) if self.lasts else 0
        lasting = f" for {span(seconds, round)}" if seconds else ""
        for character in party.find_all(self.who) or party.targets(self.who):
            notes, chance = notes_of(character), party.chance(character, secret=True)
            if self.erase:
                erased = notes.pop(_place(party, character, self.erase))
                chance.tell(f"loses the note: {erased.text}")
            if self.text:
                notes.append(Jotting(self.text, seconds and party.clock + seconds))
                chance.tell(f"has a note{lasting}: {self.text}")
            if len(notes) > limits.NOTES:
                raise PastLimit(f"A character holds {limits.NOTES} notes. Erase one first.")
            party.save(with_notes(character, notes))


def _place(party: Party[Any, Any], character: Character[Any], number: int) -> int:
    """Of the note that a number meant when it was typed, though others have since come or gone."""
    texts, meanings = character.notes, party.dealer.meanings
    which, how_many = f"note {number} of {character.id}", f"notes of {character.id}"
    place, meant = number - 1, meanings.get(which)
    if meant is not None and texts[place:number] != (meant,):
        if meant in texts:
            place = texts.index(meant)
        elif meanings.get(how_many) != str(len(texts)):  # With as many, it was only amended.
            raise Refusal(f"{character.name} has no note {quote(meant)}.")
    if place >= len(texts):
        raise Refusal(f"{character.name} has no note {number}.")
    meanings |= {which: texts[place], how_many: str(len(texts))}
    return place


def notes_of(character: Character[S]) -> list[Jotting]:
    return list(map(Jotting, character.notes, chain(character.note_ends, repeat(0))))


def with_notes(character: Character[S], notes: Sequence[Jotting]) -> Character[S]:
    texts, ends = tuple(note.text for note in notes), tuple(note.ends for note in notes)
    return replace(character, notes=texts, note_ends=ends if any(ends) else ())


def run_out(party: Party[S, Any], character: Character[S], seconds: int) -> None:
    """End the notes whose time is up, so far into a wait."""
    character = party.changed.get(character.id) or character
    chance, kept = party.chance(character, secret=True), []
    chance.at(seconds)
    for note in notes_of(character):
        if 0 < note.ends <= party.clock + seconds:
            chance.tell(f"has a note run out: {note.text}")
        else:
            kept.append(note)
    party.save(with_notes(character, kept))


def time_left(character: Character[S], clock: int, round: int) -> tuple[Countdown | None, ...]:
    return tuple(
        Countdown(end - clock, f"{span(end - clock, round)} left") if end else None
        for end in character.note_ends
    )


def sound(character: Character[S], clock: int) -> bool:
    """Whether play could have left a character's notes with these ends."""
    running = all(0 < end - clock <= LONGEST for end in character.note_ends if end)
    return running and character == with_notes(character, notes_of(character))
