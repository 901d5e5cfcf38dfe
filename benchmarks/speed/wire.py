"""An LSP client that does next to nothing, so that the time is the server's and the pipe's."""

import json
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

Message = dict[str, Any]

_CAPABILITIES = {
    "textDocument": {
        "semanticTokens": {
            "requests": {"range": True},
            "tokenTypes": [],
            "tokenModifiers": [],
            "formats": ["relative"],
        }
    }
}


class Wire:
    """A server process that has answered `initialize`."""

    def __init__(self, root: Path, command: tuple[str, ...] = ("-m", "gistline_server", "serve")) -> None:
        self._process = subprocess.Popen(
            [sys.executable, *command], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._root, self._count, self.versions = root, 0, {}
        self.request("initialize", processId=None, rootUri=root.as_uri(), capabilities=_CAPABILITIES)
        self.notify("initialized")

    def __enter__(self) -> "Wire":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()

    def _send(self, **message: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._process.stdin.flush()

    def notify(self, method: str, **params: object) -> None:
        self._send(method=method, params=params)

    def request(self, method: str, **params: object) -> Any:
        self._count += 1
        self._send(id=self._count, method=method, params=params)
        return self.until(lambda message: message.get("id") == self._count and "method" not in message)[
            "result"
        ]

    def until(self, is_wanted: Callable[[Message], bool]) -> Message:
        while True:
            length = int(self._process.stdout.readline().split(b":")[1])
            while self._process.stdout.readline().strip():
                pass
            if is_wanted(message := json.loads(self._process.stdout.read(length))):
                return message

    def command(self, name: str, **argument: object) -> Any:
        return self.request("workspace/executeCommand", command=name, arguments=[argument])

    def open(self, name: str, text: str) -> str:
        uri = (self._root / name).as_uri()
        self.versions[uri] = 1
        self.notify(
            "textDocument/didOpen", textDocument={"uri": uri, "languageId": "", "version": 1, "text": text}
        )
        return uri

    def type(self, uri: str, line: int, column: int, text: str) -> None:
        self.versions[uri] += 1
        place = {"line": line, "character": column}
        self.notify(
            "textDocument/didChange",
            textDocument={"uri": uri, "version": self.versions[uri]},
            contentChanges=[{"range": {"start": place, "end": place}, "text": text}],
        )

    def highlights(self, uri: str, line: int) -> None:
        """Waits for the key sentences of a screen."""
        view = {"start": {"line": line, "character": 0}, "end": {"line": line + 50, "character": 0}}
        self.request("textDocument/semanticTokens/range", textDocument={"uri": uri}, range=view)

    def diagnostics(self, uri: str) -> None:
        """Waits for those of the current version."""
        wanted = {"uri": uri, "version": self.versions[uri]}
        self.until(lambda message: wanted.items() <= message.get("params", {}).items())

    @property
    def peak_megabytes(self) -> float:
        """The most that the process has held so far. Linux only."""
        return (
            int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{self._process.pid}/status").read_text())[1]) / 1024
        )
