"""The Discord bot, which uses only the library's public names. Start reading at `client`."""
