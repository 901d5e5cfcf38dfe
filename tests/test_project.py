import ast
import re

import pytest

from scripts.generate_settings import GENERATED
from tests.samples import ROOT

LAYERS = [
    ["gistline.text"],
    ["gistline.scoring"],
    ["gistline.selection"],
    ["gistline.faithfulness"],
    ["gistline"],
    ["gistline_server.workspace"],
    ["gistline_server.lsp"],
    ["gistline_server.cli", "gistline_server"],
]


def layer_of(module):
    matches = [
        (len(name), rank)
        for rank, names in enumerate(LAYERS)
        for name in names
        if f"{module}.".startswith(f"{name}.")
    ]
    return max(matches)[1] if matches and module != "gistline.errors" else -1


def imports():
    for path in (*ROOT.glob("engine/**/*.py"), *ROOT.glob("server/**/*.py")):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts[1:])
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield module, node.module
            elif isinstance(node, ast.Import):
                yield from ((module, alias.name) for alias in node.names)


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


def test_the_examples_of_the_python_api_run():
    examples = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/python-api.md").read_text(encoding="utf-8"), re.DOTALL
    )
    assert len(examples) >= 3
    exec("\n".join(examples), {})
