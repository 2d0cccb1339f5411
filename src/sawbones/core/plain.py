"""The base of what the library reports."""

from msgspec import Struct, json


class Plain(Struct, frozen=True):
    """Data and nothing more."""

    def to_json(self) -> str:
        """With the fields that the command line's `--json` and the HTTP API give."""
        return json.encode(self).decode()
