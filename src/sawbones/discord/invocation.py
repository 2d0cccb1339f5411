"""One use of a command or a button, as plain data that another thread or process can be given."""

from typing import Any

from msgspec import Struct

from sawbones.discord.channels import Person


class Invocation(Struct, frozen=True):
    id: str
    """The interaction's, which the library takes as a request id."""
    server: int
    channel: int
    parent: int | None
    """In a thread, its channel."""
    place: str
    """The channel's name."""
    person: Person
    manages_server: bool
    command: str
    values: dict[str, Any]
    """By option. A user is a `Person`, and an attachment is its bytes."""
    focus: str = ""
    """The option that is being typed, if this asks for completions."""
