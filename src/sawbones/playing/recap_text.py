"""A recap, and its text for pasting into a chat."""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from sawbones.core.plain import Plain
from sawbones.words import one_line

MOST_ITEMS = 6
LONGEST_ITEM = 120
_MARKUP = re.compile(r"[\\`*_~|\[\]<>&#$]|:(?=\S)|%(?=%)|(?<=%)%")


class Tale(Struct, frozen=True):
    """One character's part of a recap."""

    id: int
    name: str
    now: str
    """How they are. Blank for a session that is long over."""
    hurts: tuple[str, ...]
    lasting: tuple[str, ...]
    notes: tuple[str, ...]


class Recap(Plain, frozen=True):
    """Who was hurt by what, and what lasts."""

    title: str
    session: int
    """0 for a whole life."""
    sessions: int
    """How many there have been."""
    characters: tuple[Tale, ...]
    foes: str
    text: str
    markdown: str

    def __str__(self) -> str:
        return self.text


def written(title: str, session: int, sessions: int, tales: Sequence[Tale], foes: str) -> Recap:
    plain = _lines(title, tales, foes, not session, _plain, "")
    marked = _lines(title, tales, foes, not session, _escaped, "**")
    return Recap(title, session, sessions, tuple(tales), foes, "\n".join(plain), "\n".join(marked))


def few(items: list[str]) -> list[str]:
    more = len(items) - MOST_ITEMS
    return items if more < 2 else [*items[:MOST_ITEMS], f"{more} more"]


def clipped(text: str) -> str:
    return text if len(text) <= LONGEST_ITEM else f"{text[: LONGEST_ITEM - 3].rstrip()}..."


def _lines(
    title: str, tales: Sequence[Tale], foes: str, life: bool, safe: Callable[[str], str], bold: str
) -> Iterator[str]:
    yield f"{bold}{safe(title)}{bold}"
    for tale in tales:
        now = [f"now {tale.now}"] if tale.now else []
        details = [*tale.lasting, *(f"Note: {note}" for note in tale.notes)]
        if life:
            yield from (f"- {safe(_capital(item))}" for item in [*tale.hurts, *now, *details])
            continue
        story = "; ".join([*tale.hurts, *now]) or "unhurt"
        yield f"- {bold}{safe(tale.name)}{bold}: {safe(story)}"
        yield from (f"  - {safe(item)}" for item in details)
    if foes:
        yield f"- {bold}Foes{bold}: {safe(foes)}"
    if not (tales or foes):
        yield "- Nobody was hurt."


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _plain(text: str) -> str:
    """A chat makes a mention of `@name` even in plain text, but not with a full-width sign."""
    return one_line(text).strip().replace("@", "\uff20")


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _plain(text))
