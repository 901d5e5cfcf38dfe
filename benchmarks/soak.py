"""Random edits and requests over 20 open documents. Fails on any error, or any difference in text."""

import argparse
import asyncio
import random
import tempfile
from pathlib import Path

from lsprotocol import types

import gistline
from gistline_server.workspace.markers import comment
from tests.lsp.editor import Editor
from tests.samples import REPORT

FORMATS = {"md": "markdown", "txt": "text", "rst": "rst", "tex": "latex"}
MARKUP = [
    "\n\n",
    "\n",
    "\f",
    "🎉",
    "é",
    "\0",
    "\ud83d",
    "- ",
    "# ",
    "**",
    "`",
    "$",
    "{",
    "}",
    "42 ",
    ". ",
    "“",
]
LENGTH = 1200


def resident_megabytes(process: int) -> float:
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * 4096 / 1e6


async def step(editor: Editor, uri: str, chance: random.Random) -> None:
    text, document = editor.texts[uri], types.TextDocumentIdentifier(uri)
    start = chance.randrange(min(60, len(text)), len(text) + 1)
    end = min(len(text), start + chance.choice([0, 1, 30 if len(text) > LENGTH else 0]))
    span, roll = types.Range(editor.position(uri, start), editor.position(uri, end)), chance.random()
    if roll < 0.7:
        editor.change(uri, span, chance.choice(MARKUP) if roll < 0.15 else f" w{chance.getrandbits(30):x}")
    elif roll < 0.9:
        await editor.client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(document))
    elif roll < 0.98:
        await editor.command("gistline.summarize", uri=uri, output="none")
    elif roll < 0.99:
        await editor.client.text_document_hover_async(types.HoverParams(document, span.start))
    else:
        await editor.actions(uri, span)


async def soak(steps: int, folder: Path) -> None:
    editor = await Editor(folder).start(
        "visual-studio-code", options={"check.model": "none", "highlights.min_words": 0}
    )
    chance, formats = random.Random(0), {}
    for number in range(20):
        suffix = list(FORMATS)[number % 4]
        marker = comment(FORMATS[suffix], f"summary of {number % 4}.{suffix}") if number >= 12 else ""
        formats[editor.open(f"{number}.{suffix}", f"{marker}\n\n{REPORT[:LENGTH]}", "plaintext")] = FORMATS[
            suffix
        ]
    for done in range(1, steps + 1):
        await step(editor, chance.choice(list(formats)), chance)
        if done % (steps // 10) == 0:
            print(f"{done:>7} steps: {resident_megabytes(editor.client._server.pid):.0f} MB", flush=True)
    for uri, format in formats.items():
        theirs = await editor.command("gistline.summarize", uri=uri, ratio=1, method="lead", output="none")
        ours = gistline.summarize(editor.texts[uri], ratio=1, method="lead", format=format).sentences
        assert [(each["start"], each["end"], each["text"]) for each in theirs["sentences"]] == [
            (each.start, each.end, each.text) for each in ours
        ]
    errors = editor.client._server.stderr
    await editor.client.shutdown_session()
    logged = await errors.read()
    await editor.client.stop()
    assert not logged, logged.decode()
    print("no error, and every text is equal")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(soak(parser.parse_args().steps, Path(scratch)))
