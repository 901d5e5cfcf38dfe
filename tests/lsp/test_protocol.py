import asyncio
import json
import subprocess
import sys

import pytest
from lsprotocol import types
from pygls.capabilities import ServerCapabilitiesBuilder
from pygls.exceptions import JsonRpcException

from gistline_server.lsp import capabilities
from gistline_server.lsp.setup import _add_features, create_server
from tests.samples import DEPOT


def framed(*messages):
    bodies = (
        each if isinstance(each, bytes) else json.dumps({"jsonrpc": "2.0"} | each).encode()
        for each in messages
    )
    return b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)


def test_bad_messages_are_answered_or_passed_over_and_the_server_exits_with_its_client():
    messages = framed(
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        b"{not json",
        {"id": 2, "method": "textDocument/hover", "params": {"position": "here"}},
        {"method": "textDocument/didOpen", "params": {}},
        {"id": 3, "method": "no/such", "params": {}},
    )
    command = [sys.executable, "-m", "gistline_server", "serve", "--stdio"]
    output = subprocess.run(command, input=messages, capture_output=True, timeout=60).stdout
    replies = [json.loads(part.partition(b"\r\n\r\n")[2]) for part in output.split(b"Content-Length")[1:]]
    assert [(each["id"], each.get("error", {}).get("code")) for each in replies] == [
        (1, None),
        (2, -32602),
        (3, -32601),
    ]


async def test_a_stray_print_does_not_reach_the_protocol(start):
    code = (
        "import gistline.summary as s; real = s.sentences_of\n"
        "s.sentences_of = lambda *a: print('Content-Length: 9999\\r\\n\\r', flush=True) or real(*a)\n"
        "from gistline_server.cli.main import main; main(['serve'])"
    )
    editor = await start(command=("-c", code))
    async with asyncio.timeout(60):
        assert (await editor.command("gistline.summarize", uri=editor.open("a.md", DEPOT), output="none"))[
            "text"
        ]


async def test_positions_out_of_range_are_clamped(editor):
    uri = editor.open("a.txt", "The gate is locked.\n", "plaintext")
    for line, column in ((1, 0), (0, 999), (99, 99)):
        position = types.Position(line, column)
        assert "Toggle key sentences" in await editor.actions(uri, types.Range(position, position))


async def test_a_form_feed_does_not_end_a_line(editor):
    uri = editor.open(
        "a.txt", "The first page ends here.\fThe second page begins.\nThe index follows.\n", "plaintext"
    )
    editor.change(uri, types.Range(types.Position(1, 4), types.Position(1, 9)), "appendix")
    last = (await editor.command("gistline.summarize", uri=uri, sentences=3, output="none"))["sentences"][-1]
    assert (last["text"], last["range"]["start"]) == ("The appendix follows.", {"line": 1, "character": 0})


async def test_a_waiting_command_can_be_cancelled_and_does_not_block_shutdown(start, tmp_path):
    editor = await start()
    (tmp_path / "depot.txt").write_text(DEPOT)

    editor.client.protocol._handle_request = lambda id, method, params: editor.questions.append(
        method
    )  # no reply
    params = types.ExecuteCommandParams("gistline.check", [{"uri": editor.open("s.md", "Grain.")}])
    first, second = (
        editor.client.protocol.send_request(types.WORKSPACE_EXECUTE_COMMAND, params, msg_id=id) for id in "ab"
    )
    await editor.until(lambda: editor.questions.count(types.WINDOW_SHOW_MESSAGE_REQUEST) == 2)
    editor.client.cancel_request(types.CancelParams("a"))
    with pytest.raises(JsonRpcException, match="cancel"):
        await asyncio.wrap_future(first)
    assert not second.done()


async def test_a_text_past_a_limit_gets_one_notice_and_recovers(start):
    editor = await start()
    uri, other = editor.open("a.md", "> " * 1100 + "Deep."), editor.open("b.md", DEPOT)
    (notice,) = await editor.diagnostics(uri, ["too-large"])
    assert "more than 1000 levels" in notice.message
    assert await editor.tokens(uri) == []
    assert (await editor.command("gistline.summarize", uri=other, output="none"))["text"]
    editor.replace(uri, "> " * 1100, "")
    await editor.diagnostics(uri, [])


async def test_nuls_lone_surrogates_and_a_storm_of_cancellations(start):
    editor = await start()
    uri = editor.open("a.md", "Half \ud83d a pair \0 here.")
    params = types.ExecuteCommandParams("gistline.summarize", [{"uri": uri, "output": "none"}])
    requests = []
    for id in range(300):
        requests.append(
            editor.client.protocol.send_request_async(types.WORKSPACE_EXECUTE_COMMAND, params, id)
        )
        editor.client.cancel_request(types.CancelParams(id))
    answers = await asyncio.gather(*requests, return_exceptions=True)
    assert {getattr(each, "code", None) for each in answers} <= {None, types.LSPErrorCodes.RequestCancelled}
    assert (await editor.command("gistline.summarize", uri=uri, output="none"))["text"] == editor.texts[uri]


async def test_the_declared_capabilities_are_those_that_have_handlers():
    server = create_server()
    declared = types.ServerCapabilities()
    capabilities.declare(declared)
    _add_features(server, None)
    features, client = server.protocol.fm, types.ClientCapabilities()
    options = {types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL: declared.semantic_tokens_provider.legend}
    derived = ServerCapabilitiesBuilder(
        client, {*features.features}, options, [*features.commands], types.TextDocumentSyncKind.Incremental
    ).build()

    def providers(offer):
        return {name for name in dir(offer) if name.endswith("_provider") and getattr(offer, name)}

    assert providers(derived) == providers(declared)
    assert sorted(features.commands) == sorted(declared.execute_command_provider.commands)
