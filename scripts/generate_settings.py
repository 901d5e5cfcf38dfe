"""Writes the settings schema into the VS Code manifest and the docs. A test fails while they differ."""

import json
import re
from pathlib import Path

from gistline_server.workspace.schema import PERSONAL, SCHEMA

ROOT = Path(__file__).parent.parent


def manifest(current: str) -> str:
    """The extension's package.json. Its own setting stays first."""
    content = json.loads(current)
    configuration = content["contributes"]["configuration"]
    configuration["properties"] = {"gistline.path": configuration["properties"]["gistline.path"]}
    for name, rules in SCHEMA.items():
        may_be_unset = {"type": [rules["type"], "null"]} if rules["default"] is None else {}
        if may_be_unset and rules["type"] == "string":
            may_be_unset = {"default": ""}  # the Settings page has no field for a string or null
        configuration["properties"][f"gistline.{name}"] = (
            rules | may_be_unset | ({"tags": ["personal"]} if name in PERSONAL else {})
        )
    return json.dumps(content, indent=2, ensure_ascii=False) + "\n"


def reference(current: str) -> str:
    """docs/configuration.md, with its table of settings."""
    rows = []
    for name, rules in SCHEMA.items():
        default = "" if rules["default"] is None else f"`{json.dumps(rules['default'])}`"
        choices = f" One of {', '.join(f'`{each}`' for each in rules['enum'])}." if "enum" in rules else ""
        limit = " A project cannot set it." * (name in PERSONAL)
        rows.append(f"| `{name}` | {default} | {rules['description']}{choices}{limit} |\n")
    head = "| Setting | Default | Meaning |\n|---|---|---|\n"
    return re.sub(re.escape(head) + r"(?:\|.*\n)*", lambda _: head + "".join(rows), current)


GENERATED = {ROOT / "vscode-client" / "package.json": manifest, ROOT / "docs" / "configuration.md": reference}

if __name__ == "__main__":
    for path, generate in GENERATED.items():
        path.write_text(generate(path.read_text(encoding="utf-8")), encoding="utf-8")
