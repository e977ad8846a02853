"""Small inputs with their right answers. They are model-written; python-chess gave the FENs."""

import json
from pathlib import Path

import pytest

import rokade
from any_bytes import check
from helpers import saved

CASES = [
    json.loads(line)
    for file in sorted(Path(__file__).with_name("cases").glob("*.jsonl"))
    for line in file.read_bytes().splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case, run):
    arguments = [
        *case.get("args", []),
        saved(
            case["text"].encode(case.get("encoding", "utf-8")), "case" + case.get("suffix", ".pgn")
        ),
    ]
    result = run("validate", "--format", "jsonl", *arguments)
    reports = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == any(report["valid"] is False for report in reports)
    if result.exit_code and case.get("may_refuse"):
        return
    texts = " ".join(run("translate", *arguments).stdout.split()).split("[Event ")[1:]
    for report, expected in zip(reports, case["games"], strict=True):
        text = "".join(texts[report["game"] - 1 : report["game"]])
        report["has"] = [part for part in expected.get("has", ()) if part in text]
        report["lacks"] = [part for part in expected.get("lacks", ()) if part not in text]
        if columns := expected.get("columns"):
            rows = rokade.batches(arguments[-1], "moves", columns=list(columns))
            report["columns"] = rows.read_all().to_pydict()
        report["not"] = {
            key: value for key, value in expected.get("not", {}).items() if report[key] != value
        }
        found = report["diagnostics"]
        error = next((one for one in found if one["severity"] == "error"), {})
        report |= {"code": error.get("code"), "reason": error.get("reason"), "clean": not found}
        report["warning"] = next(
            (one["code"] for one in found if one["code"] == expected.get("warning")), None
        )
        assert {key: report[key] for key in expected} == expected


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_what_holds_for_any_bytes(case):
    check(case["text"].encode())
