"""Printing, in such a way that a document's text cannot drive the terminal."""

import json
import os
import re
import sys
from typing import Any

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udc7f\udd00-\udfff]")
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")  # or to a reader of lines
_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}


def safe(text: str) -> str:
    """Text of the same length, with control characters and stray surrogates made visible as U+FFFD."""
    return _CONTROL.sub("\ufffd", text)


def styled(text: str, style: str) -> str:
    """Safe text, coloured if standard output is a terminal."""
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        return f"\x1b[{_STYLES[style]}m{safe(text)}\x1b[0m"
    return safe(text)


def warn(message: str) -> None:
    """One line on standard error."""
    print(f"gistline: {safe(' '.join(message.splitlines()))}", file=sys.stderr)


def print_json(value: Any, on_one_line: bool = False) -> None:
    """JSON on standard output."""
    text = json.dumps(value, ensure_ascii=False, indent=None if on_one_line else 2)
    print(_UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text), flush=True)
