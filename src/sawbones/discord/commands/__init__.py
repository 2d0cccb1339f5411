"""The commands that every game has. Importing a module registers its own."""

from sawbones.discord.commands import answering, asking, hosting, looking, playing, revising

__all__ = ["answering", "asking", "hosting", "looking", "playing", "revising"]
