"""Answers as tables, charts and JSON, for the command line and the server alike."""
