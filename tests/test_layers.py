"""import-linter holds the layers for Python's imports. It cannot see Cython's."""

import re
import tomllib

from helpers import PROJECT


def test_cimports_point_the_same_way():
    contracts = tomllib.loads((PROJECT / "pyproject.toml").read_text())["tool"]["importlinter"][
        "contracts"
    ]
    layers = contracts[0]["layers"]
    depth = {name: place for place, layer in enumerate(layers) for name in layer.split(" | ")}
    uses = {
        (user, package)
        for kind in ("py", "pxd")
        for path in (PROJECT / "src/rokade").glob(f"*/**/*.{kind}")
        for user in path.relative_to(PROJECT / "src/rokade").parts[:1]
        for package in re.findall(
            r"(?m)^from (?:cython\.cimports\.)?rokade\.(\w+)", path.read_text()
        )
        if package in depth and package != user
    }
    assert ("replay", "engine") in uses
    assert {(user, used) for user, used in uses if depth[user] >= depth[used]} == set()
