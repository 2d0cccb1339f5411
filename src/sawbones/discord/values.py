"""Several values in one option, since Discord has no lists."""

import re

from sawbones import Refusal

_KEY = re.compile(r"(?:^|[\s,])([^\s,=]+)=")
_NAME = re.compile(r"(?:^|[\s,]+)([^\s,=][^=]{0,99})=")


def items(text: str) -> list[str]:
    return [each.strip() for each in text.split(",") if each.strip()]


def pairs(text: str) -> dict[str, str]:
    """`con=13 cause=the mill cat`. A value runs on until the next key."""
    return _once_each(_split(_KEY, text))


def by_name(text: str) -> dict[str, str]:
    """`Sir Vex=1 Bo=2`. A name may have spaces, and a value has none."""
    return _once_each(_split(_NAME, text))


def gathered(text: str) -> dict[str, str | list[str]]:
    """As `pairs`, but a key that is repeated has a list."""
    found: dict[str, list[str]] = {}
    for key, value in _split(_KEY, text):
        found.setdefault(key, []).append(value)
    return {key: values if values[1:] else values[0] for key, values in found.items()}


def _split(key: re.Pattern[str], text: str) -> list[tuple[str, str]]:
    stray, *parts = key.split(text.strip())
    if stray:
        raise Refusal(f"Give KEY=VALUE, as in a=1 b=2, and not '{stray}'.")
    return list(zip(parts[::2], (each.strip(' ,"') for each in parts[1::2]), strict=True))


def _once_each(found: list[tuple[str, str]]) -> dict[str, str]:
    if len(dict(found)) < len(found):
        raise Refusal("A key is given twice. Give each once.")
    return dict(found)
