import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from rokade_cli.main import cli
from web_site import WebSite

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--games", nargs="+", default=[], help="files and folders for tests/roads")


@pytest.fixture(autouse=True)
def _surroundings(monkeypatch, tmp_path):
    """Each test works in an empty folder, with English messages."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def site():
    with WebSite() as server:
        yield server


@pytest.fixture
def run():
    return lambda *args, **more: CliRunner().invoke(
        cli, list(map(str, args)), catch_exceptions=False, **more
    )
