"""The server: an HTTP API, and static pages that use it."""
