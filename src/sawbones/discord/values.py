"""Several values in one option, since Discord has no lists."""

import re

from sawbones import Refusal

_KEY = re.compile(r"(?:^|[\s,])([^\s,=]+)=")


def items(text: str) -> list[str]:
    return [each.strip() for each in text.split(",") if each.strip()]


def pairs(text: str) -> dict[str, str]:
    """`con=13 cause=the mill cat`. A value runs on until the next key."""
    stray, *parts = _KEY.split(text.strip())
    if stray:
        raise Refusal(f"Give KEY=VALUE, as in a=1 b=2, and not '{stray}'.")
    found = dict(zip(parts[::2], (each.strip(' ,"') for each in parts[1::2]), strict=True))
    if 2 * len(found) < len(parts):
        raise Refusal("A key is given twice. Give each once.")
    return found
