"""JSON Schema for the API's types, in the part of it that client generators agree on.

msgspec's own says what can be read, where a client needs to know what is always sent. It also names
a class after its module as soon as another shares its name, so installing a game would rename them.
"""

import ast
import inspect
import re
import sys
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import Any, get_origin

from msgspec import NODEFAULT, json
from msgspec import inspect as kinds

from sawbones.inputs.fields import Input, fields_of

Json = dict[str, Any]

PLAIN: dict[type, Json] = {
    kinds.NoneType: {"type": "null"},
    kinds.BoolType: {"type": "boolean"},
    kinds.FloatType: {"type": "number"},
}
FRACTION = {"type": "string", "description": "Exact, as 5/7, or if simulated a decimal, as 0.7143."}
INTERVAL = {
    "type": "array",
    "items": {"type": "string"},
    "description": "If it was simulated, the ends of its 95% interval.",
}
ID = {"type": "integer", "minimum": 1}


def identifier(game: str) -> str:
    """A game's id as a word that any language can begin a name with."""
    return re.sub(r"\W", "_", game if game[0].isalpha() else f"game_{game}")


class Schemas:
    """Describe what is taken before what is sent: a type that is both has the laxer schema."""

    def __init__(self) -> None:
        self.named: dict[str, Json] = {}
        self._names: dict[Any, str] = {}
        self._taken, self._game = False, ""

    def of(self, annotation: Any, *, taken: bool = False, game: str = "") -> Json:
        """`taken` is for part of a request. A `game` gives its name to its own types."""
        self._taken, self._game = taken, game
        return self._schema(kinds.type_info(annotation))

    def parameters(self, query: type[Input]) -> Json:
        """The schema of a query, which is spelled out in its route and so has no name."""
        self._taken, self._game = True, ""
        struct = kinds.type_info(query)
        assert isinstance(struct, kinds.StructType)
        return self._object(struct, query)

    def _schema(self, kind: kinds.Type) -> Json:
        match kind:
            case kinds.Metadata():
                return self._schema(kind.type) | _given(**kind.extra_json_schema or {})
            case kinds.IntType():
                return _given(type="integer", minimum=kind.ge, maximum=kind.le)
            case kinds.StrType():
                return _given(type="string", maxLength=kind.max_length, pattern=kind.pattern)
            case kinds.LiteralType():
                words = all(isinstance(value, str) for value in kind.values)
                return {"type": "string" if words else "integer", "enum": list(kind.values)}
            case kinds.TupleType():
                # Not `prefixItems`, which generators either refuse or read in two ways.
                items = [self._schema(each) for each in kind.item_types]
                order = ", then ".join(each.get("type", "any value") for each in items)
                length = {"minItems": len(items), "maxItems": len(items)}
                return {"type": "array", "items": any_of(items), "description": order} | length
            case kinds.CollectionType():
                return {"type": "array", "items": self._schema(kind.item_type)}
            case kinds.DictType():
                values = self._schema(kind.value_type)
                return {"type": "object", "additionalProperties": values or True}
            case kinds.UnionType():
                return any_of([self._schema(each) for each in kind.types])
            case kinds.StructType():
                return {"$ref": f"#/components/schemas/{self._component(kind)}"}
            case kinds.CustomType() if kind.cls is Fraction:
                return FRACTION
        return PLAIN.get(type(kind), {})

    def _component(self, struct: kinds.StructType) -> str:
        if struct.cls not in self._names:
            cls = get_origin(struct.cls) or struct.cls
            name = self._names[struct.cls] = self._name(cls)
            self.named[name] = {}  # Reserved, since its fields may lead back to it.
            about = inspect.cleandoc(cls.__doc__ or "")
            self.named[name] = _given(description=about) | self._object(struct, cls)
        return self._names[struct.cls]

    def _name(self, cls: type) -> str:
        name, package = cls.__name__, cls.__module__.split(".")
        if self._game and (package[0] != "sawbones" or package[1] == "games"):
            words = identifier(self._game).split("_")
            name = "".join(word.capitalize() for word in words) + name
            if not self._taken:  # One game's `harm` is both an action and a thing that is had.
                name = name.removesuffix("Status") + "Status"
        while name in self.named:
            name += "Other"
        return name

    def _object(self, struct: kinds.StructType, cls: Any) -> Json:
        properties: Json = {}
        if struct.tag_field:
            properties[struct.tag_field] = {"type": "string", "const": struct.tag}
        required = list(properties)
        sparse = self._taken or cls.__struct_config__.omit_defaults
        inputs = fields_of(cls) if issubclass(cls, Input) else ()
        characters = {each.name for each in inputs if each.offer == "characters"}
        for field in struct.fields:
            name, schema = field.encode_name, self._schema(field.type)
            about = schema.get("description") or _comments(cls).get(field.name, "")
            if name in characters:
                schema = _or_id(schema)
            # In words, since generators take `default` to mean that the field is always there.
            if sparse and field.default is not NODEFAULT and field.default:
                about = f"{about} If left out, {json.encode(field.default).decode()}.".strip()
            properties[name] = schema | _given(description=about)
            if FRACTION in (schema, *schema.get("anyOf", ())):
                properties[f"{name}_interval"] = INTERVAL
            if field.required or not sparse:
                required.append(name)
        closed = False if self._taken and struct.forbid_unknown_fields else None
        return _given(
            type="object",
            properties=properties,
            required=required or None,
            additionalProperties=closed,
        )


def any_of(schemas: list[Json]) -> Json:
    options: list[Json] = []
    for schema in schemas:
        options += [each for each in schema.get("anyOf", [schema]) if each not in options]
    return options[0] if len(options) == 1 else {"anyOf": options}


def _or_id(schema: Json) -> Json:
    """Wherever a character's name will do, so will their id."""
    if "anyOf" in schema:
        return any_of(list(map(_or_id, schema["anyOf"])))
    if schema.get("type") == "array":
        return schema | {"items": _or_id(schema["items"])}
    return any_of([{"type": "string"}, ID]) if schema.get("type") == "string" else schema


def _given(**keywords: object) -> Json:
    return {key: value for key, value in keywords.items() if value not in (None, "")}


def _comments(cls: type) -> dict[str, str]:
    """The docstring that stands under each field, which Python itself does not keep."""
    ours = (base for base in reversed(cls.__mro__) if base.__module__.startswith("sawbones."))
    found = (_comments_in(base.__module__).get(base.__name__, {}) for base in ours)
    return {field: text for comments in found for field, text in comments.items()}


@cache
def _comments_in(module: str) -> dict[str, dict[str, str]]:
    source = sys.modules.get(module)  # A game from a file has none.
    found: dict[str, dict[str, str]] = {}
    statements = ast.parse(inspect.getsource(source)).body if source else []
    for cls in (each for each in statements if isinstance(each, ast.ClassDef)):
        for pair in pairwise(cls.body):
            match pair:
                case ast.AnnAssign(ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                    found.setdefault(cls.name, {})[field] = inspect.cleandoc(text)
    return found
