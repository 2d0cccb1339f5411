"""Keeping people's text as text, and within a length."""

import re
from collections.abc import Iterator

from sawbones.discord import limits

JOINER = "\u2060"
"""Invisible. After an `@` it spoils a mention, and between backticks a code fence."""

_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKUP = re.compile(
    r"""
    [\\`*_~|\[\]<>\#]
    | :(?=\S) | (?<=[a-z])/(?=\S)     # a link, an invitation or an emoji
    | ^[-+] | (?<=\d)[.)](?=\s)       # a list
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ESCAPE = re.compile(r"\\(.)|\*\*|~~")


def one_line(text: str) -> str:
    return " ".join(_UNSEEN.sub(" ", text).split())


def escaped(text: str) -> str:
    """One line that Discord will show as it is, with no Markdown, link or mention."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text)).replace("@", f"@{JOINER}")


def escaped_lines(text: str) -> str:
    return "\n".join(map(escaped, text.splitlines()))


def bold(text: str) -> str:
    return f"**{escaped(text)}**"


def signed(markdown: str, *small_print: str) -> str:
    """The bot posts in its own name, so it says at whose word."""
    return f"{markdown}\n-# {escaped(' · '.join(small_print))}"


def unescaped(markdown: str) -> str:
    """For a file, in which nothing is Markdown."""
    return _ESCAPE.sub(r"\1", markdown).replace(JOINER, "")


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: _whole(text, most - 1)]}…"


def label(text: str, most: int = limits.DESCRIPTION) -> str:
    """For a button, a choice or a description, which take no Markdown and may not be blank."""
    return clipped(one_line(text), most) or "…"


def pages(markdown: str, most: int = limits.MESSAGE) -> Iterator[str]:
    """Split between lines if that can be done, and else between words."""
    rest = markdown.strip("\n")
    while len(rest) > most:
        breaks = (rest.rfind("\n", 0, most + 1), rest.rfind(" ", most // 2, most + 1))
        end = next((place for place in breaks if place > 0), _whole(rest, most))
        if rest[:end].strip():
            yield rest[:end]
        rest = rest[end:].lstrip("\n")
    if rest.strip():
        yield rest


def fenced(text: str) -> Iterator[str]:
    """Pages in a fixed width, for columns of figures."""
    safe = text.replace("`", f"`{JOINER}").replace("@", f"@{JOINER}")
    return (f"```\n{page}\n```" for page in pages(safe, limits.MESSAGE - len("```\n\n```")))


def _whole(text: str, end: int) -> int:
    """Where to cut, so as not to part a backslash from what it escapes."""
    return end - (end - len(text[:end].rstrip("\\"))) % 2
