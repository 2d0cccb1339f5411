"""The text that a new game file starts from."""

import json
import re
import unicodedata
from importlib.resources import files

from sawbones.catalog.games import AnyGame
from sawbones.compiler.places import Places
from sawbones.errors import Refusal
from sawbones.words import one_line

UNNAMED = "my-game"


def starter() -> str:
    return files(__package__).joinpath("starter.toml").read_text("utf-8")


def source_of(game: AnyGame) -> str:
    if not game.source:
        raise Refusal(
            f"{game.id} is written in Python, so it has no file. "
            "See sawbones game list for the games that are files."
        )
    return game.source


def renamed(text: str, name: str) -> str:
    """With an id and a title of its own, both made from `name`."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    id = "-".join(re.findall("[a-z0-9]+", plain[:30])) or UNNAMED
    title = " ".join(re.split(r"[-_\s]+", one_line(name)[:40])).strip() or id
    for key, value in {"id": id, "title": title[:1].upper() + title[1:]}.items():
        text = _with(text, key, value)
    return text


def _with(text: str, key: str, value: str) -> str:
    """The rest of the line stays, since it may hold a comment."""
    places, lines = Places(text), text.split("\n")
    (line, start), (last, end) = places.of((key,), 0), places.of((key,), len(text))
    written = lines[line - 1]
    if line != last or written[start - 2 : start - 1] != '"':
        raise Refusal(f'To start from that file, write its {key} as {key} = "...", on one line.')
    inside = json.dumps(value, ensure_ascii=False)[1:-1]
    lines[line - 1] = written[: start - 1] + inside + written[end - 1 :]
    return "\n".join(lines)
