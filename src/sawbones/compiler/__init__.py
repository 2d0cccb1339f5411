"""A game file of format 2, compiled to a `Game`."""
