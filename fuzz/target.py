"""Feeds libFuzzer's inputs to every compiled module. See `run` beside this file."""

import sys
from pathlib import Path

import atheris

import rokade

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from any_bytes import check

assert "fuzz" in Path(rokade.__file__).parts, "this is not the checked build"
atheris.Setup(sys.argv, check)
atheris.Fuzz()
