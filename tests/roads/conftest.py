"""The laws run on generated files, or on those that `--games` names."""

from pathlib import Path

import pytest

import real_games

# Each is a fixture, with its generated files. Typed scores have few tags for a filter to ask about.
INPUTS = {"games": list(real_games.FILES), "collection": ["games.pgn"]}


def pytest_generate_tests(metafunc):
    named = [Path(name).resolve() for name in metafunc.config.getoption("--games")]
    files = [file for path in named for file in sorted([path, *path.rglob("*")]) if file.is_file()]
    for fixture in INPUTS.keys() & metafunc.fixturenames:
        cases = files or INPUTS[fixture]
        metafunc.parametrize(fixture, cases, indirect=True, ids=[Path(case).name for case in cases])


@pytest.fixture(scope="session")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    for name, text in real_games.FILES.items():
        (folder / name).write_text(text(), encoding="utf-8")
    return folder


@pytest.fixture
def games(request, generated):
    return generated / request.param


@pytest.fixture
def collection(request, generated):
    return generated / request.param
