"""The `gistline` command: a language server and a command line over the engine."""
