"""The built-in games. Each package declares one `GAME`."""
