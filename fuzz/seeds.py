"""Writes the text of each test case to a file of its own, for the fuzzer to start from."""

import json
import sys
from pathlib import Path

for cases in (Path(__file__).parent.parent / "tests" / "cases").glob("*.jsonl"):
    for case in map(json.loads, cases.read_bytes().splitlines()):
        Path(sys.argv[1], case["id"]).write_bytes(case["text"].encode())
