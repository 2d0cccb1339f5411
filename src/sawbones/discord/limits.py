"""Discord's limits, and then the bot's own. Lengths are in characters."""

COMMANDS = 100
COMMAND = 8_000
OPTIONS = 25
CHOICES = 25
DESCRIPTION = 100
"""Of a command or an option, and also the length of a choice."""
MESSAGE = 2_000
EMBEDS = 10
EMBED = 6_000
"""For all the embeds of a message together."""
TITLE = 256
EMBED_TEXT = 4_096
FIELDS = 25
FIELD = 1_024
BUTTONS = 25
LABEL = 80
MODAL_TITLE = 45

PAGES = 4
"""What would take more messages than this is sent as a file."""
FILE_BYTES = 8 * 2**20
CAMPAIGNS = 200
"""In one server, counting those that have ended."""
THREADS, THREADS_EACH = 32, 4
"""For quick work: in all, and for one server."""
PROCESSES, PROCESSES_EACH = 4, 2
"""Likewise, for odds and forecasts."""
SLOW_SECONDS = 180
COMPLETION_SECONDS = 2
