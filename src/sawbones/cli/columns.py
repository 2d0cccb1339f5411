"""Fitting text to a terminal, where a character takes no column, one or two."""

import sys
import unicodedata

ELLIPSIS = ".."


def page_width(in_a_pipe: int = sys.maxsize) -> int:
    """A pipe has no edge."""
    if not sys.stdout.isatty():
        return in_a_pipe
    from shutil import get_terminal_size  # slow to import

    return get_terminal_size().columns


def width(text: str) -> int:
    return sum(map(_columns, text))


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def abridged(text: str, columns: int) -> str:
    """Cut in the middle, since it is often their ends that tell names apart."""
    if width(text) <= columns:
        return text
    room = columns - len(ELLIPSIS)
    end = _start(text[::-1], room // 2)[::-1]
    return _start(text, room - width(end)) + ELLIPSIS + end


def wrapped(text: str, columns: int) -> list[str]:
    """Broken at spaces. A word that is too long is left to the terminal."""
    first, *words = text.split(" ")
    lines, used = [first], width(first)
    for word in words:
        used += 1 + width(word)
        if used <= columns:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
            used = width(word)
    return lines


def _start(text: str, columns: int) -> str:
    for end, character in enumerate(text):
        columns -= _columns(character)
        if columns < 0:
            return text[:end]
    return text


def _columns(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
