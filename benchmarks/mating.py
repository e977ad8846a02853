"""How many positions `Board.can_mate` decides, and whether it is ever wrong.

Usage: mating.py FILE ...

A line is a FEN, of which it is asked whether the side that moved last can mate. Or it has WB, W-,
-B or -- before the FEN, for the sides that can.
"""

import gzip
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import chess

import rokade


def questions(path: Path) -> Iterator[tuple[str, str, str | None]]:
    text = gzip.decompress(path.read_bytes()).decode() if path.suffix == ".gz" else path.read_text()
    for mark, fen in re.findall(r"(?m)^(?:([W-][B-]) )?(\S+/\S+ [wb](?: \S+ \S+)?)", text):
        if mark:
            yield from (
                (fen, side, "no" if sign == "-" else "yes")
                for side, sign in zip(("white", "black"), mark, strict=True)
            )
        else:
            yield fen, "black" if " w" in fen else "white", None


def is_mate(fen: str, side: str, moves: list[str]) -> bool:
    board = chess.Board(fen)
    for move in moves:
        board.push_uci(move)
    return board.is_checkmate() and board.turn == (side == "black")


def measure(path: Path) -> None:
    asked = list(questions(path))
    boards = [rokade.Board(fen) for fen, _, _ in asked]
    began = time.process_time()
    for fen, _, _ in asked:
        list(chess.Board(fen).legal_moves)
    peer = time.process_time() - began
    for effort in ("quick", "full"):
        began = time.process_time()
        verdicts = [
            board.can_mate(side, effort) for board, (_, side, _) in zip(boards, asked, strict=True)
        ]
        seconds = time.process_time() - began
        counts = Counter(verdict.answer for verdict in verdicts)
        wrong = sum(
            answer != (truth or answer) or (answer == "yes" and not is_mate(fen, side, moves))
            for (answer, moves), (fen, side, truth) in zip(verdicts, asked, strict=True)
            if answer != "unknown"
        )
        print(
            f"{path.name}, {effort}: of {len(asked):,}, {counts['no']:,} no, "
            f"{counts['yes']:,} yes and {wrong} wrong; {1e6 * seconds / len(asked):,.1f} µs each, "
            f"{seconds / peer:,.2f} times python-chess's setting up and listing of moves"
        )


if __name__ == "__main__":
    for name in sys.argv[1:]:
        measure(Path(name))
