"""Game files of format 2, which hold a whole game. Telling one needs no table reader."""

import re
from typing import Any

_OPENING = re.compile(r"""\[\[|\[[\w."' -]+\]\s*(#|$)|["']?[\w-]+["']?\s*=""")
_OUR_KEYS = re.compile(
    r"""(?im)^[ \t]*(["']?format["']?[ \t]*=[ \t]*["']?[2-9]|\[ *(sheet|values|states|actions)\b)"""
)


def opens_as_toml(text: str) -> bool:
    """A page that only quotes a game file does not."""
    lines = (line.strip() for line in text.split("\n"))
    first = next((line for line in lines if line and not line.startswith("#")), "")
    return bool(_OPENING.match(first))


def recognises(text: str) -> bool:
    """Even one with faults, so that it is the compiler that says what they are."""
    return opens_as_toml(text) and bool(_OUR_KEYS.search(text))


def fingerprint(text: str) -> str:
    """Tells one version from another, which an id does not."""
    from hashlib import sha256  # slow to import

    return sha256(text.encode()).hexdigest()[:16]


def rewritten(old: str, new: str) -> list[str]:
    """The keys at which two versions differ, such as `actions.hit`."""
    import tomllib

    def parts(text: str) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in tomllib.loads(text).items():
            inner = value if isinstance(value, dict) else {"": value}
            found |= {f"{key}.{name}".rstrip("."): each for name, each in inner.items()}
        return found

    was, now = parts(old), parts(new)
    return [key for key in was | now if was.get(key) != now.get(key)]
