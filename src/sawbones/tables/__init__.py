"""Tables that dice are read against, and finding them in grids of text."""
