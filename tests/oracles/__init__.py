"""Plain models of the games that ship as files, written from their rules and sharing no code.

A model is a class for one character. Its `move` picks a command at random and plays it.
"""
