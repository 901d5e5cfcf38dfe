import pytest

from tests.lsp.editor import Editor


@pytest.fixture
async def start(tmp_path):
    """Starts an editor on an empty workspace, and checks at the end that its server shuts down cleanly."""
    editors = []

    async def started(profile="visual-studio-code", **options):
        editors.append(await Editor(tmp_path).start(profile, **options))
        return editors[-1]

    yield started
    for editor in editors:
        await editor.client.shutdown_session()
        await editor.client.stop()
        assert editor.client._server.returncode == 0


@pytest.fixture(params=["visual-studio-code", "neovim"])
async def editor(request, start):
    return await start(request.param)
