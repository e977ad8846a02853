import os
import subprocess
import sys
from array import array
from pathlib import Path

from rokade.notation import cache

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


def test_a_full_cache_still_learns(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_MOST", 2)
    cache._save({1: 10, 2: 20, 3: 30}, 2, b"", tmp_path)
    assert list(array("Q", (tmp_path / "spellings").read_bytes()[4:])) == [2, 20, 3, 30]


def test_a_failed_write_leaves_nothing_in_the_cache(tmp_path):
    (tmp_path / "cache" / "spellings" / "in-the-way").mkdir(parents=True)
    cache._save({1: 10}, 0, b"", tmp_path / "cache")
    assert os.listdir(tmp_path / "cache") == ["spellings"]
