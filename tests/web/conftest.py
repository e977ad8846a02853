import re
import subprocess
import sys
from pathlib import Path

import pytest

from rokade_cli.web.app import create_app


@pytest.fixture(scope="module")
def address():
    command = [Path(sys.executable).with_name("rokade"), "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        server.terminate()


@pytest.fixture
def client():
    return create_app(["Club.example"]).test_client()
