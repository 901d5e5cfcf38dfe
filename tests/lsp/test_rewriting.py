import asyncio

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.samples import DEPOT, RIGHT, WRONG


@pytest.fixture
async def editor(start, endpoint):
    rewrite = {"model": "writer", "endpoint": endpoint.url}
    return await start(options={"check": {"model": "none"}, "summary": {"words": 20}, "rewrite": rewrite})


async def test_a_rewrite_is_inserted_as_text_and_refreshed_by_the_users_own_model(editor, endpoint):
    endpoint.reply = f"{WRONG} Barges call \\<b> there on Fridays."
    uri = editor.open("depot.md", DEPOT)
    await editor.act(uri, editor.range(uri, "The", empty=True), "Summarize and rewrite: insert")
    marker, body, _ = editor.texts[uri].split("\n", 2)
    assert body == f"{RIGHT} Barges call \\<b\\> there on Fridays (?)."
    assert '"rewrite": true' in marker and "writer" not in marker and "http" not in marker
    assert await editor.message(f'the check replaced "{WRONG}"')

    endpoint.reply = "The depot is beside the canal."
    await editor.act(uri, editor.range(uri, RIGHT, empty=True), "Refresh this summary by rewriting")
    assert editor.texts[uri].split("\n")[1] == endpoint.reply
    assert "gistline" not in str(endpoint.requests[1]["messages"])


async def test_what_is_inserted_is_what_was_shown(editor, endpoint):
    endpoint.reply, uri = WRONG, editor.open("depot.md", DEPOT)
    shown = await editor.command("gistline.summarize", uri=uri, rewrite=True, output="none")
    assert (shown["text"], shown["changes"][0]["action"]) == (RIGHT, "replaced")
    await editor.command("gistline.summarize", uri=uri, rewrite=True, output="insert")
    assert (editor.texts[uri].split("\n")[1], len(endpoint.requests)) == (RIGHT, 1)


async def test_a_fault_leaves_the_document_as_it_was(editor, endpoint):
    endpoint.status, uri = 429, editor.open("depot.md", DEPOT)
    with pytest.raises(JsonRpcException, match="limiting the rate"):
        await editor.command("gistline.summarize", uri=uri, rewrite=True, output="insert")
    assert editor.texts[uri] == DEPOT


@pytest.mark.parametrize("way", ["request", "progress"])
async def test_cancelling_hangs_up_on_the_server(editor, endpoint, way):
    endpoint.reply, uri = None, editor.open("depot.md", DEPOT)
    params = types.ExecuteCommandParams(
        "gistline.summarize", [{"uri": uri, "rewrite": True, "output": "insert"}]
    )
    request = asyncio.create_task(
        editor.client.protocol.send_request_async(types.WORKSPACE_EXECUTE_COMMAND, params, "slow")
    )
    assert await asyncio.to_thread(endpoint.asked.wait, 60)
    if way == "request":
        editor.client.cancel_request(types.CancelParams("slow"))
    else:
        (token,) = editor.client.progress_reports
        editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    with pytest.raises(JsonRpcException, match=r"cancell?ed"):
        await request
    assert await asyncio.to_thread(endpoint.abandoned.wait, 60)
    assert editor.texts[uri] == DEPOT


async def test_neither_a_project_nor_a_marker_can_send_text_anywhere(start, endpoint, tmp_path):
    (tmp_path / "gistline.toml").write_text(f'[rewrite]\nmodel = "writer"\nendpoint = "{endpoint.url}"')
    editor = await start()
    editor.answer = "Replace"
    for recipe, message in (
        ("", r"set rewrite\.model"),
        (f', "endpoint": "{endpoint.url}"', "unknown setting"),
    ):
        marker = f'<!-- gistline: summary {{"scope": "document", "rewrite": true{recipe}}} -->'
        uri = editor.open(f"{len(recipe)}.md", f"{marker}\n{RIGHT}\n<!-- gistline: end -->\n\n{DEPOT}")
        with pytest.raises(JsonRpcException, match=message):
            await editor.command("gistline.refreshSummary", uri=uri)
    assert endpoint.requests == []
