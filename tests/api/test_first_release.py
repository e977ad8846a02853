"""Calls the API and the commands with every name that the first release offered."""

import dataclasses
import io
import json

import pyarrow.parquet as pq

import rokade
from helpers import CLUB, FAULTS

READING = {
    "language": "auto",
    "encoding": "utf-8",
    "allow_null_moves": True,
    "strict": False,
    "ignore": ["move-number"],
    "messages": "nl",
    "jobs": 1,
}
SELECTION = {
    "min_elo": 1,
    "max_elo": 3000,
    "player": "Speler A",
    "since": "2000",
    "until": "2030",
    "result": ["1-0"],
    "speed": [],
    "tag": {"Round": "1"},
    "ending": "checkmate",
    "min_plies": 2,
    "position": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -",
    "sample": 1.0,
    "seed": 1,
    "unique": True,
    "limit": 1,
}
READING_FLAGS = [
    "--from=auto",
    "--encoding=utf-8",
    "--allow-null-moves",
    "--ignore=move-number",
    "--messages=nl",
    "--jobs=1",
    "--quiet",
]
SELECTION_FLAGS = [
    "--min-elo=1",
    "--max-elo=3000",
    "--player=Speler A",
    "--since=2000",
    "--until=2030",
    "--result=1-0",
    "--tag=Round=1",
    "--ending=checkmate",
    "--min-plies=2",
    f"--position={SELECTION['position']}",
    "--sample=1",
    "--seed=1",
    "--unique",
    "--limit=1",
]
KEYS = [
    "source",
    "game",
    "line",
    "valid",
    "language",
    "plies",
    "final_fen",
    "result",
    "ending",
    "draw_reason",
    "diagnostics",
]


def test_the_functions():
    (game,) = rokade.read(CLUB, **READING, **SELECTION)
    assert list(dataclasses.asdict(game)) == [*KEYS, "tags", "san", "uci"]
    assert rokade.parse("1. Lc4", **READING).diagnostics[0]._fields == (
        "severity",
        "code",
        "reason",
        "line",
        "column",
        "ply",
        "token",
        "message",
        "suggestions",
    )
    text = rokade.translate(
        CLUB.read_text(),
        "nl",
        notation="long",
        mate_sign="#",
        strip=["nags"],
        comments=True,
        keep_layout=False,
        **READING,
        **SELECTION,
    )
    assert "Pc3-d5#" in text
    report, valid, invalid = io.BytesIO(), io.BytesIO(), io.BytesIO()
    summary = rokade.validate(
        [CLUB, FAULTS],
        report=report,
        format="jsonl",
        valid_to=valid,
        invalid_to=invalid,
        scheduler=None,
        **READING,
    )
    assert (summary.games, summary.valid, summary.invalid, summary.errors["illegal-move"]) == (
        8,
        5,
        3,
        2,
    )
    assert list(json.loads(report.getvalue().splitlines()[0])) == KEYS
    summary = rokade.export(
        CLUB,
        "games/",
        moves="moves.parquet",
        columns=["game", "year", "san"],
        invalid="skip",
        with_pgn=True,
        partition_by="year",
        resume=True,
        **READING,
        **SELECTION,
    )
    assert (summary.written, pq.read_table("moves.parquet").column_names) == (1, ["game", "san"])
    assert (
        rokade.batches(CLUB, "moves", columns=["uci"], invalid="fail", with_pgn=False, **SELECTION)
        .read_all()
        .num_rows
        == 13
    )
    board = rokade.Board("k7/8/8/8/8/8/8/1K5R w H - 0 1", language="nl", chess960=True)
    assert ("0-0" in board.legal_moves(), board.push("Th8"), board.ending, board.fen()[:3]) == (
        True,
        "Th8+",
        None,
        "k6R",
    )


def test_the_commands(run):
    commands = [
        ["validate", "-o", "r", "--format=github", "--valid-to=v", "--invalid-to=i"],
        [
            "translate",
            "-o",
            "t",
            "--to=nl",
            "--notation=uci",
            "--mate-sign=#",
            "--strip=nags",
            "--comments",
            *SELECTION_FLAGS,
        ],
        ["translate", "--keep-layout", "--speed=blitz"],
        [
            "export",
            "-o",
            "g/",
            "--moves=m/",
            "--columns=game,year",
            "--with-pgn",
            "--invalid=skip",
            "--partition-by=year",
            "--resume",
            *SELECTION_FLAGS,
        ],
        ["show", "--game=2", "--ply=1"],
        ["repair", "-o", "p", "--format=jsonl"],
    ]
    assert [run(*command, CLUB, *READING_FLAGS).exit_code for command in commands] == [0] * 6
    assert run("validate", "--strict", FAULTS).exit_code == 1
