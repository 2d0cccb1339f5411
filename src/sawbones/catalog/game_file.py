"""Game files of format 1: a designer's ladder, or their rows of the Casus Mus effects table."""

import json
import re
import tomllib
from collections.abc import Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from sawbones import limits
from sawbones.catalog.ladders import step_of
from sawbones.catalog.sources import opens_as_toml
from sawbones.core.durations import parse_duration, shorthand
from sawbones.errors import Refusal, refusal_of
from sawbones.games.casus_mus.effects import Row
from sawbones.games.ladder.tables import Ladder, Rung
from sawbones.inputs.fields import Count, Text
from sawbones.tables.model import RecoveryTable
from sawbones.words import fold, match, printable

FORMAT = 1
_OUR_KEYS = re.compile(
    r"""(?im)^[ \t]*(\[\[ *(steps|effects) *\]\]|"?(game|steps|effects)"? *= *["'\[])"""
)


class StepFile(Struct, frozen=True, forbid_unknown_fields=True):
    name: Text
    untreated: tuple[Count, Count, Count]
    treated: tuple[Count, Count, Count] | None = None


class LadderFile(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    format: Literal[1] = 1
    game: str = "ladder"
    title: Text = ""
    interval: Text = "1d"
    die: Annotated[int, Meta(ge=2, le=limits.SIDES)] = 100
    high_is_good: bool = False
    healed: Text = "Healed"
    dead: Text = "Dead"
    steps: Annotated[tuple[StepFile, ...], Meta(min_length=1, max_length=limits.LADDER_STEPS)]


class EffectsFile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: Literal[1] = 1
    game: str = "casus-mus"
    effects: tuple[Row, ...]


def recognises(text: str) -> bool:
    return bool(opens_as_toml(text) and _OUR_KEYS.search(text.replace("\xa0", " ")))


def read(text: str) -> RecoveryTable | tuple[Row, ...]:
    try:
        given = _lowered(tomllib.loads(text.replace("\xa0", " ")))
        version = given.get("format")
        if isinstance(version, int) and version > FORMAT:
            raise Refusal(
                f"That game file is from a newer Sawbones (format {version}). Upgrade first."
            )
        game = str(given.get("game", "casus-mus" if "effects" in given else "ladder"))
        if match(game, ("ladder", "casus-mus"), "game file for") == "ladder":
            return _ladder(msgspec.convert(given, LadderFile, strict=False))
        rows = msgspec.convert(given, EffectsFile, strict=False).effects
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise refusal_of(
            "faulty-game", f"That game file cannot be read: {printable(str(error))[:200]}."
        ) from None
    if len({row.roll for row in rows}) < len(rows):
        raise refusal_of(
            "faulty-game", "That game file gives one roll two effects. Keep one of them."
        )
    return rows


def _lowered(value: Any, key: str = "") -> Any:
    """Keys in any letter case, with `_` or `-`, and characteristics in any case too."""
    if isinstance(value, dict):
        keys = {k: k.lower().replace("_", "-") for k in value}
        return {keys[k]: _lowered(v, keys[k]) for k, v in value.items()}
    if isinstance(value, list):
        return [_lowered(item, key) for item in value]
    if key == "of":
        return fold(str(value)).upper()
    if key == "dice":
        return str(value)
    return " ".join(printable(value).split()) if isinstance(value, str) else value


def _ladder(file: LadderFile) -> RecoveryTable:
    rungs = (Rung(step.name, step.untreated, step.treated or step.untreated) for step in file.steps)
    steps = (
        step_of(rung, file.die, file.high_is_good, f"step {n}") for n, rung in enumerate(rungs, 1)
    )
    interval = shorthand(parse_duration(file.interval))
    return RecoveryTable(file.title, file.healed, file.dead, tuple(steps), "", interval)


def write_ladder(ladder: Ladder) -> str:
    file = LadderFile(
        title=ladder.title,
        interval=shorthand(ladder.interval),
        die=ladder.die,
        high_is_good=ladder.high_is_good,
        healed=ladder.healed,
        dead=ladder.dead,
        steps=tuple(StepFile(rung.name, rung.untreated, rung.treated) for rung in ladder.rungs),
    )
    comment = "Mildest first. How many of the die's faces recover, continue and aggravate."
    return _toml(file, "steps", comment)


def write_effects(rows: Sequence[Row]) -> str:
    file = EffectsFile(effects=tuple(rows))
    return _toml(file, "effects", "Each replaces that row of the table.")


def _toml(file: Struct, list_key: str, comment: str) -> str:
    def pairs(values: dict[str, Any]) -> list[str]:
        return [f"{key} = {inline(value)}" for key, value in values.items()]

    def inline(value: Any) -> str:
        if isinstance(value, dict):
            return f"{{ {', '.join(pairs(value))} }}"
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(inline, value))}]"
        return json.dumps(value, ensure_ascii=False)

    values = msgspec.to_builtins(file)
    items = ["\n".join([f"[[{list_key}]]", *pairs(item)]) for item in values.pop(list_key)]
    return "\n".join([*pairs(values), "", f"# {comment}", "\n\n".join(items), ""])
