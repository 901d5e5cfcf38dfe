import shutil

import pytest
from hypothesis import settings

from tests import chat
from tests import hub as stand_in

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.register_profile("thorough", deadline=None, database=None, max_examples=10_000)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def no_user_settings(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        yield


@pytest.fixture
def hub(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("models")
    with stand_in.hub(scratch) as server:
        yield server
    shutil.rmtree(scratch)


@pytest.fixture
def endpoint(monkeypatch):
    monkeypatch.delenv("GISTLINE_API_KEY", raising=False)
    with chat.endpoint() as server:
        yield server
