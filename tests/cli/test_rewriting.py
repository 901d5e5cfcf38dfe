import pytest

from tests.samples import DEPOT, RIGHT, WRONG


@pytest.fixture
def summarize(run, project, endpoint):
    project({"depot.txt": DEPOT})
    endpoint.reply = WRONG
    return lambda *flags: run("summarize", "depot.txt", "--words", 20, "--check-model", "none", *flags)


@pytest.fixture
def own_settings(tmp_path, monkeypatch, endpoint):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (tmp_path / "gistline").mkdir()
    (tmp_path / "gistline/gistline.toml").write_text(
        f'[rewrite]\nmodel = "writer"\nendpoint = "{endpoint.url}"'
    )


def test_the_summary_goes_to_standard_output_and_the_changes_to_standard_error(summarize, endpoint):
    result = summarize("--rewrite", "writer", "--endpoint", endpoint.url)
    assert (result.status, result.out) == (0, f"{RIGHT}\n")
    assert result.err.startswith(f'gistline: replaced "{WRONG}" with "{RIGHT}"')
    result = summarize("--rewrite", "writer", "--endpoint", endpoint.url, "--output-format", "json")
    assert [change["replacement"] for change in result.json["changes"]] == [RIGHT]


def test_a_fault_prints_no_summary(summarize, endpoint):
    endpoint.status = 429
    result = summarize("--rewrite", "writer", "--endpoint", endpoint.url)
    assert (result.status, result.out) == (2, "")
    assert "limiting the rate" in result.err


def test_an_endpoint_in_the_settings_serves_only_its_own_model_and_only_when_asked(
    summarize, endpoint, own_settings, tmp_path
):
    assert summarize().status == 0
    assert "cannot load" in summarize("--rewrite", tmp_path).err
    assert summarize("--endpoint", endpoint.url).status == 2
    assert endpoint.requests == []
    assert summarize("--rewrite", "writer").out == f"{RIGHT}\n"


@pytest.mark.parametrize("name", ["endpoint", "model"])
def test_a_project_cannot_choose_where_text_goes(summarize, project, endpoint, name):
    project({"gistline.toml": f'rewrite.{name} = "{endpoint.url}"'})
    assert f"a project cannot set rewrite.{name}" in summarize("--rewrite", "writer").err
    assert endpoint.requests == []
