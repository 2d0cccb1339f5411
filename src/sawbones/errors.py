"""The errors that Sawbones raises on purpose."""


class Refusal(Exception):
    """A request that cannot be met. The message names the cause, and nothing has changed."""


class NotFound(Refusal):
    """The request names something that is not there."""


class Unknown(NotFound):
    """A word names nothing that it could, whatever the state of play."""


class Faulty(Refusal):
    """A game's rule cannot be worked out, as when it divides by zero."""


class Stale(Refusal):
    """The request was made against a campaign that has since moved on."""


class Unavailable(Refusal):
    """The campaign's file cannot be read or written."""
