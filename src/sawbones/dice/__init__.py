"""Dice notation, and the exact distribution of any expression."""

from sawbones.dice.notation import Dice, Term, die, parse

__all__ = ["Dice", "Term", "die", "parse"]
