"""Feeds libFuzzer's inputs to every compiled module. See `run` beside this file."""

import sys
from pathlib import Path

import atheris

sys.path.append(str(Path(__file__).parent.parent / "tests"))

with atheris.instrument_imports(include=["rokade.reading.loose"]):
    import any_bytes
    import rokade.reading.loose.game

if __name__ == "__main__":
    assert "fuzz" in rokade.__file__, "this is not the checked build"
    atheris.Setup(sys.argv, any_bytes.check)
    atheris.Fuzz()
