"""A declared input as a command's options and its help."""

from collections.abc import Iterable, Sequence
from typing import Any

import click

from sawbones.errors import Refusal
from sawbones.inputs.fields import Field, Input, fields_of
from sawbones.inputs.reading import pairs
from sawbones.words import fold, quote, series

LONGEST_WORD = 44


class Declared(click.Command):
    """Each field is an option, and a group's are KEY=VALUE words. `read` checks the values."""

    def __init__(self, name: str, struct: type[Input], **settings: Any) -> None:
        self.fields = fields_of(struct)
        own = [_keys(field) if field.kind == "group" else option(field) for field in self.fields]
        settings["params"] = own + settings.get("params", [])
        settings["help"] = struct.__doc__
        super().__init__(name, **settings)

    def given(self, values: dict[str, Any], varied: bool = False) -> dict[str, Any]:
        """Take the declared fields out of all that click parsed. Variants may supply the rest."""
        given = {}
        for field in self.fields:
            value = values.pop(_variable(field))
            if value in (None, (), False):
                if field.required and not varied:
                    raise Refusal(f"Give --{field.name}. {field.help}")
                continue
            if field.kind == "group":
                _check_keyed(field, value)
            if field.kind == "map" and any("=" not in each for each in value):
                raise Refusal(f"--{field.name} takes NAME=VALUE. {field.help}")
            given[field.name] = pairs(value) if field.kind in ("map", "group") else value
        return given

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_keys(formatter, self.fields)
        super().format_options(ctx, formatter)


def option(field: Field, *aliases: str, **settings: Any) -> click.Option:
    names = [f"--{field.name}", *aliases, _variable(field)]
    if field.kind == "flag":
        return click.Option(names, is_flag=True, help=field.help, **settings)
    several = field.kind in ("list", "map")
    return click.Option(
        names, multiple=several, metavar=value_word(field), help=described(field), **settings
    )


def value_word(field: Field) -> str:
    """What stands for an option's value."""
    return {"number": "N", "map": "NAME=VALUE"}.get(field.kind, field.name.split("-")[-1].upper())


def usage_word(field: Field) -> str:
    word = "KEY=VALUE" if field.kind in ("map", "group") else field.name.upper()
    if field.kind in ("map", "group", "list"):
        word += "..."
    return word if field.required else f"[{word}]"


def described(field: Field) -> str:
    parts = [field.help]
    if field.choices:
        listed = "|".join(field.choices)  # It is wrapped only at spaces.
        parts.append(f"[{listed if len(listed) <= LONGEST_WORD else ', '.join(field.choices)}]")
    if field.default:
        parts.append(f"[default: {field.default}]")
    return " ".join(parts)


def write_keys(formatter: click.HelpFormatter, fields: Iterable[Field]) -> None:
    if rows := [(key.name, described(key)) for group in fields for key in group.fields]:
        with formatter.section("Keys"):
            formatter.write_dl(rows)


def _keys(group: Field) -> click.Argument:
    return click.Argument(
        [_variable(group)], nargs=-1, required=group.required, metavar=usage_word(group)
    )


def _check_keyed(group: Field, words: Sequence[str]) -> None:
    flags = [field.name for field in group.fields if field.kind == "flag"]
    for word in words:
        if "=" not in word and fold(word) not in map(fold, flags):
            raise Refusal(f"{quote(word)} is not {series(['KEY=VALUE', *flags], 'or')}.")


def _variable(field: Field) -> str:
    return f"field_{field.name.replace('-', '_')}"
