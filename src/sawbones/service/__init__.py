"""The library, on which the command line and the server are both built."""
