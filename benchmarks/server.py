"""A keystroke's delay over stdio and the server's memory, with and without the entailment model at work."""

import asyncio
import random
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np
from lsprotocol import types

from benchmarks import baseline
from benchmarks.data import data_parser, first_words, rows
from benchmarks.soak import resident_megabytes
from tests.lsp.editor import Editor

KEYSTROKES = 100
PAUSE = 0.03  # seconds between them


async def keystrokes(editor: Editor, uri: str) -> float:
    """The 95th percentile, in seconds, from an edit to the highlights of its screen."""
    chance, lines, delays = random.Random(0), editor.texts[uri].count("\n") - 50, []
    for _ in range(KEYSTROKES):
        place, start = types.Position(chance.randrange(lines), 0), time.perf_counter()
        editor.versions[uri] += 1
        document = types.VersionedTextDocumentIdentifier(uri=uri, version=editor.versions[uri])
        change = types.TextDocumentContentChangePartial(range=types.Range(place, place), text="e")
        editor.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        view = types.Range(place, types.Position(place.line + 50, 0))
        params = types.SemanticTokensRangeParams(types.TextDocumentIdentifier(uri), view)
        await editor.client.text_document_semantic_tokens_range_async(params)
        delays.append(time.perf_counter() - start)
        await asyncio.sleep(PAUSE)
    return float(np.quantile(delays, 0.95))


async def measure(data: Path, folder: Path) -> None:
    text = first_words((data / "documents" / "war-and-peace.txt").read_text(encoding="utf-8"), 100_000)
    rerun = min(timeit.repeat(lambda: baseline.summarize(text), number=1, repeat=5))
    editor = await Editor(folder).start("visual-studio-code", options={})
    uri = editor.open("novel.txt", text, "plaintext")

    async def report(label: str) -> None:
        delay, memory = await keystrokes(editor, uri), resident_megabytes(editor.client._server.pid)
        print(f"{label}: p95 {1000 * delay:.1f} ms, {rerun / delay:.0f}x a baseline rerun; {memory:.0f} MB")

    await editor.diagnostics(uri)
    await report("no model")
    cases = rows(data / "faithfulness" / "ragtruth.jsonl.gz", "dev")
    (folder / "news.txt").write_text(cases[0]["source"], encoding="utf-8")
    summary = editor.open("news.summary.md", cases[0]["summary"])
    await editor.command("gistline.check", uri=summary)
    editor.replace(summary, cases[0]["summary"], "\n\n".join(row["summary"] for row in cases[1:12]))
    await report("model at work")
    assert "checking" in (await editor.lenses(summary))[0]
    await editor.client.shutdown_session()
    await editor.client.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure(data_parser(__doc__).parse_args().data, Path(scratch)))
