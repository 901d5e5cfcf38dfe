import io
import json
import sys
from typing import NamedTuple

import pytest

from gistline_server.cli.main import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Writes files into a checkout that is the working directory."""
    root = tmp_path / "project"
    (root / ".git").mkdir(parents=True)
    monkeypatch.chdir(root)

    def write(files):
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return root

    return write


@pytest.fixture
def run(capsys, monkeypatch):
    def command(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin.encode()))))
        return Result(main([*map(str, arguments)]), *capsys.readouterr())

    return command


@pytest.fixture
def check(run):
    return lambda *arguments, **options: run("check", "--model", "none", *arguments, **options)
