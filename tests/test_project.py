import ast
import json
import re
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

import gistline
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


def test_users_get_no_major_version_that_ci_has_not_run():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    constraints = (ROOT / "constraints.txt").read_text(encoding="utf-8").replace("_", "-")
    pins, extras = dict(re.findall(r"(\S+)==(\S+)", constraints)), project["optional-dependencies"]
    for wanted in map(Requirement, project["dependencies"] + extras["rewrite"] + extras["learn"]):
        pinned = Version(pins[wanted.name])
        assert pinned in wanted.specifier and f"{pinned.major + 1}" not in wanted.specifier, wanted


def test_the_extension_has_the_server_s_version():
    """It installs its server anew only when its own version changes."""
    manifest = json.loads((ROOT / "vscode-client/package.json").read_bytes())
    assert manifest["version"] == gistline.__version__
