"""Matching what people type, and wording what we say back."""

import re
import unicodedata
from collections.abc import Iterable

from sawbones.errors import Unknown

_NUMBER = "number:"

# Control codes, direction overrides and lone surrogates: none belongs in a name or a note.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

NONCHARACTERS = re.compile(
    "[\ufdd0-\ufdef"
    + "".join(chr(plane << 16 | last) for plane in range(17) for last in (0xFFFE, 0xFFFF))
    + "]"
)
"""Code points that XML and fonts reject. New text holds none, but saved text may."""
# Unicode's default-ignorable code points, and three more that are drawn as a blank.
_INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff\u2800\ufffc\U0001d159]+"
)
# Those that shape the character before them: variation selectors, joiners and a flag's tags.
_SHAPING = re.compile(
    "[\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]?[\u200c\u200d]?"
    "|[\U000e0020-\U000e007e]+\U000e007f"
)
GROUPED = r"[1-9]\d{0,2}(?:,\d{3})+"
"""The pattern of a number with commas between its thousands."""


def fold(name: str) -> str:
    """The form in which names are compared: `first_aid` and `First Aid` are one name."""
    # Campaigns keep this as a key, so it must never change for a name that could be saved.
    words = unicodedata.normalize("NFKC", name).casefold().replace("_", "").replace("-", "").split()
    return "".join(words).encode(errors="backslashreplace").decode()


def appearance(name: str) -> str:
    """What the eye has to go by: `fold`, less all that is invisible."""
    return fold(_INVISIBLE.sub("", name))


def visible(name: str) -> str:
    """Without the invisible characters that come with pasting. Persian and emoji keep theirs."""
    return _INVISIBLE.sub(lambda run: run[0] if _shapes(run) else "", name).strip()


def spelled_out(text: str, shaping: bool = False) -> str:
    """`Ana<U+200B>`: what cannot be seen, in a form that can be seen and typed."""

    def codes(run: re.Match[str]) -> str:
        return "".join(f"<U+{ord(each):04X}>" for each in run[0])

    text = _INVISIBLE.sub(lambda run: run[0] if _shapes(run) and not shaping else codes(run), text)
    return NONCHARACTERS.sub(codes, text)


def as_saved(typed: str) -> str:
    """The reverse of `spelled_out`."""
    return re.sub(r"(?i)<U\+((?:10|[0-9A-F])?[0-9A-F]{4})>", lambda m: chr(int(m[1], 16)), typed)


def _shapes(run: re.Match[str]) -> bool:
    """Whether these invisible characters do something. After a Latin letter, say, none does."""
    text, (start, end) = run.string, run.span()
    if not start or not _SHAPING.fullmatch(run[0]):
        return False
    before = text[start - 1]
    if before.isascii():
        return text[end : end + 1] == "\u20e3"  # A keycap.
    return not before.isspace() and not (before.isalpha() and before.lower() != before.upper())


def by_id(name: str | int) -> str:
    """A character as text names them. Bare digits could be a name, or an amount of harm."""
    return name if isinstance(name, str) else f"id:{name}"


def as_number(number: int) -> str:
    """A number in an action's field: an id, though a program may mean a name of digits."""
    return f"{_NUMBER}{number}"


def may_be_a_name(typed: str) -> bool:
    return typed.startswith(_NUMBER)


def id_in(typed: str) -> int | None:
    found = re.fullmatch(rf"(?i)(?:id:|{_NUMBER})([0-9]{{1,15}})", typed.strip())
    return int(found[1]) if found else None


def match(typed: str, names: Iterable[str], what: str) -> str:
    """The one of `names` that was typed, in any letter case."""
    known = {fold(name): name for name in names}
    if fold(typed) not in known:
        raise unknown(typed, known.values(), what)
    return known[fold(typed)]


def completions(typed: str, names: Iterable[str]) -> list[str]:
    """The name that was typed in full, or else all that begin so."""
    start = fold(typed)
    found = [name for name in names if fold(name).startswith(start)]
    return [name for name in found if fold(name) == start][:1] or found


def expand(typed: str, names: Iterable[str], what: str, mark: str = "") -> str:
    """As `match`, but a name may be cut short while that is unambiguous."""
    names = list(names)
    found = completions(typed, names) if fold(typed) else []
    if len(found) > 1:
        either = series((mark + name for name in found), "or")
        raise Unknown(f"{quote(mark + typed)} could be {either}. Type more of it.")
    if not found:
        raise unknown(mark + typed, (mark + name for name in names), what)
    return found[0]


def unknown(typed: str, names: Iterable[str], what: str) -> Unknown:
    """A refusal that suggests the nearest name, or lists them."""
    from difflib import get_close_matches

    known = {fold(name): name for name in names}
    problem = f"There is no {what} {quote(typed)}."
    if near := get_close_matches(fold(typed)[:100], known, n=1):
        alike = [name for key, name in known.items() if key.startswith(fold(typed))]
        meant = series(alike, "or") if 1 < len(alike) <= 8 else known[near[0]]
        return Unknown(f"{problem} Did you mean {meant}?")
    if not known:
        return Unknown(f"{problem} There are none yet.")
    shown = list(known.values())
    listed = series(shown, "or") if len(shown) <= 16 else f"{', '.join(shown[:12])}, and so on"
    return Unknown(f"{problem} Choose from {listed}.")


def printable(text: str) -> str:
    """Text that cannot steer a terminal or spoil a document."""
    return NONCHARACTERS.sub("\ufffd", UNPRINTABLE.sub("\ufffd", text))


def one_line(text: str) -> str:
    """Printable text that cannot pass for two lines, or for other text that looks the same."""
    text = re.sub("\r?\n|[\u2028\u2029]", " / ", text)
    return printable(spelled_out(text))


def quote(text: object) -> str:
    """What someone typed, cut short enough to repeat in a message."""
    shown = one_line(str(text)[:200])
    return f"'{shown}'" if len(shown) <= 60 else f"'{shown[:57]}...'"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def series(items: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final
