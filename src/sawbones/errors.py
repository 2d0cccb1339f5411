"""The errors that Sawbones raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

Code = Literal[
    "needs-confirming",
    "cancelled",
    "bad-dice",
    "bad-input",
    "not-found",
    "forbidden",
    "stale",
    "not-allowed",
    "past-limit",
    "faulty-game",
    "unavailable",
]


class Refusal(Exception):
    """A request that cannot be met. The message names the cause, and nothing has changed."""

    code: Code = "bad-input"
    """What kind of refusal it is. Unlike the message, it never changes between releases."""


class BadInput(Refusal):
    """What was given makes no sense, whatever the state of play."""


class WrongType(BadInput, TypeError):
    """A program gave a value of the wrong type."""


class BadDice(Refusal):
    """Dice cannot be read, or cannot show what they were said to."""

    code = "bad-dice"


class Unconfirmed(Refusal):
    """It would go ahead with a yes."""

    code = "needs-confirming"


class Cancelled(Refusal):
    """The GM was asked whether to go ahead, and said no."""

    code = "cancelled"


class NotAllowed(Refusal):
    """The rules do not allow it as things stand."""

    code = "not-allowed"


class PastLimit(Refusal):
    """It is more than Sawbones takes on."""

    code = "past-limit"


class Forbidden(Refusal):
    """The caller may not do that."""

    code = "forbidden"


class NotFound(Refusal):
    """The request names something that is not there."""

    code = "not-found"


class Unknown(NotFound):
    """A word names nothing that it could, whatever the state of play."""


class Faulty(Refusal):
    """A game's rule cannot be worked out, as when it divides by zero."""

    code = "faulty-game"


class Stale(Refusal):
    """The request was made against a campaign that has since moved on."""

    code = "stale"


class Unavailable(Refusal):
    """The campaign's file cannot be read or written."""

    code = "unavailable"


def refusal_of(code: Code, message: str) -> Refusal:
    """A plain `Refusal`, with any code."""
    made = Refusal(message)
    made.code = code
    return made


@contextmanager
def coded(code: Code) -> Iterator[None]:
    """What a plain `Refusal` means here, so that a game's rules need not say."""
    try:
        yield
    except Refusal as raised:
        if type(raised) is Refusal and "code" not in vars(raised):
            raised.code = code
        raise
