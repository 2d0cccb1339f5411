"""A saved campaign: its characters, its clock and its journal. It names no game."""
