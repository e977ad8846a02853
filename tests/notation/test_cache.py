import os
import subprocess
import sys
from pathlib import Path

SCRIPT = "import sys, rokade; print(rokade.parse('1. e4 e5 2. Pf3 *').san, 'lark' in sys.modules)"


def test_spellings_are_kept_and_a_damaged_cache_is_ignored(tmp_path):
    def run():
        surroundings = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / "cache")}
        return subprocess.check_output([sys.executable, "-c", SCRIPT], env=surroundings, text=True)

    assert [run(), run()] == ["['e4', 'e5', 'Nf3'] True\n", "['e4', 'e5', 'Nf3'] False\n"]
    [stored] = Path().rglob("spellings")
    data = bytearray(stored.read_bytes())
    data[15] ^= 1
    stored.write_bytes(data)
    assert run() == "['e4', 'e5', 'Nf3'] True\n"
