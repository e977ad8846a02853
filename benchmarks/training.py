"""Makes rows to train a model on, beside python-chess."""

from itertools import islice
from pathlib import Path

import chess

import rokade
from boards import timed
from peers import python_chess_games, text_of

COLUMNS = ["bitboards", "move_index", "legal_moves"]


def with_rokade(path: Path, limit: int | None = None) -> int:
    reader = rokade.batches(path, "moves", columns=COLUMNS, jobs=1, limit=limit)
    return sum(batch.num_rows for batch in reader)


def with_python_chess(text: str, games: int) -> int:
    indexes = {name: index for index, name in enumerate(rokade.MOVE_NAMES)}
    rows = []
    for game in islice(python_chess_games(text), games):
        board = game.board()
        for move in game.mainline_moves():
            men = [
                board.pieces_mask(piece, side)
                for side in chess.COLORS
                for piece in chess.PIECE_TYPES
            ]
            legal = [indexes[board.uci(other)] for other in board.legal_moves]
            rows.append((men, indexes[board.uci(move)], legal))
            board.push(move)
    return len(rows)


def training_speed(path: Path, rounds: int) -> float:
    """For a row. python-chess gets the first 300 games only."""
    text = text_of(path)[:2_000_000]
    ours, rows = min(timed(lambda: with_rokade(path)) for _ in range(rounds))
    theirs, their_rows = timed(lambda: with_python_chess(text, 300))
    assert their_rows == with_rokade(path, 300)
    return (theirs / their_rows) / (ours / rows)


def as_lichess_table(path: Path, out: Path) -> Path:
    """With typed columns and `movetext`, as the sets on Hugging Face have."""
    import duckdb

    games = rokade.batches(path, with_pgn=True)  # noqa: F841
    duckdb.sql(rf"""
        COPY (
            SELECT event AS Event, site AS Site, round AS Round, white AS White, black AS Black,
                   result AS Result, white_elo AS WhiteElo, black_elo AS BlackElo, date AS UTCDate,
                   eco AS ECO, opening AS Opening, time_control AS TimeControl, start_fen AS FEN,
                   regexp_replace(pgn, '^(\s*\[[^\n]*\])*\s*', '') AS movetext
            FROM games
        ) TO '{out}' (COMPRESSION snappy)
    """)
    return out
