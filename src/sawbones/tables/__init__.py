"""Tables that dice are read against."""
