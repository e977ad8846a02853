"""Plays the main line of a transcript, for choices that are made before replay."""

from collections.abc import Iterable
from contextlib import suppress

from rokade.engine.snapshot import FenError, Snapshot
from rokade.engine.variants.names import VARIANT_NAMES, VARIANTS, squeezed
from rokade.game.model.transcript import Transcript
from rokade.notation.reader import thread_reader
from rokade.notation.written_move import WrittenMove

Moves = Iterable[WrittenMove | None]


def main_moves(game: Transcript) -> list[WrittenMove]:
    moves, depth = [], 0
    for item in game.items:
        depth += (item.kind == "open") - (item.kind == "close")
        if item.kind == "move" and item.written and not depth and "JOINS" not in item.written.marks:
            moves.append(item.written)
    return moves


def _positions(moves: Moves, fen: str | None, variant: str = "") -> list[Snapshot]:
    """Returns the start, and the position after each move for as long as they are legal."""
    positions, rules = [], VARIANT_NAMES[VARIANTS.get(squeezed(variant), 0)]
    with suppress(FenError):
        positions.append(Snapshot(fen or None, variant=rules))
        for written in moves:
            if not written or not (move := thread_reader(None)(positions[-1], written)):
                break
            positions.append(positions[-1].after(move))
    return positions


def legal_plies(moves: Moves, fen: str | None = None) -> int:
    return max(0, len(_positions(moves, fen)) - 1)


def tag_of(game: Transcript, name: str, text: bytearray) -> str:
    value = next((tag.value for tag in game.tags if tag.name.lower() == name.lower()), "")
    return text[value[0] : value[1]].decode(errors="replace") if isinstance(value, tuple) else value


def boards_of(game: Transcript, text: bytearray) -> list[str]:
    fen, variant = tag_of(game, "FEN", text), tag_of(game, "Variant", text)
    return [position.fen().split()[0] for position in _positions(main_moves(game), fen, variant)]
