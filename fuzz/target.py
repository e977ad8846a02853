"""Feeds libFuzzer's inputs to every compiled module and reader. See `run` beside this file."""

import gc
import sys
from pathlib import Path

import atheris

import rokade

sys.path.append(str(Path(__file__).parent.parent / "tests"))
import any_bytes
import any_format


def check(data: bytes) -> None:
    any_bytes.check(data)
    any_format.check_in_a_format(data)
    gc.collect(0)


assert "fuzz" in Path(rokade.__file__).parts, "this is not the checked build"
# Collections count as coverage, so at moments of their own they would lead a seeded run astray.
gc.disable()
atheris.Setup(sys.argv, check)
atheris.Fuzz()
