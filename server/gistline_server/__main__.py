"""Lets `python -m gistline_server` stand in for `gistline`."""

from gistline_server.cli.main import start

if __name__ == "__main__":  # a worker process may import this too
    start()
