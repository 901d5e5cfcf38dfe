"""Lets `python -m gistline_server` stand in for `gistline`."""

import sys

from gistline_server.cli.main import main

sys.exit(main())
