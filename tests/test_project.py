import ast
import re

import pytest

from scripts.generate_settings import GENERATED
from tests.samples import ROOT

LAYERS = [
    "gistline.errors",
    "gistline.text",
    "gistline.scoring",
    "gistline.selection",
    "gistline.methods",
    "gistline.faithfulness",
    "gistline",
    "gistline_server.workspace",
    "gistline_server.lsp",
    "gistline_server",
]


def layer_of(module):
    matches = [(len(name), rank) for rank, name in enumerate(LAYERS) if f"{module}.".startswith(f"{name}.")]
    return max(matches, default=(0, -1))[1]


def imports():
    for path in (*ROOT.glob("engine/**/*.py"), *ROOT.glob("server/**/*.py")):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts[1:])
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield module, node.module
            elif isinstance(node, ast.Import):
                yield from ((module, alias.name) for alias in node.names)
    for path in ROOT.glob("engine/**/*.pyx"):
        module = ".".join(path.relative_to(ROOT / "engine").with_suffix("").parts)
        targets = re.findall(r"^(?:from|c?import) (\S+)", path.read_text(encoding="utf-8"), re.MULTILINE)
        yield from ((module, target) for target in targets)


def test_imports_run_one_way():
    found = list(imports())
    assert len(found) > 300
    assert [(module, target) for module, target in found if layer_of(target) > layer_of(module)] == []
    speaks_lsp = {
        module
        for module, target in found
        if target.startswith(("pygls", "lsprotocol", "gistline_server.lsp"))
    }
    assert {module for module in speaks_lsp if ".lsp." not in module} == {"gistline_server.cli.serve"}


@pytest.mark.parametrize("path", GENERATED, ids=lambda path: path.name)
def test_generated_settings_are_current(path):
    assert GENERATED[path](path.read_text(encoding="utf-8")) == path.read_text(encoding="utf-8")
